import type { RegisterFacts } from "../model/register.js";
import { CASES } from "./cases.js";
import { buildPerson } from "./plan.js";
import { checkSeedAndPeople, Random } from "./random.js";
import { AS_AT_DAYS, dateOf } from "./scene.js";
import { staffNumbers } from "./vocabulary.js";

/** Which register to make up. */
export interface FactsOptions {
  /** A whole number below 2^32. In one release, the same seed gives the same register. */
  seed: number;
  /** How many people are on it. */
  people: number;
}

/**
 * Makes up the facts of one register under IAR-1, with every case in equal shares. It writes no file and no
 * label, and so is quick enough for a load test.
 *
 * @throws TypeError if an option is not a whole number in its range.
 *
 * @example
 * ```ts
 * generateFacts({ seed: 1, people: 1000 }).attesters.length; // => 1000
 * ```
 */
export function generateFacts({ seed, people }: FactsOptions): RegisterFacts {
  checkSeedAndPeople(seed, people);
  const random = new Random(seed);
  const asAt = random.between(...AS_AT_DAYS);
  const nextCase = random.dealer(Object.keys(CASES));
  const attesters = staffNumbers(people, random).map(
    (ref) => buildPerson(ref, nextCase(), asAt, random).facts,
  );
  return { engagementRef: `ENG-${seed}`, asAt: dateOf(asAt), rulebookId: "IAR-1", note: null, attesters };
}
