// This sheet is passed around, so it holds no declaration or holding. Of a row's words it may use only `next`.
import { counted, groupBy } from "@attest/rulebook/internal";
import type { AuditFile } from "../audit-file.js";
import { hasErrors } from "../cautions.js";
import { overdueOf, owedInWords } from "../owed.js";
import { byPerson } from "../people.js";
import { byNeed, carriedColumnsOf, entriesOf, isIdle, type PersonEntry, rowOf } from "../row.js";
import { STANDING_LABELS } from "../statuses.js";
import { type Column, carriedColumns, columnsOf, type Table } from "../table.js";
import { daysInWords } from "../wording.js";
import { personColumns, STATUS } from "./people.js";

/** One person's entries, the most urgent first. */
type Group = [PersonEntry, ...PersonEntry[]];

function isOpen({ toChase, decision }: PersonEntry): boolean {
  return toChase || decision.status === "not_yet_due";
}

function earliestDue(entries: Group): string | undefined {
  const days = entries.flatMap((entry) => [isOpen(entry) && entry.decision.dueOn, entry.comingDue[0]?.dueOn]);
  return days.filter((day) => typeof day === "string").sort()[0];
}

/** The sheet travels without the summary, so each row carries its own notices. */
function cautionsFor(
  entries: Group,
  { tally: { failures }, options: { passedOver = [] } }: AuditFile,
): string[] {
  return [
    entries.some(({ decision }) => decision.illustrative) && "The rulebook is illustrative.",
    entries.some(({ checked }) => checked.register.extraction) && "Read by a model.",
    entries.some(({ checked }) => hasErrors(checked)) && "A register has errors.",
    failures.length > 0 && `${counted(failures.length, "input was", "inputs were")} not checked.`,
    passedOver.length > 0 && `${counted(passedOver.length, "document was", "documents were")} left out.`,
  ].filter((caution) => caution !== false);
}

export function byPersonTable(file: AuditFile): Table<Group> {
  const registerOf = ({ checked: { register, rulebook } }: PersonEntry) =>
    file.hasSeveralRulebooks ? `${register.engagementRef} under ${rulebook.id}` : register.engagementRef;

  /** Each different thing that there is to say, once, with the registers that it is true of. */
  const byRegister = (say: (entry: PersonEntry) => string) => (entries: Group) =>
    [...groupBy(entries, say)]
      .filter(([words]) => words !== "")
      .map(([words, group]) => `${words} (${[...new Set(group.map(registerOf))].join(", ")})`);
  const nextStep = (entry: PersonEntry) => (entry.standing === "satisfied" ? "" : (rowOf(entry).next ?? ""));

  const before: Column<Group>[] = [
    ...columnsOf(personColumns(file), ([first]: Group) => first),
    { title: "On the worklist", cell: ([{ toChase }]) => (toChase ? "Yes" : "No") },
    { title: "Most urgent status", cell: ([first]) => STATUS.cell(first) },
    { title: "Earliest due", type: "date", cell: earliestDue },
    { title: "Engagements", cell: byRegister(({ standing }) => STANDING_LABELS[standing]) },
    { title: "Next steps", cell: byRegister(nextStep) },
    {
      title: "To file",
      cell: byRegister((entry) => owedInWords([...overdueOf(entry.decision), ...entry.comingDue])),
    },
  ];
  const after: Column<Group>[] = [
    {
      title: "As at",
      type: "date",
      cell: (entries) => daysInWords(entries.map(({ checked }) => checked.asAt)),
    },
    { title: "Caution", cell: (entries) => cautionsFor(entries, file) },
  ];
  const carried = carriedColumns(carriedColumnsOf(file.registers), [...before, ...after], ([first]) => first);
  const everyone = [...entriesOf(file.registers, file.options)]
    .filter((entry) => !isIdle(entry))
    .sort(byNeed);
  return {
    name: "By person",
    columns: [...before, ...carried, ...after],
    rows: byPerson(everyone, ({ decision, name }) => ({ ref: decision.ref, name })),
  };
}
