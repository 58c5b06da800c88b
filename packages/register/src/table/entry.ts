// A row's values by field, and the rules for the cells of any table.
import type { Field } from "@attest/rulebook";
import { nameKey, plain, shortened } from "../model/characters.js";
import type { Diagnostic, DiagnosticCode } from "../model/diagnostics.js";
import { FIELD_RECORDS, isDateField, type SourceField, spoiltBy } from "../model/fields.js";
import type { Place } from "../model/place.js";
import { LONGEST_REFERENCE } from "../model/references.js";
import type { Cell, Row } from "../model/sheet.js";
import type { NoticeStatement } from "../model/statement.js";
import { spelledDate } from "../read/date-spellings.js";
import type { SourceColumns } from "./source-columns.js";

/** Something that keeps a row from being read as it stands. */
export interface Flaw {
  /** It is `null` where an error about the whole file says what is wrong. */
  message: string | null;
  /** The field whose value cannot be relied on. Without one, nothing in the row can. */
  column?: SourceField;
}

/** A row, with its values by field. A blank has none. */
export interface Entry {
  place: Place;
  columns: SourceColumns;
  /** The column that each field stands in, counted from 1. The rows of a table share it. */
  positions: ReadonlyMap<SourceField, number>;
  values: Partial<Record<SourceField, string>>;
  flaws: readonly Flaw[];
  /** The cells of its facts that are merged over several rows. */
  merged?: { column: SourceField; merge: NonNullable<Cell["merge"]> }[];
  /** The answers to a rulebook's questions, which belong to the row's return. */
  answers?: Record<string, string | null>;
  /** What reports carry about the row's person. */
  details?: Readonly<Record<string, string>>;
  /** The texts of the cells that nothing accounts for, at their columns. */
  unread?: (string | undefined)[];
  /** The line of the title that it stands under, where its sheet has a table for each title. */
  block?: number;
  /** It has a filing date, in any period of a grid, and whether or not `rows` drops it. */
  hasFiled?: boolean;
  /** A return was read from it. */
  givesReturn?: boolean;
}

const NO_FLAWS: readonly Flaw[] = [];
const STRAY_QUOTE =
  'A quotation mark on this line is not closed where its cell ends. Close it, and write any " inside the cell as "".';
const TOO_WIDE =
  "This line has more cells than the header. Put quotation marks round any text that holds the separator, or name the extra column.";

const NOTHING = /^(?:n\/a|none|nil|-{0,2})$/i;
const NOT_STATED = /^(?:-+ ?)?not (?:stated|recorded)\b/i;
const NO_INTEREST = /^(?:|na|none|nil|no(?:reportable)?interests(?:toreport)?|nothingto(?:declare|report))$/;
const LONGEST_MARKER = 8;
/** What a formula that failed shows, and leaves in a CSV file. */
const FORMULA_ERROR = /^(?:#(?:N\/A|[A-Z/0]{3,12}[!?])|Err:\d{3}|#{3,})$/i;
const PLACEHOLDER =
  /^(?:n[/.]a\.?|none|null|undefined|unknown|tb[acd]|not (?:known|applicable|available|found))$/i;
/** A long number as a spreadsheet shows it, which several IDs can share. */
const ROUNDED_NUMBER = /^\d(?:[.,]\d+)?E\+\d+$/i;
/** A truth value, or figures with no word, in whatever format a spreadsheet shows them: `£500`, `(1 200)`, `1E+21`. */
const BARE_VALUE = /^(?:[^\p{L}\d]*\d\P{L}*(?:E[-+]\d+%?)?|true|false)$/iu;
const STRUCK =
  "This row has a fact that is struck through, and it is not known whether it stands. Delete it, or remove the strike-through.";
const HIDDEN =
  "This row is on a hidden sheet, and it is not known whether it stands. Unhide the sheet, or delete it.";

/** What a tracker has in place of a filing date. */
const OUTSTANDING = /^(?:outstanding|overdue|awaited|not (?:yet )?(?:filed|received|submitted|signed))\.?$/i;

export function newEntry(
  place: Place,
  columns: SourceColumns,
  positions: Entry["positions"],
  flaws = NO_FLAWS,
): Entry {
  return {
    place,
    columns,
    positions,
    values: {},
    flaws,
    block: undefined,
    hasFiled: false,
    givesReturn: false,
  };
}

export function addFlaw(row: Entry, flaw: Flaw): void {
  row.flaws = [...row.flaws, flaw];
}

/** Why the cells of a line of CSV cannot be trusted to stand under the names in its header. */
export function misalignment({ delimited, cells }: Row, header: Row): readonly Flaw[] {
  const headed = header.delimited;
  if (!delimited || !headed) return NO_FLAWS;
  if (delimited.hasStrayQuote) return [{ message: STRAY_QUOTE }];
  const overflows = (cells.at(-1) as Cell).column > headed.width;
  const isSplitSentence = delimited.width > headed.width && delimited.isSpaced && !headed.isSpaced;
  return overflows || isSplitSentence ? [{ message: TOO_WIDE }] : NO_FLAWS;
}

/** Whether the row's cells cannot be trusted to stand under their own names. */
export function isOutOfLine({ flaws }: Entry): boolean {
  return flaws.some(({ column }) => !column);
}

/** Whether a cell is blank, or says that it is. A tick is not. */
export function saysNothing(text: string, column: SourceField = "note"): boolean {
  if (column === "person" || column === "declared") return false;
  if (text.length <= LONGEST_MARKER && NOTHING.test(plain(text))) return true;
  if (column === "filed") return OUTSTANDING.test(text);
  const mayBeUnstated = column === "role" || FIELD_RECORDS[column].type === "date";
  return mayBeUnstated && /not/i.test(text) && NOT_STATED.test(plain(text));
}

/** A workbook's date has its time only where the zone of that is known. */
function textOf({ day, text, time, column }: Cell, field: SourceField, { columns }: Entry): string {
  if (!(day || time) || !isDateField(field)) return text;
  return day ?? (columns.zoneAt(column) ? `${text} ${time}` : text);
}

/** Whether text stands where a reference should, and tells nobody from anybody else. */
export function isNoReference(text: string): boolean {
  return (
    FORMULA_ERROR.test(text) ||
    PLACEHOLDER.test(text) ||
    ROUNDED_NUMBER.test(text) ||
    !/[\p{L}\p{N}]/u.test(text)
  );
}

/** Whether text is a number, a date, a truth value or a formula's error, and so names no interest. */
export function isBareValue(text: string): boolean {
  return BARE_VALUE.test(text) || FORMULA_ERROR.test(text) || (/\d/.test(text) && spelledDate(text) !== null);
}

/** Why a cell gives no value for its field, if it does not. */
function whyUnusable({ text, isBroken }: Cell, column: SourceField): string | undefined {
  if (isBroken) {
    return `The "${column}" cell holds ${shortened(text)}. Mend the formula and save the workbook again, or type the value.`;
  }
  if (column === "person") {
    if (text.length > LONGEST_REFERENCE)
      return `The "person" cell is over ${LONGEST_REFERENCE} characters. Shorten it.`;
    if (!isNoReference(text)) return undefined;
    return ROUNDED_NUMBER.test(text)
      ? `"${text}" is a number that a spreadsheet has rounded, so it may stand for several people. Format the column as text, and export it again.`
      : `"${shortened(text)}" does not say who this is. Write their ID, e-mail address or name.`;
  }
  if ((column !== "declared" && column !== "holding") || !isBareValue(text)) return undefined;
  return `"${shortened(text)}" under "${column}" names no interest. Write the interest in words, or "none". If it comes from a formula, mend that.`;
}

/** Gives a row the value of one cell. A further cell under `declared` or `also known as` adds items. */
export function readCell(row: Entry, column: SourceField, cell: Cell): void {
  const { values } = row;
  const decides = column !== "note" && column !== "name" && column !== "also known as";
  const message = whyUnusable(cell, column);
  if (message) {
    if (decides) addFlaw(row, { message, column });
    return;
  }
  if (saysNothing(cell.text, column) || (column === "also known as" && isNoReference(cell.text))) return;
  // A former address may well be struck through, and may since have gone to somebody else.
  if (cell.isStruck && column === "also known as") return;

  const text = textOf(cell, column, row);
  const earlier = values[column];
  values[column] = earlier === undefined ? text : withItems(earlier, text);
  if (cell.isStruck && decides) addFlaw(row, { message: STRUCK, column });
  else if (cell.isHidden && FIELD_RECORDS[column].spoils) addFlaw(row, { message: HIDDEN, column });
  if (cell.merge && FIELD_RECORDS[column].spoils)
    row.merged = [...(row.merged ?? []), { column, merge: cell.merge }];
}

/** A cell that says that there is nothing, or does not say, adds nothing to one that has items. */
function withItems(earlier: string, more: string): string {
  if (declaresNothing(more) || NOT_STATED.test(plain(more))) return earlier;
  return declaresNothing(earlier) || NOT_STATED.test(plain(earlier)) ? more : `${earlier}; ${more}`;
}

export function declaresNothing(declared: string): boolean {
  return NO_INTEREST.test(nameKey(declared));
}

/** What a row declares. "None" beside a filing date declares that there is nothing. Alone, it is a blank. */
export function declaredIn({ values: { declared, filed } }: Entry): string | undefined {
  if (declared === undefined) return undefined;
  const text = plain(declared);
  return NOT_STATED.test(text) || (!filed && NOTHING.test(text)) ? undefined : declared;
}

/** Whether a row has a holding, or declares something. */
export function hasInterest(row: Entry): boolean {
  const { holding, declared } = row.values;
  if (holding || !declared) return Boolean(holding);
  return !NOTHING.test(declared) && !declaresNothing(declaredIn(row) ?? "");
}

/** The columns in which a row says, or tries to say, something about a person. */
export function factColumns(row: Entry): SourceField[] {
  const { values, flaws } = row;
  const isFact = (column: SourceField) =>
    FIELD_RECORDS[column].spoils &&
    row.positions.has(column) &&
    (column === "declared" ? declaredIn(row) : values[column]);
  const columns = (Object.keys(values) as SourceField[]).filter(isFact);
  for (const { column } of flaws) if (column && FIELD_RECORDS[column].spoils) columns.push(column);
  return columns;
}

/** Whether a row puts its person on the roster, as a role or a cycle date does even if it is spoilt. */
export function isListing({ values, flaws }: Entry): boolean {
  if (values.role || values["cycle opened"]) return true;
  return flaws.some(({ column }) => column === "role" || column === "cycle opened");
}

/** Which of a person's lists of facts the row's table gives. */
export function listsOf({ positions }: Entry): Field[] {
  return spoiltBy(positions.keys()).filter((field) => field !== "role" && field !== "cycleOpenedOn");
}

/** The fields of which a row may have said something that is lost. Cells out of line could be of any list. */
export function fieldsAtStake(row: Entry): Field[] {
  const given = spoiltBy(factColumns(row));
  if (!isOutOfLine(row)) return given;
  const lists = listsOf(row);
  return given.filter((field) => !lists.includes(field)).concat(lists);
}

export function cellPlace({ line, file, sheet, text }: Place, column: number): Place {
  return { line, file, sheet, text, column, endLine: line, endColumn: column + 1 };
}

/** A diagnostic that is about no one person's facts. */
export function notice(
  severity: Diagnostic["severity"],
  code: DiagnosticCode,
  message: string,
  place: Place,
) {
  return { type: "notice", diagnostic: { code, severity, message }, place } satisfies NoticeStatement;
}

export function placeOf({ place, positions }: Entry, field?: SourceField): Place {
  const column = field && positions.get(field);
  return column === undefined ? place : cellPlace(place, column);
}

/** What any cell of a row may say, wherever the row's cells should have ended. */
export function textsIn({ place: { text } }: Entry): Set<string> {
  // A name such as "Shah, Ravi" is whole between the quotes of CSV, or the bars that show a workbook's row.
  const texts = new Set([...text.split(/[",;\t|]/), ...text.split(/[";\t|]/)]);
  texts.delete("");
  return texts;
}
