// A resolution or an extension that does nothing under any rulebook: whoever recorded it believes that it does.
import { type Attester, history } from "@attest/rulebook";
import { type WithoutEffect, withoutEffect } from "@attest/rulebook/internal";
import type { Diagnostic } from "../model/diagnostics.js";
import { DiagnosticLog } from "../model/floods.js";
import { located } from "../model/place.js";
import { referenceKey } from "../model/references.js";
import type { CheckedRegister } from "./outcome.js";

interface Idle {
  checked: CheckedRegister;
  person: number;
  cause: WithoutEffect;
}

/** Each has done its work, or is shown beside its matter. */
const HARMLESS = ["before_matter", "ran_out", "closed_already", "cannot_close"];

/**
 * Whether nothing hangs on a record. A check of an earlier day sets aside those whose matters are still to come, and
 * a matter may have gone since it was closed, as a missed return does once it is filed.
 */
function isMoot({ checked, person, cause: { field, index, why } }: Idle): boolean {
  const attester = checked.register.attesters[person] as Attester;
  const open = checked.decisions[person]?.matters?.filter(({ closedBy }) => closedBy === null) ?? [];
  const resolution = field === "resolutions" ? attester.resolutions?.[index] : undefined;
  if (why === "set_aside") return !open.some(({ code }) => code === (resolution?.closes ?? code));
  if (why !== "no_such_matter" || !resolution) return false;
  if (!resolution.endsOn) return open.length === 0;
  const owed = history(attester, { asAt: checked.asAt, rulebook: checked.rulebook });
  return (
    resolution.closes === "no_return" &&
    owed.some(({ endsOn, filedOn }) => endsOn === resolution.endsOn && filedOn)
  );
}

function warning({ checked: { register }, person, cause: { field, index, sentence } }: Idle): Diagnostic {
  const message = `A record for ${register.attesters[person]?.ref} has no effect. ${sentence}`;
  const diagnostic: Diagnostic = { code: "no_effect", severity: "warning", message };
  const line = register.factLines[person]?.find((each) => each.field === field && each.index === index);
  return line ? located(diagnostic, line) : diagnostic;
}

/** Each record that could be idle, with why it is under each register that has it, or `null` where it has an effect. */
function judge(checked: CheckedRegister, person: number, found: Map<string, (Idle | null)[]>): void {
  const attester = checked.register.attesters[person] as Attester;
  const resolutions = attester.resolutions ?? [];
  const rosterEvents = attester.rosterEvents ?? [];
  if (resolutions.length === 0 && !rosterEvents.some(({ kind }) => kind === "extended" || kind === "waived"))
    return;
  const { asAt, rulebook, restricted } = checked;
  const causes = withoutEffect(attester, { asAt, rulebook, restricted });
  const causeAt = new Map(causes.map((cause) => [`${cause.field} ${cause.index}`, cause]));
  for (const [field, records] of Object.entries({ resolutions, rosterEvents })) {
    for (const [index, record] of records.entries()) {
      const key = referenceKey(attester.ref) + JSON.stringify(record);
      const cause = causeAt.get(`${field} ${index}`);
      const idle = cause && !HARMLESS.includes(cause.why) ? { checked, person, cause } : null;
      found.set(key, [...(found.get(key) ?? []), idle]);
    }
  }
}

/** Warns once of each such record. The registers are all those that some files make, under every rulebook. */
export function warnOfNoEffect(registers: readonly CheckedRegister[]): void {
  const found = new Map<string, (Idle | null)[]>();
  for (const checked of registers) {
    for (const [person, { problems }] of checked.decisions.entries()) {
      if (problems.length === 0) judge(checked, person, found);
    }
  }
  const warnings = [...found.values()].flatMap((all) => {
    if (!all.every((idle) => idle !== null)) return [];
    // A rulebook of its own kind has the reason that helps.
    const own = all.filter(({ cause }) => cause.why !== "other_kind");
    return (own.length > 0 ? own : all).find((idle) => !isMoot(idle)) ?? [];
  });
  for (const checked of new Set(warnings.map((idle) => idle.checked))) {
    const log = new DiagnosticLog();
    for (const diagnostic of checked.diagnostics) log.add(diagnostic);
    for (const idle of warnings) if (idle.checked === checked) log.add(warning(idle));
    checked.diagnostics = log.diagnostics;
    checked.diagnosticsOmitted += log.omitted;
  }
}
