/**
 * Reads and checks a register file of any format, from its bytes.
 *
 * @remarks
 * Start at {@link checkFile}. This entry runs in a browser, and loads the spreadsheet reader only
 * when a file needs it.
 *
 * @packageDocumentation
 */

export { formatJsonRegisters } from "../json/format.js";
export { parseJsonRegisters } from "../json/parse.js";
export { checkFile } from "./check.js";
export type { CheckedRegister, NotChecked, Outcome } from "./outcome.js";
export { readRegisters } from "./read.js";
export { registerTemplate, type TemplateFormat } from "./template.js";
