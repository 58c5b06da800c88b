// Decides what each table is for, and drafts its sources: the roster first, since the others are matched to it.
import type { Rulebook } from "@attest/rulebook";
import type { Source } from "../model/layout.js";
import { baseName, cellKey, gives } from "../model/layout-sources.js";
import { neededHeaders } from "../table/header.js";
import type { Series } from "./file-names.js";
import { linkTo, ownReference, type Reference, referencesIn, takeLink, takePeople } from "./people.js";
import { headersOf, labelOf, means, Proposal, quoted, type SourcedTable } from "./proposal.js";
import {
  engagementColumn,
  hasHoldings,
  hasResolutions,
  hasRoleDates,
  roleColumns,
  takeEngagement,
  takeHistory,
  takeHoldings,
  takeResolutions,
  takeRoster,
  takeStaffing,
} from "./records.js";
import {
  filingColumns,
  hasReturns,
  isOtherBusiness,
  statusColumns,
  subjectColumns,
  takeKinds,
  takeReturns,
} from "./returns.js";
import { dateOrdersIn, type ExportTable } from "./tables.js";

/** How fit a table is to be the roster, the fittest first. The last ones leave out whoever has not filed. */
const FITNESS = [
  "list of staff",
  "tracker",
  "roles that end",
  "list of names",
  "other with roles",
  "returns",
  "unfit",
] as const;
type Fitness = (typeof FITNESS)[number];

function hasJoinings({ columns }: ExportTable): boolean {
  return columns.some((column) => column.mayHoldDates && means("joined", column));
}

function isHistory(table: ExportTable): boolean {
  if (!hasRoleDates(table) || engagementColumn(table)) return false;
  const repeatsPeople = (ownReference(table, false)?.keys.size ?? 0) < table.rowCount;
  return /history|changes|moves|promotions/.test(labelOf(table)) || (repeatsPeople && !hasJoinings(table));
}

function fitnessOf(table: ExportTable): Fitness {
  const withReturns = hasReturns(table);
  if (!ownReference(table, !withReturns) || hasResolutions(table) || (withReturns && isOtherBusiness(table)))
    return "unfit";
  const hasRoles = roleColumns(table).length > 0;
  if (withReturns) {
    const listsEverybody = hasJoinings(table) || (filingColumns(table)[0]?.cells.includes("") ?? true);
    return hasRoles ? (listsEverybody ? "tracker" : "other with roles") : "returns";
  }
  const isList = !isHistory(table) && !hasHoldings(table) && (hasJoinings(table) || !engagementColumn(table));
  if (!isList) return hasRoles ? "other with roles" : "unfit";
  // Roles that end, and never begin, are as likely to be earlier ones.
  const onlyEnds =
    hasRoleDates(table) && !hasJoinings(table) && !table.columns.some((column) => means("start", column));
  if (hasRoles) return onlyEnds ? "roles that end" : "list of staff";
  return ownReference(table, true)?.keys.size === table.rowCount || hasJoinings(table)
    ? "list of names"
    : "unfit";
}

function sameHeaders(a: Reference | undefined, b: Reference | undefined): boolean {
  return String(headersOf(a?.columns ?? [])) === String(headersOf(b?.columns ?? []));
}

/** The fittest table, and those that list more people in the same way, such as a sheet for each office. */
function rostersAmong(tables: readonly ExportTable[]): ExportTable[] {
  const fit = tables.map((table) => ({ table, rank: FITNESS.indexOf(fitnessOf(table)) }));
  const best = Math.min(...fit.map(({ rank }) => rank));
  const peopleIn = (table: ExportTable) => ownReference(table, true)?.keys.size ?? 0;
  const [main, ...others] = fit
    .filter(({ rank }) => rank === best && FITNESS[rank] !== "unfit")
    .map(({ table }) => table)
    .sort((a, b) => Number(hasJoinings(b)) - Number(hasJoinings(a)) || peopleIn(b) - peopleIn(a));
  if (!main) return [];
  const isAlike = (table: ExportTable) =>
    sameHeaders(ownReference(table, true), ownReference(main, true)) &&
    roleColumns(table)[0]?.header === roleColumns(main)[0]?.header;
  return [main, ...others.filter((table) => isAlike(table) || (best === 0 && !linkTo([main], table)))];
}

function proposeRoster(table: ExportTable, rulebooks: readonly Rulebook[]): Proposal[] {
  const roster = new Proposal(table);
  const withReturns = hasReturns(table);
  takePeople(
    roster,
    ownReference(table, !withReturns && !isHistory(table)) ?? (ownReference(table, true) as Reference),
  );
  const engagement = engagementColumn(table);
  if (engagement && hasJoinings(table)) {
    roster.ask(
      engagement,
      "columns.engagement",
      `Should there be a register for each value of ${quoted([engagement.header])}?`,
    );
  } else takeEngagement(roster);
  if (isHistory(table)) {
    takeHistory(roster);
    return [roster];
  }
  const more = takeRoster(roster);
  if (hasHoldings(table)) takeHoldings(roster);
  if (!withReturns) return [roster, ...more];
  if (["returns", "other with roles"].includes(fitnessOf(table))) {
    roster.ask(
      null,
      null,
      "This may list only those who filed, and then nobody can be found missing. Is there a list of everybody who must file?",
    );
  }
  if (statusColumns(table).length === 0 && subjectColumns(table).length === 0) {
    takeReturns(roster, rulebooks, true);
    return [roster, ...more];
  }
  // To drop an unfinished return must not drop its person from the roster, so the returns are a source of their own.
  const returns = new Proposal(table);
  const { person = [], engagement: engagementHeader } = roster.source.columns;
  returns.source.columns = { person, ...(engagementHeader && { engagement: engagementHeader }) };
  for (const [column, why] of roster.reasons) returns.reasons.set(column, why);
  takeReturns(returns, rulebooks, true);
  return [roster, returns, ...more];
}

function takeWhose(proposal: Proposal, rosters: readonly SourcedTable[]): void {
  const link = linkTo(
    rosters.map(({ table }) => table),
    proposal.table,
  );
  if (link) {
    takeLink(proposal, link, rosters);
    return;
  }
  // Where the values show nothing, the best header is one of a sort that the roster has too.
  const kinds = rosters.flatMap(({ table }) => referencesIn(table)).map(({ kind }) => kind);
  const named = referencesIn(proposal.table).filter(
    ({ columns }) => !columns.some((column) => means("bareId", column)),
  );
  const guess = named.find(({ kind }) => kinds.includes(kind)) ?? named[0];
  proposal.take(
    "person",
    guess?.columns,
    "Its header names a person, though the roster does not have its values.",
  );
}

function proposeOther(
  table: ExportTable,
  rosters: readonly SourcedTable[],
  hasStaffing: boolean,
  rulebooks: readonly Rulebook[],
): Proposal {
  const proposal = new Proposal(table);
  const withReturns = hasReturns(table);
  const engagement = engagementColumn(table);
  if (withReturns && !hasResolutions(table) && isOtherBusiness(table)) {
    proposal.ask(
      null,
      "sources",
      "People sign or complete something here, but nothing shows it to be an attestation, so it is left out. Are these returns?",
    );
    return proposal;
  }
  if (!(withReturns || engagement || hasResolutions(table) || hasHoldings(table) || hasRoleDates(table))) {
    const dated = headersOf(table.columns.filter(({ shape }) => shape === "dates"));
    if (dated.length > 0) {
      proposal.ask(
        null,
        "sources",
        `No header shows what its dates are, so it is left out. If it lists returns, which is the day of filing? It has dates under ${quoted(dated)}.`,
      );
    }
    return proposal;
  }
  takeWhose(proposal, rosters);
  if (!gives(proposal.source, "person")) {
    proposal.ask(
      null,
      "columns.person",
      "No column seems to say whose each row is, so it is left out. Which one does?",
    );
  } else if (hasResolutions(table)) takeResolutions(proposal);
  else if (withReturns || hasHoldings(table)) {
    if (hasHoldings(table)) takeHoldings(proposal);
    if (engagement && hasStaffing && withReturns) takeEngagement(proposal);
    else if (engagement && withReturns) {
      proposal.ask(
        engagement,
        "columns.engagement",
        `Is a return owed for each value of ${quoted([engagement.header])}? As it is, any one return answers for all.`,
      );
    }
    if (withReturns) takeReturns(proposal, rulebooks, false);
  } else if (engagement) takeStaffing(proposal);
  else takeHistory(proposal);
  return proposal;
}

/** Every header that a source names. */
export function headersNamed(source: Source): string[] {
  return [...neededHeaders(source, undefined), ...Object.keys(source.periods ?? {})];
}

/** Gives a source its file, its order of dates, and the columns to pass over: all but those that are asked about. */
function finish(
  proposal: Proposal,
  { pattern, isSeveral, rivals }: Series,
  siblings: readonly Proposal[],
): void {
  const { table, source } = proposal;
  source.file = pattern;
  if (isSeveral) source.several = true;
  if (rivals.length > 0 && siblings[0] === proposal) {
    proposal.ask(
      null,
      "several",
      `${quoted(rivals.map(baseName))} seem to be downloads of the same rows, and nothing is checked while they are together. Which is the newest? Move the others away.`,
    );
  }
  const [order, otherOrder] = dateOrdersIn(table.columns).shown;
  if (order && !otherOrder) source.dateOrder = order;
  for (const { header, cell } of table.captions) {
    const { keep = "rest", drop = [] } = source.rows?.[header] ?? {};
    source.rows = { ...source.rows, [header]: { keep, drop: [...drop, cell] } };
  }
  const asked = siblings.flatMap(({ questions }) => questions.map(({ column }) => column ?? ""));
  const kept = new Set([...headersNamed(source), ...(siblings[0] === proposal ? asked : [])].map(cellKey));
  const ignore = [...new Set(headersOf(table.columns))].filter((header) => !kept.has(cellKey(header)));
  if (ignore.length > 0) source.ignore = siblings[0] === proposal ? ignore : "rest";
}

/** A proposal for each table, or several. Not every one is a source. */
export function propose(
  series: readonly Series[],
  given: readonly SourcedTable[],
  rulebooks: readonly Rulebook[],
): Proposal[] {
  const tables = series.map(({ table }) => table);
  const givenRosters = given.filter(({ source }) => gives(source, "role"));
  const rosterTables = givenRosters.length > 0 ? [] : rostersAmong(tables);
  const first = rosterTables.flatMap((table) => proposeRoster(table, rulebooks));
  const rosters = [...givenRosters, ...first.filter(({ source }) => gives(source, "role"))];
  const rest = tables.filter((table) => !rosterTables.includes(table));
  const hasStaffing =
    [...given, ...first].some(({ source }) => gives(source, "engagement")) ||
    rest.some(
      (table) =>
        engagementColumn(table) && !hasReturns(table) && !hasResolutions(table) && !hasHoldings(table),
    );
  const proposals = [...first, ...rest.map((table) => proposeOther(table, rosters, hasStaffing, rulebooks))];
  takeKinds(proposals, rulebooks);
  for (const each of series) {
    const siblings = proposals.filter(({ table }) => table === each.table);
    for (const proposal of siblings) finish(proposal, each, siblings);
  }
  return proposals;
}
