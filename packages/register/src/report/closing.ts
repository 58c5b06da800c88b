// What somebody with authority would record to close a matter. attest writes it out, and closes nothing itself.
import { type IsoDate, type Matter, type Resolution, resolutionFor } from "@attest/rulebook";
import { refuseNearMisses } from "@attest/rulebook/internal";
import { factLine, resolutionText } from "../formats/text/format-facts.js";
import type { Layout, Source, SourceField } from "../model/layout.js";
import { gives } from "../model/layout-sources.js";
import type { Register, ResolutionSheet } from "../model/register.js";
import { neededHeaders } from "../table/header.js";
import type { PersonEntry } from "./row.js";
import { csvCell, csvHeader, csvLine, printableJson } from "./safe-text.js";
import { sourceNameOf } from "./wording.js";

/** Who closes a matter, when and why. */
export interface ClosingOptions {
  /** Who. By default `YOUR NAME`, to be written over. */
  by?: string;
  /** When. By default, the day of the check. */
  on?: IsoDate;
  /** Why. By default `YOUR REASON`, to be written over. */
  note?: string;
  /** The day by which something must be done, after which the matter is open again. By default, none. */
  until?: IsoDate | undefined;
  /** The layout of the check. It gives the columns of a file of resolutions that has not been made yet. */
  layout?: Layout | undefined;
}

/** What would close one open matter, in the form of the register that it is on. */
export interface Closing {
  /** The resolution, as a fact. */
  resolution: Resolution;
  /** The same as the cells of a row, by their fields. */
  cells: Partial<Record<SourceField, string>>;
  /** Where to put `text`, in a sentence. */
  where: string;
  /** For a table, the header that `text` stands under, as a line of CSV; otherwise `null`. */
  header: string | null;
  /** The row as a line of CSV, the line of a text register, or the entry of a JSON one. */
  text: string;
}

const FIELDS = ["person", "closes", "period", "about", "closed on", "closed by", "note", "kind"] as const;

function cellsOf(
  ref: string,
  { closes, endsOn, about, on, by, note, kind, until }: Resolution,
): Closing["cells"] {
  return {
    person: ref,
    closes,
    ...(endsOn && { period: endsOn }),
    ...(about && { about }),
    "closed on": on,
    "closed by": by,
    ...(note && { note }),
    ...(kind && { kind }),
    ...(until && { until }),
  };
}

/** The usual fields, and then any other that a row has. */
function fieldsOf(rows: readonly Closing["cells"][]): SourceField[] {
  return [...new Set([...FIELDS, ...(rows.flatMap(Object.keys) as SourceField[])])];
}

type Written = Pick<Closing, "where" | "header" | "text">;

const joined = (cells: readonly (string | undefined)[]) => cells.map(csvCell).join(",");

/** The fields that the table has no column for go at its end. */
function asRow(cells: Closing["cells"], table: ResolutionSheet, engagement: string): Written {
  const row = table.header.map((_, at) => table.cells?.[at]);
  for (const [field, value] of Object.entries({ ...cells, engagement })) {
    const at = table.columns[field as SourceField];
    if (at !== undefined) row[at] = value;
  }
  const added = fieldsOf([cells]).filter(
    (field) => field in cells && !(field in table.columns || table.fixed?.includes(field)),
  );
  const columns = added.length > 0 ? ` It needs more columns: ${added.join(", ")}.` : "";
  return {
    where: `Add this row to ${sourceNameOf(table)}.${columns}`,
    header: joined([...table.header, ...added]),
    text: joined([...row, ...added.map((field) => cells[field])]),
  };
}

/** The file that an optional source would read, once somebody makes it. */
function sheetFor(source: Source): ResolutionSheet {
  const header = neededHeaders(source, undefined);
  const placeOf = (name: string | string[]) => header.indexOf([name].flat()[0] ?? "");
  const kept = Object.entries(source.rows ?? {}).filter(([, { keep }]) => keep !== "rest");
  return {
    file: source.file.replace(/^\*(?=\.)/, "resolutions").replaceAll("*", ""),
    sheet: source.sheet ?? null,
    header,
    columns: Object.fromEntries(
      Object.entries(source.columns).map(([field, name]) => [field, placeOf(name)]),
    ),
    fixed: Object.keys(source.fixed ?? {}) as SourceField[],
    cells: Object.fromEntries(kept.map(([name, { keep }]) => [placeOf(name), keep[0] ?? ""])),
  };
}

function asNewFile(cells: Closing["cells"], engagement: string, layout: Layout | undefined): Written {
  const source = layout?.sources?.find((each) => gives(each, "closes"));
  if (source) {
    const table = sheetFor(source);
    const where = `Put this header and row in a file named ${sourceNameOf(table)}, beside the other exports.`;
    return { ...asRow(cells, table, engagement), where };
  }
  return {
    where:
      "Put this header and row in a file beside the other exports. Give the layout a source for it, in which each header is the field of that name.",
    header: joined(fieldsOf([cells])),
    text: joined(fieldsOf([cells]).map((field) => cells[field])),
  };
}

/** A register that a program made has no lines, and one that a model read quotes those of another file. */
function isText({ source, extraction, factLines }: Register, index: number): boolean {
  const [first] = factLines[index] ?? [];
  return first !== undefined && !extraction && !/\.json$/i.test(source) && !first.text.startsWith("{");
}

function written(
  entry: PersonEntry,
  resolution: Resolution,
  cells: Closing["cells"],
  layout?: Layout,
): Written {
  const { register } = entry.checked;
  const { source, engagementRef } = register;
  if (register.resolutionSheet) return asRow(cells, register.resolutionSheet, engagementRef);
  if (register.sources) return asNewFile(cells, engagementRef, layout);
  if (isText(register, entry.index)) {
    const text = factLine(entry.decision.ref, resolutionText(resolution));
    return {
      where: `Add this line to ${source}, under the heading of its roster changes.`,
      header: null,
      text,
    };
  }
  return {
    where: `Add this to their "resolutions" in ${source}.`,
    header: null,
    text: printableJson(resolution),
  };
}

/**
 * Writes out the resolution that would close a matter. It changes nothing, and checks nobody's authority.
 *
 * @param entry - The person.
 * @param matter - One of the `matters` of their decision.
 * @param options - Who closes it, when and why.
 * @throws TypeError if an option is misspelt, a day is no date, or `until` is before `on`.
 */
export function closingOf(
  entry: PersonEntry,
  { code, endsOn, about }: Pick<Matter, "code" | "endsOn" | "about">,
  options: ClosingOptions = {},
): Closing {
  const { asAt, rulebook } = entry.checked;
  refuseNearMisses(options, ["by", "on", "note", "until", "layout"]);
  const { by, on = asAt, note = "YOUR REASON", until } = options;
  const closing = { by: by?.trim() || "YOUR NAME", on, note: note || undefined, until: until || undefined };
  const resolution = resolutionFor({ code, endsOn, about, since: null }, rulebook, closing);
  const cells = cellsOf(entry.decision.ref, resolution);
  return { resolution, cells, ...written(entry, resolution, cells, options.layout) };
}

/**
 * Writes closings as a CSV file whose headers are the names of the fields, for a layout's source to read. It has
 * the eight columns of a resolution, and then any other that a row's `cells` has.
 *
 * @example
 * ```ts
 * resolutionsCsv([]).includes("person,closes,period,about,closed on,closed by"); // => true
 * ```
 */
export function resolutionsCsv(closings: readonly Pick<Closing, "cells">[]): string {
  const rows = closings.map(({ cells }) => cells);
  const fields = fieldsOf(rows);
  return csvHeader(fields) + rows.map((row) => csvLine(fields.map((field) => row[field]))).join("");
}
