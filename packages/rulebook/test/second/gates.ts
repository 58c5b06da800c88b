// docs/rules.md, "The five gates".
import { owesLeavingReturn } from "./cycles.ts";
import { hasBlankKind, isJoining, isVacancy, returnsWhileTracked } from "./facts.ts";
import { isRoleUnknown, ownTerms } from "./terms.ts";

const DEFAULT_TREATMENT = {
  returns_disagree: "status",
  declared_after_disposal: "status",
  undeclared_holding: "review",
  filed_late: "status",
  wrong_period: "status",
  filed_before_period: "review",
  unmatched_disposal: "review",
  declares_interest: "note",
  declaration_withdrawn: "review",
  unexpected_answer: "review",
  restricted_interest: "review",
  filed_in_grace: "note",
  extended: "note",
  holidays_not_listed: "note",
  still_in_grace: "note",
  cycle_old: "review",
  left_while_overdue: "note",
  overdue_before_waiver: "note",
  joiner_exemption_old: "review",
  implausible_date: "review",
  later_facts_set_aside: "note",
};
export const FINDINGS = Object.keys(DEFAULT_TREATMENT);
export const GATE_4_TESTS = ["returns_disagree", "declared_after_disposal", "undeclared_holding"];
export const GATE_5_TESTS = ["filed_late", "wrong_period"];

export const treatmentOf = (code, rulebook) => rulebook.treat?.[code] ?? DEFAULT_TREATMENT[code];

/** The codes of the rows that are true, from the top. */
export const trueRows = (rows) => Object.keys(rows).filter((code) => rows[code]);

export function gate1(facts) {
  const { rulebook, latestMovement: movement, eventsSetAside } = facts;
  if (facts.unreadable.includes("role")) return undefined;
  if (!isRoleUnknown(facts) && ownTerms(facts).role.exempt) return "role_exempt";
  if (facts.unreadable.includes("rosterEvents")) return undefined;
  const laterVacancies = eventsSetAside.filter(isVacancy);
  return trueRows({
    role_vacated: movement?.kind === "role_vacated" && !owesLeavingReturn(movement.on, facts),
    new_joiner: !rulebook.recurring && movement?.kind === "joined_mid_cycle",
    not_yet_joined:
      facts.movements.length === 0 &&
      eventsSetAside.filter(isJoining).some(({ on }) => laterVacancies.every((vacancy) => on < vacancy.on)),
    waived: facts.waivers.some((waiver) => waiver.until >= facts.asAt),
  })[0];
}

export function gate2(facts, cycles, governing) {
  const { rulebook } = facts;
  const lacksPeriod = rulebook.recurring
    ? returnsWhileTracked(facts).some((one) => one.coversTo === null)
    : governing?.coversTo === null;
  return trueRows({
    unreadable_fact: facts.unreadable.length > 0,
    roster_events_unclear: facts.unclear,
    role_unknown: isRoleUnknown(facts),
    cycle_not_recorded: !rulebook.recurring && facts.openedOn === null,
    kind_not_stated: rulebook.kinds !== undefined && returnsWhileTracked(facts).some(hasBlankKind),
    period_not_stated: !rulebook.periodFromFilingDay && lacksPeriod,
    declaration_not_stated: cycles.some((cycle) => cycle.answers.some((one) => !one.stated)),
  })[0];
}

/** Gates 3 to 5, for one cycle. A test of gate 4, and that of `wrong_period`, is true just when it has a matter. */
export function walk(facts, cycle, governing, matters) {
  const { asAt, rulebook } = facts;
  const onceDue = (status) => (asAt <= cycle.dueOn ? "not_yet_due" : status);
  const isOpen = (code, endsOn = null) =>
    matters.some((one) => one.code === code && one.endsOn === endsOn && one.closedBy === null);
  const firstHolding = (rows) => trueRows(rows).find((code) => treatmentOf(code, rulebook) === "status");

  if (cycle.answers.length === 0) {
    return cycle.dueOn < asAt && !isOpen("no_return", cycle.endsOn)
      ? { status: "not_required", gate: 3, reason: "closed" }
      : { status: onceDue("missing"), gate: 3, reason: "no_return" };
  }
  const conflict = firstHolding({
    returns_disagree: isOpen("returns_disagree", rulebook.recurring ? governing.coversTo : null),
    declared_after_disposal: isOpen("declared_after_disposal"),
    undeclared_holding: isOpen("undeclared_holding"),
  });
  if (cycle === governing.cycle && conflict) return { status: "contradicted", gate: 4, reason: conflict };
  const lapse = firstHolding({
    filed_late: cycle.late && isOpen("filed_late", cycle.endsOn),
    wrong_period: isOpen("wrong_period"),
  });
  if (lapse) return { status: onceDue("stale"), gate: 5, reason: lapse };
  return { status: "satisfied", gate: null, reason: "in_order" };
}

/** "Which cycle decides", among cycles that have been walked. */
export function decidingCycle(walked, asAt) {
  const current = walked.findLast((cycle) => cycle.answers.length > 0);
  const isStillRunning = (cycle) => cycle.kind === "period" && cycle.endsOn >= asAt;
  return (
    walked.find((cycle) => cycle.status === "missing") ??
    (current?.status === "contradicted" || current?.status === "stale" ? current : undefined) ??
    walked.find((cycle) => cycle.status === "not_yet_due" && !isStillRunning(cycle)) ??
    current ??
    walked.find(isStillRunning) ??
    walked.at(-1)
  );
}
