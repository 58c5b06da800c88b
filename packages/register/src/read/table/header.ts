import type { Field } from "@attest/rulebook";
import { lineField } from "../../assemble/person.js";
import type { Column } from "../../model/layout.js";
import { nameKey } from "../../model/name-key.js";
import type { Place } from "../../model/place.js";
import { isSlipFor } from "../../model/spelling.js";
import { COLUMNS, type ColumnNames, fieldsOf } from "./columns.js";
import type { Row } from "./sheet.js";

/** A column whose name is one slip from that of a column which is missing. */
export interface Misspelt {
  meant: Column;
  /** The different texts under it. */
  texts: Set<string>;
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
  /** Which of a person's lists of facts these columns give. */
  lists: Field[];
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
    lists: fieldsOf(best.keys()).filter((field) => lineField(field) !== "roster"),
    named: new Set(row.cells.map(({ column }) => column)),
    unnamed: new Map(),
  };
}
