// Drafts the sources that are not returns: the roster, job history, staffing, holdings and closed matters.
import { MATTER_CODES } from "@attest/rulebook";
import { WORDS, wordsOf } from "../table/vocabulary.js";
import { holdsNoDates, matching, mayHoldDates, means, Proposal, quoted, ranked } from "./proposal.js";
import { hasReturns, statusColumns, subjectColumns } from "./returns.js";
import { daysOf, type ExportTable, type TableColumn } from "./tables.js";

/** What systems write under a leaving date for somebody who has not left. */
const NEVER = /^(?:0000-00-00|00\/00\/0000|present|current|active)$/i;
const NEVER_DAYS = ["1899-12-30", "1900-01-01", "1970-01-01"];

function first(
  meaning: Parameters<typeof ranked>[0],
  { columns }: ExportTable,
  test = holdsNoDates,
): TableColumn | undefined {
  return ranked(meaning, columns.filter(test))[0];
}

export function roleColumns(table: ExportTable): TableColumn[] {
  const { columns, rowCount } = table;
  const isRole = (column: TableColumn) =>
    (column.shape === "text" || column.shape === "numbers" || rowCount === 0) &&
    matching(WORDS.salutation, column).length === 0 &&
    !subjectColumns(table).includes(column);
  return ranked("role", columns)
    .filter(isRole)
    .sort((a, b) => Number(a.shape === "numbers") - Number(b.shape === "numbers"));
}

export function takeRole(proposal: Proposal): void {
  const [role, ...others] = roleColumns(proposal.table);
  if (!role) {
    proposal.fix("role", "unassigned");
    proposal.ask(
      null,
      "columns.role",
      'No column holds a role, so everybody has the role "unassigned", which no rulebook knows. Which column holds it, or which one role do they all have?',
    );
    return;
  }
  proposal.take("role", role, "Its header names a role.");
  for (const other of others)
    proposal.reasons.set(other, `It may be a role too, but ${quoted([role.header])} is the likelier.`);
}

function takeLeaving(proposal: Proposal, status: TableColumn | undefined): TableColumn | undefined {
  const named = proposal.takeDates("left", "left", "the day of leaving");
  const end = named
    ? undefined
    : proposal.best("end", (column) => column.mayHoldDates && column.words !== "until");
  if (!end) return named;
  // A bare "End date" may be that of a contract or a probation, unless just those who have gone have one.
  const hasGone = (row: number) => WORDS.gone.test(wordsOf(status?.cells[row] ?? ""));
  if (status && end.cells.every((cell, row) => (cell !== "") === hasGone(row))) {
    proposal.take(
      "left",
      end,
      `Just those whom ${quoted([status.header])} shows to have gone have a date here.`,
    );
    return end;
  }
  proposal.ask(
    end,
    "columns.left",
    `Is ${quoted([end.header])} the day on which somebody left? Nobody is excused by it until you say so.`,
  );
  return undefined;
}

/** Leavers are kept, since one may have left while overdue. Without a date they are left to be sorted. */
function takeRosterStatus(proposal: Proposal, status: TableColumn, left: TableColumn | undefined): void {
  const undated = new Set(status.cells.filter((_, row) => !left?.cells[row]).map(wordsOf));
  const gone = matching(WORDS.gone, status).filter((value) => !undated.has(wordsOf(value)));
  const keep = [...matching(WORDS.inPost, status), ...gone];
  proposal.filter(status, keep.length > 0 ? keep : ["Active"], [], "It says whether somebody is in post.");
}

/** Leave and extensions excuse people, so they are taken only under the very names that a plain sheet has. */
function takeRosterChanges(proposal: Proposal): void {
  for (const field of ["roster change", "change date", "until"] as const) {
    const column = proposal.table.columns.find(({ words }) => words === field);
    if (field === "roster change" && !column) return;
    proposal.take(field, column, "It has the name of this field.");
  }
}

/** Takes a roster's dates and its status. A rehire date is a second joining, and so a source of its own. */
export function takeRoster(proposal: Proposal): Proposal[] {
  const { table, source } = proposal;
  const withReturns = hasReturns(table);
  const ofReturns = withReturns ? statusColumns(table) : [];
  const statuses = proposal.all(
    "rosterStatus",
    (column) => column.values.length > 0 && holdsNoDates(column) && !ofReturns.includes(column),
  );
  takeRole(proposal);

  const start = proposal.takeDates("joined", "joined", "the day of joining")
    ? undefined
    : proposal.best("start", mayHoldDates);
  // Beside returns it may be when a form was opened, and one date for everybody is when a cycle began.
  if (start && !withReturns && /start/.test(start.words) && start.values.length > 1) {
    proposal.take("joined", start, "It is the one date on the roster that can be the day of joining.");
  } else if (start)
    proposal.ask(start, "columns.joined", `Is ${quoted([start.header])} the day on which somebody joined?`);

  const left = takeLeaving(
    proposal,
    statuses.find((column) => matching(WORDS.gone, column).length > 0),
  );
  const isNever = (value: string) =>
    NEVER.test(value) || daysOf(value).some((day) => NEVER_DAYS.includes(day));
  proposal.blank(
    left?.values
      .slice(0, 5)
      .map(({ value }) => value)
      .filter(isNever) ?? [],
  );
  for (const status of statuses) takeRosterStatus(proposal, status, left);
  for (const column of proposal.all("carried", holdsNoDates)) proposal.carry(column);

  proposal.takeDates("cycle opened", "cycleOpened", "the day on which a cycle opened");
  takeRosterChanges(proposal);

  const rehired = proposal.best("rehired", mayHoldDates);
  const dated = proposal.free.filter(
    (column) => column.shape === "dates" && column !== rehired && !means("born", column),
  );
  const lacking = (["joined", "left"] as const).filter((field) => !source.columns[field]);
  for (const field of lacking) {
    const column = proposal.best(field, ({ shape }) => shape === "numbers" || shape === "text");
    if (column)
      proposal.ask(
        column,
        `columns.${field}`,
        `${quoted([column.header])} does not hold dates that can be read. Can it be exported as dates?`,
      );
  }
  for (const column of withReturns || lacking.length === 0 ? [] : dated) {
    proposal.ask(
      column,
      `columns.${lacking[0]}`,
      `Is ${quoted([column.header])} the day on which somebody ${lacking.join(" or ")}?`,
    );
  }
  if (!rehired) return [];
  const again = new Proposal(table);
  again.source.columns.person = source.columns.person ?? [];
  again.takeDates("joined", "rehired", "the day of joining again");
  return [again];
}

export function hasRoleDates(table: ExportTable): boolean {
  const hasDates = (meaning: "start" | "end") => first(meaning, table, mayHoldDates) !== undefined;
  return roleColumns(table).length > 0 && (hasDates("start") || hasDates("end")) && !hasReturns(table);
}

export function takeHistory(proposal: Proposal): void {
  takeRole(proposal);
  // A role ends the day before the next begins, so one of the two dates says it all.
  if (!proposal.takeDates("role until", "end", "the last day of a role"))
    proposal.takeDates("role from", "start", "the first day of a role");
}

export function engagementColumn(table: ExportTable): TableColumn | undefined {
  const isFilled = (column: TableColumn) =>
    holdsNoDates(column) &&
    column.shape !== "answers" &&
    2 * column.cells.filter(Boolean).length >= column.cells.length;
  const named = first("engagement", table, isFilled);
  return named?.words.includes("client") ? (first("engagementCode", table, isFilled) ?? named) : named;
}

export function takeEngagement(proposal: Proposal): void {
  proposal.take(
    "engagement",
    engagementColumn(proposal.table),
    "It names the engagement that each row is about.",
  );
}

export function takeStaffing(proposal: Proposal): void {
  takeEngagement(proposal);
  const role = proposal.best("engagementRole") ?? roleColumns(proposal.table)[0];
  if (role)
    proposal.ask(
      role,
      "columns.role",
      `Should ${quoted([role.header])} replace somebody's role at the firm, on that engagement?`,
    );
  for (const [meaning, field, verb] of [
    ["start", "joined", "joined"],
    ["end", "left", "left"],
  ] as const) {
    const column = proposal.best(field, mayHoldDates) ?? proposal.best(meaning, mayHoldDates);
    if (column)
      proposal.ask(
        column,
        `columns.${field}`,
        `Is ${quoted([column.header])} the day on which somebody ${verb} the engagement?`,
      );
  }
  const status = proposal.best("rosterStatus", ({ values }) => values.length > 0);
  if (status) takeRosterStatus(proposal, status, undefined);
}

export function hasHoldings(table: ExportTable): boolean {
  const isDated = first("acquired", table, mayHoldDates) ?? first("disposed", table, mayHoldDates);
  const isPlainSheet = ["holding", "declared"].every((name) =>
    table.columns.some(({ words }) => words === name),
  );
  return first("holding", table) !== undefined && (isDated !== undefined || isPlainSheet);
}

export function takeHoldings(proposal: Proposal): void {
  proposal.take(
    "holding",
    proposal.best("holding", holdsNoDates),
    "Its header names something that is held.",
  );
  proposal.takeDates("acquired", "acquired", "the day of acquiring");
  proposal.takeDates("disposed", "disposed", "the day of disposal");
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
  const closedOn = first("closedOn", table, mayHoldDates);
  const needed = [closesColumn(table), closedOn, first("closedBy", table)];
  return new Set(needed.filter(Boolean)).size === needed.length;
}

export function takeResolutions(proposal: Proposal): void {
  const closes = closesColumn(proposal.table) as TableColumn;
  // Without the file every matter stays open, which clears nobody.
  proposal.source.optional = true;
  proposal.take("closes", closes, "It says which matter was closed.");
  proposal.takeDates("closed on", "closedOn", "the day of closing");
  proposal.take("closed by", proposal.best("closedBy", holdsNoDates), "Its header names who closed it.");
  proposal.takeDates("period", "period", "the period that a matter is about");
  proposal.take("about", proposal.best("about", holdsNoDates), "Its header names what a matter is about.");
  proposal.take("kind", proposal.best("kind", holdsNoDates), "Its header names the kind of return.");
  proposal.take("note", proposal.best("note", holdsNoDates), "Its header names the reason for closing.");

  const written = closes.values.map(({ value }) => value).filter((value) => matterCode(value) !== value);
  proposal.translate(
    "closes",
    written.flatMap((value) => (matterCode(value) ? [[value, matterCode(value) as string] as const] : [])),
  );
  const unknown = written.filter((value) => !matterCode(value));
  if (unknown.length > 0)
    proposal.ask(
      closes,
      "values.closes",
      `Which matter is meant by ${quoted(unknown)}? The matters are ${MATTER_CODES.join(", ")}.`,
    );
  const period = proposal.best("period");
  if (period)
    proposal.ask(
      period,
      "columns.period",
      `On what day does each period under ${quoted([period.header])} end?`,
    );
  const status = proposal.free.find((column) => means("status", column) && column.values.length > 0);
  if (!status) return;
  const keep = matching(WORDS.closed, status);
  proposal.filter(
    status,
    keep.length > 0 ? keep : ["Closed"],
    matching(WORDS.open, status),
    "It says whether a matter is closed.",
  );
}
