// Gives each row to its person. A row that has none must not leave the one whose it is looking fine.

import type { RegisterDraft } from "../../assemble/draft.js";
import { shortened } from "../../model/characters.js";
import { likeness, referenceKey } from "../../model/references.js";
import type { DateReader } from "../dates.js";
import { type Entry, factColumns, fieldsAtStake, isListing, isOutOfLine, placeOf } from "./entry.js";
import { type Reading, RowReader } from "./facts.js";

/** Equal for references that look alike. */
export function lookOf(ref: string | null | undefined): string {
  return likeness(referenceKey(ref ?? ""));
}

function doubt(ref: string, entry: Entry, draft: RegisterDraft): void {
  for (const field of fieldsAtStake(entry)) draft.markUnreadable(ref, field, entry.place);
}

/** What any cell of a row may say, wherever the row's cells should have ended. */
export function textsIn({ place: { text } }: Entry): Set<string> {
  // A name such as "Shah, Ravi" is whole between the quotes of CSV, or the bars that show a workbook's row.
  const texts = new Set([...text.split(/[",;\t|]/), ...text.split(/[";\t|]/)]);
  texts.delete("");
  return texts;
}

/** Its person may stand in another column: the row has slipped sideways, or the column's name is not known. */
function doubtNamedIn(entry: Entry, draft: RegisterDraft): void {
  for (const ref of textsIn(entry)) if (draft.isOnRoster(ref)) doubt(ref, entry, draft);
}

/** A row that names nobody may be the rest of the one above, so it counts against that one's person. */
function rejectNameless(entry: Entry, above: Entry | undefined, draft: RegisterDraft): void {
  const [given] = factColumns(entry);
  if (!given && !isOutOfLine(entry)) return;
  if (entry.flaws.length === 0) {
    const message = `This row has "${given}" and no "person". Say whose it is.`;
    draft.report({ code: "unreadable_line", severity: "error", message }, placeOf(entry, "person"));
  }
  if (above?.values.person && above.header === entry.header) doubt(above.values.person, entry, draft);
  doubtNamedIn(entry, draft);
}

/** Somebody who is named and no more would otherwise drop out of the register unseen. */
function rejectBareName(entry: Entry, name: string, draft: RegisterDraft): void {
  const message = `"${shortened(name)}" is not on the roster. Give them a role, or remove the row.`;
  draft.report({ code: "unknown_person", severity: "error", message }, placeOf(entry, "person"));
}

/** Once the roster is whole, finds the rows that are of nobody on it. */
function checkOwnerless(entries: readonly Entry[], draft: RegisterDraft): void {
  let above: Entry | undefined;
  for (const entry of entries) {
    const { person } = entry.values;
    if (!person) {
      rejectNameless(entry, above, draft);
      continue;
    }
    if (isOutOfLine(entry)) {
      // Nothing can push the first cell of a line out of its place.
      if (entry.header.positions.get("person") !== 1) doubtNamedIn(entry, draft);
    } else if (!draft.isOnRoster(person) && factColumns(entry).length === 0) {
      rejectBareName(entry, person, draft);
    }
    above = entry;
  }
}

/** Looks ahead for those who are listed further down, and only if it has to. */
function rosterLooks(entries: readonly Entry[], draft: RegisterDraft): Reading["couldBeListed"] {
  let looks: Set<string> | undefined;
  return (ref) => {
    if (draft.isOnRoster(ref)) return true;
    looks ??= new Set(entries.filter(isListing).map(({ values }) => lookOf(values.person)));
    return looks.has(lookOf(ref));
  };
}

export function readPeople(entries: readonly Entry[], draft: RegisterDraft, dates: DateReader): void {
  const reading = { draft, dates, couldBeListed: rosterLooks(entries, draft) };
  for (const entry of entries) {
    for (const { message, column } of entry.flaws) {
      draft.report({ code: "unreadable_line", severity: "error", message }, placeOf(entry, column));
    }
    if (entry.values.person) new RowReader(entry, entry.values.person, reading).read();
    if (draft.isOverrun) return;
  }
  checkOwnerless(entries, draft);
}
