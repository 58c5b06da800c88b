// Accounts for every column beside a return. A column that nothing reads may say that the return was refused, is
// unfinished or is last year's, in words that no list has. So it holds the returns back, unless it is known not to.
import { inFigures } from "@attest/rulebook/internal";
import { shortened } from "../../model/characters.js";
import type { UnexplainedColumn } from "../../model/diagnostics.js";
import { cellKey } from "../../model/layout-sources.js";
import type { ReadOptions } from "../../model/options.js";
import { placeName } from "../../model/place.js";
import { wordsKey } from "../../model/references.js";
import type { Fault } from "../../model/statement.js";
import { countValues, isEmail, isYesOrNo } from "../cell-kinds.js";
import { cellPlace, type Entry, isListing } from "../entry.js";
import { isPersonHeader, type QuietKind, quietKind } from "../quiet.js";
import type { TableReader } from "../reader.js";
import { isFinishedState, isUnfinishedOrRefusal, isUnfinishedState, postIn } from "../states.js";
import { WORDS, wordsOf } from "../vocabulary.js";
import { kindOfColumn } from "./column-kinds.js";
import type { People } from "./people.js";

/** The columns of one name in a source's tables, on the rows that give returns. */
interface ColumnBeside {
  header: string;
  /** Where it stands in each table. */
  places: { reader: TableReader; column: number }[];
  rows: { reader: TableReader; entry: Entry }[];
  cells: string[];
}

const MAX_VALUES = 20;
const VALUES_SHOWN = 5;
const COLUMNS_SHOWN = 10;

function columnsBeside(readers: readonly TableReader[]): ColumnBeside[] {
  const found = new Map<string, ColumnBeside>();
  for (const reader of readers) {
    const rows = reader.entries.filter(({ givesReturn }) => givesReturn).map((entry) => ({ reader, entry }));
    const unread = new Set(reader.columns.unreadAt.keys());
    for (const { entry } of rows) entry.unread?.forEach((_, column) => void unread.add(column));
    const seen = new Map<string, number>();
    for (const column of rows.length > 0 ? unread : []) {
      const header = reader.columns.nameOf(column);
      // A form may have several columns of one name, each for another question.
      const nth = (seen.get(cellKey(header)) ?? 0) + 1;
      seen.set(cellKey(header), nth);
      const key = `${nth} ${cellKey(header)}`;
      const beside = found.get(key) ?? { header, places: [], rows: [], cells: [] };
      found.set(key, beside);
      beside.places.push({ reader, column });
      for (const row of rows) {
        beside.rows.push(row);
        beside.cells.push(row.entry.unread?.[column] ?? "");
      }
    }
  }
  return [...found.values()];
}

/** Tells whether the cell on a row names that row's person, and nobody else. */
function ownCells(
  { header, rows, cells }: ColumnBeside,
  people: People,
): (cell: string, at: number) => boolean {
  const isOfPeople = isPersonHeader(header);
  const refAt = (at: number) => rows[at]?.entry.values.person as string;
  const firstWith = new Map<string, string>();
  const shared = new Set<string>();
  for (const [at, cell] of isOfPeople || cells.some(isEmail) ? cells.entries() : []) {
    if (!firstWith.has(cell)) firstWith.set(cell, refAt(at));
    else if (wordsKey(firstWith.get(cell) as string) !== wordsKey(refAt(at))) shared.add(cell);
  }
  return (cell, at) => {
    // A row that fits nobody has its own error.
    if (isOfPeople && !people.has(refAt(at))) return true;
    if (isYesOrNo(cell) || isUnfinishedOrRefusal(cell)) return false;
    // Where the roster cannot tell, a whole name or an address must be on one person's rows alone.
    const isPart = !/[\s@\d]/.test(cell) && !/\bby$/i.test(header);
    return people.isOwn(cell, refAt(at)) ?? ((isOfPeople || isEmail(cell)) && (isPart || !shared.has(cell)));
  };
}

/** Whether a column only gives a label to the period that each return is read as covering. */
function labelsPeriods({ header, rows, cells }: ColumnBeside): boolean {
  const labels = new Map<string | undefined, string>();
  const isLabel = (cell: string, at: number) => {
    const { values, positions } = (rows[at] as ColumnBeside["rows"][number]).entry;
    const period = values["covers to"];
    if (!labels.has(period)) labels.set(period, cell);
    return positions.has("covers to") && period && cell !== "" && labels.get(period) === cell;
  };
  return cells.every(isLabel) && kindOfColumn(header, [...labels.values()]) === "period";
}

/** What a column comes to: why it is quiet, the one harmless cell that all its rows have, or the rows that it holds back. */
type Verdict = { quiet: QuietKind } | { agreed: string } | { holds: (cell: string, at: number) => boolean };

function judge(column: ColumnBeside, people: People): Verdict {
  const { header, cells, rows } = column;
  const isOwn = ownCells(column, people);
  const quiet = quietKind({ header, cells, isOwn, filedAt: (at) => rows[at]?.entry.values.filed ?? "" });
  if (quiet) return { quiet };
  // A roster's own status is checked against the days that people joined and left.
  if (rows.every(({ entry }, at) => isListing(entry) && postIn(header, cells[at]) !== undefined))
    return { quiet: "harmless" };
  const isOfOthers = isPersonHeader(header) && (cells.some(isOwn) || new Set(cells).size > 1);
  if (isOfOthers) return { holds: (cell, at) => cell !== "" && !isOwn(cell, at) };
  const values = countValues(cells).map(({ value }) => value);
  const [agreed = ""] = values;
  if (values.length === 1) return isUnfinishedOrRefusal(agreed, header) ? { holds: () => true } : { agreed };
  if (labelsPeriods(column)) return { quiet: "times" };
  const finished = new Set([...new Set(cells)].filter((cell) => isFinishedState(cell, header)));
  return { holds: (cell) => !finished.has(cell) };
}

function described({ header, values }: UnexplainedColumn): string {
  const shown = values
    .slice(0, VALUES_SHOWN)
    .map(({ value, count }) => `${value ? `"${shortened(value, 40)}"` : "a blank"} (${inFigures(count)})`);
  return `"${shortened(header)}" has ${shown.join(", ")}${values.length > VALUES_SHOWN ? " and others" : ""}`;
}

/** The lines that settle the columns. A cell whose meaning is not known is in neither list, so that it stays held. */
function layoutFor(columns: readonly UnexplainedColumn[], isInferred: boolean): string {
  const headers = JSON.stringify(columns.map(({ header }) => header));
  if (isInferred)
    return `name a column of declarations under "columns", and give "ignoreColumns": ${headers} for those that do not matter.`;
  const rows = columns.map(({ header, values }) => {
    const cells = values.map(({ value }) => value);
    // Any other "yes" or "no" may be the bad answer, for all that its header shows.
    const isAgreed = (cell: string) =>
      WORDS.compliance.test(wordsOf(header)) && WORDS.yes.test(wordsOf(cell));
    const keep = cells.filter(
      (cell) => isFinishedState(cell, header) || (isAgreed(cell) && !isUnfinishedOrRefusal(cell, header)),
    );
    return [header, { keep, drop: cells.filter(isUnfinishedState) }];
  });
  return `give the source "rows": ${JSON.stringify(Object.fromEntries(rows))} and put each other cell in one of the lists; or read the column as "declared" or under "answers"; or give "ignore": ${headers} for those that do not matter.`;
}

function faultOf(unexplained: readonly ColumnBeside[], options: ReadOptions): Fault {
  const { reader, column } = (unexplained[0] as ColumnBeside).places[0] as ColumnBeside["places"][number];
  const { source, isInferred = false, header } = reader.table;
  const columns = unexplained.map(({ header, cells }) => ({
    header,
    values: countValues(cells).slice(0, MAX_VALUES),
  }));
  const shown = columns.slice(0, COLUMNS_SHOWN);
  const more =
    columns.length > shown.length ? `; and so on for ${inFigures(columns.length - shown.length)} more` : "";
  const which = columns.length === 1 ? "a column" : "some columns";
  const fix = isInferred
    ? "Clear the filing date of each return that does not count, and say what each column is."
    : "Say of each column which cells count, or that it holds answers or declarations, or that it does not matter.";
  const message = `Nothing reads ${which} beside the returns${header.file ? ` of ${header.file}` : ""}, so it is not known which of them count: ${shown.map(described).join("; ")}${more}. ${fix} In the layout: ${layoutFor(shown, isInferred)}`;
  const at = isInferred ? null : (options.layout?.sources?.indexOf(source) ?? null);
  const place = cellPlace(header, column);
  return { code: "unused_column", message, place, unexplained: { source: at, columns } };
}

/** Words that every return has beside it are looked up in the restricted list when the register is checked. */
function addRemark({ places }: ColumnBeside, remark: string): void {
  if (!/\p{L}/u.test(remark) || isYesOrNo(remark) || isFinishedState(remark)) return;
  const alone = [remark];
  for (const { reader } of places) {
    for (const each of reader.table.statements)
      if (each.type === "return") each.remarks = each.remarks ? [...each.remarks, remark] : alone;
  }
}

/**
 * Holds back the returns of one source that a column may overturn, with one error. `settled` has the headers that
 * need no more said of them. It gains those of that error, and of the columns that are watched.
 */
export function accountForColumns(
  readers: readonly TableReader[],
  settled: Set<string>,
  people: People,
  options: ReadOptions,
): void {
  const held = new Map<ColumnBeside["rows"][number], string>();
  const unexplained: ColumnBeside[] = [];
  for (const column of columnsBeside(readers).filter(({ header }) => !settled.has(header))) {
    const { header, cells } = column;
    const verdict = judge(column, people);
    if ("agreed" in verdict) addRemark(column, verdict.agreed);
    const rows =
      "holds" in verdict ? column.rows.filter((_, at) => verdict.holds(cells[at] as string, at)) : [];
    for (const row of rows) if (!held.has(row)) held.set(row, header);
    if (rows.length > 0) unexplained.push(column);
    // A layout leaves these unnamed on purpose, so that each check looks at them.
    const quiet = "quiet" in verdict && verdict.quiet;
    const isWatched = quiet === "own person" || (quiet === "filled" && !readers[0]?.table.isInferred);
    if (rows.length > 0 || isWatched) settled.add(header);
  }
  const fault = unexplained.length > 0 ? faultOf(unexplained, options) : null;
  for (const [{ reader, entry }, header] of held) {
    const detail = `nothing reads "${shortened(header)}" beside the return on ${placeName(entry.place)}`;
    reader.hold(entry, ["returns"], fault, detail);
  }
}
