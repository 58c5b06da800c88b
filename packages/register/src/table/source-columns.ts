// A source laid over a header: where each of its columns stands, and what it makes of a row's cells before the
// rules that all tables share.
import { comparable } from "@attest/rulebook/internal";
import { shortened } from "../model/characters.js";
import { FIELD_RECORDS, SOURCE_FIELDS, type SourceField } from "../model/fields.js";
import type { RowFilter, Source } from "../model/layout.js";
import { cellKey, headersNamedBy } from "../model/layout-sources.js";
import { questionsIn, type ReadOptions, rulebooksOf } from "../model/options.js";
import type { Place } from "../model/place.js";
import type { ResolutionSheet } from "../model/register.js";
import { type Cell, cellAt, columnLetters, type Row } from "../model/sheet.js";
import { zoneOfHeader } from "../read/date-stamps.js";
import { addFlaw, declaresNothing, type Entry, misalignment, newEntry, readCell } from "./entry.js";
import { columnFinder, namelessColumn } from "./header.js";
import { meaningsLike, periodEndsLike } from "./named-periods.js";
import type { PlacedRow } from "./scan.js";

/** Whether a row counts. One that no list of `rows` names says why it is neither kept nor dropped. */
export type RowChoice =
  { is: "kept" | "dropped" } | { is: "unsorted"; message: string; column: number; isBlank: boolean };

/** What a cell's text stands for, or `undefined` if it is not listed. */
type LookUp<Meaning> = (text: string) => Meaning | undefined;

/** Where a field is read from. */
interface FieldColumns {
  field: SourceField;
  /** For each of its headers, the columns of that name. */
  headers: number[][];
  meaningOf: LookUp<string | null> | undefined;
  fixed: Cell | undefined;
}

interface Filter {
  header: string;
  columns: number[];
  choiceOf: LookUp<RowChoice>;
  rest: RowChoice | undefined;
}

/** A column of a grid, which is a return's `filed`. */
interface GridColumn {
  columns: number[];
  fields: FieldColumns[];
  positions: Entry["positions"];
}

const KEPT: RowChoice = { is: "kept" };
const DROPPED: RowChoice = { is: "dropped" };
/** These say nothing on a row that has no filing date, or closes nothing, and so are read last. */
const DEPENDENT: readonly SourceField[] = ["covers to", "declared", "period"];
/** A column has few different cells, and many rows. */
const REMEMBERED = 1000;

function lookUp<Meaning>(
  listed: Readonly<Record<string, Meaning>>,
  unlisted?: LookUp<Meaning>,
): LookUp<Meaning> {
  const byKey = new Map(Object.entries(listed).map(([cell, meaning]) => [cellKey(cell), meaning]));
  const remembered = new Map<string, Meaning | undefined>();
  return (text) => {
    if (remembered.has(text)) return remembered.get(text);
    const key = cellKey(text);
    const meaning = byKey.has(key) ? byKey.get(key) : unlisted?.(text);
    if (remembered.size < REMEMBERED) remembered.set(text, meaning);
    return meaning;
  };
}

/** The cells that a layout lists for some periods show what those of a later one stand for. */
function meaningsOf(field: SourceField, listed: Record<string, string | null>): LookUp<string | null> {
  if (field === "covers to" || field === "period")
    return lookUp<string | null>(listed, periodEndsLike(listed));
  return lookUp(listed, field === "kind" ? meaningsLike(listed) : undefined);
}

/** The columns that a source accounts for. An answer to a question that no rulebook asks is not read. */
function accountedBy(source: Source, row: Row, options: ReadOptions): number[] {
  const asked = new Set(questionsIn(options).map(comparable));
  const answers = Object.entries(source.answers ?? {}).filter(([question]) =>
    asked.has(comparable(question)),
  );
  const endOf = periodEndsLike(source.periods ?? {});
  return [
    ...headersNamedBy({ ...source, answers: Object.fromEntries(answers) }).flatMap(columnFinder(row, source)),
    ...row.cells.flatMap(({ text, column }) => (endOf(text) ? column : [])),
  ];
}

export class SourceColumns {
  /** The first column of each field, and the field of each such column. */
  readonly positions = new Map<SourceField, number>();
  readonly fieldAt = new Map<number, SourceField>();
  /** The header of each column that has one. */
  readonly headerAt: ReadonlyMap<number, string>;
  /** Those of them that nothing accounts for. */
  readonly unreadAt: ReadonlyMap<number, string>;
  /** Whether a row may have a cell under no header that nothing accounts for. */
  readonly mayHaveNameless: boolean;
  readonly columnsNamed: (header: string) => number[];
  private readonly accounted: ReadonlySet<number>;
  private readonly zones: ReadonlyMap<number, string | undefined>;
  private readonly fields: FieldColumns[];
  private readonly byField: Partial<Record<SourceField, FieldColumns>>;
  private readonly periods: GridColumn[];
  private readonly filters: Filter[];
  private readonly listedBlank: LookUp<true> | undefined;
  private readonly answers: [question: string, columns: number[]][];
  private readonly carried: [header: string, columns: number[]][];
  /** The rulebooks' own words for having nothing to declare. */
  private readonly nilDeclarations: readonly string[];

  /** A column that one of `others`, which read the same sheet, accounts for is accounted for here too. */
  constructor(
    readonly source: Source,
    readonly header: PlacedRow,
    options: ReadOptions,
    others: readonly Source[] = [],
  ) {
    const { row } = header;
    const { rows = {}, answers = {}, carry = [], blank = [] } = source;
    this.columnsNamed = columnFinder(row, source);
    this.headerAt = new Map(row.cells.map(({ column, text }) => [column, text]));
    this.zones = new Map(row.cells.map((cell) => [cell.column, cell.zone ?? zoneOfHeader(cell.text)]));
    this.accounted = new Set([source, ...others].flatMap((each) => accountedBy(each, row, options)));
    const answered = Object.values(answers).flatMap(this.columnsNamed);
    const isUnread = (column: number) =>
      !this.accounted.has(column) && (source.ignore !== "rest" || answered.includes(column));
    this.unreadAt = new Map([...this.headerAt].filter(([column]) => isUnread(column)));
    this.mayHaveNameless = source.ignore !== "rest" && row.delimited?.width !== row.cells.length;

    const all = SOURCE_FIELDS.flatMap((field) => this.columnsOf(field) ?? []);
    this.fields = all.filter(({ field }) => !DEPENDENT.includes(field));
    this.byField = Object.fromEntries(all.map((each) => [each.field, each]));
    this.periods = this.gridColumns();
    this.filters = this.present(Object.entries(rows).map(([name]) => [name, name])).map(([name, columns]) =>
      this.filterOf(name, columns, rows[name] as RowFilter),
    );
    this.listedBlank =
      blank.length > 0 ? lookUp(Object.fromEntries(blank.map((cell) => [cell, true]))) : undefined;
    this.answers = this.present(Object.entries(answers));
    this.carried = this.present(carry.map((name) => [name, name]));
    this.nilDeclarations = rulebooksOf(options)?.flatMap((each) => each.nilDeclarations ?? []) ?? [];
  }

  /** Whether the table's rows can give returns. */
  get givesReturns(): boolean {
    return this.periods.length > 0 || this.byField.filed !== undefined;
  }

  /** The columns of a grid. */
  get periodColumns(): number[] {
    return this.periods.flatMap(({ columns }) => columns);
  }

  nameOf(column: number): string {
    return this.headerAt.get(column) ?? namelessColumn(column);
  }

  /** The zone of the time stamps in a column that name none. */
  zoneAt(column: number | undefined): string | undefined {
    return this.zones.get(column as number) ?? this.source.stampedIn;
  }

  /** A row that any header drops is dropped, whatever the others hold. */
  choiceOf(row: Row): RowChoice {
    let choice = KEPT;
    for (const { header, columns, choiceOf, rest } of this.filters) {
      const text = joinedText(row, columns);
      const listed = choiceOf(text);
      const found = listed ?? (this.isBlank(text) ? choiceOf("") : undefined) ?? rest;
      if (found === DROPPED) return DROPPED;
      const unreliable = found && unreliableCell(row, columns);
      // A look-up that finds nothing may be just what "keep" lists.
      if (unreliable && (unreliable.isStruck || !listed)) {
        const message = `The cell under "${header}" is struck through or holds a formula's error, so it is not known whether this row counts. Type its value.`;
        choice = { is: "unsorted", message, column: unreliable.column, isBlank: false };
      }
      if (found) continue;
      const message = `${text ? `"${shortened(text)}"` : "A blank cell"} under "${header}" is neither kept nor dropped. Say whether such a row counts. In the layout: add ${JSON.stringify(shortened(text))} to "keep" or "drop" in the source's "rows".`;
      choice = { is: "unsorted", message, column: columns[0] as number, isBlank: text === "" };
    }
    return choice;
  }

  /** The row's own fields, followed by an entry for each period of a grid in which it has a return. */
  entriesOf(row: Row, place: Place): [Entry, ...Entry[]] {
    const own = newEntry(place, this, this.positions, misalignment(row, this.header.row));
    const isInLine = own.flaws.length === 0;
    for (const each of this.fields) this.readField(own, row, each);
    const entries: [Entry, ...Entry[]] = [own];
    if (!isInLine) return entries;

    if (this.unreadAt.size > 0 || this.mayHaveNameless) this.keepUnread(own, row);
    if (this.carried.length > 0) own.details = this.textsUnder(row, this.carried, "");
    // A tracker may have a `Period` of its own beside the columns of its resolutions.
    if (own.values.closes) this.readField(own, row, this.byField.period);
    for (const { fields, positions } of own.values.person ? this.periods : []) {
      const period = newEntry(place, this, positions);
      for (const each of fields) this.readField(period, row, each);
      if (!period.values.filed && period.flaws.length === 0) continue;
      period.values.person = own.values.person;
      period.values.kind = own.values.kind;
      if (period.values.filed) this.readReturn(period, row);
      entries.push(period);
    }
    if (own.values.filed) this.readReturn(own, row);
    else if (entries.length === 1) this.readUnfiled(own, row);
    return entries;
  }

  /** The `person` of a row as it is written, if `values` make it another. */
  untranslatedPerson(row: Row): string | undefined {
    const { headers, meaningOf } = this.byField.person ?? {};
    if (!headers || !meaningOf) return undefined;
    const texts = headers.map((columns) => joinedText(row, columns));
    const written = texts.filter(Boolean).join(" ");
    return [written, ...texts].some((text) => meaningOf(text) !== undefined) ? written : undefined;
  }

  /** Whether a row has anything in the columns of a grid. */
  hasPeriods(row: Row): boolean {
    return this.periods.some(({ columns }) => !this.isBlank(joinedText(row, columns)));
  }

  /** Where a row that closes a matter would be added to this table. */
  resolutionSheet(file: string): ResolutionSheet {
    const { row, place } = this.header;
    const { rows = {}, fixed } = this.source;
    const length = (row.cells.at(-1) as Cell).column;
    const kept = this.filters.flatMap(({ header, columns: [column = 1] }) => {
      const { keep } = rows[header] as RowFilter;
      return keep === "rest" || keep[0] === undefined ? [] : [[column - 1, keep[0]] as const];
    });
    return {
      file,
      sheet: place.sheet ?? null,
      header: Array.from({ length }, (_, at) => this.headerAt.get(at + 1) ?? ""),
      columns: Object.fromEntries([...this.positions].map(([field, column]) => [field, column - 1])),
      ...(fixed && { fixed: Object.keys(fixed) as SourceField[] }),
      ...(kept.length > 0 && { cells: Object.fromEntries(kept) }),
    };
  }

  /** Each name with the columns of its header. An earlier download may lack some. */
  private present(named: readonly [name: string, header: string][]): [string, number[]][] {
    return named
      .map(([name, header]): [string, number[]] => [name, this.columnsNamed(header)])
      .filter(([, columns]) => columns.length > 0);
  }

  private columnsOf(field: SourceField): FieldColumns | undefined {
    const { columns, fixed, values } = this.source;
    if (fixed?.[field] !== undefined) return fixedAs(field, fixed[field]);
    const named = [columns[field] ?? []]
      .flat()
      .map(this.columnsNamed)
      .filter(({ length }) => length > 0);
    const first = named[0]?.[0];
    if (first === undefined) return undefined;
    this.positions.set(field, first);
    this.fieldAt.set(first, field);
    const headers = FIELD_RECORDS[field].several === "items" ? named.flat().map((column) => [column]) : named;
    const meaningOf = values?.[field] && meaningsOf(field, values[field]);
    return { field, headers, meaningOf, fixed: undefined };
  }

  private gridColumns(): GridColumn[] {
    const { periods = {}, values } = this.source;
    const endOf = periodEndsLike(periods);
    const listed = Object.entries(periods).map(([name, day]) => ({ columns: this.columnsNamed(name), day }));
    const named = new Set(headersNamedBy(this.source).flatMap(this.columnsNamed));
    const later = [...this.headerAt].flatMap(([column, name]) => {
      const day = !named.has(column) && endOf(name);
      return day ? { columns: [column], day } : [];
    });
    const meaningOf = values?.filed && meaningsOf("filed", values.filed);
    return [...listed, ...later]
      .filter(({ columns }) => columns.length > 0)
      .map(({ columns, day }) => ({
        columns,
        fields: [
          { field: "filed", headers: [columns], meaningOf, fixed: undefined },
          fixedAs("covers to", day),
        ],
        positions: new Map(this.positions).set("filed", columns[0] as number),
      }));
  }

  private filterOf(header: string, columns: number[], { keep, drop }: RowFilter): Filter {
    const choices = (cells: RowFilter["keep"], choice: RowChoice) =>
      cells === "rest" ? [] : cells.map((cell) => [cell, choice] as const);
    const listed = Object.fromEntries([...choices(keep, KEPT), ...choices(drop, DROPPED)]);
    // Only the column that names the period is known to change with it: "Policy 2025" does not stand for "Policy 2024".
    const namesPeriod = columns[0] === this.positions.get("covers to");
    const rest = keep === "rest" ? KEPT : drop === "rest" ? DROPPED : undefined;
    const choiceOf = lookUp(listed, namesPeriod ? meaningsLike(listed) : undefined);
    return { header, columns, choiceOf, rest };
  }

  private isBlank(text: string): boolean {
    return text === "" || this.listedBlank?.(text) === true;
  }

  private keepUnread(entry: Entry, { cells }: Row): void {
    for (const { column, text, time } of cells) {
      const isNameless = this.mayHaveNameless && !this.headerAt.has(column) && !this.accounted.has(column);
      if ((!isNameless && !this.unreadAt.has(column)) || this.isBlank(text)) continue;
      entry.unread ??= [];
      entry.unread[column] = time ? `${text} ${time}` : text;
    }
  }

  /** What a cell stands for: its meaning in `values`, and then nothing if that is `blank`. */
  private meant(cell: Cell | undefined, meaningOf: FieldColumns["meaningOf"]): Cell | undefined {
    const meaning = meaningOf?.(cell?.text ?? "");
    if (meaning === undefined) return cell && !this.isBlank(cell.text) ? cell : undefined;
    const text = meaning?.trim() ?? "";
    if (this.isBlank(text)) return undefined;
    // It keeps the cell's marks, such as a strike-through, and nothing of its value.
    const { column = 0, isStruck, isHidden, merge } = cell ?? {};
    return { column, text, isStruck, isHidden, merge };
  }

  private readField(entry: Entry, row: Row, read: FieldColumns | undefined): void {
    if (!read) return;
    const { field, headers, meaningOf, fixed } = read;
    if (fixed) {
      if (fixed.text) readCell(entry, field, fixed);
    } else if (headers.length === 1 || FIELD_RECORDS[field].several === "items") {
      for (const columns of headers) {
        const cell = this.meant(onlyCell(entry, row, field, columns), meaningOf);
        if (cell) readCell(entry, field, cell);
      }
    } else {
      const parts = headers.map((columns) => onlyCell(entry, row, field, columns));
      const whole = joined(parts);
      const isListed = meaningOf?.(whole?.text ?? "") !== undefined;
      const cell = isListed
        ? this.meant(whole, meaningOf)
        : joined(parts.map((part) => part && this.meant(part, meaningOf)));
      if (cell) readCell(entry, field, cell);
    }
  }

  private readReturn(entry: Entry, row: Row): void {
    if (!entry.values["covers to"]) this.readField(entry, row, this.byField["covers to"]);
    this.readField(entry, row, this.byField.declared);
    if (this.answers.length === 0) return;
    entry.answers = this.textsUnder(row, this.answers, null);
    for (const [question, columns] of this.answers) {
      if (!unreliableCell(row, columns)) continue;
      const message = `The answer to "${question}" is struck through or holds a formula's error. Type its value.`;
      addFlaw(entry, { message, column: "filed" });
    }
  }

  /** With no filing date there is no return. But the row may name a period that is owed, or declare something. */
  private readUnfiled(entry: Entry, row: Row): void {
    const { "covers to": coversTo, declared } = this.byField;
    if (!coversTo?.fixed) this.readField(entry, row, coversTo);
    if (!declared?.fixed) this.readField(entry, row, declared);
    const text = entry.values.declared;
    if (text && (declaresNothing(text) || this.nilDeclarations.some((nil) => cellKey(nil) === cellKey(text))))
      entry.values.declared = undefined;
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

function fixedAs(field: SourceField, text: string): FieldColumns {
  return { field, headers: [], meaningOf: undefined, fixed: { column: 0, text: text.trim() } };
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
function onlyCell(entry: Entry, row: Row, field: SourceField, columns: readonly number[]): Cell | undefined {
  if (columns.length === 1) return cellAt(row, columns[0]);
  const [first, ...others] = columns.flatMap((column) => cellAt(row, column) ?? []);
  if (field === "note") return joined([first, ...others]);
  for (const { column, text } of others) {
    if (!first || text === first.text) continue;
    const message = `Columns ${columnLetters(first.column)} and ${columnLetters(column)} have one name, and differ on "${field}". Rename one of them, or give each fact its own row.`;
    addFlaw(entry, { message, column: field });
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
