// This sheet is passed around, so it holds no declaration or holding. Of an explanation it may use only
// `nextStep`: the summary, the remedy and the findings all quote them.

import { explain } from "@attest/rulebook";
import { counted, groupBy } from "@attest/rulebook/internal";
import { referenceKey } from "../../model/references.js";
import { type AuditFile, asAtOf, mostUrgentFirst } from "../audit-file.js";
import { hasErrors } from "../cautions.js";
import { overdueOf, owedInWords } from "../owed.js";
import { entriesOf, type PersonEntry } from "../row.js";
import { STATUS_LABELS } from "../statuses.js";
import { column, columnsOf, date, type ListColumn, list, status, text } from "./cells.js";
import type { Who } from "./people.js";
import type { ReportCell, ReportSheet } from "./sheet.js";

/** One person's entries, the most urgent first. */
type Group = [PersonEntry, ...PersonEntry[]];

function isOpen({ toChase, decision }: PersonEntry): boolean {
  return toChase || decision.status === "not_yet_due";
}

function earliestDue(entries: Group): string | undefined {
  const days = entries.flatMap((entry) => [isOpen(entry) && entry.decision.dueOn, entry.comingDue[0]?.dueOn]);
  return days.filter((day) => typeof day === "string").sort()[0];
}

function asAt(entries: Group): ReportCell {
  const days = asAtOf({ registers: entries.map(({ checked }) => checked) });
  return days === entries[0].checked.asAt ? date(days) : text(days);
}

/** The sheet travels without the summary, so each row carries its own notices. */
function cautionsColumn({ registers, failures, options }: AuditFile): ListColumn<Group> {
  const withErrors = new Set(registers.filter(hasErrors));
  const passedOver = options.passedOver?.length ?? 0;
  const cautions = (entries: Group) => [
    entries.some(({ decision }) => decision.illustrative) && "The rulebook is illustrative.",
    entries.some(({ checked }) => checked.register.extraction) && "Read by a model.",
    entries.some(({ checked }) => withErrors.has(checked)) && "A register has errors.",
    failures.length > 0 && `${counted(failures.length, "input was", "inputs were")} not checked.`,
    passedOver > 0 && `${counted(passedOver, "document was", "documents were")} left out.`,
  ];
  return column("Caution", 32, (entries) => text(cautions(entries).filter((caution) => caution !== false)));
}

export function byPersonSheet(file: AuditFile, who: Who): ReportSheet {
  const registerOf = ({ checked: { register, rulebook } }: PersonEntry) =>
    file.hasSeveralRulebooks ? `${register.engagementRef} under ${rulebook.id}` : register.engagementRef;

  /** Each different thing that there is to say, once, with the registers that it is true of. */
  const byRegister = (entries: readonly PersonEntry[], say: (entry: PersonEntry) => string): ReportCell => {
    const said = [...groupBy(entries, say)].filter(([words]) => words !== "");
    return text(said.map(([words, group]) => `${words} (${[...new Set(group.map(registerOf))].join(", ")})`));
  };
  const nextStep = (entry: PersonEntry) =>
    isOpen(entry) || entry.notDecided || entry.forReview ? explain(entry.decision).nextStep : "";
  const toFile = ({ decision, comingDue }: PersonEntry) =>
    owedInWords([...overdueOf(decision), ...comingDue]);

  const mostUrgent = ([entry]: Group) => entry;
  const columns: ListColumn<Group>[] = [
    ...columnsOf(who.person, mostUrgent),
    column("On the worklist", 13, ([{ toChase }]) => text(toChase ? "Yes" : "No")),
    column("Most urgent status", 20, ([{ decision }]) => status(decision.status)),
    column("Earliest due", 13, (entries) => date(earliestDue(entries))),
    column("Engagements", 42, (entries) =>
      byRegister(entries, ({ decision }) => STATUS_LABELS[decision.status]),
    ),
    column("Next steps", 60, (entries) => byRegister(entries, nextStep)),
    column("To file", 44, (entries) => byRegister(entries, toFile)),
    ...columnsOf(who.carried, mostUrgent),
    column("As at", 13, asAt),
    cautionsColumn(file),
  ];
  const everyone = [...entriesOf(file.registers, file.options)].sort(mostUrgentFirst);
  return list("By person", columns, groupBy(everyone, ({ decision }) => referenceKey(decision.ref)).values());
}
