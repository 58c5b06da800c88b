// Opens what the user gave, and tells from its content what each file is.
import { decodeText, type Layout } from "@attest/register";
import { folderEntry, isRestrictedList, readSettings } from "@attest/register/files";
import { readSheets } from "@attest/register/table";
import { parseRulebook } from "@attest/rulebook";
import { baseName, type Held, type Kind } from "../firm/firm.js";
import type { Listed, Lot } from "../firm/listing.js";
import { areResolutions, type Row } from "../firm/resolutions.js";
import { bytesOf, unzipped } from "./zip.js";

/** Larger than any rulebook, layout or list of resolutions, and small enough to read twice unnoticed. */
const LARGEST_SETTINGS = 4 * 2 ** 20;
/** The check refuses a larger file by its size alone, so it is not copied. */
const LARGEST_COPY = 128 * 2 ** 20;

const CANNOT_READ = "It could not be read. If it has changed or moved, choose it again.";

/** By its keys, and not by parsing it, so that a rulebook with a slip is still refused as a rulebook. */
function kindOfJson(name: string, text: string): Kind {
  const hasKey = (keys: string) => new RegExp(`"(${keys})"\\s*:`).test(text);
  if (hasKey("attesters|registers")) return "records";
  if (hasKey("roles|grace")) return "rulebook";
  if (hasKey("sources|headings|columns|absentSections|ignoreColumns")) return "layout";
  if (/rulebook/i.test(name)) return "rulebook";
  return /layout/i.test(name) ? "layout" : "records";
}

/** A layout may have been saved half made, so it need not be sound to be edited. */
function isEditable(kind: Kind, value: unknown): boolean {
  if (kind !== "layout") return kind === "rulebook" && parseRulebook(value).ok;
  const sources = value && ((value as Layout).sources ?? []);
  return Array.isArray(sources) && sources.every((each) => typeof each?.file === "string" && each.columns);
}

/** The rows of a file of resolutions by their lines, unless the page could not write it again without loss. */
export function resolutionsIn(bytes: Uint8Array): Map<number, Row> | undefined {
  const result = readSheets(bytes);
  const [header, ...rows] = result.ok ? (result.sheets[0]?.rows ?? []) : [];
  const headers = header?.cells ?? [];
  const rowOf = (cells: string[]) => Object.fromEntries(headers.map((name, at) => [name, cells[at] ?? ""]));
  const byLine = new Map(rows.map(({ line, cells }) => [line, rowOf(cells)]));
  const isWhole =
    new Set(headers).size === headers.length &&
    rows.every(({ cells }) => !cells.slice(headers.length).some(Boolean));
  return isWhole && areResolutions(headers, [...byLine.values()]) ? byLine : undefined;
}

async function contentOf(name: string, blob: Blob): Promise<Pick<Held, "kind" | "data">> {
  if (/^restricted\.(csv|xlsx)$/i.test(name)) return { kind: "restricted" };
  if (blob.size > LARGEST_SETTINGS) return { kind: "records" };
  const bytes = await bytesOf(blob);
  const text = decodeText(bytes);
  if (/\.json$/i.test(name) || /^\s*\{/.test(text)) {
    const kind = kindOfJson(name, text);
    if (kind === "records") return { kind };
    const read = readSettings(bytes);
    return read.ok && isEditable(kind, read.value) ? { kind, data: read.value } : { kind };
  }
  const rows = /\.csv$/i.test(name) && text.includes("closed by") && resolutionsIn(bytes);
  if (rows) return { kind: "resolutions", data: [...rows.values()] };
  return { kind: (await isRestrictedList(bytes)) ? "restricted" : "records" };
}

/** It is copied, since a browser would refuse to read the file itself once it was saved over. */
async function openFile({ path, file }: Listed, isLoose: boolean): Promise<Held> {
  const copy = async (from: Blob) => (from.size > LARGEST_COPY ? from : new Blob([await from.arrayBuffer()]));
  const blob = file && (await copy(file).catch(() => undefined));
  if (!blob) return { path, kind: "records", blob: new Blob(), problem: CANNOT_READ };
  if (!isLoose && folderEntry(baseName(path)) !== "read") return { path, kind: "other", blob };
  return { path, blob, ...(await contentOf(baseName(path), blob)) };
}

export async function open(lot: Lot): Promise<Lot<Held>> {
  const zip = lot.files.find(({ path }) => path === lot.name && /\.zip$/i.test(path))?.file;
  const { name, files } = zip ? await unzipped(lot.name, zip) : lot;
  return { name, files: await Promise.all(files.map((file) => openFile(file, name === ""))) };
}
