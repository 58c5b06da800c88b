// The tables that an inspector asks for: who was covered, who was late, what was declared, and what was done.
import { type Coverage, counted, coverage } from "@attest/rulebook/internal";
import type { CheckedRegister } from "../../check/outcome.js";
import type { AuditFile } from "../audit-file.js";
import {
  type DeclaredInterest,
  EXCEPTION_LABELS,
  type Exception,
  earlierInWords,
  exceptionsOf,
  interestsOf,
  MATTER_LABELS,
  matterInWords,
} from "../exceptions.js";
import { HISTORY_COLUMNS, type HistoryRow, historyRowsOf, OUTCOME_LABELS } from "../history.js";
import { onTimeRates, type PeriodRate } from "../rates.js";
import { entriesOf, isIdle, type PersonEntry } from "../row.js";
import { type Column, columnsOf, flatMapped, onlyIf, type Remark, type Table } from "../table.js";
import { whoColumns } from "./people.js";

/** The columns and rows of a table with a row for each of the things that each person has. */
function forEachOf<Item>(
  file: AuditFile,
  itemsOf: (entry: PersonEntry) => readonly Item[],
  columns: readonly Column<Item>[],
): Pick<Table, "columns" | "rows"> {
  type Pair = { entry: PersonEntry; item: Item };
  return {
    columns: [
      ...columnsOf(whoColumns(file), ({ entry }: Pair) => entry),
      ...columnsOf(columns, ({ item }: Pair) => item),
    ],
    rows: flatMapped(entriesOf(file.registers), (entry) => itemsOf(entry).map((item) => ({ entry, item }))),
  };
}

function spellsOf({
  attester,
  decision,
  checked: { asAt, rulebook },
}: PersonEntry): (Coverage & { note?: string })[] {
  const isUnsure =
    decision.problems.length > 0 ||
    decision.reason === "roster_events_unclear" ||
    decision.reason === "role_unknown";
  const note = isUnsure ? "Not certain: some of their facts need mending." : undefined;
  return coverage(attester, { asAt, rulebook }).map((spell) => ({ ...spell, note }));
}

/** A spell has no `From` if nothing limits its start, and no `Until` while it lasts. */
export function coveredTable(file: AuditFile): Table {
  return {
    name: "Covered",
    ...forEachOf(file, spellsOf, [
      { title: "Role", cell: ({ role }) => role },
      { title: "From", type: "date", cell: ({ from }) => from },
      { title: "Until", type: "date", cell: ({ until }) => until },
      { title: "Note", cell: ({ note }) => note },
    ]),
  };
}

/** Those who are in no other list are counted, and have no row each. */
function idleOn(checked: CheckedRegister, { labelOf }: AuditFile): Remark[] {
  let count = 0;
  for (const entry of entriesOf([checked])) if (isIdle(entry)) count += 1;
  const remark = {
    Person: `(${counted(count, "person", "people")})`,
    Register: labelOf(checked),
    Engagement: checked.register.engagementRef,
    Rulebook: checked.rulebook.id,
    Outcome: { code: "nothing_owed", label: "Owed nothing" },
    Note: "Everybody on this register who has no row below.",
  };
  return count > 0 ? [remark] : [];
}

const NO_HISTORY = "The register does not say enough to tell what they owed.";

export function historyTable(file: AuditFile): Table {
  const hasEvents = file.registers.some(
    ({ rulebook }) => rulebook.recurring?.events || rulebook.amendments?.some(({ events }) => events),
  );
  return {
    name: "History",
    title: "History of returns",
    intro: "Each return that was owed, leavers' too. Days late are counted from the due date.",
    remarks: file.registers.flatMap((checked) => idleOn(checked, file)),
    ...forEachOf<HistoryRow>(file, (entry) => (isIdle(entry) ? [] : historyRowsOf(entry)), [
      ...HISTORY_COLUMNS,
      {
        title: "Note",
        under: "bare",
        cell: ({ owed, outcome }) => (outcome === "not_determinable" ? NO_HISTORY : owed?.closedBy?.note),
      },
      ...onlyIf<HistoryRow>(hasEvents, { title: "Event", only: "sheet", cell: ({ owed }) => owed?.event }),
    ]),
  };
}

export function exceptionsTable(file: AuditFile): Table {
  return {
    name: "Exceptions",
    title: "Log of exceptions",
    intro: "Each matter that needs or needed a decision, and each resolution that was recorded.",
    cautions: file.gaps,
    ifEmpty: "No matter needs a decision, and no resolution is recorded.",
    ...forEachOf<Exception>(file, exceptionsOf, [
      { title: "State", cell: ({ state }) => ({ code: state, label: EXCEPTION_LABELS[state] }) },
      { title: "Since", only: "page", under: "titled", cell: ({ since }) => since },
      { title: "Matter", only: "page", cell: matterInWords },
      { title: "Matter", only: "sheet", cell: ({ code }) => MATTER_LABELS[code] },
      { title: "Period", only: "sheet", type: "date", cell: ({ endsOn }) => endsOn },
      { title: "About", only: "sheet", cell: ({ about }) => about },
      { title: "Since", only: "sheet", type: "date", cell: ({ since }) => since },
      { title: "What was found", under: "bare", cell: ({ sentence }) => sentence },
      { title: "Closed on", type: "date", cell: ({ resolution }) => resolution?.on },
      { title: "Closed by", under: "bare", cell: ({ resolution }) => resolution?.by },
      { title: "Why", under: "bare", cell: ({ resolution }) => resolution?.note },
      { title: "Follow up by", type: "date", under: "titled", cell: ({ resolution }) => resolution?.until },
      { title: "Closed before", under: "titled", cell: earlierInWords },
    ]),
  };
}

export function interestsTable(file: AuditFile): Table {
  return {
    name: "Interests",
    title: "Declared interests",
    cautions: file.gaps,
    ifEmpty: "No return that was read declares an interest.",
    ...forEachOf<DeclaredInterest>(file, interestsOf, [
      { title: "Declared interest", cell: ({ item }) => item },
      { title: "Filed", type: "date", cell: ({ filedOn }) => filedOn },
      { title: "Covers to", type: "date", cell: ({ coversTo }) => coversTo },
    ]),
  };
}

export type RateRow = PeriodRate & { rulebookId: string };

const OTHER_OUTCOMES = ["in_grace", "late", "wrong_period", "missing", "excused", "not_yet_due"] as const;

export function ratesTable(file: AuditFile): Table<RateRow> & { rows: RateRow[] } {
  const rates = onTimeRates(file.registers);
  const inNoRate = rates
    .filter(({ notDecided }) => notDecided > 0)
    .map(
      ({ notDecided, rulebookId }) =>
        `${counted(notDecided, "person is", "people are")} in no rate under ${rulebookId}, because what they owed cannot be told.`,
    );
  return {
    name: "On time",
    title: "Returns filed on time",
    intro:
      "The rate is the returns filed by their due date, out of those that were filed or have fallen due. Leavers count. Returns that were excused or are not yet due do not, and closing a matter changes no rate.",
    cautions: [...inNoRate, ...file.gaps],
    ifEmpty: "No return is known to have been owed.",
    columns: [
      { title: "Rulebook", only: "sheet", cell: ({ rulebookId }) => rulebookId },
      { title: "Period", cell: ({ label }) => label },
      ...onlyIf<RateRow>(file.hasSeveralRulebooks, {
        title: "Rulebook",
        only: "page",
        under: "bare",
        cell: ({ rulebookId }) => rulebookId,
      }),
      { title: "On-time rate", type: "share", cell: ({ rate }) => rate },
      { title: "On time", type: "figure", cell: ({ outcomes }) => outcomes.on_time },
      { title: "Out of", type: "figure", cell: (period) => period.counted },
      ...OTHER_OUTCOMES.map(
        (name): Column<RateRow> => ({
          title: OUTCOME_LABELS[name],
          type: "figure",
          cell: ({ outcomes }) => outcomes[name],
        }),
      ),
    ],
    rows: rates.flatMap(({ rulebookId, periods }) => periods.map((period) => ({ ...period, rulebookId }))),
  };
}
