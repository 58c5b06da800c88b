import type { Attester, Field } from "@attest/rulebook";
import type { Origin, Place } from "../model/place.js";
import type { FactLine } from "../model/register.js";

/** What has been read so far under one reference, which may or may not prove to be on the roster. */
export interface Person {
  key: string;
  attester: Attester;
  lines: FactLine[];
  /** The line that first put them on the roster. */
  listedAt: FactLine | null;
}

export const FIELDS: readonly Field[] = ["role", "cycleOpenedOn", "returns", "holdings", "rosterEvents"];

const MOST_DETAILS = 3;

export function newPerson(ref: string, key: string): Person {
  const attester = { ref, role: null, cycleOpenedOn: null, returns: [], holdings: [], rosterEvents: [] };
  return { key, attester, lines: [], listedAt: null };
}

/** A list with one more entry. `push` reserves room for sixteen more, and most lists here hold one or two. */
export function appended<Entry>(list: Entry[], entry: Entry): Entry[] {
  if (list.length === 0) return [entry];
  if (list.length === 1) return [list[0] as Entry, entry];
  list.push(entry);
  return list;
}

export function lineField(field: Field): FactLine["field"] {
  return field === "role" || field === "cycleOpenedOn" ? "roster" : field;
}

export function cite(person: Person, origin: Origin, field: FactLine["field"], index: number | null): void {
  if ("line" in origin) citeLine(person, origin, field, index);
  else for (const place of origin) citeLine(person, place, field, index);
}

function citeLine(
  person: Person,
  { line, sheet, text }: Place,
  field: FactLine["field"],
  index: number | null,
) {
  const last = index === null ? person.lines.at(-1) : undefined;
  if (last?.line === line && last.sheet === sheet && last.field === field) return;
  const cited = sheet === undefined ? { line, text, field, index } : { line, sheet, text, field, index };
  person.lines = appended(person.lines, cited);
}

/** A few reasons for each field are enough to act on, however many lines were bad. */
export function markUnreadable({ attester }: Person, field: Field, detail: string): void {
  attester.unreadable ??= [];
  const known = attester.unreadable.filter((entry) => entry.field === field);
  if (known.length < MOST_DETAILS && known.every((entry) => entry.detail !== detail)) {
    attester.unreadable.push({ field, detail });
  }
}
