// A second implementation of the rules, written from docs/rules.md alone. It is worth having only while it
// shares nothing with the product: change it from the page, never from the product's source.
import { cyclesOf, governingOf } from "./cycles.ts";
import { daysFrom } from "./days.ts";
import { readFacts } from "./facts.ts";
import { findingsOf } from "./findings.ts";
import { decidingCycle, gate1, gate2, trueRows, walk } from "./gates.ts";
import {
  asMatters,
  disagreements,
  excuseBegan,
  interests,
  isWrongPeriod,
  lapses,
  missedBefore,
  noReturns,
  unexpectedAnswers,
} from "./matters.ts";
import { restrictedInterests } from "./restricted.ts";

/** What gate 1 or 2 decides, if either does, and the cycles that give rise to a `no_return` matter. */
function firstTwoGates(facts, cycles, governing) {
  const excuse = gate1(facts);
  if (excuse) {
    const missed = facts.unreadable.length > 0 ? [] : missedBefore(excuseBegan(facts, excuse), cycles);
    return { stopped: { status: "not_required", gate: 1, reason: excuse }, missed };
  }
  const lack = gate2(facts, cycles, governing);
  if (lack) return { stopped: { status: "not_determinable", gate: 2, reason: lack }, missed: [] };
  return { stopped: undefined, missed: missedBefore(facts.asAt, cycles) };
}

function prepare(attester, asAt, rulebook) {
  const facts = readFacts(attester, asAt, rulebook);
  const cycles = cyclesOf(facts);
  const governing = governingOf(facts, cycles);
  return { facts, cycles, governing, ...firstTwoGates(facts, cycles, governing) };
}

function datesOfRecorded(cycles) {
  const recorded = cycles.find((cycle) => cycle.kind === "recorded");
  return { dueOn: recorded?.dueOn ?? null, graceEndsOn: recorded?.graceEndsOn ?? null };
}

const described = ({ kind, endsOn, dueOn, graceEndsOn }) => ({ kind, endsOn, dueOn, graceEndsOn });

function lastThreeGates(facts, cycles, governing, matters) {
  const walked = cycles.map((cycle) => ({ ...cycle, ...walk(facts, cycle, governing, matters) }));
  const { status, gate, reason, dueOn, graceEndsOn } = decidingCycle(walked, facts.asAt);
  const listed = walked.map((cycle) => ({ ...described(cycle), status: cycle.status, reason: cycle.reason }));
  return { status, gate, reason, dueOn, graceEndsOn, cycles: listed };
}

/** The rulebook and the list of restricted entities are plain data, and are taken to be valid. */
export function secondDecide(attester, asAt, rulebook, restricted = []) {
  const { facts, cycles, governing, stopped, missed } = prepare(attester, asAt, rulebook);
  const found = [
    ...noReturns(missed),
    ...unexpectedAnswers(facts),
    ...restrictedInterests(facts, stopped?.reason, restricted),
  ];
  if (!stopped) {
    found.push(
      ...lapses(facts, cycles, governing),
      ...disagreements(facts, cycles, governing),
      ...interests(facts, governing),
    );
  }
  const matters = asMatters(found, facts);
  const decision = stopped
    ? { ...stopped, ...datesOfRecorded(cycles), cycles: [], matters }
    : { ...lastThreeGates(facts, cycles, governing, matters), matters };
  return { ...decision, findings: findingsOf(facts, cycles, decision) };
}

const MATTER_BEHIND = { late: "filed_late", wrong_period: "wrong_period", missing: "no_return" };

/** docs/rules.md, "History". */
export function secondHistory(attester, asAt, rulebook) {
  const { facts, cycles, governing, stopped, missed } = prepare(attester, asAt, rulebook);
  if (stopped?.gate === 2) return [];
  const matters = asMatters([...noReturns(missed), ...lapses(facts, cycles, governing)], facts);
  return cycles.map((cycle) => {
    const answered = cycle.timedOn !== null;
    const [outcome] = trueRows({
      late: cycle.late,
      wrong_period: answered && isWrongPeriod(facts, governing),
      in_grace: cycle.inGrace,
      on_time: answered,
      missing: missed.includes(cycle),
      excused: stopped?.gate === 1,
      not_yet_due: true,
    });
    const matter = matters.find(
      ({ code, endsOn }) => code === MATTER_BEHIND[outcome] && (endsOn === null || endsOn === cycle.endsOn),
    );
    const daysLate = answered && !cycle.waived ? Math.max(0, daysFrom(cycle.dueOn, cycle.timedOn)) : 0;
    return {
      ...described(cycle),
      filedOn: cycle.timedOn,
      daysLate: answered ? daysLate : null,
      outcome,
      closedBy: matter?.closedBy ?? null,
    };
  });
}
