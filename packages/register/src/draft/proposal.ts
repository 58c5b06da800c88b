// A source while it is being drafted: what has been taken for what, why, and what is still to be asked.

import type { Rulebook } from "@attest/rulebook";
import { FIELD_RECORDS, isDateField } from "../model/fields.js";
import type { SourceField } from "../model/layout.js";
import { baseName } from "../model/layout-sources.js";
import { quoted } from "../table/header.js";
import type { HeaderMeaning } from "../table/vocabulary.js";
import { choice, edited, ignoring, question, reading } from "./edits.js";
import { SourcedTable } from "./sourced.js";
import {
  type ColumnTest,
  type ExportTable,
  holdsNoDates,
  mayHoldDates,
  ranked,
  type TableColumn,
} from "./tables.js";
import type { DraftChoice, DraftQuestion, LayoutEdit } from "./types.js";

export class Proposal extends SourcedTable {
  /** For each column that has been dealt with, why, and what that put in the source. */
  readonly taken = new Map<TableColumn, { why: string; edits: LayoutEdit[] }>();
  readonly questions: DraftQuestion[] = [];
  /** The question on which the whole table is left out. */
  doubt?: string;

  constructor(
    table: ExportTable,
    readonly rulebooks: readonly Rulebook[],
  ) {
    const sheet = table.sheet !== null && table.position.of > 1 ? { sheet: table.sheet } : {};
    super(table, { file: baseName(table.file), ...sheet, columns: {} });
  }

  /** Whether it has come to say something about somebody. */
  get hasFacts(): boolean {
    const isGrid = this.questions.some(({ key }) => key === "periods");
    const givesRecords = this.gives("holding", "closes", "joined", "event", "concern", "roster change");
    return this.gives("person") && (isGrid || givesRecords || this.gives("role", "filed", "engagement"));
  }

  /** The columns that have not been dealt with. */
  get free(): TableColumn[] {
    return this.table.columns.filter((column) => !this.taken.has(column));
  }

  best(meaning: HeaderMeaning, test: ColumnTest): TableColumn | undefined {
    return ranked(meaning, this.free.filter(test))[0];
  }

  edit(...edits: LayoutEdit[]): void {
    this.source = edited(this.source, edits);
  }

  /** Makes some edits for the sake of a column. The first reason for a column stands. */
  use(column: TableColumn, why: string, ...edits: LayoutEdit[]): void {
    const before = this.taken.get(column) ?? { why, edits: [] };
    this.taken.set(column, { why: before.why, edits: [...before.edits, ...edits] });
    this.edit(...edits);
  }

  /** Gives a field one more column, or several. */
  take(field: SourceField, columns: TableColumn | readonly TableColumn[] | undefined, why: string): void {
    for (const column of [columns ?? []].flat())
      this.use(column, why, ...reading(this.source, field, column.header, true));
  }

  /** Gives a field the column whose header best has a meaning, of those whose cells fit. */
  find(field: SourceField, meaning: HeaderMeaning): TableColumn | undefined {
    const column = this.best(meaning, isDateField(field) ? mayHoldDates : holdsNoDates);
    const cells = column?.shape === "empty" ? "it is empty so far" : "its cells fit";
    this.take(field, column, `Its header says so, and ${cells}.`);
    return column;
  }

  /** Lists what some cells of a field stand for. One that `meaningOf` does not know is left as it is. */
  translate(
    field: SourceField,
    cells: readonly string[],
    meaningOf: (cell: string) => string | null | undefined,
  ): void {
    const meanings = cells
      .map((cell) => [cell, meaningOf(cell)] as const)
      .filter(([, is]) => is !== undefined);
    const column = this.table.named(this.source.columns[field]).at(-1);
    const add = Object.fromEntries(meanings) as Record<string, string | null>;
    if (column && meanings.length > 0) this.use(column, "", { path: ["values", field], add });
  }

  carry(column: TableColumn): void {
    const why = "It decides nothing, but helps whoever reads the reports.";
    this.use(column, why, { path: ["carry"], add: [column.header] });
  }

  /** Says which rows count. A cell in neither list is left to be an error, so that nobody overlooks it. */
  filter(column: TableColumn, keep: string[] | "rest", drop: string[], why: string): void {
    this.use(column, why, { path: ["rows", column.header], set: { keep, drop } });
  }

  ask(column: TableColumn | undefined, key: string | null, message: string, ...choices: DraftChoice[]): void {
    const answers = choices.length > 0 ? choices : [choice("Leave it as it is")];
    this.questions.push(question(column?.header ?? null, key, message, answers));
  }

  /** Asks whether a column gives a field. Until somebody says so, it does not. */
  offer(column: TableColumn | undefined, field: SourceField, remark = ""): void {
    if (!column) return;
    const message = `Is ${quoted(column.header)} the ${FIELD_RECORDS[field].label.toLowerCase()}? ${remark}`;
    const yes = choice("Yes", ...reading(this.source, field, column.header));
    const no = choice("No, and it does not matter", ignoring(column.header));
    this.ask(column, `columns.${field}`, message.trim(), yes, no);
    this.use(column, "It is not clear what it is: see the question.");
  }
}
