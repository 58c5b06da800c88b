// Each of these loads the spreadsheet reader when it is called, so that a page which never calls it stays small.
import type { RestrictedResult } from "@attest/rulebook";
import type { NamedFile } from "../check/check.js";
import type { DraftOptions, LayoutDraft } from "../draft/types.js";
import type { ReadOptions } from "../model/options.js";
import { checkBytes, checkOptions } from "../read/arguments.js";

async function bytesOf(content: NamedFile["bytes"], name = "the file"): Promise<Uint8Array> {
  checkBytes(content, name);
  return ArrayBuffer.isView(content) ? content : new Uint8Array(await new Blob([content]).arrayBuffer());
}

/**
 * Drafts a layout from the headers and values of a firm's exports, and says why it took each column as it did.
 *
 * @remarks
 * The draft is for somebody who knows the files to look over. What it is unsure of it leaves out and asks about,
 * and a status that it does not know is left to be an error. Beside returns, it ignores no column that could clear
 * somebody. Files in folders that are named `yyyy-mm-dd` are taken as the downloads of those days.
 *
 * @param files - Each export's name and content, as CSV or XLSX. Any other file is passed over, with the reason.
 * @param options - A layout to go on from, the firm's rulebooks and restricted list, and the files' encoding.
 *
 * @example
 * ```ts
 * const staff = new Blob(["Employee #,Work Email,Job Title\n17,ada@firm.example,Partner\n"]);
 * const { layout } = await draftLayout([{ name: "staff 2026-02-16.csv", bytes: staff }]);
 * layout.sources?.[0]?.file; // => "staff*.csv"
 * layout.sources?.[0]?.columns.role; // => "Job Title"
 * ```
 */
export async function draftLayout(
  files: readonly NamedFile[],
  options: DraftOptions = {},
): Promise<LayoutDraft> {
  checkOptions(options);
  const { draftFrom } = await import("../draft/draft.js");
  const loaded = files.map(async ({ name, bytes }) => ({ name, bytes: await bytesOf(bytes, name) }));
  return draftFrom(await Promise.all(loaded), options);
}

/**
 * Reads a CSV or XLSX table of restricted entities, with the columns `name`, `aliases`, `symbols`, `from` and
 * `until`. Only `name` is required, and `;`, a comma or a line break parts several aliases or symbols.
 *
 * @param bytes - The file.
 * @param options - Its encoding, and the order of day and month if its own dates do not show that.
 * @returns The list, or every problem with its place, such as `line 4, from`. No bytes make it reject.
 *
 * @example
 * ```ts
 * const result = await readRestricted(new Blob(["Entity,Ticker\nCorvane Energy plc,CVE\n"]));
 * result.ok && result.restricted[0]?.symbols; // => ["CVE"]
 * ```
 */
export async function readRestricted(
  bytes: NamedFile["bytes"],
  options: ReadOptions = {},
): Promise<RestrictedResult> {
  checkOptions(options);
  const { restrictedFrom } = await import("../table/restricted.js");
  return restrictedFrom(await bytesOf(bytes), options);
}

/**
 * Whether a file's headers show it to be a table of restricted entities, and not an export. A column of names
 * alone does not show that, though {@link readRestricted} reads such a table.
 *
 * @example
 * ```ts
 * await isRestrictedList(new Blob(["Entity,Ticker\n"])); // => true
 * await isRestrictedList(new Blob(["Name,Job Title\n"])); // => false
 * ```
 */
export async function isRestrictedList(bytes: NamedFile["bytes"]): Promise<boolean> {
  const { holdsRestrictedList } = await import("../table/restricted.js");
  return holdsRestrictedList(await bytesOf(bytes));
}
