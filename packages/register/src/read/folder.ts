// Which of a folder's files are read. The command and the viewer both ask here.

export const REGISTER_EXTENSIONS = [".txt", ".md", ".csv", ".tsv", ".xlsx", ".json"];

/** A register may well be saved as one of these, which attest cannot read. */
const DOCUMENT_EXTENSIONS = [
  ...[".xls", ".xlsm", ".xlsb", ".ods", ".numbers"],
  ...[".doc", ".docx", ".docm", ".odt", ".rtf", ".pages", ".pdf"],
];

/**
 * What becomes of a file that is found in a folder. One that is `read` is checked. One that is `passed over`,
 * such as a PDF, may be a register but cannot be read, so every report names it. One that is `hidden` is left
 * out, and so is all that a hidden folder holds. Any `other`, such as a picture, is left out too.
 */
export type FolderEntry = "read" | "passed over" | "hidden" | "other";

/**
 * Says from its name what becomes of a file that is found in a folder.
 *
 * @param name - The name of the file, without its folder.
 *
 * @example
 * ```ts
 * folderEntry("Roster.CSV"); // => "read"
 * folderEntry("signed forms.pdf"); // => "passed over"
 * folderEntry("~$roster.xlsx"); // => "hidden"
 * ```
 */
export function folderEntry(name: string): FolderEntry {
  // Office keeps a `~$` file beside each one that is open.
  if (/^(\.|~\$)/.test(name)) return "hidden";
  const endsIn = (extension: string) => name.toLowerCase().endsWith(extension);
  if (REGISTER_EXTENSIONS.some(endsIn)) return "read";
  return DOCUMENT_EXTENSIONS.some(endsIn) ? "passed over" : "other";
}
