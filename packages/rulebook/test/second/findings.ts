// docs/rules.md, "Findings".
import { countFrom, timedOn } from "./cycles.ts";
import { addDays, yearOf } from "./days.ts";
import {
  GATE_4_TESTS,
  gate4Tests,
  gate5Tests,
  haveSameItems,
  isGone,
  treatmentOf,
  trueRows,
} from "./gates.ts";

function pastGate2(facts, cycles, governing, decision) {
  const { asAt, rulebook, holdings } = facts;
  const items = governing?.items ?? [];
  const answers = cycles.flatMap((cycle) => cycle.answers);
  const holidays = rulebook.calendar?.holidays ?? [];
  const gate4 = gate4Tests(facts, governing);
  const gate5 = cycles.map((cycle) => gate5Tests(facts, cycle, governing));
  return trueRows({
    returns_disagree:
      gate4.returns_disagree ||
      answers.some((a) => answers.some((b) => a.coversTo === b.coversTo && !haveSameItems(a, b))),
    declared_after_disposal: gate4.declared_after_disposal,
    undeclared_holding: gate4.undeclared_holding,
    filed_late: gate5.some((tests) => tests.filed_late),
    wrong_period: gate5.some((tests) => tests.wrong_period),
    unmatched_disposal:
      items.some((item) => !holdings.some((holding) => holding.item === item)) &&
      holdings.some((holding) => !items.includes(holding.item) && isGone(holding, governing)),
    declares_interest: items.length > 0,
    filed_in_grace: cycles.some((cycle) => {
      const day = timedOn(cycle, rulebook);
      return day !== undefined && day > cycle.dueOn && day <= cycle.graceEndsOn;
    }),
    extended: cycles.some((cycle) => cycle.dueOn > cycle.unextended),
    holidays_not_listed:
      rulebook.calendar?.rollForward &&
      holidays.length > 0 &&
      !holidays.some((day) => yearOf(day) === yearOf(decision.dueOn)),
    still_in_grace: ["missing", "stale"].includes(decision.status) && asAt <= decision.graceEndsOn,
    cycle_old:
      !rulebook.recurring &&
      decision.status === "satisfied" &&
      asAt > countFrom(decision.dueOn, facts.role.due),
  });
}

function atAnyGate(facts, cycles, decision) {
  const { asAt, role, latestMovement: movement } = facts;
  const lastPlausible = addDays(asAt, 731);
  return trueRows({
    left_while_overdue:
      decision.reason === "role_vacated" &&
      facts.unreadable.length === 0 &&
      movement.on !== null &&
      cycles.some((cycle) => cycle.answers.length === 0 && cycle.dueOn < movement.on),
    joiner_exemption_old:
      decision.reason === "new_joiner" &&
      (movement.on === null || role === undefined || asAt > countFrom(movement.on, role.due)),
    implausible_date: facts.everyDate.some((day) => day > lastPlausible),
    later_facts_set_aside: facts.returnsSetAside.length > 0 || facts.eventsSetAside.length > 0,
  });
}

export function findingsOf(facts, cycles, governing, decision) {
  const passedGate2 = decision.gate !== 1 && decision.gate !== 2;
  return [
    ...(passedGate2 ? pastGate2(facts, cycles, governing, decision) : []),
    ...atAnyGate(facts, cycles, decision),
  ]
    .filter((code) => code !== decision.reason)
    .sort()
    .map((code) => {
      const treatment = treatmentOf(code, facts.rulebook);
      return {
        code,
        review: treatment === "review" || (treatment === "status" && GATE_4_TESTS.includes(code)),
      };
    });
}
