// What somebody with authority would record to close a matter. attest writes it out, and closes nothing itself.
import type { IsoDate, Matter, Resolution } from "@attest/rulebook";
import type { SourceField } from "../model/layout.js";
import type { ResolutionSheet } from "../model/register.js";
import type { RosterEntry } from "./row.js";
import { csvCell, csvHeader, csvLine, printableJson } from "./safe-text.js";
import { sourceNameOf } from "./wording.js";

/**
 * Who closes a matter, when and why.
 *
 * @public
 */
export interface ClosingOptions {
  /** Who. By default `YOUR NAME`, to be written over. */
  by?: string;
  /** When. By default, the day of the check. */
  on?: IsoDate;
  /** Why. By default `YOUR REASON`, to be written over. */
  note?: string;
}

/**
 * What would close one open matter, in the form of the register that it is on.
 *
 * @public
 */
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

function cellsOf(ref: string, { closes, endsOn, about, on, by, note, kind }: Resolution): Closing["cells"] {
  return {
    person: ref,
    closes,
    ...(endsOn && { period: endsOn }),
    ...(about && { about }),
    "closed on": on,
    "closed by": by,
    ...(note && { note }),
    ...(kind && { kind }),
  };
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
  const added = FIELDS.filter(
    (field) => field in cells && !(field in table.columns || table.fixed?.includes(field)),
  );
  const columns = added.length > 0 ? ` It needs more columns: ${added.join(", ")}.` : "";
  return {
    where: `Add this row to ${sourceNameOf(table)}.${columns}`,
    header: joined([...table.header, ...added]),
    text: joined([...row, ...added.map((field) => cells[field])]),
  };
}

function asNewSource(cells: Closing["cells"]): Written {
  return {
    where:
      "Put this row in a file of resolutions, and give the layout a source for it, with each header as its own field.",
    header: joined(FIELDS),
    text: joined(FIELDS.map((field) => cells[field])),
  };
}

function written(
  { checked: { register } }: RosterEntry,
  resolution: Resolution,
  cells: Closing["cells"],
): Written {
  if (register.resolutionSheet) return asRow(cells, register.resolutionSheet, register.engagementRef);
  if (register.sources) return asNewSource(cells);
  return {
    where: `Add this to their "resolutions" in ${register.source}.`,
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
 *
 * @public
 */
export function closingOf(
  entry: RosterEntry,
  { code, endsOn, about }: Pick<Matter, "code" | "endsOn" | "about">,
  options: ClosingOptions = {},
): Closing {
  const { asAt, rulebook } = entry.checked;
  const { by = "YOUR NAME", on = asAt, note = "YOUR REASON" } = options;
  const kind = rulebook.kinds?.[0];
  const resolution: Resolution = {
    closes: code,
    ...(endsOn !== null && { endsOn }),
    ...(about !== null && { about }),
    on,
    by,
    ...(kind !== undefined && { kind }),
    ...(note && { note }),
  };
  const cells = cellsOf(entry.decision.ref, resolution);
  return { resolution, cells, ...written(entry, resolution, cells) };
}

/**
 * Writes closings as a CSV file whose headers are the names of the fields, for a layout's source to read.
 *
 * @example
 * ```ts
 * resolutionsCsv([]).includes("person,closes,period,about,closed on,closed by"); // => true
 * ```
 *
 * @public
 */
export function resolutionsCsv(closings: readonly Pick<Closing, "cells">[]): string {
  return (
    csvHeader(FIELDS) + closings.map(({ cells }) => csvLine(FIELDS.map((field) => cells[field]))).join("")
  );
}
