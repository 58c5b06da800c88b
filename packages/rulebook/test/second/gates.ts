// docs/rules.md, "The five gates".
import { currentCycle, governingOf } from "./cycles.ts";
import { hasBlankKind, isJoining, isVacancy, returnsWhileTracked } from "./facts.ts";
import { isSameMatter } from "./matters.ts";
import { owesLeavingReturn } from "./owed.ts";
import { isRoleUnknown, ownTerms } from "./terms.ts";
import { raisedBy } from "./tested.ts";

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
  not_disposed: "review",
  concern_raised: "review",
  excused_unchecked: "review",
  filed_after_leaving: "review",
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
const DEFAULT_IF_RECURRING = { left_while_overdue: "review", overdue_before_waiver: "review" };
export const FINDINGS = Object.keys(DEFAULT_TREATMENT);
export const GATE_4_TESTS = ["returns_disagree", "declared_after_disposal", "undeclared_holding"];
export const GATE_5_TESTS = ["filed_late", "wrong_period"];

export const treatmentOf = (code, { treat, recurring }) =>
  ({ ...DEFAULT_TREATMENT, ...(recurring && DEFAULT_IF_RECURRING), ...treat })[code];

/** The codes of the rows that are true, from the top. */
export const trueRows = (rows) => Object.keys(rows).filter((code) => rows[code]);

export function gate1(facts) {
  const { rulebook, latestMovement: movement, rosterSetAside } = facts;
  if (facts.unreadable.includes("role")) return undefined;
  if (!isRoleUnknown(facts) && ownTerms(facts).role.exempt) return "role_exempt";
  if (facts.unreadable.includes("rosterEvents")) return undefined;
  const laterVacancies = rosterSetAside.filter(isVacancy);
  return trueRows({
    role_vacated: movement?.kind === "role_vacated" && !owesLeavingReturn(movement.on, facts),
    new_joiner: !rulebook.recurring && movement?.kind === "joined_mid_cycle",
    not_yet_joined:
      facts.movements.length === 0 &&
      rosterSetAside.filter(isJoining).some(({ on }) => laterVacancies.every((vacancy) => on < vacancy.on)),
    waived: facts.waivers.some((waiver) => waiver.until >= facts.asAt),
  })[0];
}

export function gate2(facts, cycles) {
  const { rulebook } = facts;
  const lacksPeriod = rulebook.recurring
    ? returnsWhileTracked(facts).some((one) => one.coversTo === null)
    : cycles.some((cycle) => governingOf(cycle)?.coversTo === null);
  return trueRows({
    unreadable_fact: facts.unreadable.length > 0,
    roster_events_unclear: facts.unclear,
    role_unknown: isRoleUnknown(facts),
    cycle_not_recorded: !rulebook.recurring && facts.openedOn === null,
    kind_not_stated: rulebook.kinds !== undefined && returnsWhileTracked(facts).some(hasBlankKind),
    period_not_stated: !rulebook.periodFromFilingDay && lacksPeriod,
    declaration_not_stated: cycles.some((cycle) => cycle.returns.some((one) => !one.stated)),
  })[0];
}

/** Gates 3 to 5, for one cycle. A test of gate 4 is true just when it raises a matter. */
export function walk(facts, cycle, cycles, matters) {
  const { asAt, rulebook } = facts;
  const onceDue = (status) => (asAt <= cycle.dueOn ? "not_yet_due" : status);
  const isOpen = (raised) => matters.some((one) => isSameMatter(one, raised) && one.closedBy === null);
  const firstHolding = (rows) => trueRows(rows).find((code) => treatmentOf(code, rulebook) === "status");
  const ifRecurring = (day) => (rulebook.recurring ? day : null);

  if (cycle.returns.length === 0) {
    return cycle.dueOn < asAt && !isOpen({ code: "no_return", endsOn: cycle.endsOn })
      ? { status: "not_required", gate: 3, reason: "closed" }
      : { status: onceDue("missing"), gate: 3, reason: "no_return" };
  }
  if (cycle === currentCycle(cycles)) {
    const governing = governingOf(cycle);
    const open = raisedBy(governing, facts, cycles).filter(isOpen);
    const conflict = firstHolding({
      returns_disagree: isOpen({ code: "returns_disagree", endsOn: ifRecurring(governing.coversTo) }),
      declared_after_disposal: open.some(({ code }) => code === "declared_after_disposal"),
      undeclared_holding: open.some(({ code }) => code === "undeclared_holding"),
    });
    if (conflict) return { status: "contradicted", gate: 4, reason: conflict };
  }
  const lapse = firstHolding({
    filed_late: cycle.late && isOpen({ code: "filed_late", endsOn: cycle.endsOn }),
    wrong_period: cycle.wrongPeriod && isOpen({ code: "wrong_period", endsOn: ifRecurring(cycle.endsOn) }),
  });
  if (lapse) return { status: onceDue("stale"), gate: 5, reason: lapse };
  return { status: "satisfied", gate: null, reason: "in_order" };
}

/** "Which cycle decides", among cycles that have been walked. */
export function decidingCycle(walked, asAt) {
  const current = currentCycle(walked);
  const isStillRunning = ({ kind, endsOn }) =>
    ["period", "event", "renewal"].includes(kind) && endsOn >= asAt;
  return (
    walked.find((cycle) => cycle.status === "missing") ??
    (current?.status === "contradicted" || current?.status === "stale" ? current : undefined) ??
    walked.find((cycle) => cycle.status === "stale" && cycle.reason === "wrong_period") ??
    walked.find((cycle) => cycle.status === "not_yet_due" && !isStillRunning(cycle)) ??
    walked.findLast((cycle) => cycle.returns.length > 0 || cycle.reason === "closed") ??
    walked[0]
  );
}
