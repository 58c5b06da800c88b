// The names of columns, and what a row of them says about the rows below it.
import type { Field } from "@attest/rulebook";
import type { Column, Layout } from "../../model/layout.js";
import { nameKey } from "../../model/name-key.js";
import type { Place } from "../../model/place.js";
import { isSlipFor } from "../../model/spelling.js";
import type { Row } from "./sheet.js";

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

/** What a cell of a row can give. */
export type RowField =
  | Column
  | "name"
  | "also known as"
  | "joined"
  | "left"
  | "role until"
  | "role from"
  | "kind"
  | "closes"
  | "period"
  | "about"
  | "closed on"
  | "closed by";

/** The part of a person's facts that each column gives. */
export const FIELD_OF: Partial<Record<RowField, Field>> = {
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
  joined: "rosterEvents",
  left: "rosterEvents",
  "role until": "role",
  "role from": "role",
  closes: "rosterEvents",
  period: "rosterEvents",
  about: "rosterEvents",
  "closed on": "rosterEvents",
  "closed by": "rosterEvents",
};

export const DATE_COLUMNS: ReadonlySet<RowField> = new Set([
  "as at",
  "cycle opened",
  "filed",
  "covers to",
  "acquired",
  "disposed",
  "change date",
  "until",
  "joined",
  "left",
  "role until",
  "role from",
  "period",
  "closed on",
]);

export function fieldsOf(columns: Iterable<RowField>): Field[] {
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

/** A column whose name is one slip from that of a column which is missing. */
export interface Misspelt {
  meant: Column;
  /** The different texts under it. */
  texts: Set<string>;
}

/** A header, and the field of each column that is read, counted from 1. */
export interface Columns {
  row: Row;
  columnAt: ReadonlyMap<number, RowField>;
}

/** The row that names the columns of the rows below it. */
export interface Header {
  row: Row;
  place: Place;
  /** Where each column that is read stands. */
  positions: Map<Column, number>;
  columnAt: Map<number, Column>;
  /** The later columns that have the very name of one that is read. */
  twinAt: Map<number, Column>;
  misspeltAt: Map<number, Misspelt>;
  /** Every position that has a name, known or not. */
  named: Set<number>;
  /** The first cell of each column that has content and no name. */
  unnamed: Map<number, Place>;
}

export function columnsNamedIn({ cells }: Row, names: ColumnNames): Set<Column> {
  return new Set(cells.map(({ text }) => names(text)?.column).filter((column) => column !== undefined));
}

function misspeltIn({ cells }: Row, names: ColumnNames, missing: readonly Column[]): Header["misspeltAt"] {
  const misspeltAt: Header["misspeltAt"] = new Map();
  for (const { text, column: position } of cells) {
    const key = nameKey(text);
    const meant = !names(text) && missing.find((column) => isSlipFor(key, column.replace(" ", "")));
    if (meant) misspeltAt.set(position, { meant, texts: new Set() });
  }
  return misspeltAt;
}

export function readHeader(row: Row, place: Place, names: ColumnNames): Header {
  const best = new Map<Column, { rank: number; position: number }>();
  const meanings = row.cells.flatMap(({ text, column: position }) => {
    const meaning = names(text);
    return meaning ? { ...meaning, position } : [];
  });
  for (const meaning of meanings) {
    if (meaning.rank < (best.get(meaning.column)?.rank ?? Infinity)) best.set(meaning.column, meaning);
  }
  const twins = meanings.filter((meaning) => {
    const read = best.get(meaning.column);
    return meaning !== read && meaning.rank === read?.rank;
  });
  const missing = COLUMNS.filter((column) => !best.has(column));
  return {
    row,
    place,
    positions: new Map([...best].map(([column, { position }]) => [column, position])),
    columnAt: new Map([...best].map(([column, { position }]) => [position, column])),
    twinAt: new Map(twins.map(({ position, column }) => [position, column])),
    misspeltAt: misspeltIn(row, names, missing),
    named: new Set(row.cells.map(({ column }) => column)),
    unnamed: new Map(),
  };
}
