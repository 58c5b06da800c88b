import { decide, needsOwnerReview } from "@attest/rulebook";
import { CASES } from "./cases.js";
import type { Plan } from "./plan.js";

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
