/**
 * Reads and checks register files of any format, and a firm's own exports, from their bytes.
 *
 * @remarks
 * Start at {@link checkFiles}. This entry runs in a browser, and loads the spreadsheet reader only
 * when a file needs it.
 *
 * @packageDocumentation
 */

export {
  checkFile,
  checkFiles,
  checkRegister,
  type FirmResult,
  type NamedFile,
  readFirm,
} from "../check/check.js";
export type { CheckedRegister, NotChecked, Outcome, ReadWith } from "../check/outcome.js";
export type { CheckOptions } from "../check/run.js";
export type { RefusedSettings } from "../check/settings.js";
export { type Download, type FirmFolder, firmFolder, type Subfolder } from "../downloads/folder.js";
export { editLayout } from "../draft/edits.js";
export type {
  ColumnUse,
  DraftChoice,
  DraftedColumn,
  DraftedTable,
  DraftMend,
  DraftOptions,
  DraftQuestion,
  LayoutDraft,
  LayoutEdit,
  PeopleMatch,
  ValueCount,
} from "../draft/types.js";
export { readRegisters } from "../parse/file.js";
export { formatJsonRegisters, parseJsonRegisters } from "../parse/json.js";
export { type FolderEntry, folderEntry } from "../read/folder.js";
export { type JsonResult, readSettings } from "../read/settings.js";
export { draftLayout, isRestrictedList, readRestricted } from "./tables.js";
export { registerTemplate, type TemplateFormat } from "./template.js";
