// docs/rules.md, "Findings".
import { countFrom } from "./cycles.ts";
import { addDays, yearOf } from "./days.ts";
import { GATE_4_TESTS, treatmentOf, trueRows } from "./gates.ts";
import { isRoleUnknown, ownTerms } from "./terms.ts";

function pastGate2(facts, cycles, decision) {
  const { asAt, rulebook } = facts;
  const holidays = rulebook.calendar?.holidays ?? [];
  return trueRows({
    filed_in_grace: cycles.some((cycle) => cycle.inGrace),
    extended: cycles.some((cycle) => cycle.dueOn > cycle.unextended),
    holidays_not_listed:
      rulebook.calendar?.rollForward &&
      holidays.length > 0 &&
      decision.dueOn !== null &&
      !holidays.some((day) => yearOf(day) === yearOf(decision.dueOn)),
    still_in_grace: ["missing", "stale"].includes(decision.status) && asAt <= decision.graceEndsOn,
    cycle_old:
      !rulebook.recurring &&
      ["in_order", "closed"].includes(decision.reason) &&
      asAt > countFrom(decision.dueOn, ownTerms(facts).role.due),
  });
}

function atAnyGate(facts, { reason, matters }) {
  const { asAt, latestMovement: movement } = facts;
  const overdue = matters.some(({ code, closedBy }) => code === "no_return" && closedBy === null);
  return trueRows({
    left_while_overdue: overdue && ["role_vacated", "role_exempt"].includes(reason),
    overdue_before_waiver: overdue && reason === "waived",
    joiner_exemption_old:
      reason === "new_joiner" &&
      (movement.on === null ||
        isRoleUnknown(facts) ||
        asAt > countFrom(movement.on, ownTerms(facts).role.due)),
    implausible_date: facts.everyDate.some((day) => day > addDays(asAt, 731)),
    later_facts_set_aside: facts.anySetAside,
  });
}

export function findingsOf(facts, cycles, decision) {
  const passedGate2 = decision.gate !== 1 && decision.gate !== 2;
  return [
    ...new Set(decision.matters.map(({ code }) => code).filter((code) => code !== "no_return")),
    ...(passedGate2 ? pastGate2(facts, cycles, decision) : []),
    ...atAnyGate(facts, decision),
  ]
    .filter((code) => code !== decision.reason)
    .sort()
    .map((code) => {
      const treatment = treatmentOf(code, facts.rulebook);
      const matters = decision.matters.filter((matter) => matter.code === code);
      const allClosed = matters.length > 0 && matters.every((matter) => matter.closedBy !== null);
      const asksAsAStatus = facts.rulebook.recurring !== undefined || GATE_4_TESTS.includes(code);
      const asksForReview = treatment === "review" || (treatment === "status" && asksAsAStatus);
      return { code, review: asksForReview && !allClosed };
    });
}
