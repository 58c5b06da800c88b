// A second implementation of the rules, written from their words alone. It is worth having only while it
// shares nothing with the product: change it from docs/rules.md, never from the product's source.
import { everyCycleOf, isDropped } from "./cycles.ts";
import { daysFrom } from "./days.ts";
import { readFacts } from "./facts.ts";
import { findingsOf } from "./findings.ts";
import { decidingCycle, gate1, gate2, trueRows, walk } from "./gates.ts";
import {
  asMatters,
  concernsRaised,
  excuseBegan,
  filedAfterLeaving,
  isTestedBehind,
  lapses,
  missedBefore,
  noReturns,
  uncheckedExcuse,
  unexpectedAnswers,
} from "./matters.ts";
import { restrictedMatters } from "./restricted.ts";
import { declarationMatters } from "./tested.ts";

/** docs/rules.md, "Behind an excuse". */
function excused(reason, facts, cycles) {
  const began = excuseBegan(facts, reason);
  const dueBefore = cycles.filter((cycle) => began === null || cycle.dueOn < began);
  return {
    stopped: { status: "not_required", gate: 1, reason },
    missed: facts.unreadable.length > 0 ? [] : missedBefore(began, cycles),
    found: [
      ...uncheckedExcuse(facts, began, gate2(facts, cycles)),
      ...(reason === "role_vacated" ? filedAfterLeaving(facts, began) : []),
      ...(isTestedBehind(reason, facts, cycles)
        ? [...lapses(facts, dueBefore), ...declarationMatters(facts, cycles)]
        : []),
    ],
  };
}

/** What gate 1 or 2 decides, if either does; the cycles that were missed; and the matters that depend on the gate. */
function firstTwoGates(facts, cycles) {
  const excuse = gate1(facts);
  if (excuse) return excused(excuse, facts, cycles);
  const lack = gate2(facts, cycles);
  if (lack) return { stopped: { status: "not_determinable", gate: 2, reason: lack }, missed: [], found: [] };
  return {
    stopped: undefined,
    missed: missedBefore(facts.asAt, cycles),
    found: [...lapses(facts, cycles), ...declarationMatters(facts, cycles)],
  };
}

function prepare(attester, asAt, rulebook) {
  const facts = readFacts(attester, asAt, rulebook);
  const everyCycle = everyCycleOf(facts);
  const cycles = everyCycle.filter((cycle) => !isDropped(cycle));
  return { facts, everyCycle, cycles, ...firstTwoGates(facts, cycles) };
}

function datesOfRecorded(cycles) {
  const recorded = cycles.find((cycle) => cycle.kind === "recorded");
  return { dueOn: recorded?.dueOn ?? null, graceEndsOn: recorded?.graceEndsOn ?? null };
}

const described = ({ kind, event, endsOn, dueOn, graceEndsOn }) => ({
  kind,
  ...(event && { event }),
  endsOn,
  dueOn,
  graceEndsOn,
});

const NOTHING_OWED = {
  status: "not_required",
  gate: 3,
  reason: "nothing_owed",
  dueOn: null,
  graceEndsOn: null,
};

function lastThreeGates(facts, cycles, matters) {
  const walked = cycles.map((cycle) => ({ ...cycle, ...walk(facts, cycle, cycles, matters) }));
  const { status, gate, reason, dueOn, graceEndsOn } = decidingCycle(walked, facts.asAt) ?? NOTHING_OWED;
  const listed = walked.map((cycle) => ({ ...described(cycle), status: cycle.status, reason: cycle.reason }));
  return { status, gate, reason, dueOn, graceEndsOn, cycles: listed };
}

/** The rulebook and the list of restricted entities are plain data, and are taken to be valid. */
export function secondDecide(attester, asAt, rulebook, restricted = []) {
  const { facts, cycles, stopped, missed, found } = prepare(attester, asAt, rulebook);
  const matters = asMatters(
    [
      ...found,
      ...noReturns(missed),
      ...unexpectedAnswers(facts),
      ...concernsRaised(facts),
      ...(stopped?.reason === "not_yet_joined" ? [] : restrictedMatters(facts, cycles, restricted)),
    ],
    facts,
  );
  const decision = stopped
    ? { ...stopped, ...datesOfRecorded(cycles), cycles: [], matters }
    : { ...lastThreeGates(facts, cycles, matters), matters };
  return { ...decision, findings: findingsOf(facts, cycles, decision) };
}

export const MATTER_BEHIND = { late: "filed_late", wrong_period: "wrong_period", missing: "no_return" };

/** docs/rules.md, "History". */
export function secondHistory(attester, asAt, rulebook) {
  const { facts, everyCycle, cycles, stopped, missed } = prepare(attester, asAt, rulebook);
  if (stopped?.gate === 2) return [];
  const matters = asMatters([...noReturns(missed), ...lapses(facts, cycles)], facts);
  return everyCycle.map((cycle) => {
    const filed = cycle.timedOn !== null;
    const [outcome] = trueRows({
      late: cycle.late,
      wrong_period: cycle.wrongPeriod,
      in_grace: cycle.inGrace,
      on_time: filed,
      missing: missed.includes(cycle),
      excused: stopped?.gate === 1 || isDropped(cycle),
      not_yet_due: true,
    });
    const matter = matters.find(
      ({ code, endsOn }) => code === MATTER_BEHIND[outcome] && (endsOn === null || endsOn === cycle.endsOn),
    );
    const daysLate = filed && !cycle.waived ? Math.max(0, daysFrom(cycle.dueOn, cycle.timedOn)) : 0;
    return {
      ...described(cycle),
      filedOn: cycle.timedOn,
      daysLate: filed ? daysLate : null,
      outcome,
      closedBy: matter?.closedBy ?? null,
    };
  });
}
