// Drafts the part of a source that gives returns: when each was filed, whether it is finished, and its kind.

import { groupBy } from "@attest/rulebook/internal";
import { gives } from "../model/layout-sources.js";
import { daysOf, hasTimeOfDay } from "../table/cell-kinds.js";
import { isFinishedState, isUnfinishedState } from "../table/states.js";
import { WORDS, whole, wordsOf } from "../table/vocabulary.js";
import { takeDeclarations } from "./declarations.js";
import { choice, typedChoice } from "./edits.js";
import { gridIn, isAttestation, kindIn, takeBlanks, takeGrid, takePeriod } from "./periods.js";
import type { Proposal } from "./proposal.js";
import { type ExportTable, holdsNoDates, mayHoldDates, ranked, type TableColumn } from "./tables.js";

/** The two reports that an adviser's staff make, which a firm with no rulebook yet is likeliest to tell apart. */
const USUAL_KINDS = ["transactions", "holdings"];
const FEW_VALUES = 40;
/** These are states only in a column that is known to hold states. */
const COUNTS = whole("true, yes, ip address, signer, needs to sign");
const DOES_NOT_COUNT = whole(
  "viewed, opened, created, started, saved, overdue, not (?:yet )?\\w+, false, no, (?:survey )?test, cc, carbon copy, receives a copy",
);

function statesIn(column: TableColumn): { keep: string[]; drop: string[] } {
  const texts = column.texts;
  return {
    keep: texts.filter((text) => isFinishedState(text, column.header) || COUNTS.test(wordsOf(text))),
    drop: texts.filter((text) => isUnfinishedState(text) || DOES_NOT_COUNT.test(wordsOf(text))),
  };
}

export function engagementColumn({ columns }: ExportTable): TableColumn | undefined {
  const filled = columns.filter(
    (column) =>
      holdsNoDates(column) &&
      column.shape !== "answers" &&
      2 * column.cells.filter(Boolean).length >= column.cells.length,
  );
  // A bare "Job" is as often a role, but a role has no number in it.
  const job = filled.find((column) => column.words === "job" && column.matching(/\d\d/).length > 0);
  const named = ranked("engagement", filled)[0];
  return named?.words.includes("client")
    ? (ranked("engagementCode", filled)[0] ?? job ?? named)
    : (named ?? job);
}

/** Whether a column has the dates of engagements, such as that of signing a report, and not those of people. */
export function datesEngagements(column: TableColumn, table: ExportTable): boolean {
  const engagement = engagementColumn(table);
  if (!engagement) return /^report sign/.test(column.words);
  if (column.means("milestone") || WORDS.staffing.test(table.label))
    return !WORDS.attestation.test(column.words);
  const teams = [...groupBy([...column.cells.keys()], (row) => engagement.cells[row] as string).values()];
  const isOneDay = (rows: number[]) =>
    rows.every((row) => column.cells[row] === column.cells[rows[0] as number]);
  const isSaid = WORDS.attestation.test(`${column.words} ${table.label}`);
  return !isSaid && column.is("dates") && teams.length < table.rowCount && teams.every(isOneDay);
}

function isStamp(column: TableColumn): boolean {
  return column.is("dates") && (/\btime/.test(column.words) || hasTimeOfDay(column.texts[0] ?? ""));
}

/** The columns that may have the day of filing, the most trusted first. A system's stamp outranks a typed date. */
export function filingColumns(table: ExportTable): TableColumn[] {
  const dated = table.columns.filter(mayHoldDates);
  const trust = (column: TableColumn) => (isStamp(column) ? 2 : Number(column.shape !== "empty"));
  const named = ranked("filed", dated)
    .filter((column) => !datesEngagements(column, table))
    .sort((a, b) => trust(b) - trust(a));
  const [typed] = named;
  if (!typed) return table.columns.some((column) => column.means("survey")) ? ranked("end", dated) : [];
  if (isStamp(typed)) return named;
  // Under a header that says nothing, a stamp shows itself by falling on the typed day in most rows.
  const stampsIt = ({ cells }: TableColumn) => {
    const sample = typed.cells.slice(0, 200);
    const same = sample.filter((cell, row) =>
      daysOf(cell).some((day) => daysOf(cells[row] ?? "").includes(day)),
    );
    return 2 * same.length >= sample.length && cells.every((cell, row) => !cell === !typed.cells[row]);
  };
  const isOther = (column: TableColumn) => column.means("start") || column.means("otherStamp");
  return [
    ...dated.filter((each) => !named.includes(each) && isStamp(each) && !isOther(each) && stampsIt(each)),
    ...named,
  ];
}

/** The columns that say which document each row is about. A bare "Title" is as often a role. */
export function subjectColumns({ columns }: ExportTable): TableColumn[] {
  const texts = columns.filter(({ shape }) => shape === "text");
  const titles = texts.filter(
    (column) => column.words === "title" && column.matching(WORDS.document).length > 0,
  );
  return [...ranked("subject", texts), ...titles];
}

export function hasReturns(table: ExportTable): boolean {
  return filingColumns(table).length > 0 || gridIn(table).length > 0;
}

/** The columns whose cells say, in words that are known, whether a return is finished. */
export function statusColumns({ columns }: ExportTable): TableColumn[] {
  return columns.filter((column) => {
    const { shape, values, words } = column;
    if (values.length > FEW_VALUES || /\b(?:employment|employee|worker|marital|flsa|visa)\b/.test(words))
      return false;
    // "Yes" is a finished state only under a header that asks just that.
    if (shape === "answers") return /^(?:finished|completed?|signed|submitted)$/.test(words);
    if (words === "finished" && shape === "numbers") return true;
    const known = Object.values(statesIn(column)).flat().length;
    // A column of dates may hold nothing yet but "Outstanding".
    if (known === 0 || shape === "dates" || (shape === "empty" && column.means("filed"))) return false;
    return (
      column.means("status") || (shape === "text" && !column.means("declared") && 2 * known > values.length)
    );
  });
}

function takeStatus(proposal: Proposal, column: TableColumn, filed: TableColumn): void {
  const isDigit = column.texts.every((text) => /^\d$/.test(text));
  const { keep, drop } = isDigit ? { keep: ["1"], drop: ["0"] } : statesIn(column);
  const blanks = filed.cells.filter((_, row) => column.cells[row] === "");
  if (blanks.length > 0 && blanks.every((cell) => cell === "")) drop.push("");
  // A filter must keep something, though nobody has finished yet.
  const finished = keep.length > 0 ? keep : ["Completed"];
  proposal.filter(column, finished, drop, "It says whether a return is finished.");
}

/** Whether the rows are about something else that people sign or complete, such as a course. */
export function isOtherBusiness(table: ExportTable): boolean {
  const [subject] = subjectColumns(table);
  if (subject) return /course|training/.test(subject.words) || !subject.texts.some(isAttestation);
  return WORDS.otherBusiness.test(table.label) && !WORDS.attestation.test(table.label);
}

export function takeReturns(proposal: Proposal): void {
  const { table } = proposal;
  const [filed, ...others] = gridIn(table).length < 2 ? filingColumns(table) : [];
  if (filed) {
    const why = isStamp(filed)
      ? "It is the system's own stamp of each return."
      : "Its header names the day of filing.";
    proposal.take("filed", filed, why);
    for (const other of isStamp(filed) ? [] : others.filter(({ shape }) => shape !== "empty"))
      proposal.offer(other, "filed", `As it is, "${filed.header}" counts.`);
    takeBlanks(proposal, [filed]);
    for (const column of statusColumns(table))
      if (proposal.free.includes(column)) takeStatus(proposal, column, filed);
    takePeriod(proposal, filed, subjectColumns(table));
    // A rulebook that lists no kinds counts every return, so the column would be read and decide nothing.
    const hasKinds = proposal.rulebooks.some(({ kinds }) => kinds);
    if (hasKinds && !proposal.gives("kind")) proposal.find("kind", "kind");
    // Of two documents that may be returns, the commoner need not be the right one.
    for (const subject of subjectColumns(table).filter((column) => proposal.free.includes(column))) {
      const likely = subject.texts.filter(isAttestation);
      if (likely.length === 1)
        proposal.filter(subject, likely, [], "It says which document each row is about.");
    }
  } else takeGrid(proposal);
  if (!proposal.gives("filed")) return;
  const interests = takeDeclarations(proposal).at(-1);
  if (!filed?.means("end")) return;
  // A survey tool dates a response that was given up half way too, and a blank would declare nothing.
  if (interests && !proposal.source.rows?.[interests.header]) proposal.filter(interests, "rest", [""], "");
  proposal.ask(
    undefined,
    "rows",
    "A response that was given up half way has a date too. Does the export hold only complete responses?",
  );
}

/** Tells apart the sources of different kinds of return, by the kind that each one's name or subjects hold. */
export function takeKinds(proposals: readonly Proposal[]): void {
  const listed = [...new Set(proposals[0]?.rulebooks.flatMap(({ kinds = [] }) => kinds))];
  const possible = listed.length > 0 ? listed : USUAL_KINDS;
  const returns = proposals.filter(({ source }) => gives(source, "filed") && !gives(source, "kind"));
  const kinds = returns.map(({ table, source }) => {
    const kept = Object.values(source.rows ?? {}).flatMap(({ keep }) => keep);
    const subjects = [...Object.keys(source.values?.["covers to"] ?? {}), ...kept];
    return kindIn([table.label, ...subjects.map(wordsOf)].join(" "), possible);
  });
  const areTold = listed.length > 0 || new Set(kinds.filter(Boolean)).size > 1;
  const areUnlike = new Set(returns.map(({ source }) => source.columns.filed)).size > 1;
  const path = ["fixed", "kind"];
  const choices =
    listed.length > 0
      ? listed.map((kind) => choice(kind, { path, set: kind }))
      : [typedChoice("Their kind is", "text", ...path)];
  for (const [at, proposal] of returns.entries()) {
    const kind = areTold ? kinds[at] : undefined;
    if (kind) proposal.edit({ path, set: kind });
    if (kind ? listed.length > 0 : !areTold && !areUnlike) continue;
    const message = kind
      ? `These returns are taken to be of the kind "${kind}". Does the rulebook for them list that kind? One that lists no kinds counts every return.`
      : "What kind of return are these? Unless kinds are told apart, a return in one file answers for one in another.";
    proposal.ask(undefined, "fixed.kind", message, ...(kind ? [choice("That is right")] : []), ...choices);
  }
}
