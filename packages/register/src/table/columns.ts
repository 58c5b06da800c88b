// The names of columns, and what a row of them says about the rows below it.

import { isSlipFor, nameKey } from "../model/characters.js";
import { COLUMNS, FIELD_RECORDS, isDateField, spoiltBy, USUAL_COLUMNS } from "../model/fields.js";
import type { Column, SourceField } from "../model/layout.js";
import type { ReadOptions } from "../model/options.js";
import type { Place } from "../model/place.js";
import type { Row } from "../model/sheet.js";

export type RowField = SourceField;
const each = <Value>(pick: (column: Column) => Value): Partial<Record<RowField, Value>> =>
  Object.fromEntries(COLUMNS.map((column) => [column, pick(column)]));
export const FIELD_OF = each((column) => FIELD_RECORDS[column].spoils ?? undefined);
export const DATE_COLUMNS: ReadonlySet<RowField> = new Set(COLUMNS.filter(isDateField));
export const fieldsOf = spoiltBy;

export interface Meaning {
  column: Column;
  /** Of two names for one column, that of lower rank is read. */
  rank: number;
  /** It is read only if its cells fit the column. */
  isTentative: boolean;
}

/** What the names in a header mean, under a layout and the rulebooks of a check. */
export class ColumnNames {
  private readonly meanings = new Map<string, Meaning>();
  private readonly ignored: ReadonlySet<string>;
  private readonly questions: ReadonlyMap<string, string>;
  private readonly hasDigits: boolean;

  /** A usual column's own name outranks the layout's names, which outrank synonyms, and those tentative names. */
  constructor({ layout, rulebook, rulebooks = rulebook ? [rulebook] : [] }: ReadOptions) {
    const terms = rulebooks.flatMap((each) => [each, ...(each.amendments ?? [])]);
    const questions = terms.flatMap((each) => Object.keys(each.questions ?? {}));
    this.questions = new Map(questions.map((question) => [nameKey(question), question]));
    this.ignored = new Set(layout?.ignoreColumns?.map(nameKey));

    const add = (names: Partial<Record<Column, readonly string[]>> = {}, isTentative = false) => {
      for (const column of COLUMNS) {
        for (const key of (names[column] ?? []).map(nameKey)) {
          if (this.meanings.has(key) || this.ignored.has(key) || (isTentative && this.questions.has(key)))
            continue;
          this.meanings.set(key, { column, rank: this.meanings.size, isTentative });
        }
      }
    };
    add(Object.fromEntries(USUAL_COLUMNS.map((column) => [column, [column]])));
    add(layout?.columns);
    add(each((column) => FIELD_RECORDS[column].headers ?? []));
    add(
      each((column) => FIELD_RECORDS[column].tentative ?? []),
      true,
    );
    this.hasDigits = [...this.meanings.keys()].some((key) => /\d/.test(key));
  }

  meaningOf(name: string): Meaning | undefined {
    // Every row is asked whether it is a header, and most are settled by a digit, which few names have.
    return this.hasDigits || !/\d/.test(name) ? this.meanings.get(nameKey(name)) : undefined;
  }

  /** The question of a rulebook that a column of this name answers. */
  questionOf(name: string): string | undefined {
    return this.meaningOf(name) ? undefined : this.questions.get(nameKey(name));
  }

  isIgnored(name: string): boolean {
    return this.ignored.has(nameKey(name));
  }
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
  /** The columns with a tentative name for a field that no other gives, the most trusted first. */
  tentativeAt: Map<number, Column>;
  /** The columns that answer a rulebook's questions. */
  questionAt: Map<number, string>;
  /** The names of the columns that are not read, but for those that the layout says to ignore. */
  unreadAt: Map<number, string>;
  /** Those of them that name people, and serve as their other references. */
  otherReferences: Set<number>;
  /** Every position that has a name, known or not. */
  named: Set<number>;
}

export function readHeader(row: Row, place: Place, names: ColumnNames): Header {
  const meanings = row.cells.flatMap(({ text, column: position }) => {
    const meaning = names.meaningOf(text);
    return meaning ? { ...meaning, position } : [];
  });
  const best = new Map<Column, (typeof meanings)[number]>();
  for (const meaning of meanings) {
    if (!meaning.isTentative && meaning.rank < (best.get(meaning.column)?.rank ?? Infinity))
      best.set(meaning.column, meaning);
  }
  const twins = meanings.filter((meaning) => {
    const read = best.get(meaning.column);
    return meaning !== read && meaning.rank === read?.rank;
  });
  const tentative = meanings.filter(({ column }) => !best.has(column)).sort((a, b) => a.rank - b.rank);
  const byPosition = (found: Iterable<(typeof meanings)[number]>) =>
    new Map([...found].map(({ position, column }) => [position, column]));

  const columnAt = byPosition(best.values());
  const questionAt = new Map<number, string>();
  const unreadAt = new Map<number, string>();
  for (const { text, column: position } of row.cells) {
    const question = names.questionOf(text);
    if (question) questionAt.set(position, question);
    else if (!columnAt.has(position) && !names.isIgnored(text)) unreadAt.set(position, text);
  }
  return {
    row,
    place,
    positions: new Map([...columnAt].map(([position, column]) => [column, position])),
    columnAt,
    twinAt: byPosition(twins),
    tentativeAt: byPosition(tentative),
    questionAt,
    unreadAt,
    otherReferences: new Set(),
    named: new Set(row.cells.map(({ column }) => column)),
  };
}

/** The usual column that a header lacks, and that an unknown name in it is one slip from. */
export function slipFor(name: string, { positions }: Header, names: ColumnNames): Column | undefined {
  const key = nameKey(name);
  if (names.meaningOf(name)) return undefined;
  return USUAL_COLUMNS.find((column) => !positions.has(column) && isSlipFor(key, column.replace(" ", "")));
}
