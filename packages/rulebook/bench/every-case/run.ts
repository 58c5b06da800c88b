// The bounds, and the run through every case within them. docs/every-case.md says why these cases stand for all.
import { expectedOf } from "./expected.js";
import { everyOrder } from "./orders.js";
import {
  attesterOf,
  dateOf,
  daysToPlace,
  distancesOf,
  entriesOf,
  everyOutline,
  freeDaysOf,
  LOAN,
  type Outline,
  personOf,
} from "./people.js";
import { COSTLY_PROMISES, type Engine, PROMISES } from "./promises.js";
import {
  FULL_RECURRING_BOUND,
  type RecurringRow,
  runRecurringRow,
  SMALL_RECURRING_BOUND,
} from "./recurring.js";

/** Some people, and how many of their days go through every order. Somebody is tried under the first row that has them. */
export interface Row {
  who: string;
  freeDays: number;
  has(outline: Outline): boolean;
  /** Whether the costly promises are asked too. */
  everyPromise?: boolean;
}

const isLead = ({ role, opened }: Outline) => role === "engagement_lead" && opened !== null;
const isPlain = ({ returns }: Outline) =>
  returns.every(({ covers, declared }) => covers !== null && declared !== "TBC");
const coversToEnd = ({ returns }: Outline) => returns.every(({ covers }) => covers === "end");
const disagrees = ({ returns }: Outline) => returns.map(({ declared }) => declared).join() === `none,${LOAN}`;

const FEWEST_DAYS: readonly Row[] = [
  {
    who: "A lead with up to two entries",
    freeDays: 2,
    has: (one) => isLead(one) && entriesOf(one) <= 2,
    everyPromise: true,
  },
  { who: "Anybody with up to one entry", freeDays: 2, has: (one) => entriesOf(one) <= 1, everyPromise: true },
];

export type Bound = readonly (Row | RecurringRow)[];

export const SMALL_BOUND: Bound = [
  ...FEWEST_DAYS,
  {
    who: "A lead with up to two entries, of which one is a plain return or a roster event",
    freeDays: 3,
    has: (one) =>
      isLead(one) && isPlain(one) && entriesOf(one) <= 2 && (!!one.event || one.returns.length > 0),
  },
  {
    who: "A lead with a disposal, and two returns to the cycle's end that declare nothing and a loan",
    freeDays: 4,
    has: (one) =>
      isLead(one) && disagrees(one) && coversToEnd(one) && entriesOf(one) === 3 && !!one.holding?.disposed,
  },
  ...SMALL_RECURRING_BOUND,
];

export const FULL_BOUND: Bound = [
  ...FEWEST_DAYS,
  { who: "Anybody with up to five entries", freeDays: 2, has: () => true },
  { who: "A lead with up to five entries", freeDays: 3, has: isLead },
  { who: "A lead with up to two entries", freeDays: 4, has: (one) => isLead(one) && entriesOf(one) <= 2 },
  {
    who: "A lead with two plain returns and one more entry",
    freeDays: 4,
    has: (one) => isLead(one) && isPlain(one) && one.returns.length === 2 && entriesOf(one) === 3,
  },
  ...FULL_RECURRING_BOUND,
];

export interface Broken {
  promise: string;
  asAt: string;
  attester: unknown;
  decision: unknown;
}

export type RowResult =
  | { ok: true; who: string; freeDays: number; outlines: number; cases: number }
  | { ok: false; broken: Broken };

function runRow(
  engine: Engine,
  { who, freeDays, everyPromise }: Row,
  outlines: readonly Outline[],
): RowResult {
  const promises = Object.entries(everyPromise ? { ...PROMISES, ...COSTLY_PROMISES } : PROMISES);
  let cases = 0;
  for (const outline of outlines) {
    for (const order of everyOrder(daysToPlace(outline), distancesOf(outline))) {
      const person = personOf(outline, order);
      if (!person) continue;
      const attester = attesterOf(person);
      const asAt = dateOf(person.asAt);
      const decision = engine.decide(attester, { asAt });
      const given = { engine, person, attester, decision, expected: expectedOf(person) };
      const broken = promises.find((promise) => !promise[1](given));
      if (broken) return { ok: false, broken: { promise: broken[0], asAt, attester, decision } };
      cases++;
    }
  }
  return { ok: true, who, freeDays, outlines: outlines.length, cases };
}

/** Goes through each row of a bound in turn, and stops at the first broken promise. */
export function* everyCase(engine: Engine, bound: Bound): Generator<RowResult> {
  const outlinesByRow = bound.map((): Outline[] => []);
  for (const outline of everyOutline()) {
    outlinesByRow[
      bound.findIndex((row) => "has" in row && row.has(outline) && freeDaysOf(outline) <= row.freeDays)
    ]?.push(outline);
  }
  for (const [index, row] of bound.entries()) {
    const result =
      "has" in row ? runRow(engine, row, outlinesByRow[index] as Outline[]) : runRecurringRow(engine, row);
    yield result;
    if (!result.ok) return;
  }
}
