// Decides what each table is for, and drafts its sources: the roster first, since the others are matched to it.

import { baseName, gives } from "../model/layout-sources.js";
import { quoted } from "../table/header.js";
import { accountFor, type Firm } from "./account.js";
import { takeNothingDeclared } from "./declarations.js";
import type { Series } from "./files.js";
import { linkTo, ownReference, type Reference, takePeople, takeWhose } from "./people.js";
import { Proposal } from "./proposal.js";
import {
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
  takeSundries,
} from "./records.js";
import {
  engagementColumn,
  filingColumns,
  hasReturns,
  isOtherBusiness,
  takeKinds,
  takeReturns,
} from "./returns.js";
import { Roster } from "./roster.js";
import { rostersIn, type SourcedTable } from "./sourced.js";
import { type ExportTable, headersOf } from "./tables.js";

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

function isHistory(table: ExportTable): boolean {
  if (!hasRoleDates(table) || engagementColumn(table)) return false;
  const repeatsPeople = (ownReference(table, false)?.keys.size ?? 0) < table.rowCount;
  return /history|changes|moves|promotions/.test(table.label) || (repeatsPeople && !table.hasDates("joined"));
}

function fitnessOf(table: ExportTable): (typeof FITNESS)[number] {
  const [withReturns, withJoinings] = [hasReturns(table), table.hasDates("joined")];
  if (!ownReference(table, !withReturns) || hasResolutions(table) || (withReturns && isOtherBusiness(table)))
    return "unfit";
  const hasRoles = roleColumns(table).length > 0;
  if (withReturns) {
    const listsEverybody = withJoinings || (filingColumns(table)[0]?.cells.includes("") ?? true);
    return hasRoles ? (listsEverybody ? "tracker" : "other with roles") : "returns";
  }
  const isList = !isHistory(table) && !hasHoldings(table) && (withJoinings || !engagementColumn(table));
  if (!isList) return hasRoles ? "other with roles" : "unfit";
  // Roles that end, and never begin, are as likely to be earlier ones.
  if (hasRoles)
    return hasRoleDates(table) && !table.hasDates("joined", "start") ? "roles that end" : "list of staff";
  return ownReference(table, true)?.keys.size === table.rowCount || withJoinings ? "list of names" : "unfit";
}

/** The fittest table, and those that list more people in the same way, such as a sheet for each office. */
function rostersAmong(tables: readonly ExportTable[]): ExportTable[] {
  const ranks = tables.map((table) => FITNESS.indexOf(fitnessOf(table)));
  const best = Math.min(...ranks);
  const peopleIn = (table: ExportTable) => ownReference(table, true)?.keys.size ?? 0;
  const [main, ...others] = tables
    .filter((_, at) => ranks[at] === best && FITNESS[best] !== "unfit")
    .sort((a, b) => Number(b.hasDates("joined")) - Number(a.hasDates("joined")) || peopleIn(b) - peopleIn(a));
  if (!main) return [];
  const wayOf = (table: ExportTable) =>
    String(headersOf([...(ownReference(table, true)?.columns ?? []), ...roleColumns(table).slice(0, 1)]));
  return [
    main,
    ...others.filter((table) => wayOf(table) === wayOf(main) || (best === 0 && !linkTo([main], table))),
  ];
}

function proposeRoster(table: ExportTable, { rulebooks }: Firm): [Proposal, ...Proposal[]] {
  const roster = new Proposal(table, rulebooks);
  const withReturns = hasReturns(table);
  const person = ownReference(table, !withReturns && !isHistory(table)) ?? ownReference(table, true);
  takePeople(roster, person as Reference);
  if (table.hasDates("joined"))
    roster.offer(engagementColumn(table), "engagement", "Each would then have a register.");
  else takeEngagement(roster);
  if (isHistory(table)) {
    takeHistory(roster);
    return [roster];
  }
  if (hasHoldings(table)) takeHoldings(roster);
  const more = takeRoster(roster);
  if (withReturns) takeReturns(roster);
  // A tracker's notes are its keeper's. A form's comments are the person's own, and may declare something.
  if (fitnessOf(table) === "tracker") roster.find("note", "note");
  else if (withReturns) {
    const message =
      "This may list only those who filed, and then nobody can be found missing. Is there a list of everybody who must file?";
    roster.ask(undefined, null, message);
  }
  return [roster, ...more];
}

function proposeOther(
  table: ExportTable,
  rosters: readonly SourcedTable[],
  hasStaffing: boolean,
  { rulebooks }: Firm,
): Proposal {
  const proposal = new Proposal(table, rulebooks);
  const [withReturns, engagement] = [hasReturns(table), engagementColumn(table)];
  takeWhose(proposal, rosters);
  if (hasResolutions(table)) takeResolutions(proposal);
  else if (hasHoldings(table) || withReturns) {
    if (hasHoldings(table)) takeHoldings(proposal);
    if (withReturns && hasStaffing) takeEngagement(proposal);
    else if (withReturns)
      proposal.offer(engagement, "engagement", "As it is, any one return answers for all.");
    if (withReturns) takeReturns(proposal);
    if (withReturns && isOtherBusiness(table))
      proposal.doubt =
        "People sign or complete something here, but nothing shows it to be an attestation, so it is left out. Are these returns?";
  } else if (engagement) takeStaffing(proposal);
  else if (hasRoleDates(table)) takeHistory(proposal);
  if (!withReturns) takeSundries(proposal);

  const dated = headersOf(table.columns.filter(({ shape }) => shape === "dates"));
  if (!proposal.gives("person") && Object.keys(proposal.source.columns).length > 0)
    proposal.doubt = "No column seems to say whose each row is, so it is left out. Which one does?";
  else if (!proposal.hasFacts && dated.length > 0)
    proposal.doubt = `No header shows what its dates are, so it is left out. If it lists returns, which is the day of filing? It has dates under ${quoted(dated)}.`;
  return proposal;
}

/** What would be drafted for a table that a source reads already. */
export function proposeAgain(
  { table, source }: Pick<SourcedTable, "table" | "source">,
  rosters: readonly SourcedTable[],
  firm: Firm,
): Proposal {
  const isRoster = rosters.some((roster) => roster.source === source) && ownReference(table, true);
  return isRoster
    ? proposeRoster(table, firm)[0]
    : proposeOther(table, rosters, gives(source, "engagement"), firm);
}

/** Ignores or pins the columns that nothing has taken. One that is asked about stays out of the source. */
function takeRest(proposal: Proposal, firm: Firm): void {
  const withReturns = proposal.gives("filed");
  const spare = proposal.spareColumns().filter((column) => withReturns || !proposal.taken.has(column));
  const accounts = accountFor(proposal, spare, firm);
  for (const account of accounts)
    if (account.is !== "open") proposal.use(account.column, account.why, ...account.edits);
  const unread = accounts.filter(({ is }) => is === "pinned" || is === "open").map(({ column }) => column);
  takeNothingDeclared(proposal, unread);
}

/** A proposal for each table, or several. Not every one is a source. */
export function propose(series: readonly Series[], given: readonly SourcedTable[], firm: Firm): Proposal[] {
  const tables = series.map(({ table }) => table);
  const givenRosters = given.filter((each) => each.gives("role"));
  // Those who filed may have had to serve as the roster, until a list of the staff came.
  const mayGiveWay = givenRosters.every((each) => each.gives("filed"));
  const lists = tables.filter((table) => mayGiveWay && fitnessOf(table) === "list of staff");
  const rosterTables = rostersAmong(givenRosters.length === 0 ? tables : lists);
  const first = rosterTables.flatMap((table) => proposeRoster(table, firm));
  const rosters = [...givenRosters, ...first.filter((each) => each.gives("role"))];
  const rest = tables.filter((table) => !rosterTables.includes(table));
  const hasStaffing =
    [...given, ...first].some((each) => each.gives("engagement")) ||
    rest.some(
      (table) =>
        engagementColumn(table) && !hasReturns(table) && !hasResolutions(table) && !hasHoldings(table),
    );
  const proposals = [...first, ...rest.map((table) => proposeOther(table, rosters, hasStaffing, firm))];
  takeKinds(proposals.filter(({ doubt }) => !doubt));
  const roster = new Roster(series.length > 0 ? rostersIn(rosters) : []);
  for (const { table, keys, rivals } of series) {
    const [main, ...more] = proposals.filter((each) => each.table === table) as [Proposal, ...Proposal[]];
    for (const proposal of [main, ...more]) proposal.source = { ...proposal.source, ...keys };
    main.others = more.map(({ source }) => source);
    takeRest(main, { ...firm, roster });
    const message = `${quoted(rivals.map(baseName))} seem to be downloads of the same rows, and nothing is checked while they are together. Put each in a folder that is named by its day, such as 2026-02-16.`;
    if (rivals.length > 0) main.ask(undefined, "several", message);
  }
  return proposals;
}
