// The promises, each as a question that can be asked of any one case.
import type * as Rulebook from "@attest/rulebook";
import type { Attester, FindingCode, FullDecision, MatterCode } from "@attest/rulebook";
import type { Expected } from "./expected.js";
import { attesterOf, dateOf, GRACE, type Person } from "./people.js";

/** The code under test: the built package, its source, or a copy with a planted fault. */
export type Engine = Pick<
  typeof Rulebook,
  "decide" | "defineRulebook" | "history" | "nextChange" | "needsOwnerReview"
>;

export interface Case {
  engine: Engine;
  person: Person;
  attester: Attester;
  decision: FullDecision;
  expected: Expected;
}

export type Promises = Record<string, (given: Case) => boolean>;

function isFound({ reason, findings }: FullDecision, code: FindingCode): boolean {
  return reason === code || findings.some((finding) => finding.code === code);
}

/** Whether there is such a matter just when there should be, from the right day, and it shows as a finding or the reason. */
function hasMatter({ decision, expected }: Case, code: MatterCode): boolean {
  const since = expected.since[code];
  const matter = decision.matters.find((each) => each.code === code);
  if (code !== "no_return" && isFound(decision, code) !== !!matter) return false;
  return since === undefined ? !matter : matter?.since === (since === null ? null : dateOf(since));
}

function hasNote({ decision, expected }: Case, code: FindingCode): boolean {
  return isFound(decision, code) === expected.notes.includes(code);
}

function decideWith({ engine, attester, decision }: Case, change: Partial<Attester>): FullDecision {
  return engine.decide({ ...attester, ...change }, { asAt: decision.asAt });
}

function sameDates(a: FullDecision, b: FullDecision): boolean {
  return a.dueOn === b.dueOn && a.graceEndsOn === b.graceEndsOn;
}

function sameFindings({ findings: a }: FullDecision, { findings: b }: FullDecision): boolean {
  return (
    a.length === b.length &&
    a.every(({ code, review }, index) => code === b[index]?.code && review === b[index].review)
  );
}

function sameAnswer(a: FullDecision, b: FullDecision): boolean {
  return a.status === b.status && a.reason === b.reason && sameDates(a, b) && sameFindings(a, b);
}

/** Asked of every case. */
export const PROMISES: Promises = {
  "Set aside": (given) => hasNote(given, "later_facts_set_aside"),
  "Due day": (given) => {
    const { dueOn } = given.expected;
    return (
      given.decision.dueOn === (dueOn === null ? null : dateOf(dueOn)) &&
      hasMatter(given, "no_return") &&
      hasNote(given, "extended")
    );
  },
  "Grace window": (given) => {
    const { dueOn } = given.expected;
    const hasLastDay = given.decision.graceEndsOn === (dueOn === null ? null : dateOf(dueOn + GRACE));
    return (
      hasLastDay &&
      hasMatter(given, "filed_late") &&
      hasNote(given, "filed_in_grace") &&
      hasNote(given, "still_in_grace")
    );
  },
  "Disposal date": (given) =>
    hasMatter(given, "declared_after_disposal") &&
    hasMatter(given, "undeclared_holding") &&
    hasMatter(given, "declares_interest"),
  Coverage: (given) => hasMatter(given, "wrong_period") && hasMatter(given, "filed_before_period"),
  Refiling: (given) => hasMatter(given, "returns_disagree"),
  "Overdue before an excuse": (given) =>
    hasNote(given, "left_while_overdue") && hasNote(given, "overdue_before_waiver"),
  "An excuse hides nothing": (given) =>
    hasMatter(given, "excused_unchecked") && hasMatter(given, "filed_after_leaving"),
  "No closing ahead": ({ decision, expected }) =>
    decision.matters.every(({ code, closedBy }) => (closedBy !== null) === (code === expected.closed)),
  // The promises above fix every matter and date, whatever the resolution. This one adds that there is no other matter.
  "Closing is narrow": ({ decision, expected }) =>
    decision.matters.length === Object.keys(expected.since).length &&
    !decision.findings.some(({ code, review }) => review && code === expected.closed),
  "Gate order": ({ decision, expected }) =>
    decision.reason === expected.reason &&
    decision.status === expected.status &&
    decision.gate === expected.gate,
  Order: (given) => {
    const { returns } = given.attester;
    return (
      returns.length < 2 || sameAnswer(given.decision, decideWith(given, { returns: returns.toReversed() }))
    );
  },
};

const FIELDS = ["role", "cycleOpenedOn", "returns", "holdings", "rosterEvents"] as const;
/** It takes the cycle across a leap day. */
const SHIFT = 700;

function outcomesOf({ engine, attester, decision }: Case, change: Partial<Attester>): string {
  return engine
    .history({ ...attester, ...change }, { asAt: decision.asAt })
    .map(({ outcome }) => outcome)
    .join();
}

function openCodes({ matters }: FullDecision): string {
  return matters.flatMap(({ code, closedBy }) => (closedBy ? [] : code)).join();
}

/** Each of these decides a case several times more, so they are asked only of the cases with the fewest free days. */
export const COSTLY_PROMISES: Promises = {
  Unreadable: (given) =>
    FIELDS.every((field) => {
      const { gate } = decideWith(given, { unreadable: [{ field, detail: "It is smudged." }] });
      return gate === 2 || (gate === 1 && given.decision.gate === 1);
    }),
  Wording: (given) => {
    const { returns, holdings } = given.attester;
    const reworded = {
      returns: returns.map((filed) => ({ ...filed, declared: ` ${String(filed.declared).toUpperCase()}.` })),
      holdings: holdings.map((held) => ({ ...held, relationship: held.relationship.replace(" ", "  ") })),
    };
    return sameAnswer(given.decision, decideWith(given, reworded));
  },
  Shift: ({ engine, person, decision, expected: { dueOn } }) => {
    const moved = engine.decide(attesterOf(person, SHIFT), { asAt: dateOf(person.asAt + SHIFT) });
    const dates =
      dueOn === null ? {} : { dueOn: dateOf(dueOn + SHIFT), graceEndsOn: dateOf(dueOn + GRACE + SHIFT) };
    return sameAnswer(moved, { ...decision, ...dates });
  },
  "Closing is narrow, in the history": (given) =>
    !given.person.resolution || outcomesOf(given, {}) === outcomesOf(given, { resolutions: [] }),
  // If this holds on every day, then by induction `nextChange` agrees with trying every day.
  "Next change": ({ engine, person, attester, decision }) => {
    const tomorrow = { asAt: dateOf(person.asAt + 1) };
    const then = engine.decide(attester, tomorrow);
    const isSame =
      then.status === decision.status &&
      then.reason === decision.reason &&
      then.dueOn === decision.dueOn &&
      openCodes(then) === openCodes(decision) &&
      engine.needsOwnerReview([then]) === engine.needsOwnerReview([decision]);
    const next = isSame ? engine.nextChange(attester, tomorrow)?.on : tomorrow.asAt;
    const isInSight = next !== undefined && next <= dateOf(person.asAt + 731);
    return engine.nextChange(attester, { asAt: decision.asAt })?.on === (isInSight ? next : undefined);
  },
};
