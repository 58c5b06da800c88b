// The tables that have a row for each person on each register.
import { counted } from "@attest/rulebook/internal";
import type { Outcome } from "../../check/outcome.js";
import { type AuditFile, originOf } from "../audit-file.js";
import { errorNotice, hasErrors, whyNotChecked } from "../cautions.js";
import { byComingDue, type OwedReturn, owedInWords } from "../owed.js";
import {
  carriedColumnsOf,
  entriesOf,
  isIdle,
  isOnlyComingDue,
  type PersonEntry,
  type PersonRow,
  rowOf,
} from "../row.js";
import { STANDING_LABELS, STATUS_LABELS } from "../statuses.js";
import {
  type Column,
  carriedColumns,
  flatMapped,
  mapped,
  onlyIf,
  type Remark,
  type Table,
} from "../table.js";
import { detailsInWords, placeOf, placesOf, roleInWords } from "../wording.js";

/** Who somebody is. On the page, that leads to their reasoning. */
export function personColumns({ registers, anchorOf }: AuditFile): Column<PersonEntry>[] {
  const hasNames = registers.some(({ register }) => register.people?.some(({ name }) => name !== null));
  return [
    {
      title: "Person",
      only: "page",
      link: anchorOf,
      cell: ({ decision, name }) => name ?? decision.ref,
    },
    {
      title: "Reference",
      only: "page",
      under: "bare",
      cell: ({ decision: { ref }, name }) => ((name ?? ref) === ref ? null : ref),
    },
    { title: "Person", only: "sheet", cell: ({ decision }) => decision.ref },
    ...onlyIf<PersonEntry>(hasNames, { title: "Name", only: "sheet", cell: ({ name }) => name }),
  ];
}

/** Who somebody is, and on which register. Where there is only one, the page's masthead has named it. */
export function whoColumns(file: AuditFile): Column<PersonEntry>[] {
  const { registers, labelOf, hasSeveralRulebooks } = file;
  return [
    ...personColumns(file),
    { title: "Engagement", only: "sheet", cell: ({ checked }) => checked.register.engagementRef },
    ...onlyIf<PersonEntry>(hasSeveralRulebooks, {
      title: "Rulebook",
      only: "sheet",
      cell: ({ checked }) => checked.rulebook.id,
    }),
    {
      title: "Register",
      only: "page",
      under: "bare",
      cell: ({ checked }) =>
        [
          registers.length > 1 ? labelOf(checked) : [],
          checked.register.extraction ? "read by a model" : [],
        ].flat(),
    },
  ];
}

function sourceOf({ checked: { register }, lines }: PersonRow): string | string[] {
  if (register.sources) return placesOf(lines);
  if (!register.extraction) return [register.source, ...lines.map(placeOf)].join(", ");
  const { model, source } = register.extraction;
  return [
    `Read by a model (${model}) from ${source}`,
    ...lines.map((line) => `${placeOf(line)}: ${line.text}`),
  ];
}

const eachInWords = (returns: readonly OwedReturn[]) => returns.map((owed) => owedInWords([owed]));

const ROLE: Column<PersonEntry> = { title: "Role", under: "bare", cell: roleInWords };
export const STATUS: Column<PersonEntry> = {
  title: "Status",
  cell: ({ standing }) => ({ code: standing, label: STANDING_LABELS[standing] }),
};
const DETAILS: Column<PersonEntry> = { title: "Details", only: "page", under: "bare", cell: detailsInWords };
const SOURCE: Column<PersonRow> = { title: "Source", only: "sheet", cell: sourceOf };
const WHY_AND_WHAT: Column<PersonRow>[] = [
  { title: "Why", cell: ({ why }) => why },
  { title: "Next step", under: "titled", cell: ({ next, cautions }) => [next ?? [], cautions].flat() },
  { title: "To resolve", only: "sheet", cell: ({ remedy }) => remedy },
];

function standingColumns(file: AuditFile, status: Column<PersonEntry>): Column<PersonRow>[] {
  return [
    ...whoColumns(file),
    ROLE,
    status,
    { title: "Due", type: "date", under: "titled", cell: ({ decision }) => decision.dueOn },
    { title: "Grace ends", type: "date", only: "sheet", cell: ({ decision }) => decision.graceEndsOn },
    ...WHY_AND_WHAT,
    { title: "Owed", only: "sheet", cell: ({ owed }) => eachInWords(owed) },
    ...onlyIf<PersonRow>(file.options.dueWithin !== undefined, {
      title: "Coming due",
      under: "titled",
      cell: ({ comingDue }) => eachInWords(comingDue),
    }),
  ];
}

function withCarried({ registers }: AuditFile, before: Column<PersonRow>[], ...after: Column<PersonRow>[]) {
  const carried = carriedColumns(carriedColumnsOf(registers), [...before, ...after], (row) => row);
  return [...before, ...carried, ...after, DETAILS];
}

export function worklistTable(file: AuditFile): Table<PersonRow> {
  return {
    name: "Worklist",
    columns: withCarried(file, standingColumns(file, STATUS), SOURCE),
    rows: mapped(
      file.listed.filter(({ toChase }) => toChase),
      rowOf,
    ),
    ifEmpty: "Nobody on the registers that were checked is on the worklist.",
  };
}

export function comingDueTables(file: AuditFile): Table<PersonRow>[] {
  const { dueWithin } = file.options;
  if (dueWithin === undefined) return [];
  const columns: Column<PersonRow>[] = [
    ...whoColumns(file),
    ROLE,
    { title: "Due", type: "date", cell: ({ comingDue }) => comingDue[0]?.dueOn },
    { title: "To file", cell: ({ comingDue }) => eachInWords(comingDue) },
  ];
  return [
    {
      name: "Coming due",
      title: `Coming due within ${counted(dueWithin, "day")}`,
      columns: withCarried(
        file,
        columns,
        { title: "Caution", under: "bare", cell: ({ cautions }) => cautions },
        SOURCE,
      ),
      rows: mapped(file.listed.filter(isOnlyComingDue).sort(byComingDue), rowOf),
      ifEmpty: "Nobody else is coming due.",
    },
  ];
}

/** The statuses here add up to the counts. That of somebody who is for review has the colour of a review. */
export function everyoneTable(file: AuditFile): Table<PersonRow> {
  const status: Column<PersonEntry> = {
    title: "Status",
    cell: ({ standing, decision }) => ({ code: standing, label: STATUS_LABELS[decision.status] }),
  };
  const columns: Column<PersonRow>[] = [
    ...standingColumns(file, status),
    { title: "Findings", cell: ({ explanation }) => explanation.findings.map(({ sentence }) => sentence) },
    {
      title: "Needs review",
      cell: (row) => (row.notDecided || row.forReview ? { code: "for_review", label: "Yes" } : "No"),
    },
    { title: "As at", type: "date", cell: ({ decision }) => decision.asAt },
  ];
  return {
    name: "Everyone",
    columns: withCarried(file, columns, SOURCE),
    rows: flatMapped(entriesOf(file.registers, file.options), (entry) =>
      isIdle(entry) ? [] : [rowOf(entry)],
    ),
  };
}

function wholeRegister(outcome: Outcome, { labelOf }: AuditFile): Remark {
  const { source, engagementRef } = originOf(outcome);
  return {
    Person: "(whole register)",
    Register: outcome.ok ? labelOf(outcome) : source,
    Engagement: engagementRef,
    Rulebook: outcome.ok ? outcome.rulebook.id : null,
    Status: { code: "error", label: outcome.ok ? "Has errors" : "Not checked" },
    Why: outcome.ok ? `${errorNotice(outcome)} See the diagnostics.` : whyNotChecked(outcome),
    Source: source,
  };
}

/** What was not checked or not read in full comes first, and then the people. */
export function reviewTable(file: AuditFile): Table<PersonRow> {
  return {
    name: "Needs review",
    title: "Needs owner review",
    intro: "No reminder resolves these: the register's owner must look at them.",
    columns: [...whoColumns(file), ROLE, STATUS, ...WHY_AND_WHAT, SOURCE, DETAILS],
    remarks: [...file.tally.failures, ...file.registers.filter(hasErrors)].map((each) =>
      wholeRegister(each, file),
    ),
    rows: mapped(
      file.listed.filter(({ notDecided, forReview }) => notDecided || forReview),
      rowOf,
    ),
    ifEmpty: "Nothing in the registers that were checked needs owner review.",
  };
}
