// This sheet is passed around, so it holds no declaration or holding. Of an explanation it may use only
// `nextStep`: the summary, the remedy and the findings all quote them.

import { explain, isOnWorklist } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import type { CellObject } from "write-excel-file/universal";
import { referenceKey } from "../../model/references.js";
import { type AuditFile, asAtOf, type Entry, mostUrgentFirst } from "../audit-file.js";
import { needsReview } from "../row.js";
import { STATUS_LABELS } from "../statuses.js";
import { counted } from "../wording.js";
import { date, status, text } from "./cells.js";
import { type Column, list, widthFor } from "./list.js";
import type { Sheet } from "./workbook.js";

/** Entries that have something in common, the most urgent first. */
type Group = [Entry, ...Entry[]];

/** Each different thing that there is to say, once, with the engagements that it is true of. */
function byEngagement(entries: readonly Entry[], say: (entry: Entry) => string): string[] {
  return [...groupBy(entries, say)].map(([words, group]) => {
    const engagements = new Set(group.map(({ checked }) => checked.register.engagementRef));
    return `${words} (${[...engagements].join(", ")})`;
  });
}

function isOpen({ decision }: Entry): boolean {
  return isOnWorklist(decision.status) || decision.status === "not_yet_due";
}

function earliestDue(entries: Group): string | null {
  const days = entries.filter(isOpen).flatMap(({ decision }) => decision.dueOn ?? []);
  return days.sort()[0] ?? null;
}

function asAt(entries: Group): CellObject {
  const days = asAtOf({ registers: entries.map(({ checked }) => checked) });
  return days === entries[0].checked.asAt ? date(days) : text(days);
}

function nextSteps(entries: Group): string[] {
  const withSteps = entries.filter((entry) => isOpen(entry) || needsReview(entry.decision));
  return byEngagement(withSteps, ({ decision }) => explain(decision).nextStep);
}

export function byPersonSheets({ everyone, withErrors, failures }: AuditFile): Sheet[] {
  // The sheet travels without the summary, so each row carries its own notices.
  const cautions = (entries: Group) =>
    [
      entries.some(({ decision }) => decision.illustrative) && "The rulebook is illustrative.",
      entries.some(({ checked }) => checked.register.extraction) && "Read by a model.",
      entries.some(({ checked }) => withErrors.has(checked)) && "A register has errors.",
      failures.length > 0 && `${counted(failures.length, "input was", "inputs were")} not checked.`,
    ].filter((caution) => caution !== false);

  const columns: Column<Group>[] = [
    {
      title: "Person",
      width: widthFor(everyone.map(({ decision }) => decision.ref)),
      cell: ([{ decision }]) => text(decision.ref, { fontWeight: "bold" }),
    },
    {
      title: "On the worklist",
      width: 14,
      cell: ([{ decision }]) => text(isOnWorklist(decision.status) ? "Yes" : "No"),
    },
    { title: "Most urgent status", width: 21, cell: ([{ decision }]) => status(decision.status) },
    { title: "Earliest due", width: 14, cell: (entries) => date(earliestDue(entries)) },
    {
      title: "Engagements",
      width: 42,
      cell: (entries) => text(byEngagement(entries, ({ decision }) => STATUS_LABELS[decision.status])),
    },
    { title: "Next steps", width: 66, cell: (entries) => text(nextSteps(entries)) },
    { title: "As at", width: 14, cell: asAt },
    { title: "Caution", width: 32, cell: (entries) => text(cautions(entries)) },
  ];
  const people = groupBy(everyone.toSorted(mostUrgentFirst), ({ decision }) => referenceKey(decision.ref));
  return list("By person", columns, [...people.values()]);
}
