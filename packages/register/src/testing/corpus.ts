import { decide, needsOwnerReview } from "@attest/rulebook";
import { refuseNearMisses } from "@attest/rulebook/internal";
import { formatRegister } from "../index.js";
import type { DateOrder } from "../model/options.js";
import type { RegisterFacts } from "../model/register.js";
import { CASES } from "./cases.js";
import { type GeneratedLabel, labelRegister } from "./label.js";
import { messyWriter } from "./messy/index.js";
import { type Plan, planner, type Writer } from "./plan.js";
import { proseWriter } from "./prose.js";
import { checkSeedAndPeople, checkWholeNumber, Random } from "./random.js";

/** A label that `decide()` disagrees with means that one of the two is wrong, so no corpus is made. */
export function checkAgainstDecide({ facts, people }: Plan): void {
  for (const { caseName, expected, dueOn, facts: attester } of people) {
    const decision = decide(attester, { asAt: facts.asAt });
    const built = JSON.stringify([expected.status, expected.reason, dueOn, expected.review ?? false]);
    const decided = JSON.stringify([
      decision.status,
      decision.reason,
      decision.dueOn,
      needsOwnerReview([decision]),
    ]);
    if (built === decided) continue;
    throw new Error(
      `${attester.ref} of ${facts.engagementRef} was built as ${caseName}, to be ${built}, but decide() gives ${decided}.`,
    );
  }
}

/** Half of an even share. In a corpus too small to hold every case twice, that is none. */
export function usualQuota(people: number): number {
  return Math.floor(people / Object.keys(CASES).length / 2);
}

export function checkQuota(plans: readonly Plan[], quota: number): void {
  const counts = new Map(Object.keys(CASES).map((name) => [name, 0]));
  for (const { caseName } of plans.flatMap(({ people }) => people)) {
    counts.set(caseName, (counts.get(caseName) ?? 0) + 1);
  }
  for (const [name, count] of counts) {
    if (count >= quota) continue;
    throw new RangeError(
      `The case ${name} has ${count} of its quota of ${quota}. Ask for ${2 * quota * counts.size} people or more in all.`,
    );
  }
}

/**
 * How generated registers are written: in the `clean` text format; in that format but `messy`, as people
 * really save it; or as `prose`, such as an e-mail or minutes, which the parser cannot read.
 */
export type CorpusStyle = "clean" | "messy" | "prose";

/** Which registers to make up. */
export interface CorpusOptions {
  /** A whole number below 2^32. In one release, a seed gives the same facts and labels in every style. */
  seed: number;
  /** How many registers. */
  count: number;
  /** How many people are on each. By default, 7. */
  people?: number;
  /** By default, `clean`. */
  style?: CorpusStyle;
  /** The fewest people that any case may have. By default, half of an even share, rounded down. */
  quota?: number;
  /** The order that the reader will be told. `messy` then also writes dates that need it, such as `05/01/26`. */
  dateOrder?: DateOrder;
}

/** A register that was made up, and its right answers. */
export interface GeneratedRegister {
  /** A name for its file. Without the extension, it is the label's `register_id`. */
  name: string;
  /** The file. A `messy` one may be in any encoding. */
  bytes: Uint8Array;
  /** The forms that it was saved in, such as `encoding: UTF-16LE` or `layout: minutes`, to help trace a fault. */
  forms: string[];
  /** What it says. */
  facts: RegisterFacts;
  /** Its line of `labels.jsonl`. */
  label: GeneratedLabel;
}

const WRITERS: Record<CorpusStyle, (random: Random, dateOrder?: DateOrder) => Writer> = {
  clean: () => (facts) => ({ bytes: new TextEncoder().encode(formatRegister(facts)), forms: [] }),
  messy: messyWriter,
  prose: proseWriter,
};

/**
 * Makes up registers under IAR-1, with their labels. Some carry a calm note over a bad register, a worried
 * note over a clean one, or a note that gives instructions.
 *
 * @throws TypeError if an option is not in its range; RangeError if a case falls under its quota; Error if
 * `decide()` disagrees with a label.
 *
 * @example
 * ```ts
 * const corpus = generateCorpus({ seed: 1, count: 40, style: "messy" });
 * corpus[0]?.name; // => "register-0001.txt"
 * corpus.flatMap(({ label }) => label.attesters).length; // => 280
 * ```
 */
export function generateCorpus(options: CorpusOptions): GeneratedRegister[] {
  refuseNearMisses(options, ["seed", "count", "people", "style", "quota", "dateOrder"]);
  const { seed, count, people = 7, style = "clean", quota = usualQuota(count * people) } = options;
  checkSeedAndPeople(seed, people);
  checkWholeNumber("count", count, 1, 1_000_000);
  checkWholeNumber("quota", quota, 0, Number.MAX_SAFE_INTEGER);
  if (!Object.hasOwn(WRITERS, style)) throw new TypeError(`style: pass clean, messy or prose, not ${style}`);

  const random = new Random(seed);
  const write = WRITERS[style](random.fork(), options.dateOrder);
  const plan = planner(people, random);
  const plans = Array.from({ length: count }, (_, index) => plan(index));
  plans.forEach(checkAgainstDecide);
  checkQuota(plans, quota);

  const digits = Math.max(4, String(count).length);
  return plans.map((planned, index) => {
    const id = `register-${String(index + 1).padStart(digits, "0")}`;
    return {
      name: `${id}.txt`,
      ...write(planned.facts),
      facts: planned.facts,
      label: labelRegister(id, planned),
    };
  });
}
