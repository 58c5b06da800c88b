// How much of somebody's record is looked into. An excuse takes them off the worklist, but hides nothing.
import type { Day } from "../dates/day.js";
import type { Reason } from "../decision.js";
import type { Person } from "../facts/person.js";
import { exemptSince } from "../facts/terms.js";
import { waiversInForce, whyNotDeterminable } from "../gates/gates.js";
import type { Verdict } from "../gates/walk.js";
import type { Mention } from "../restricted/mentions.js";
import type { Cycle } from "../schedule/cycle.js";
import { NO_TESTS, type Owed, type Tests } from "../schedule/schedule.js";

/** Why gate 1 decided. */
export interface Excuse {
  reason: Reason;
  /** `null` if the facts give no such day. */
  beganOn: Day | null;
  /** The row of gate 2 that would have held, had they not been excused. */
  doubt: Reason | null;
}

/** What matters are looked for in. A list is empty where the rules do not look. */
export interface Inquiry extends Tests {
  person: Person;
  owed: Owed;
  excuse: Excuse | null;
  /** A cycle is missed if it was overdue when this day began. It is day 0 where none can be. */
  missedBy: Day;
  /** The cycles whose returns are compared with each other. */
  compared: readonly Cycle[];
  /** The cycles whose returns are timed. */
  timed: readonly Cycle[];
  mentions: readonly Mention[];
}

/** The day on which each excuse that can follow a time of owing began. */
const BEGINNINGS: Partial<Record<Reason, (person: Person) => Day | null>> = {
  role_exempt: exemptSince,
  role_vacated: ({ roster }) => roster.latestMovement?.on ?? null,
  waived: (person) =>
    waiversInForce(person).reduce((first, { on }) => Math.min(first, on ?? first), person.asAt),
};

/** @param stop - The verdict of gate 1 or 2, if one of them decided. */
export function inquiryInto(person: Person, owed: Owed, stop: Verdict | null): Inquiry {
  const { schedule } = person.policy;
  const beginning = stop && BEGINNINGS[stop.reason];
  const beganOn = beginning?.(person) ?? null;
  const excuse =
    stop?.gate === 1 ? { reason: stop.reason, beganOn, doubt: whyNotDeterminable(person, owed) } : null;

  const isReadable = person.facts.problems.length === 0;
  const isLookedInto = !stop || (!!beginning && isReadable && schedule.hasPast(person, owed));
  const { tested, groups } = isLookedInto ? schedule.testsOf(person, owed) : NO_TESTS;
  const compared = isLookedInto ? owed.cycles : [];
  return {
    person,
    owed,
    excuse,
    missedBy: stop ? (isReadable && beganOn) || 0 : person.asAt,
    compared,
    timed: beganOn === null ? compared : compared.filter(({ dueOn }) => dueOn < beganOn),
    tested,
    groups,
    mentions: (stop?.reason !== "not_yet_joined" && person.restricted?.mentionsOf(person, owed)) || [],
  };
}
