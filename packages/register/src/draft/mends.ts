// What a source needs when its export has changed: a reworded header, a new column, or a cell that it has not met.

import type { Source, SourceField } from "../model/layout.js";
import { cellKey } from "../model/layout-sources.js";
import { isFinishedState } from "../table/quiet.js";
import { WORDS, wordsOf } from "../table/vocabulary.js";
import { accountFor, type Firm } from "./account.js";
import { edited } from "./edits.js";
import { type Proposal, quoted } from "./proposal.js";
import {
  filingsOf,
  lostHeaders,
  type SourcedTable,
  sourced,
  spareColumns,
  unsortedCells,
  usesOf,
} from "./sourced.js";
import { columnsNamed, daysOf, type ExportTable, type TableColumn } from "./tables.js";
import type { DraftMend, LayoutEdit } from "./types.js";

export type Mend = Omit<DraftMend, "file">;

export interface Mending {
  /** The other sources that read the table. */
  siblings: readonly Source[];
  /** What a first draft would make of the table. */
  fresh: Proposal;
  /** An earlier download cannot give a source a column, since the latest would lack it. */
  isLatest: boolean;
  firm: Firm;
}

/** The fields whose cells a first draft is sure of, so that new ones can be listed without a question. */
const LISTED: readonly SourceField[] = ["in post", "closes", "person"];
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
  if (uses.some((use) => use in source.columns && use !== "declared") || column.shape === "dates")
    return false;
  const [old, recent] = [before, now].map(
    (words) => new Set(words.split(" ").filter(({ length }) => length > 2)),
  ) as [Set<string>, Set<string>];
  const shared = [...old].filter((word) => recent.has(word)).length;
  return shared > 0 && 2 * shared >= Math.max(old.size, recent.size);
}

function* rewordings(read: SourcedTable, { siblings, fresh }: Mending): Iterable<Mend> {
  const [lost, spare] = [lostHeaders(read), spareColumns(read, [read.source, ...siblings])];
  const fits = (header: string, column: TableColumn) => isReworded(header, column, read.source, fresh.source);
  for (const header of lost) {
    const [column, another] = spare.filter((each) => fits(header, each));
    if (!column || another || lost.some((other) => other !== header && fits(other, column))) continue;
    const message = `${quoted(column.header)} is taken for another wording of ${quoted(header)}.`;
    yield { message, edits: [{ path: ["alsoHeaded", header], add: [column.header] }] };
  }
}

/** Whether an edit would undo an earlier choice. */
function overrules(edit: LayoutEdit, source: Source): boolean {
  const at = (path: LayoutEdit["path"]) => path.reduce((node: unknown, key) => Object(node)[key], source);
  const [key, field = ""] = edit.path;
  return (
    "set" in edit &&
    (at(edit.path) !== undefined || (key === "columns" && at(["fixed", field]) !== undefined))
  );
}

function* newColumns(read: SourcedTable, { siblings, fresh, isLatest, firm }: Mending): Iterable<Mend> {
  const { source } = read;
  // Until it is known which column a lost header has become, none can be called new.
  if (source.ignore === "rest" || (isLatest && lostHeaders(read).length > 0)) return;
  for (const account of accountFor(read, spareColumns(read, [source, ...siblings]), firm)) {
    const { header } = account.column;
    const { why, edits = [] } = fresh.taken.get(columnsNamed(fresh.table, header)[0] as TableColumn) ?? {};
    const mend = (says: string, made: LayoutEdit[]) => ({
      message: `The layout does not name ${quoted(header)}. ${says}`,
      edits: made,
    });
    // One more column of declarations is read beside the others. Any other field has its column already.
    const further = edits.map((edit) =>
      edit.path.join() === "columns,declared" && source.columns.declared
        ? { path: edit.path, add: [header] }
        : edit,
    );
    const isWhole = further.every(
      ({ path: [key, field] }) => key !== "columns" || !["person", "name"].includes(String(field)),
    );
    if (isLatest && further.length > 0 && isWhole && !further.some((edit) => overrules(edit, source))) {
      yield mend(`It is read as ${quoted(usesOf(header, edited(source, further)))}. ${why}`, further);
    } else if (account.is === "pinned" && isLatest) yield mend(account.why, account.edits);
    else if (account.is === "ignored" && (!why || edits.length > 0 || !isLatest))
      yield mend(`It is ignored. ${account.why}`, account.edits);
  }
}

function* newCells(read: SourcedTable, { fresh }: Mending): Iterable<Mend> {
  const { source } = read;
  for (const [header, cells] of unsortedCells(read)) {
    // A pin is no status: its first "No" must be seen, and not dropped.
    if (
      ![source.rows?.[header]?.keep ?? []]
        .flat()
        .some((cell) => isFinishedState(cell) && !WORDS.yes.test(wordsOf(cell)))
    )
      continue;
    const drop = cells.filter((cell) => WORDS.unfinished.test(wordsOf(cell)));
    const message = `Rows with ${quoted(drop)} under ${quoted(header)} are unfinished, and do not count.`;
    if (drop.length > 0) yield { message, edits: [{ path: ["rows", header, "drop"], add: drop }] };
  }
  for (const field of LISTED.filter(
    (each) => String(source.columns[each]) === String(fresh.source.columns[each]),
  )) {
    const listed = new Set(Object.keys(source.values?.[field] ?? {}).map(cellKey));
    const present = new Set(columnsNamed(read.table, source.columns[field]).flatMap(({ cells }) => cells));
    const added = Object.entries(fresh.source.values?.[field] ?? {}).filter(
      ([cell]) => !listed.has(cellKey(cell)) && (field === "person" || present.has(cell)),
    );
    const message = `The layout does not list ${quoted(added.map(([cell]) => cell))}, which ${added.length > 1 ? "are" : "is"} read as ${quoted(added.map(([, is]) => is ?? ""))} under "${field}".`;
    if (added.length > 0)
      yield { message, edits: [{ path: ["values", field], add: Object.fromEntries(added) }] };
  }
}

/** The mends that a table calls for. Each step sees the source as the ones before have left it. */
export function mendsFor(table: ExportTable, source: Source, mending: Mending): Mend[] {
  const mends: Mend[] = [];
  for (const step of [rewordings, newCells, newColumns])
    mends.push(
      ...step(
        sourced(
          table,
          edited(
            source,
            mends.flatMap(({ edits }) => edits),
          ),
        ),
        mending,
      ),
    );
  return mends;
}

function filingDays(read: SourcedTable): string[] {
  const days = filingsOf(read).flatMap(({ values }) =>
    values.map(({ value }) => daysOf(value).at(read.source.dateOrder === "mdy" ? -1 : 0)),
  );
  return days.filter((day) => day !== undefined).sort();
}

/** What an earlier table shows about its source, when it is set beside the latest. */
export function* mendsBetween(earlier: SourcedTable, latest: readonly SourcedTable[]): Iterable<Mend> {
  if (earlier.source.several !== undefined || latest.some((each) => lostHeaders(each).length > 0)) return;
  const [since] = latest.flatMap(filingDays).sort();
  const days = filingDays(earlier);
  const lost = days.filter((day) => since === undefined || day < since);
  const message =
    "Most of its returns are from before the latest download's first, so the form has been reset. They still count.";
  if (2 * lost.length > days.length) yield { message, edits: [{ path: ["several"], set: true }] };
}
