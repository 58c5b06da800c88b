// What a register says once: its date and its rulebook.

import type { RegisterDraft } from "../../assemble/draft.js";
import { shortened } from "../../model/characters.js";
import { placeName } from "../../model/place.js";
import { referenceKey } from "../../model/references.js";
import type { DateReader } from "../dates.js";
import { type Entry, isOutOfLine, placeOf } from "./entry.js";
import { whyInvalid } from "./facts.js";
import type { Table } from "./scan.js";

type Particular = "as at" | "rulebook";

/** Each different value in a column, with the first row that has it. */
type Sightings = Map<string, { value: string; entry: Entry }>;

export type FileParticulars = Record<Particular, Sightings>;

function stating(entries: readonly Entry[]): Entry[] {
  return entries.filter(({ values }) => values["as at"] || values.rulebook);
}

function sightings(
  entries: readonly Entry[],
  column: Particular,
  dates: DateReader,
  draft?: RegisterDraft,
): Sightings {
  const found: Sightings = new Map();
  let previous: string | undefined;
  for (const entry of entries) {
    const text = entry.values[column];
    if (!text || text === previous || isOutOfLine(entry)) continue;
    previous = text;
    const place = placeOf(entry, column);
    // As in a text register, a remark may follow the rulebook's name.
    const value =
      column === "as at" ? dates.read(text, place) : (text.split(/\s(?:--|–|—)\s/)[0] as string).trim();
    if (!value)
      draft?.report(
        { code: "invalid_date", severity: "error", message: whyInvalid(text, entry, dates) },
        place,
      );
    else if (!found.has(referenceKey(value))) found.set(referenceKey(value), { value, entry });
  }
  return found;
}

export function fileParticulars(tables: readonly Table[], dates: DateReader): FileParticulars {
  const entries = tables.flatMap((table) => stating(table.entries));
  return { "as at": sightings(entries, "as at", dates), rulebook: sightings(entries, "rulebook", dates) };
}

/** Each is needed once for an engagement. The file's only value fills a blank. */
export function readParticulars(
  all: readonly Entry[],
  file: FileParticulars,
  draft: RegisterDraft,
  dates: DateReader,
): void {
  const entries = stating(all);
  const only = (column: Particular): string | null => {
    const [first, second] = sightings(entries, column, dates, draft).values();
    if (first && second) {
      const message = `"${column}" is ${shortened(second.value)} here, and ${shortened(first.value)} on ${placeName(first.entry.place)}. Give an engagement one value, or keep each register in a file of its own.`;
      draft.fail({ code: "mixed_registers", severity: "error", message }, placeOf(second.entry, column));
    }
    if (first) return first.value;
    const [shared] = file[column].values();
    const isBlank = entries.every(({ values }) => !values[column]);
    return shared && isBlank && file[column].size === 1 ? shared.value : null;
  };
  draft.asAt = only("as at");
  draft.rulebookId = only("rulebook");
}
