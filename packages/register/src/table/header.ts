import type { Field } from "@attest/rulebook";
import type { Diagnostic } from "../diagnostics.js";
import type { Column } from "../layout.js";
import { shortened } from "../reader/characters.js";
import type { Place } from "../reader/place.js";
import { isWithinSlips } from "../reader/spelling.js";
import { COLUMNS, type ColumnNames, FIELD_OF, nameKey } from "./columns.js";
import { type Cell, columnLetters, type Row } from "./sheet.js";

/** The row that names the columns of the rows below it. */
export interface Header {
  row: Row;
  place: Place;
  /** Where each column that is read stands. */
  positions: Map<Column, number>;
  columnAt: Map<number, Column>;
  /** The later columns that have the very name of one that is read. */
  twinAt: Map<number, Column>;
  /** Every position that has a name, known or not. */
  named: Set<number>;
  /** The first cell of each column that has content and no name. */
  unnamed: Map<number, Place>;
}

/** What is said of every register in a file, and the field that is then unreadable for everybody, if any. */
export interface FileDiagnostic {
  diagnostic: Diagnostic;
  place: Place;
  field?: Field | undefined;
}

const SHORTEST_GUESSED = 6;

export function columnsNamedIn({ cells }: Row, names: ColumnNames): Set<Column> {
  return new Set(cells.map(({ text }) => names(text)?.column).filter((column) => column !== undefined));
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
  return {
    row,
    place,
    positions: new Map([...best].map(([column, { position }]) => [column, position])),
    columnAt: new Map([...best].map(([column, { position }]) => [position, column])),
    twinAt: new Map(twins.map(({ position, column }) => [position, column])),
    named: new Set(row.cells.map(({ column }) => column)),
    unnamed: new Map(),
  };
}

function unused(severity: Diagnostic["severity"], message: string): Diagnostic {
  return { code: "unused_column", severity, message };
}

function unusedNamed({ text, column: position }: Cell, header: Header, names: ColumnNames): FileDiagnostic {
  const place = { ...header.place, column: position };
  const notRead = `Column ${columnLetters(position)}, "${shortened(text)}", is not read`;
  const known = names(text)?.column;
  if (known) {
    const read = columnLetters(header.positions.get(known) as number);
    const message = `${notRead}, because column ${read} gives "${known}". If it is the one that counts, rename the other.`;
    return { diagnostic: unused("warning", message), place };
  }
  const key = nameKey(text);
  const meant = COLUMNS.find((column) => {
    const own = column.replace(" ", "");
    return !header.positions.has(column) && own.length >= SHORTEST_GUESSED && isWithinSlips(key, own, 1);
  });
  if (!meant) {
    const message = `${notRead}. If it holds facts, give it one of the usual names, or name it in a layout.`;
    return { diagnostic: unused("warning", message), place };
  }
  const message = `${notRead}, and looks like a slip for "${meant}", which is missing. Correct its name.`;
  return { diagnostic: unused("error", message), place, field: FIELD_OF[meant] };
}

export function unusedColumns(header: Header, names: ColumnNames): FileDiagnostic[] {
  const named = header.row.cells.filter(({ column }) => !header.columnAt.has(column));
  const nameless = [...header.unnamed].map(([position, place]) => {
    const message = `Column ${columnLetters(position)} has no name, and is not read. If it holds facts, name it in the header.`;
    return { diagnostic: unused("warning", message), place };
  });
  return [...named.map((cell) => unusedNamed(cell, header, names)), ...nameless];
}
