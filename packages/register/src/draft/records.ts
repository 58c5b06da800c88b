// Drafts the sources that are not returns: the roster, job history, staffing, holdings, events and closed matters.

import { MATTER_CODES } from "@attest/rulebook";
import { daysOf } from "../table/cell-kinds.js";
import { quoted } from "../table/header.js";
import { inPost } from "../table/states.js";
import { type HeaderMeaning, holdsName, WORDS, whole, wordsOf } from "../table/vocabulary.js";
import { choice, typedChoice } from "./edits.js";
import { Proposal } from "./proposal.js";
import { datesEngagements, engagementColumn, hasReturns, statusColumns, subjectColumns } from "./returns.js";
import { type ExportTable, holdsNoDates, mayHoldDates, ranked, type TableColumn } from "./tables.js";

/** What systems write under a leaving date for somebody who has not left. */
const NEVER = /^(?:0000-00-00|00\/00\/0000|present|current|active)$/i;
const NEVER_DAYS = ["1899-12-30", "1900-01-01", "1970-01-01"];
/** These say whether somebody is in post only under a status, and a draft shows what it took them for. */
const HERE = whole(
  "a, current, (?:paid |unpaid |parental )?leave, loa, (?:full|part) time, permanent, contractor, intern, probation, seconded",
);
const NOT_HERE = whole("t, withdrawn");

function first(meaning: HeaderMeaning, { columns }: ExportTable): TableColumn | undefined {
  return ranked(meaning, columns.filter(holdsNoDates))[0];
}

export function roleColumns(table: ExportTable): TableColumn[] {
  const others = [...subjectColumns(table), engagementColumn(table)];
  const isRole = (column: TableColumn) =>
    (column.is("text", "numbers") || table.rowCount === 0) &&
    column.matching(WORDS.salutation).length === 0 &&
    !others.includes(column);
  return ranked("role", table.columns)
    .filter(isRole)
    .sort((a, b) => Number(a.shape === "numbers") - Number(b.shape === "numbers"));
}

function takeRole(proposal: Proposal): void {
  const [role] = roleColumns(proposal.table);
  proposal.take("role", role, "Its header names a role.");
  if (role) return;
  proposal.edit({ path: ["fixed", "role"], set: "unassigned" });
  proposal.ask(
    undefined,
    "columns.role",
    'No column holds a role, so everybody has the role "unassigned", which no rulebook knows. Which column holds it, or which one role do they all have?',
    typedChoice("Everybody has the role", "text", "fixed", "role"),
  );
}

function takeLeaving(proposal: Proposal, status: TableColumn | undefined): void {
  const named = proposal.find("left", "left");
  const isNever = (value: string) =>
    NEVER.test(value) || daysOf(value).some((day) => NEVER_DAYS.includes(day));
  const never = named ? named.texts.slice(0, 5).filter(isNever) : [];
  if (named && never.length > 0) proposal.use(named, "", { path: ["blank"], add: never });
  const end = named
    ? undefined
    : proposal.best("end", (column) => mayHoldDates(column) && column.words !== "until");
  // A bare "End date" may be that of a contract or a probation, unless just those who have gone have one.
  const hasGone = (row: number) => postOf(status?.cells[row] ?? "") === "no";
  const isLeaving =
    status && end?.is("dates") && end.cells.every((cell, row) => (cell !== "") === hasGone(row));
  if (isLeaving)
    proposal.take(
      "left",
      end,
      `Just those whom ${quoted(status.header)} shows to have gone have a date here.`,
    );
  else proposal.offer(end, "left", "Nobody is excused by it until you say so.");
}

/** Whether a status says that somebody is in post, as that field is written. */
function postOf(status: string): string | undefined {
  const words = wordsOf(status);
  const is = inPost(words);
  return is || HERE.test(words) ? "yes" : is === false || NOT_HERE.test(words) ? "no" : undefined;
}

/** Takes a roster's dates and its status. A rehire date is a second joining, and so a source of its own. */
export function takeRoster(proposal: Proposal): Proposal[] {
  const { table } = proposal;
  const withReturns = hasReturns(table);
  const ofReturns = withReturns ? statusColumns(table) : [];
  takeRole(proposal);

  const start = proposal.find("joined", "joined") ? undefined : proposal.best("start", mayHoldDates);
  // Beside returns it may be when a form was opened, and one date for everybody is when a cycle began.
  if (start && !withReturns && /start/.test(start.words) && start.values.length > 1)
    proposal.take("joined", start, "It is the one date on the roster that can be the day of joining.");
  else proposal.offer(start, "joined");

  const statuses = ranked("rosterStatus", proposal.free).filter(
    (each) => each.values.length > 0 && holdsNoDates(each) && !ofReturns.includes(each),
  );
  // In a tracker, a status in words that are not known may as well be that of the return.
  const status =
    statuses.find((column) => column.texts.some(postOf)) ?? (withReturns ? undefined : statuses[0]);
  proposal.take("in post", status, "It says whether somebody is in post.");
  // A firm's first leaver should need no edit.
  const unseen = status?.is("text") ? ["Terminated"] : [];
  proposal.translate("in post", [...(status?.texts ?? []), ...unseen], postOf);
  takeLeaving(proposal, status);
  for (const column of ranked("carried", proposal.free.filter(holdsNoDates))) proposal.carry(column);
  proposal.find("cycle opened", "cycleOpened");

  const rehired = proposal.best("rehired", mayHoldDates);
  const lacking = (["joined", "left"] as const).filter((field) => !proposal.gives(field));
  for (const field of lacking) {
    const column = proposal.best(field, ({ shape }) => shape === "numbers" || shape === "text");
    proposal.offer(column, field, "It does not hold dates that can be read, so export it as dates.");
  }
  takeSundries(proposal);
  for (const column of withReturns ? [] : proposal.free) {
    if (column.shape !== "dates" || column === rehired || column.means("born")) continue;
    for (const field of lacking) proposal.offer(column, field);
  }
  if (!rehired) return [];
  const again = new Proposal(table, proposal.rulebooks);
  again.edit({ path: ["columns", "person"], set: proposal.source.columns.person });
  again.find("joined", "rehired");
  return [again];
}

export function hasRoleDates(table: ExportTable): boolean {
  return roleColumns(table).length > 0 && table.hasDates("start", "end") && !hasReturns(table);
}

export function takeHistory(proposal: Proposal): void {
  takeRole(proposal);
  // A role ends the day before the next begins, so one of the two dates says it all.
  if (!proposal.find("role until", "end")) proposal.find("role from", "start");
}

export function takeEngagement(proposal: Proposal): void {
  const column = engagementColumn(proposal.table);
  proposal.take("engagement", column, "It names the engagement that each row is about.");
}

export function takeStaffing(proposal: Proposal): void {
  takeEngagement(proposal);
  const remark = "It would hold on that engagement alone.";
  const role = proposal.best("engagementRole", holdsNoDates) ?? roleColumns(proposal.table)[0];
  const dated = (meaning: HeaderMeaning) => proposal.best(meaning, mayHoldDates);
  proposal.offer(role, "role", remark);
  proposal.offer(dated("joined") ?? dated("start"), "joined", remark);
  proposal.offer(dated("left") ?? dated("end"), "left", remark);
  const onTeam = (column: TableColumn) => column.texts.filter((text) => postOf(text) === "yes");
  const status = proposal.best("rosterStatus", (column) => onTeam(column).length > 0);
  if (status) proposal.filter(status, onTeam(status), [], "It says whether somebody is on the engagement.");
}

/** Takes the dates of the one event that they can be those of. An event that no rulebook lists would be an error. */
function takeEventDates(proposal: Proposal): void {
  const { table, rulebooks } = proposal;
  const terms = rulebooks.flatMap(({ recurring, amendments = [] }) => [recurring, ...amendments]);
  const events = [...new Set(terms.flatMap((each) => Object.keys(each?.events ?? {})))];
  for (const column of proposal.free.filter(mayHoldDates)) {
    const isMilestone = column.means("milestone") && datesEngagements(column, table);
    // "Signing date" shares a word with "report signed".
    const isLike = (name: string) =>
      holdsName(column.words, name) ||
      (isMilestone && name.split(" ").some((word) => holdsName(column.words, word)));
    const dating = (name: string) => [
      { path: ["columns", "event date"], set: column.header },
      { path: ["fixed", "event"], set: name },
    ];
    const [name, another] = proposal.gives("event") ? [] : events.filter(isLike);
    if (name && !another) proposal.use(column, `It dates the rulebook's event "${name}".`, ...dating(name));
    else if (isMilestone || column.means("eventDate")) {
      const message = `${quoted(column.header)} is taken for no filing date. Is it the day of an event that calls for a return? The rulebook must list that event.`;
      const choices = events.map((each) => choice(`It is when "${each}" happens`, ...dating(each)));
      proposal.ask(column, "columns.event date", message, ...choices);
    }
  }
}

/** Takes what any table may have beside its main business: events, concerns, leave and extensions. */
export function takeSundries(proposal: Proposal): void {
  const isDated = (meaning: HeaderMeaning, date: HeaderMeaning) =>
    proposal.best(meaning, ({ shape }) => shape === "text" || shape === "empty") &&
    proposal.best(date, mayHoldDates);
  if (isDated("concern", "concernDate"))
    proposal.find("concern", "concern") && proposal.find("concern date", "concernDate");
  // An HR system has events of its own, such as a pay rise, so a roster's are taken only if the rulebook has some.
  const isWanted = !proposal.gives("role") || proposal.rulebooks.some(({ recurring }) => recurring?.events);
  if (isWanted && isDated("event", "eventDate"))
    proposal.find("event", "event") && proposal.find("event date", "eventDate");
  if (isWanted) takeEventDates(proposal);
  // Leave and extensions excuse people, so they are taken only under the very names that a plain sheet has.
  const headed = (name: string) => proposal.free.find(({ words }) => words === name);
  if (!headed("roster change")) return;
  for (const field of ["roster change", "change date", "until"] as const)
    proposal.take(field, headed(field), "It has the name of this field.");
  if (!proposal.gives("kind")) proposal.find("kind", "kind");
}

export function hasHoldings(table: ExportTable): boolean {
  const isPlainSheet = ["holding", "declared"].every((name) =>
    table.columns.some(({ words }) => words === name),
  );
  return first("holding", table) !== undefined && (table.hasDates("acquired", "disposed") || isPlainSheet);
}

export function takeHoldings(proposal: Proposal): void {
  for (const field of ["holding", "acquired", "disposed"] as const) proposal.find(field, field);
}

function matterCode(text: string): string | undefined {
  return MATTER_CODES.find((code) => wordsOf(code) === wordsOf(text));
}

function closesColumn(table: ExportTable): TableColumn | undefined {
  const holdsCodes = ({ shape, values }: TableColumn) =>
    shape === "text" && values.slice(0, 20).some(({ value }) => /_/.test(value) && matterCode(value));
  // A list of returns may have columns for an exception and its reviewer too.
  return table.columns.find(holdsCodes) ?? (hasReturns(table) ? undefined : first("closes", table));
}

export function hasResolutions(table: ExportTable): boolean {
  return Boolean(closesColumn(table) && table.hasDates("closedOn") && first("closedBy", table));
}

export function takeResolutions(proposal: Proposal): void {
  const closes = closesColumn(proposal.table) as TableColumn;
  // Without the file every matter stays open, which clears nobody.
  proposal.edit({ path: ["optional"], set: true });
  proposal.take("closes", closes, "It says which matter was closed.");
  const reworded = closes.texts.filter((text) => matterCode(text) !== text);
  proposal.translate("closes", reworded, matterCode);
  proposal.find("closed on", "closedOn");
  proposal.find("closed by", "closedBy");
  for (const field of ["period", "until", "about", "kind", "note"] as const) proposal.find(field, field);
  proposal.offer(proposal.best("period", holdsNoDates), "period", "Each must be given as its last day.");
  const status = proposal.best("status", ({ values }) => values.length > 0);
  if (!status) return;
  const [keep, drop] = [status.matching(WORDS.closed), status.matching(WORDS.open)];
  proposal.filter(status, keep.length > 0 ? keep : ["Closed"], drop, "It says whether a matter is closed.");
}
