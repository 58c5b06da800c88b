// docs/rules.md, "The five gates".
import { timedOn, trackedFrom } from "./cycles.ts";
import { isJoining, isVacancy } from "./facts.ts";

const DEFAULT_TREATMENT = {
  returns_disagree: "status",
  declared_after_disposal: "status",
  undeclared_holding: "review",
  filed_late: "status",
  wrong_period: "status",
  unmatched_disposal: "review",
  declares_interest: "note",
  filed_in_grace: "note",
  extended: "note",
  holidays_not_listed: "note",
  still_in_grace: "note",
  cycle_old: "review",
  left_while_overdue: "note",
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
  if (facts.role?.exempt) return "role_exempt";
  if (facts.unreadable.includes("role") || facts.unreadable.includes("rosterEvents")) return undefined;
  const laterVacancies = eventsSetAside.filter(isVacancy);
  return trueRows({
    role_vacated:
      movement?.kind === "role_vacated" &&
      (rulebook.recurring?.leavers === undefined || movement.on < rulebook.recurring.trackedFrom),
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
    ? facts.returns.some((one) => one.coversTo === null && one.filedOn >= trackedFrom(facts))
    : governing?.coversTo === null;
  return trueRows({
    unreadable_fact: facts.unreadable.length > 0,
    roster_events_unclear: facts.unclear,
    role_unknown: facts.role === undefined,
    cycle_not_recorded: !rulebook.recurring && facts.openedOn === null,
    period_not_stated: !rulebook.periodFromFilingDay && lacksPeriod,
    declaration_not_stated: cycles.some((cycle) => cycle.answers.some((one) => !one.stated)),
  })[0];
}

export const haveSameItems = (a, b) => JSON.stringify(a.items) === JSON.stringify(b.items);
const disposedBefore = (holding, day) => holding.disposedOn !== null && holding.disposedOn < day;
const acquiredAfter = (holding, day) => holding.acquiredOn !== null && holding.acquiredOn > day;
export const isGone = (holding, governing) => disposedBefore(holding, governing.goneBefore);

export function gate4Tests({ holdings }, governing) {
  if (governing === undefined) return {};
  const { items, withCompared, speaksOf } = governing;
  return {
    returns_disagree: !withCompared.every((one) => haveSameItems(one, withCompared[0])),
    declared_after_disposal: items.some((item) => {
      const same = holdings.filter((holding) => holding.item === item);
      return same.length > 0 && same.every((holding) => isGone(holding, governing));
    }),
    undeclared_holding: holdings.some(
      (holding) =>
        !items.includes(holding.item) &&
        !acquiredAfter(holding, speaksOf) &&
        !disposedBefore(holding, speaksOf),
    ),
  };
}

export function gate5Tests({ rulebook, openedOn }, cycle, governing) {
  if (cycle.answers.length === 0) return {};
  return {
    filed_late: timedOn(cycle, rulebook) > cycle.graceEndsOn,
    wrong_period:
      !rulebook.recurring &&
      (governing.coversTo === null ? governing.filedOn < openedOn : governing.coversTo < cycle.endsOn),
  };
}

/** Gates 3 to 5, for one cycle. */
export function walk(facts, cycle, governing) {
  const onceDue = (status) => (facts.asAt <= cycle.dueOn ? "not_yet_due" : status);
  const firstHolding = (tests) =>
    trueRows(tests).find((code) => treatmentOf(code, facts.rulebook) === "status");

  if (cycle.answers.length === 0) return { status: onceDue("missing"), gate: 3, reason: "no_return" };
  const conflict = cycle === governing.cycle ? firstHolding(gate4Tests(facts, governing)) : undefined;
  if (conflict) return { status: "contradicted", gate: 4, reason: conflict };
  const lapse = firstHolding(gate5Tests(facts, cycle, governing));
  if (lapse) return { status: onceDue("stale"), gate: 5, reason: lapse };
  return { status: "satisfied", gate: null, reason: "in_order" };
}

/** "Which cycle decides", among cycles that have been walked. */
export function decidingCycle(walked, asAt) {
  if (walked.length === 1) return walked[0];
  const current = walked.findLast((cycle) => cycle.answers.length > 0);
  const isOpenPeriod = (cycle) => cycle.kind === "period" && cycle.endsOn >= asAt;
  return (
    walked.find((cycle) => cycle.status === "missing") ??
    (current?.status === "contradicted" || current?.status === "stale" ? current : undefined) ??
    walked.find((cycle) => cycle.status === "not_yet_due" && !isOpenPeriod(cycle)) ??
    current
  );
}
