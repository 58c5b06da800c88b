// What the printed report and the workbook share, beside their tables.
import { groupBy } from "@attest/rulebook/internal";
import type { CheckedRegister, NotChecked, Outcome } from "../check/outcome.js";
import { referenceKey } from "../model/references.js";
import { commandLineFor } from "./command.js";
import { byNeed, entriesOf, type PersonEntry, type ReportOptions } from "./row.js";
import type { Tally } from "./totals.js";
import { nameOf } from "./wording.js";

export const TITLE = "Independence attestation report";

export const LIMITS =
  "This report proposes a worklist. It does not chase, sign off or clear anyone. “Satisfied” means that the paperwork is in order, never that the person is independent.";

export interface AuditFile {
  outcomes: readonly Outcome[];
  registers: CheckedRegister[];
  tally: Tally;
  options: ReportOptions;
  /** Whether each row must say which rulebook it is under. */
  hasSeveralRulebooks: boolean;
  /** What is missing from the evidence, if anything is. An empty log must not be read as a clean year. */
  gaps: string[];
  command: string;
  /** Those of whom something is needed, the most urgent first. The lists of everybody are made a row at a time. */
  listed: PersonEntry[];
  /** As much of a register's engagement, file and rulebook as is needed to tell which it is. */
  labelOf(checked: CheckedRegister): string;
  /** The `id` of somebody's reasoning on the page. It is made of numbers, so that no user's text gets into a link. */
  anchorOf(entry: PersonEntry): string;
}

function gapsIn({ totals, registersWithErrors }: Tally): string[] {
  const gaps = [
    totals.counts.not_determinable > 0 && "not everybody could be decided",
    registersWithErrors > 0 && "a register has errors",
    totals.failures > 0 && "an input was not checked",
  ].filter(Boolean);
  return gaps.length > 0 ? [`This may be incomplete: ${gaps.join(", and ")}.`] : [];
}

export function auditFileOf(outcomes: readonly Outcome[], tally: Tally, extension: string): AuditFile {
  const { options } = tally;
  const registers = outcomes.filter((outcome) => outcome.ok);
  const listed: PersonEntry[] = [];
  for (const entry of entriesOf(registers, options)) {
    if (entry.toChase || entry.notDecided || entry.forReview || entry.comingDue.length > 0)
      listed.push(entry);
  }
  const hasSeveralRulebooks = tally.hasSeveralRulebooks();
  const alike = groupBy(
    registers,
    ({ register, rulebook }) => `${rulebook.id}\n${referenceKey(register.engagementRef)}`,
  );
  const namesakes = new Set([...alike.values()].filter((group) => group.length > 1).flat());
  const numbers = new Map(registers.map((checked, index) => [checked, index + 1]));
  return {
    outcomes,
    options,
    registers,
    tally,
    hasSeveralRulebooks,
    gaps: gapsIn(tally),
    command: options.command ?? commandLineFor(outcomes, options.dueWithin, extension),
    listed: listed.sort(byNeed),
    labelOf(checked) {
      const label = namesakes.has(checked) ? nameOf(checked.register) : checked.register.engagementRef;
      if (hasSeveralRulebooks && tally.engagements.size === 1 && namesakes.size === 0)
        return checked.rulebook.id;
      return hasSeveralRulebooks ? `${label}, ${checked.rulebook.id}` : label;
    },
    anchorOf: ({ checked, index }) => `person-${numbers.get(checked)}-${index + 1}`,
  };
}

/** The file and the engagement, whether or not the register was checked. */
export function originOf(outcome: Outcome): Pick<NotChecked, "source" | "engagementRef"> {
  return outcome.ok ? outcome.register : outcome;
}
