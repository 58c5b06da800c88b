// A source while it is being drafted: what has been taken for what, why, and what is still to be asked.
import { shortened } from "../model/characters.js";
import type { Source, SourceField } from "../model/layout.js";
import { baseName, gives } from "../model/layout-sources.js";
import { type HeaderMeaning, rankAs, wordsOf } from "../table/vocabulary.js";
import type { ExportTable, TableColumn } from "./tables.js";
import type { DraftQuestion } from "./types.js";

/** A table, and the source that reads it. */
export interface SourcedTable {
  table: ExportTable;
  source: Source;
}

export type ColumnTest = (column: TableColumn) => boolean;

export const mayHoldDates: ColumnTest = (column) => column.mayHoldDates;
export const holdsNoDates: ColumnTest = (column) => column.shape !== "dates";

export function means(meaning: HeaderMeaning, { words }: TableColumn): boolean {
  return rankAs(meaning, words) >= 0;
}

/** The columns whose headers have a meaning, the most trusted first. */
export function ranked(meaning: HeaderMeaning, columns: readonly TableColumn[]): TableColumn[] {
  return columns
    .filter((column) => means(meaning, column))
    .sort((a, b) => rankAs(meaning, a.words) - rankAs(meaning, b.words));
}

export function textsOf({ values }: TableColumn): string[] {
  return values.map(({ value }) => value);
}

export function matching(pattern: RegExp, column: TableColumn): string[] {
  return textsOf(column).filter((value) => pattern.test(wordsOf(value)));
}

/** Some texts in quotation marks, for a sentence. */
export function quoted(texts: readonly string[], most = 5): string {
  const shown = texts.slice(0, most).map((text) => (text === "" ? "a blank" : `"${shortened(text)}"`));
  if (texts.length > most) shown.push(`${texts.length - most} more`);
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : (shown[0] ?? "");
}

export function headersOf(columns: readonly TableColumn[]): string[] {
  return columns.map(({ header }) => header);
}

/** The words that say what a table is about: the names of its file and sheet, and its title. */
export function labelOf({ file, sheet, title }: ExportTable): string {
  return wordsOf(`${baseName(file)} ${sheet ?? ""} ${title}`);
}

export class Proposal implements SourcedTable {
  readonly source: Source;
  /** Why each column that has been dealt with is used, or left out. */
  readonly reasons = new Map<TableColumn, string>();
  readonly questions: DraftQuestion[] = [];

  constructor(readonly table: ExportTable) {
    const sheet = table.sheet !== null && table.position.of > 1 ? { sheet: table.sheet } : {};
    this.source = { file: baseName(table.file), ...sheet, columns: {} };
  }

  /** Whether it has come to say something about somebody. */
  get isSource(): boolean {
    const facts = ["role", "filed", "holding", "closes", "engagement", "joined"] as const;
    return gives(this.source, "person") && facts.some((field) => gives(this.source, field));
  }

  /** The columns that have not been dealt with. */
  get free(): TableColumn[] {
    return this.table.columns.filter((column) => !this.reasons.has(column));
  }

  all(meaning: HeaderMeaning, test: ColumnTest = () => true): TableColumn[] {
    return ranked(meaning, this.free.filter(test));
  }

  best(meaning: HeaderMeaning, test?: ColumnTest): TableColumn | undefined {
    return this.all(meaning, test)[0];
  }

  /** Gives a field one more column, or several. */
  take(field: SourceField, columns: TableColumn | readonly TableColumn[] | undefined, why: string): void {
    for (const column of [columns ?? []].flat()) {
      const before = this.source.columns[field];
      // A source reads every column that has a header, so a question that is asked twice is named once.
      const headers = [...new Set([before ?? [], column.header].flat())];
      this.source.columns[field] = headers.length > 1 ? headers : column.header;
      this.reasons.set(column, why);
    }
  }

  /** Takes the column of dates whose header best has a meaning, which `what` puts in words. */
  takeDates(field: SourceField, meaning: HeaderMeaning, what: string): TableColumn | undefined {
    const column = this.best(meaning, mayHoldDates);
    const cells = column?.shape === "empty" ? "has no date yet" : "holds dates";
    this.take(field, column, `Its header names ${what}, and it ${cells}.`);
    return column;
  }

  translate(field: SourceField, meanings: readonly (readonly [string, string | null])[]): void {
    if (meanings.length === 0) return;
    this.source.values ??= {};
    this.source.values[field] = { ...this.source.values[field], ...Object.fromEntries(meanings) };
  }

  fix(field: SourceField, value: string): void {
    this.source.fixed = { ...this.source.fixed, [field]: value };
  }

  blank(cells: readonly string[]): void {
    if (cells.length > 0) this.source.blank = [...new Set([...(this.source.blank ?? []), ...cells])];
  }

  carry(column: TableColumn): void {
    this.source.carry = [...(this.source.carry ?? []), column.header];
    if (!this.reasons.has(column))
      this.reasons.set(column, "It decides nothing, but helps whoever reads the reports.");
  }

  /** Says which rows count. A cell in neither list is left to be an error, so that nobody overlooks it. */
  filter(column: TableColumn, keep: string[], drop: string[], why: string): void {
    this.source.rows = { ...this.source.rows, [column.header]: { keep, drop } };
    if (!this.reasons.has(column)) this.reasons.set(column, why);
  }

  /** Asks a question. A column that it is about, and that nothing uses, stays out of the source altogether. */
  ask(column: TableColumn | null, key: string | null, message: string): void {
    this.questions.push({ column: column?.header ?? null, key, message, choices: [] });
    if (column && !this.reasons.has(column))
      this.reasons.set(column, "It is not clear what it is: see the question.");
  }
}
