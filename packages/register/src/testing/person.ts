import type { IsoDate } from "@attest/rulebook";
import { type Day, dateOf } from "./calendar.js";
import { CASES, type Case } from "./cases.js";
import type { Random } from "./random.js";
import { type PlainAttester, Scene, type Story } from "./scene.js";
import { ROLES } from "./vocabulary.js";

/** Past grace, and not so long ago that the cycle is an old one. */
const USUAL_DUE_DAYS_AGO = [20, 150] as const;

/** Somebody built to be one case. */
export interface Person {
  caseName: string;
  expected: Case;
  story: Story;
  dueOn: IsoDate | null;
  facts: PlainAttester;
}

/** The due date is chosen first, and the facts are laid out round it. */
export function buildPerson(ref: string, caseName: string, asAt: Day, random: Random): Person {
  const expected = CASES[caseName] as Case;
  const { role: usualRole, days } = random.pick(ROLES);
  const due = asAt - random.between(...(expected.dueDaysAgo ?? USUAL_DUE_DAYS_AGO));
  const story = expected.story(new Scene(random, asAt, due));
  const { role = usualRole, cycleOpenedOn = dateOf(due - days), dueOn = dateOf(due) } = story;
  const facts = {
    ref,
    role,
    cycleOpenedOn,
    returns: [story.earlier, story.latest].filter((filed) => filed !== undefined),
    holdings: [story.declaredHolding, story.otherHolding].filter((holding) => holding !== undefined),
    rosterEvents: story.event ? [story.event] : [],
  };
  return { caseName, expected, story, dueOn, facts };
}
