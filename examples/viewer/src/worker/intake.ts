// Opens what the user gave, and tells from its content what each file is.
import { decodeText } from "@attest/register";
import { folderEntry, isRestrictedList } from "@attest/register/files";
import { readSheets } from "@attest/register/table";
import { baseName, type Listed } from "../folders.js";
import { RESOLUTION_FIELDS } from "../resolutions.js";

/** `records` are registers and exports. What is `passedOver` is a document in a folder, such as a PDF. */
export type Kind = "records" | "rulebook" | "layout" | "restricted" | "resolutions" | "passedOver";

/** A file that the page holds. */
export interface Held extends Omit<Listed, "file"> {
  kind: Kind;
  /** Its bytes when it was given. A browser would refuse to read the file itself once it was saved over. */
  blob: Blob;
  isSample?: boolean;
}

/** Larger than any rulebook, layout or list of resolutions, and small enough to read twice unnoticed. */
const LARGEST_SETTINGS = 4 * 2 ** 20;
/** The check refuses a larger file by its size alone, so it is not copied. */
const LARGEST_COPY = 128 * 2 ** 20;

const CANNOT_READ = "The file could not be read. If it has changed or moved, choose it again.";

export async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

/** By its keys, and not by parsing it, so that a rulebook with a slip is still refused as a rulebook. */
function kindOfJson(name: string, text: string): Kind {
  const hasKey = (keys: string) => new RegExp(`"(${keys})"\\s*:`).test(text);
  if (hasKey("attesters|registers")) return "records";
  if (hasKey("roles|grace")) return "rulebook";
  if (hasKey("sources|headings|columns|absentSections|ignoreColumns")) return "layout";
  if (/rulebook/i.test(name)) return "rulebook";
  return /layout/i.test(name) ? "layout" : "records";
}

/** The rows of a file of resolutions, by field, or `null` if it is not one that the page could have written. */
export function resolutionRowsOf(bytes: Uint8Array): Record<string, string>[] | null {
  const result = readSheets(bytes);
  const [header, ...rows] = result.ok ? (result.sheets[0]?.rows ?? []) : [];
  const fields = header?.cells ?? [];
  const isOurs = fields.toSorted().join() === RESOLUTION_FIELDS.toSorted().join();
  if (!isOurs || rows.some(({ cells }) => cells.slice(fields.length).some(Boolean))) return null;
  return rows.map(({ cells }) => Object.fromEntries(fields.map((field, at) => [field, cells[at] ?? ""])));
}

async function kindOf(name: string, blob: Blob): Promise<Kind> {
  if (blob.size > LARGEST_SETTINGS) return "records";
  const bytes = await bytesOf(blob);
  const text = decodeText(bytes);
  if (/\.json$/i.test(name) || /^\s*\{/.test(text)) return kindOfJson(baseName(name), text);
  if (/\.csv$/i.test(name) && text.includes("closed by") && resolutionRowsOf(bytes)) return "resolutions";
  return (await isRestrictedList(bytes)) ? "restricted" : "records";
}

export async function open({ file, ...listed }: Listed): Promise<Held> {
  const unread = { ...listed, blob: new Blob() };
  if (listed.problem) return { ...unread, kind: "records" };
  if (listed.folder && folderEntry(baseName(listed.name)) === "passed over")
    return { ...unread, kind: "passedOver" };
  const copy = async (from: Blob) => (from.size > LARGEST_COPY ? from : new Blob([await from.arrayBuffer()]));
  const blob = file && (await copy(file).catch(() => undefined));
  if (!blob) return { ...unread, kind: "records", problem: CANNOT_READ };
  return { ...listed, blob, kind: await kindOf(listed.name, blob) };
}
