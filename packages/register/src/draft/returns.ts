// Drafts the part of a source that gives returns: when each was filed, for what period, and of what kind.
import type { Rulebook } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import { cellKey, gives } from "../model/layout-sources.js";
import { holdsName, WORDS, wordsOf } from "../table/vocabulary.js";
import { takeDeclarations } from "./declarations.js";
import { fitsFilings, gridIn, periodIn, takeBlanks, takeGrid } from "./periods.js";
import {
  headersOf,
  holdsNoDates,
  labelOf,
  matching,
  mayHoldDates,
  means,
  type Proposal,
  quoted,
  ranked,
  textsOf,
} from "./proposal.js";
import { columnsNamed, type ExportTable, type TableColumn } from "./tables.js";

/** The two reports that an adviser's staff make, which a firm with no rulebook yet is likeliest to tell apart. */
const USUAL_KINDS = ["transactions", "holdings"];
const FEW_VALUES = 40;

export function filingColumns({ columns }: ExportTable): TableColumn[] {
  const dated = columns.filter(mayHoldDates);
  const named = ranked("filed", dated).sort(
    (a, b) => Number(a.shape === "empty") - Number(b.shape === "empty"),
  );
  const isSurvey = columns.some((column) => means("survey", column));
  return named.length === 0 && isSurvey ? ranked("end", dated) : named;
}

/** The columns that say which document each row is about. A bare "Title" is as often a role. */
export function subjectColumns({ columns }: ExportTable): TableColumn[] {
  const texts = columns.filter(({ shape }) => shape === "text");
  const titles = texts.filter(
    (column) => column.words === "title" && matching(WORDS.document, column).length > 0,
  );
  return [...ranked("subject", texts), ...titles];
}

export function hasReturns(table: ExportTable): boolean {
  return filingColumns(table).length > 0 || gridIn(table).length > 0;
}

/** The columns that say whether a return is finished, by their header or by their cells. */
export function statusColumns({ columns }: ExportTable): TableColumn[] {
  return columns.filter((column) => {
    const { shape, values } = column;
    if (shape === "dates" || shape === "addresses" || values.length === 0 || values.length > FEW_VALUES)
      return false;
    // A column of dates may hold nothing yet but "Outstanding", and a roster's status is about its people.
    if (shape === "empty" && means("filed", column)) return false;
    if (/\b(?:employment|employee|worker|marital|flsa|visa)\b/.test(column.words)) return false;
    const known = matching(WORDS.finished, column).length + matching(WORDS.unfinished, column).length;
    if (means("rosterStatus", column) && known === 0 && matching(WORDS.inPost, column).length > 0)
      return false;
    return (
      means("status", column) || (shape === "text" && !means("declared", column) && 2 * known > values.length)
    );
  });
}

function takeStatuses(proposal: Proposal, filed: TableColumn): void {
  for (const column of statusColumns(proposal.table).filter((each) => proposal.free.includes(each))) {
    const isDigit = column.words === "finished" && column.shape === "numbers";
    const keep = isDigit ? ["1"] : matching(WORDS.finished, column);
    const drop = isDigit ? ["0"] : matching(WORDS.unfinished, column);
    const blanks = filed.cells.filter((_, row) => column.cells[row] === "");
    if (blanks.length > 0 && blanks.every((cell) => cell === "")) drop.push("");
    // A filter must keep something, though nobody has finished yet.
    proposal.filter(
      column,
      keep.length > 0 ? keep : ["Completed"],
      drop,
      "It says whether a return is finished.",
    );
  }
}

/** A survey tool dates a response that was given up half way too, so only one with its last answer counts. */
function takeLastAnswer(proposal: Proposal): void {
  const last = proposal.table.columns.findLast(({ shape }) => shape === "answers");
  if (last) proposal.filter(last, textsOf(last), [], "A response without this answer is unfinished.");
  proposal.ask(
    null,
    "rows",
    "A response that was given up half way has a date too. Does the export hold only complete responses?",
  );
}

/** The last day of each period that a column names, if they all differ only by period and fit the filing dates. */
function periodEnds(column: TableColumn, filed: TableColumn): [string, string][] {
  const named = textsOf(column).map((value) => ({ value, period: periodIn(value) }));
  const subjects = groupBy(named, ({ period, value }) => period?.rest ?? value);
  const attestations = [...subjects].filter(
    ([rest]) => rest === "" || (WORDS.attestation.test(rest) && !WORDS.otherBusiness.test(rest)),
  );
  if (attestations.length !== 1) return [];
  const filings = groupBy([...column.cells.keys()], (row) => cellKey(column.cells[row] as string));
  const ends: [string, string][] = [];
  for (const { value, period } of attestations[0]?.[1] ?? []) {
    const dates = (filings.get(cellKey(value)) ?? []).map((row) => filed.cells[row] as string);
    if (!period?.endsOn || !fitsFilings(period.endsOn, dates)) return [];
    ends.push([value, period.endsOn]);
  }
  return ends.sort(([, a], [, b]) => a.localeCompare(b));
}

function takePeriod(proposal: Proposal, filed: TableColumn): void {
  const asOf = proposal.best("coversTo", mayHoldDates);
  // One date on every row, under a bare "As of", may be the day of the download, which covers every period.
  if (asOf?.values.length === 1 && /^as (?:of|at)/.test(asOf.words)) {
    proposal.ask(
      asOf,
      "columns.covers to",
      `Is ${quoted([asOf.header])} the day that each return covers to, or the day of the export?`,
    );
  }
  const dated = proposal.takeDates("covers to", "coversTo", "the day that a return covers to");
  const subjects = subjectColumns(proposal.table);
  const named = [...proposal.all("coversTo"), ...subjects].filter(
    ({ shape }) => shape === "text" || shape === "numbers",
  );
  const periods = dated
    ? undefined
    : named.find((column) => means("coversTo", column) || textsOf(column).some((value) => periodIn(value)));
  if (periods) {
    const ends = periodEnds(periods, filed);
    const unclear = textsOf(periods).filter((value) => !ends.some(([known]) => known === value));
    proposal.take("covers to", periods, "It names the period that each return is for.");
    proposal.translate("covers to", ends);
    if (unclear.length > 0) {
      proposal.ask(
        periods,
        "values.covers to",
        `What day does a return marked ${quoted(unclear)} cover to? Drop the rows of any that is no return.`,
      );
    }
  }
  const subject = subjects.find((column) => proposal.free.includes(column));
  if (!subject || subject.values.length > FEW_VALUES) return;
  const likely = matching(WORDS.attestation, subject).filter(
    (value) => !WORDS.otherBusiness.test(wordsOf(value)),
  );
  // Of several, only the commonest is taken: a return of one sort must not answer for another.
  proposal.filter(subject, likely.slice(0, 1), [], "It says which document each row is about.");
}

/** Whether the rows are about something else that people sign or complete, such as a course. */
export function isOtherBusiness(table: ExportTable): boolean {
  const [subject] = subjectColumns(table);
  const isOther = (words: string) => WORDS.otherBusiness.test(words);
  if (!subject) return isOther(labelOf(table)) && !WORDS.attestation.test(labelOf(table));
  const isReturn = (value: string) =>
    !isOther(wordsOf(value)) && (WORDS.attestation.test(wordsOf(value)) || periodIn(value)?.rest === "");
  return /course|training/.test(subject.words) || !textsOf(subject).some(isReturn);
}

export function takeReturns(proposal: Proposal, rulebooks: readonly Rulebook[], isRoster: boolean): void {
  const [filed, ...others] = filingColumns(proposal.table);
  if (filed && gridIn(proposal.table).length < 2) {
    proposal.take("filed", filed, "Its header names the day on which a return was finished.");
    for (const other of others.filter(({ shape }) => shape !== "empty")) {
      proposal.ask(
        other,
        "columns.filed",
        `${quoted([filed.header])} is taken for the day of filing. Is it ${quoted([other.header])} that counts?`,
      );
    }
    takeBlanks(proposal, [filed]);
    takeStatuses(proposal, filed);
    if (!means("filed", filed)) takeLastAnswer(proposal);
    takePeriod(proposal, filed);
    proposal.take("kind", proposal.best("kind", holdsNoDates), "Its header names the kind of return.");
  } else {
    takeGrid(proposal);
    for (const column of statusColumns(proposal.table).filter((each) => proposal.free.includes(each))) {
      proposal.ask(
        column,
        null,
        `Every date in the grid counts as a filing, whatever ${quoted([column.header])} says. Has any unfinished return a date?`,
      );
    }
  }
  if (!gives(proposal.source, "filed")) return;
  takeDeclarations(proposal, rulebooks, isRoster);
}

/** Tells apart the sources of different kinds of return, by the kind that each one's name or subjects hold. */
export function takeKinds(proposals: readonly Proposal[], rulebooks: readonly Rulebook[]): void {
  const listed = [...new Set(rulebooks.flatMap(({ kinds = [] }) => kinds))];
  const returns = proposals.filter(({ source }) => gives(source, "filed") && !gives(source, "kind"));
  const kinds = returns.map(({ table, source }) => {
    const subjects = Object.keys(source.values?.["covers to"] ?? {});
    const kept = Object.values(source.rows ?? {}).flatMap(({ keep }) => keep);
    const words = [labelOf(table), ...[...subjects, ...kept].map(wordsOf)].join(" ");
    const held = (listed.length > 0 ? listed : USUAL_KINDS).filter((kind) => holdsName(words, kind));
    return held.length === 1 ? held[0] : undefined;
  });
  const areTold = listed.length > 0 || new Set(kinds.filter(Boolean)).size > 1;
  const shapes = new Set(
    returns.map(({ table, source }) => String(headersOf(columnsNamed(table, source.columns.filed)))),
  );
  for (const [at, proposal] of returns.entries()) {
    const kind = areTold ? kinds[at] : undefined;
    if (kind) proposal.fix("kind", kind);
    if (kind && listed.length === 0) {
      proposal.ask(
        null,
        "fixed.kind",
        `These returns are taken to be of the kind "${kind}". Does the rulebook for them list that kind? One that lists no kinds counts every return.`,
      );
    } else if (!kind && (areTold || shapes.size > 1)) {
      proposal.ask(
        null,
        "fixed.kind",
        "What kind of return are these? Unless kinds are told apart, a return in one file answers for one in another.",
      );
    }
  }
}
