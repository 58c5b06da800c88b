import type { Field } from "@attest/rulebook";
import type { Column, Layout } from "../../model/layout.js";
import { nameKey } from "../../model/name-key.js";

/** Each column's other names, the most trusted first. */
export const SYNONYMS: Record<Column, readonly string[]> = {
  engagement: [
    ...["engagement ref", "engagement reference", "engagement id", "engagement code", "engagement number"],
    ...["engagement no", "engagement name", "engagements"],
  ],
  "as at": ["as of", "as at date", "as of date", "register as at", "register date"],
  rulebook: ["rulebook id", "cycle rulebook"],
  person: [
    ...[
      "person ref",
      "person reference",
      "person id",
      "attester",
      "staff id",
      "employee id",
      "name",
      "full name",
      "staff name",
    ],
    ...["employee name", "employee", "staff member", "team member", "email", "email address"],
  ],
  role: ["engagement role", "grade", "position", "job title"],
  "cycle opened": ["cycle opened on", "cycle open", "cycle start", "cycle start date", "date cycle opened"],
  filed: [
    "filed on",
    "date filed",
    "filed date",
    "filing date",
    "return filed",
    "return filed on",
    "date submitted",
  ],
  "covers to": [
    "period end",
    "period end date",
    "period to",
    "covered to",
    "covering the period to",
    "return covers to",
  ],
  declared: [
    "declaration",
    "declarations",
    "declared interests",
    "interests declared",
    "declared relationship",
  ],
  holding: ["holdings", "relationship", "holding or relationship"],
  acquired: ["acquired on", "date acquired", "acquired date", "acquisition date"],
  disposed: [
    "disposed on",
    "date disposed",
    "disposed date",
    "disposal date",
    "disposal",
    "relationship disposed on",
  ],
  "roster change": ["roster changes", "roster event", "change"],
  "change date": ["roster change date", "date of change", "changed on"],
  until: ["extended until", "extended to", "waived until"],
  note: ["notes", "register note", "register notes", "comment", "comments", "remark", "remarks"],
};

export const COLUMNS = Object.keys(SYNONYMS) as Column[];

/** The part of a person's facts that each column gives. */
export const FIELD_OF: Partial<Record<Column, Field>> = {
  role: "role",
  "cycle opened": "cycleOpenedOn",
  filed: "returns",
  "covers to": "returns",
  declared: "returns",
  holding: "holdings",
  acquired: "holdings",
  disposed: "holdings",
  "roster change": "rosterEvents",
  "change date": "rosterEvents",
  until: "rosterEvents",
};

export const DATE_COLUMNS: ReadonlySet<Column> = new Set([
  "as at",
  "cycle opened",
  "filed",
  "covers to",
  "acquired",
  "disposed",
  "change date",
  "until",
]);

export function fieldsOf(columns: Iterable<Column>): Field[] {
  const fields: Field[] = [];
  for (const column of columns) {
    const field = FIELD_OF[column];
    if (field && !fields.includes(field)) fields.push(field);
  }
  return fields;
}

export interface Meaning {
  column: Column;
  /** Of two names for one column, that of lower rank is read. */
  rank: number;
}

export type ColumnNames = (name: string) => Meaning | undefined;

/** A column's own name outranks the layout's names for it, and those outrank its synonyms. */
export function columnNames(layout?: Layout): ColumnNames {
  const named = (namesOf: (column: Column) => readonly string[]) =>
    COLUMNS.flatMap((column) => namesOf(column).map((name) => ({ name, column })));
  const ranked = [
    ...named((column) => [column]),
    ...named((column) => layout?.columns?.[column] ?? []),
    ...named((column) => SYNONYMS[column]),
  ];
  const meanings = new Map(
    ranked.map(({ name, column }, rank) => [nameKey(name), { column, rank }] as const).reverse(),
  );
  // Every row is asked whether it is a header, and most are settled by a digit, which few names have.
  const hasDigits = ranked.some(({ name }) => /\d/.test(name));
  return (name) => (hasDigits || !/\d/.test(name) ? meanings.get(nameKey(name)) : undefined);
}
