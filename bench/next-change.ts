// `npm run bench -- next-change`: nextChange() beside one decide(), on a person with a very long record. In each
// case the answer never changes, so all 731 days are searched.
import {
  type Attester,
  addPeriod,
  decide,
  defineRestricted,
  defineRulebook,
  nextChange,
} from "@attest/rulebook";
import { race } from "./timing.js";

const [HOLDINGS, ENTITIES, RESOLUTIONS, RETURNS] = [5_000, 10_000, 500, 1_000];
const MOST_TIMES = 20;
const asAt = "2026-01-01";

const rulebook = defineRulebook({
  formatVersion: 1,
  id: "BENCH",
  roles: { partner: { due: { days: 30 } } },
  grace: { days: 5 },
  recurring: { events: { "report signed": {} }, trackedFrom: "2020-01-01" },
});

const day = (days: number) => addPeriod(asAt, { days });
const many = <T>(length: number, make: (index: number) => T) =>
  Array.from({ length }, (_, index) => make(index));
const nameOf = (index: number) => `Corvane${index} Energy`;

/** Whether each kind of fact falls on the days that are searched, or before them. */
interface Ahead {
  holdings?: boolean;
  resolutions?: boolean;
  returns?: boolean;
}

function caseOf({ holdings, resolutions, returns }: Ahead) {
  const dated = (isAhead: boolean | undefined, index: number) =>
    day(isAhead ? 1 + (index % 730) : -1 - index);
  const attester: Attester = {
    ref: "P-1",
    role: "partner",
    cycleOpenedOn: null,
    rosterEvents: [],
    returns: many(RETURNS, (index) => {
      const filedOn = dated(returns && index > 200, index);
      return { filedOn, coversTo: day(-1), declared: "none" };
    }),
    // Each is bought twice, so that the second purchase adds only to a matter that is open already.
    holdings: many(HOLDINGS, (index) => ({
      relationship: `Shares in ${nameOf(index >> 1)}`,
      acquiredOn: dated(holdings && index % 2 === 1, (index >> 1) % 1000),
      disposedOn: null,
    })),
    resolutions: many(RESOLUTIONS, (index) => ({
      closes: "restricted_interest",
      about: nameOf(ENTITIES - 1 - index),
      on: dated(resolutions, index),
      by: "Ethics partner",
    })),
  };
  return { attester, restricted: defineRestricted(many(ENTITIES, (index) => ({ name: nameOf(index) }))) };
}

const CASES: Record<string, Ahead> = {
  "Every fact in the past": {},
  "Holdings and resolutions to come": { holdings: true, resolutions: true },
  "Those, and a return on every day to come": { holdings: true, resolutions: true, returns: true },
};

for (const [name, ahead] of Object.entries(CASES)) {
  const { attester, restricted } = caseOf(ahead);
  const options = { asAt, rulebook, restricted };
  const next = nextChange(attester, options);
  if (next) throw new Error(`${name}: the answer changes on ${next.on}, so the search is cut short.`);
  const ms = await race(
    { decide: () => decide(attester, options), next: () => nextChange(attester, options) },
    3,
  );
  const times = ms.next / ms.decide;
  console.log(
    `${name}: decide ${ms.decide.toFixed(0)} ms, nextChange ${ms.next.toFixed(0)} ms, ${times.toFixed(1)} times`,
  );
  if (times > MOST_TIMES) process.exitCode = 1;
}
