// A resolution or an extension that does nothing under any rulebook: whoever recorded it believes that it does.
import { type Attester, history } from "@attest/rulebook";
import { groupBy, type WithoutEffect, withoutEffect } from "@attest/rulebook/internal";
import type { Diagnostic } from "../model/diagnostics.js";
import { DiagnosticLog } from "../model/floods.js";
import { referenceKey } from "../model/references.js";
import type { CheckedRegister } from "./outcome.js";

/** A record that does nothing on one register, under its rulebook. */
interface Idle extends WithoutEffect {
  checked: CheckedRegister;
  person: number;
  /** Nothing hangs on it, so it needs no warning. */
  isMoot: boolean;
}

/** Each has done its work, or is shown beside its matter. */
const HARMLESS = ["before_matter", "ran_out", "closed_already", "cannot_close"];

/**
 * A check of an earlier day sets aside records whose matters are still to come. And a matter may have gone since it
 * was closed, as a missed return does once it is filed.
 */
function mootTest(checked: CheckedRegister, person: number): (cause: WithoutEffect) => boolean {
  const { register, decisions, asAt, rulebook } = checked;
  const attester = register.attesters[person] as Attester;
  const open = new Set(decisions[person]?.matters?.flatMap(({ code, closedBy }) => (closedBy ? [] : code)));
  const filedFor = new Set(
    history(attester, { asAt, rulebook }).flatMap((owed) => (owed.filedOn ? owed.endsOn : [])),
  );
  return ({ field, index, why }) => {
    const resolution = field === "resolutions" ? attester.resolutions?.[index] : undefined;
    if (why === "set_aside") return resolution ? !open.has(resolution.closes) : open.size === 0;
    if (why !== "no_such_matter") return false;
    return resolution?.endsOn
      ? resolution.closes === "no_return" && filedFor.has(resolution.endsOn)
      : open.size === 0;
  };
}

/** Each of somebody's records, as a key that other registers share, with why it is idle, or `null` if it is not. */
function* recordsOf(checked: CheckedRegister, person: number): Iterable<{ key: string; idle: Idle | null }> {
  const { register, asAt, rulebook, restricted } = checked;
  const attester = register.attesters[person] as Attester;
  const lists = { resolutions: attester.resolutions ?? [], rosterEvents: attester.rosterEvents ?? [] };
  const isConcession = ({ kind }: { kind: string }) => kind === "extended" || kind === "waived";
  if (lists.resolutions.length === 0 && !lists.rosterEvents.some(isConcession)) return;
  const causes = withoutEffect(attester, { asAt, rulebook, restricted }).filter(
    ({ why }) => !HARMLESS.includes(why),
  );
  const isMoot = causes.length > 0 && mootTest(checked, person);
  const causeAt = new Map(causes.map((cause) => [`${cause.field} ${cause.index}`, cause]));
  for (const [field, records] of Object.entries(lists)) {
    for (const [index, record] of records.entries()) {
      const cause = causeAt.get(`${field} ${index}`);
      const idle = cause && isMoot ? { checked, person, isMoot: isMoot(cause), ...cause } : null;
      yield { key: referenceKey(attester.ref) + JSON.stringify(record), idle };
    }
  }
}

function addWarnings(checked: CheckedRegister, records: readonly Idle[]): void {
  const { attesters, factLines } = checked.register;
  const log = new DiagnosticLog();
  for (const diagnostic of checked.diagnostics) log.add(diagnostic);
  for (const { person, field, index, sentence } of records) {
    const message = `A record for ${attesters[person]?.ref} has no effect. ${sentence}`;
    const warning: Diagnostic = { code: "no_effect", severity: "warning", message };
    const line =
      log.wouldKeep("warning") &&
      factLines[person]?.find((each) => each.field === field && each.index === index);
    log.add(warning, line || undefined);
  }
  checked.diagnostics = log.diagnostics;
  checked.diagnosticsOmitted += log.omitted;
}

/** Warns once of each such record. The registers are all those that some files make, under every rulebook. */
export function warnOfNoEffect(registers: readonly CheckedRegister[]): void {
  const records = registers.flatMap((checked) =>
    checked.decisions.flatMap(({ problems }, person) =>
      problems.length > 0 ? [] : [...recordsOf(checked, person)],
    ),
  );
  const toWarnOf = [...groupBy(records, ({ key }) => key).values()].flatMap((same) => {
    const all = same.map(({ idle }) => idle);
    if (!all.every((idle) => idle !== null)) return [];
    // A rulebook of its own kind has the reason that helps.
    const own = all.filter(({ why }) => why !== "other_kind");
    return (own.length > 0 ? own : all).find(({ isMoot }) => !isMoot) ?? [];
  });
  for (const [checked, own] of groupBy(toWarnOf, (idle) => idle.checked)) addWarnings(checked, own);
}
