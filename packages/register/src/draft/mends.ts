// What a source needs when its export has changed: a reworded header, a new column, or a cell that it has not met.

import type { Source, SourceField } from "../model/layout.js";
import { cellKey, gives, sourceProblems } from "../model/layout-sources.js";
import { daysOf } from "../table/cell-kinds.js";
import { quoted } from "../table/header.js";
import { isFinishedState, isUnfinishedState } from "../table/states.js";
import { wordsOf } from "../table/vocabulary.js";
import { accountFor, type Firm } from "./account.js";
import { edited, reading, valueAt } from "./edits.js";
import type { Proposal } from "./proposal.js";
import { SourcedTable, usesOf } from "./sourced.js";
import { joinedCells, type TableColumn } from "./tables.js";
import type { DraftMend, LayoutEdit } from "./types.js";

export type Mend = Omit<DraftMend, "file">;

export interface Mending {
  /** What a first draft would make of the table. */
  fresh: Proposal;
  /** An earlier download cannot give a source a column, since the latest would lack it. */
  isLatest: boolean;
  firm: Firm;
}

/** The fields whose cells a first draft is sure of, so that new ones can be listed without a question. */
const LISTED: readonly SourceField[] = ["in post", "closes", "person"];
/** The fields that say what a source is about, which only its owner changes. */
const DEFINING: readonly SourceField[] = ["person", "name", "role", "filed", "kind", "engagement"];
/** Words that turn a question round, so that the good answer becomes the bad one. */
const CONTRARY = /\b(?:not|no|never|breach\w*|violat\w+|fail\w*|except\w*)\b/;

/** Whether a column is the one that a source knows by another header: by what it is taken for, or its words. */
function isReworded(header: string, column: TableColumn, source: Source, fresh: Source): boolean {
  const [before, now] = [wordsOf(header), column.words];
  const uses = usesOf(header, source);
  if (CONTRARY.test(before) !== CONTRARY.test(now)) return false;
  const isSameQuestion = Object.entries(source.answers ?? {}).some(
    ([name, each]) => each === header && fresh.answers?.[name] === column.header,
  );
  const isSameField = usesOf(column.header, fresh).some((use) => use in source.columns && uses.includes(use));
  if (isSameQuestion || (isSameField && !uses.includes("answers"))) return true;
  // "Date sent" has half the words of "Date signed".
  if (uses.some((use) => use in source.columns && use !== "declared") || column.is("dates")) return false;
  const longWords = (words: string) => new Set(words.split(" ").filter(({ length }) => length > 2));
  const [old, recent] = [longWords(before), longWords(now)];
  const shared = [...old].filter((word) => recent.has(word)).length;
  return shared > 0 && 2 * shared >= Math.max(old.size, recent.size);
}

function* rewordings(read: SourcedTable, { fresh }: Mending): Iterable<Mend> {
  const [lost, spare] = [read.lostHeaders(), read.spareColumns()];
  const fits = (header: string, column: TableColumn) => isReworded(header, column, read.source, fresh.source);
  for (const header of lost) {
    const [column, another] = spare.filter((each) => fits(header, each));
    if (!column || another || lost.some((other) => other !== header && fits(other, column))) continue;
    const message = `${quoted(column.header)} is taken for another wording of ${quoted(header)}.`;
    yield { message, edits: [{ path: ["alsoHeaded", header], add: [column.header] }] };
  }
}

/** Whether a source can take a first draft's edits for one column, and stay what it is, with its earlier choices. */
function canTake(source: Source, edits: readonly LayoutEdit[]): boolean {
  const mended = edited(source, edits);
  const overrules = edits.some((edit) => "set" in edit && valueAt(source, edit.path) !== undefined);
  const isSameSort = DEFINING.every(
    (field) =>
      gives(mended, field) === gives(source, field) &&
      String(mended.columns[field]) === String(source.columns[field]),
  );
  const faultsOf = (each: Source) => sourceProblems([each], () => true).length;
  return !overrules && isSameSort && faultsOf(mended) <= faultsOf(source);
}

function* newColumns(read: SourcedTable, { fresh, isLatest, firm }: Mending): Iterable<Mend> {
  const { source } = read;
  // Until it is known which column a lost header has become, none can be called new.
  if (isLatest && read.lostHeaders().length > 0) return;
  for (const account of accountFor(read, read.unnamedColumns(), firm)) {
    const { header } = account.column;
    const taken = isLatest ? fresh.taken.get(fresh.table.column(header) as TableColumn) : undefined;
    const isNew = `The layout does not name ${quoted(header)}.`;
    // One more column of declarations is read beside the others.
    const edits =
      taken?.edits.flatMap((edit) =>
        edit.path.join() === "columns,declared" ? reading(source, "declared", header, true) : edit,
      ) ?? [];
    // A column that a first draft would ask about, or would take for a field that has none, is not ignored unasked.
    const isLacking = (use: string) =>
      use in fresh.source.columns && !(use in source.columns) && use !== "name";
    const isWanted = taken && (edits.length === 0 || usesOf(header, fresh.source).some(isLacking));
    const uses = quoted(usesOf(header, edited(source, edits)));
    if (edits.length > 0 && canTake(source, edits))
      yield { message: `${isNew} It is read as ${uses}. ${taken?.why}`, edits };
    else if (account.is === "pinned" && isLatest)
      yield { message: `${isNew} ${account.why}`, edits: account.edits };
    else if (account.is === "ignored" && !isWanted)
      yield { message: `${isNew} It is ignored. ${account.why}`, edits: account.edits };
  }
}

function* newStates(read: SourcedTable): Iterable<Mend> {
  for (const [header, cells] of read.unsortedCells()) {
    // A pin is no status: its first "No" must be seen, and not dropped.
    const isStatus = [read.source.rows?.[header]?.keep ?? []].flat().some((cell) => isFinishedState(cell));
    const drop = cells.filter(isUnfinishedState);
    const message = `Rows with ${quoted(drop)} under ${quoted(header)} are unfinished, and do not count.`;
    if (isStatus && drop.length > 0)
      yield { message, edits: [{ path: ["rows", header, "drop"], add: drop }] };
  }
}

function* newValues({ table, source }: SourcedTable, { fresh }: Mending): Iterable<Mend> {
  for (const field of LISTED) {
    if (String(source.columns[field]) !== String(fresh.source.columns[field])) continue;
    const listed = new Set(Object.keys(source.values?.[field] ?? {}).map(cellKey));
    const present = new Set(joinedCells(table.named(source.columns[field])));
    const added = Object.entries(fresh.source.values?.[field] ?? {}).filter(
      ([cell]) => present.has(cell) && !listed.has(cellKey(cell)),
    );
    const message = `The layout does not say what is meant by ${quoted(added.map(([cell]) => cell))}.`;
    if (added.length > 0)
      yield { message, edits: [{ path: ["values", field], add: Object.fromEntries(added) }] };
  }
}

/** The mends that a table calls for. Each step sees the source as the ones before have left it. */
export function mendsFor(read: SourcedTable, mending: Mending): Mend[] {
  const mends: Mend[] = [];
  for (const step of [rewordings, newStates, newValues, newColumns]) {
    const edits = mends.flatMap((mend) => mend.edits);
    mends.push(...step(new SourcedTable(read.table, edited(read.source, edits), read.others), mending));
  }
  return mends;
}

function filingDays(read: SourcedTable): string[] {
  const texts = read.filings().flatMap(({ texts }) => texts);
  const days = texts.map((text) => daysOf(text).at(read.source.dateOrder === "mdy" ? -1 : 0));
  return days.filter((day) => day !== undefined).sort();
}

/** What an earlier table shows about its source, when it is set beside the latest. */
export function* mendsBetween(earlier: SourcedTable, latest: readonly SourcedTable[]): Iterable<Mend> {
  if (earlier.source.several !== undefined || latest.some((each) => each.lostHeaders().length > 0)) return;
  const [since] = latest.flatMap(filingDays).sort();
  const days = filingDays(earlier);
  const lost = days.filter((day) => since === undefined || day < since);
  const message =
    "Most of its returns are from before the latest download's first, so the form has been reset. They still count.";
  if (2 * lost.length > days.length) yield { message, edits: [{ path: ["several"], set: true }] };
}
