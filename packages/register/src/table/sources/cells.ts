// What a source makes of a row's cells, before the rules that all tables share: `rows`, `values`, `blank`,
// `fixed`, `periods`, `answers` and `carry`.
import { shortened } from "../../model/characters.js";
import type { Source, SourceField } from "../../model/layout.js";
import { cellKey } from "../../model/layout-sources.js";
import type { Place } from "../../model/place.js";
import { type Cell, cellAt, columnLetters, type Row } from "../../model/sheet.js";
import { addFlaw, declaresNothing, type FieldRow, misalignment, newRow, readCell } from "../row.js";
import { fieldHeaders, type SourceHeader } from "./header.js";

/** Whether a row is read. One that no list of `rows` names says why it is neither kept nor dropped. */
export type RowChoice = { is: "kept" | "dropped" } | { is: "unsorted"; message: string; column: number };

/** Where a field is read from. */
interface FieldColumns {
  field: SourceField;
  /** For each of its headers, the columns of that name. */
  headers: number[][];
  meanings: Map<string, string | null> | undefined;
  fixed: string | undefined;
}

interface Filter {
  header: string;
  columns: number[];
  verdicts: Map<string, RowChoice>;
  rest: RowChoice | undefined;
}

/** A column of a grid, which is a return's `filed`. */
interface GridColumn {
  fields: FieldColumns[];
  positions: FieldRow["positions"];
}

const KEPT: RowChoice = { is: "kept" };
const DROPPED: RowChoice = { is: "dropped" };
/** Each further cell under these adds items. Under any other field, cells are joined with a space. */
const LISTS: readonly SourceField[] = ["declared", "also known as"];

export class SourceCells {
  private readonly fields: FieldColumns[];
  /** These are read last, since they say nothing on a row that has no filing date. */
  private readonly returnFields: FieldColumns[];
  private readonly periods: GridColumn[];
  private readonly filters: Filter[];
  private readonly blanks: ReadonlySet<string>;
  private readonly answers: [question: string, columns: number[]][];
  private readonly carried: [header: string, columns: number[]][];

  constructor(
    private readonly source: Source,
    private readonly header: SourceHeader,
    /** The rulebooks' own words for having nothing to declare. */
    private readonly nilDeclarations: readonly string[],
  ) {
    const { fixed = {}, periods = {}, rows = {}, answers = {}, carry = [], blank = [] } = source;
    const all = [
      ...fieldHeaders(source).map(([field, names]) => this.fieldColumns(field, names)),
      ...Object.entries(fixed).map(([field, text]) => this.fieldColumns(field as SourceField, [], text)),
    ];
    const isOfReturn = ({ field }: FieldColumns) => field === "covers to" || field === "declared";
    this.fields = all.filter((each) => !isOfReturn(each));
    this.returnFields = all.filter(isOfReturn);
    this.periods = Object.entries(periods).flatMap(([name, day]) => {
      const [column] = this.columnsNamed(name);
      if (column === undefined) return [];
      const fields = [this.fieldColumns("filed", [name]), this.fieldColumns("covers to", [], day)];
      return { fields, positions: new Map(header.positions).set("filed", column) };
    });
    this.filters = Object.entries(rows).map(([name, { keep, drop }]) => ({
      header: name,
      columns: this.columnsNamed(name),
      verdicts: new Map([
        ...(keep === "rest" ? [] : keep).map((cell) => [cellKey(cell), KEPT] as const),
        ...(drop === "rest" ? [] : drop).map((cell) => [cellKey(cell), DROPPED] as const),
      ]),
      rest: keep === "rest" ? KEPT : drop === "rest" ? DROPPED : undefined,
    }));
    this.blanks = new Set(blank.map(cellKey));
    this.answers = Object.entries(answers).map(([question, name]) => [question, this.columnsNamed(name)]);
    this.carried = carry.map((name) => [name, this.columnsNamed(name)]);
  }

  /** A row that any header drops is dropped, whatever the others hold. */
  verdict(row: Row): RowChoice {
    let verdict = KEPT;
    for (const { header, columns, verdicts, rest } of this.filters) {
      const text = joinedText(row, columns);
      const key = cellKey(text);
      const found = verdicts.get(key) ?? (this.blanks.has(key) ? verdicts.get("") : undefined) ?? rest;
      if (found === DROPPED) return DROPPED;
      const unreliable = found && unreliableCell(row, columns);
      // A look-up that finds nothing may be just what "keep" lists.
      if (unreliable && (unreliable.isStruck || !verdicts.has(key))) {
        const message = `The cell under "${header}" is struck through or holds a formula's error, so it is not known whether this row counts. Type its value.`;
        verdict = { is: "unsorted", message, column: unreliable.column };
      }
      if (found) continue;
      const cell = text ? `"${shortened(text)}"` : 'A blank cell, which is written "",';
      const message = `${cell} under "${header}" is neither kept nor dropped. Add it to "keep" or "drop" in the source's "rows".`;
      verdict = { is: "unsorted", message, column: columns[0] as number };
    }
    return verdict;
  }

  /** The row's own fields, followed by a row for each period of a grid in which it has a return. */
  fieldRows(row: Row, place: Place): [FieldRow, ...FieldRow[]] {
    const own = newRow(place, this.header.positions, misalignment(row, this.header.row));
    const isInLine = own.flaws.length === 0;
    for (const each of this.fields) this.readField(own, row, each);
    const rows: [FieldRow, ...FieldRow[]] = [own];
    if (!isInLine) return rows;

    if (this.carried.length > 0) own.details = this.textsUnder(row, this.carried, "");
    for (const { fields, positions } of own.values.person ? this.periods : []) {
      const period = newRow(place, positions);
      for (const each of fields) this.readField(period, row, each);
      if (!period.values.filed && period.flaws.length === 0) continue;
      period.values.person = own.values.person;
      period.values.kind = own.values.kind;
      if (period.values.filed) this.readReturn(period, row);
      else period.values["covers to"] = undefined;
      rows.push(period);
    }
    if (own.values.filed) this.readReturn(own, row);
    else if (rows.length === 1) this.readLoneDeclaration(own, row);
    return rows;
  }

  /** The `person` of a row as it is written, if `values` make it another. */
  untranslatedPerson(row: Row): string | undefined {
    if (!this.source.values?.person) return undefined;
    const person = this.fields.find(({ field }) => field === "person");
    const texts = person?.headers.map((columns) => joinedText(row, columns)) ?? [];
    const written = texts.filter(Boolean).join(" ");
    return [written, ...texts].some((text) => person?.meanings?.has(cellKey(text))) ? written : undefined;
  }

  /** Whether a row has anything in the columns of a grid. */
  hasPeriods(row: Row): boolean {
    const columnsOf = ({ fields: [filed] }: GridColumn) => filed?.headers[0] ?? [];
    return this.periods.some((period) => !this.isBlank(joinedText(row, columnsOf(period))));
  }

  private columnsNamed(name: string): number[] {
    return this.header.columns.get(cellKey(name)) ?? [];
  }

  private fieldColumns(field: SourceField, names: readonly string[], fixed?: string): FieldColumns {
    const meanings = this.source.values?.[field];
    const named = names.map((name) => this.columnsNamed(name));
    return {
      field,
      headers: LISTS.includes(field) ? named.flat().map((column) => [column]) : named,
      meanings: meanings && new Map(Object.entries(meanings).map(([cell, is]) => [cellKey(cell), is])),
      fixed,
    };
  }

  private isBlank(text: string): boolean {
    return text === "" || (this.blanks.size > 0 && this.blanks.has(cellKey(text)));
  }

  /** What a cell stands for: its meaning in `values`, and then nothing if that is `blank`. */
  private meaningOf(cell: Cell | undefined, meanings: FieldColumns["meanings"]): Cell | undefined {
    const meaning = meanings?.get(cellKey(cell?.text ?? ""));
    if (meaning === undefined) return cell && !this.isBlank(cell.text) ? cell : undefined;
    const text = meaning?.trim() ?? "";
    if (this.isBlank(text)) return undefined;
    // It keeps the cell's marks, such as a strike-through, and nothing of its value.
    const meant: Cell = cell ? { ...cell } : { column: 0, text };
    meant.text = text;
    if (meant.day || meant.isBroken) Object.assign(meant, { day: undefined, isBroken: undefined });
    return meant;
  }

  private readField(target: FieldRow, row: Row, { field, headers, meanings, fixed }: FieldColumns): void {
    if (fixed !== undefined) {
      if (fixed.trim()) readCell(target, field, { column: 0, text: fixed.trim() });
      return;
    }
    if (headers.length === 1 || LISTS.includes(field)) {
      for (const columns of headers) {
        const cell = this.meaningOf(onlyCell(target, row, field, columns), meanings);
        if (cell) readCell(target, field, cell);
      }
      return;
    }
    const parts = headers.map((columns) => onlyCell(target, row, field, columns));
    const whole = joined(parts);
    const isListed = meanings?.has(cellKey(whole?.text ?? ""));
    const cell = isListed
      ? this.meaningOf(whole, meanings)
      : joined(parts.map((part) => part && this.meaningOf(part, meanings)));
    if (cell) readCell(target, field, cell);
  }

  private readReturn(target: FieldRow, row: Row): void {
    for (const each of this.returnFields) if (!target.values[each.field]) this.readField(target, row, each);
    if (this.answers.length === 0) return;
    target.answers = this.textsUnder(row, this.answers, null);
    for (const [question, columns] of this.answers) {
      if (!unreliableCell(row, columns)) continue;
      const message = `The answer to "${question}" is struck through or holds a formula's error. Type its value.`;
      addFlaw(target, { message, column: "filed" });
    }
  }

  /** With no filing date there is no return, but a cell that declares something must not be lost. */
  private readLoneDeclaration(target: FieldRow, row: Row): void {
    const declared = this.returnFields.find(
      ({ field, fixed }) => field === "declared" && fixed === undefined,
    );
    if (declared) this.readField(target, row, declared);
    const { values } = target;
    const text = values.declared ?? "";
    if (declaresNothing(text) || this.nilDeclarations.some((nil) => cellKey(nil) === cellKey(text)))
      values.declared = undefined;
  }

  private textsUnder<Blank>(
    row: Row,
    named: readonly [string, number[]][],
    blank: Blank,
  ): Record<string, string | Blank> {
    return Object.fromEntries(
      named.map(([name, columns]) => {
        const text = joinedText(row, columns);
        return [name, this.isBlank(text) ? blank : text];
      }),
    );
  }
}

/** The different texts under columns that have one name. */
function joinedText(row: Row, columns: readonly number[]): string {
  if (columns.length === 1) return cellAt(row, columns[0])?.text ?? "";
  return [...new Set(columns.flatMap((column) => cellAt(row, column)?.text ?? []))].join("; ");
}

function unreliableCell(row: Row, columns: readonly number[]): Cell | undefined {
  return row.cells.find(
    ({ column, isStruck, isBroken }) => (isStruck || isBroken) && columns.includes(column),
  );
}

/** The cell under columns that have one name. If two of them differ, the field cannot be relied on. */
function onlyCell(
  target: FieldRow,
  row: Row,
  field: SourceField,
  columns: readonly number[],
): Cell | undefined {
  let first: Cell | undefined;
  for (const column of columns) {
    const cell = cellAt(row, column);
    first ??= cell;
    if (!cell || !first || cell.text === first.text) continue;
    const message = `Columns ${columnLetters(first.column)} and ${columnLetters(column)} have one name, and differ on "${field}". Rename one of them.`;
    addFlaw(target, { message, column: field });
  }
  return first;
}

/** Several cells as one, which has whatever is wrong with any of them. */
function joined(parts: readonly (Cell | undefined)[]): Cell | undefined {
  let whole: Cell | undefined;
  for (const part of parts) {
    if (part) whole = whole ? { ...whole, ...part, text: `${whole.text} ${part.text}` } : part;
  }
  return whole;
}
