import { parseRulebook, type Rulebook } from "@attest/rulebook";

export const YEARLY = { periodsEnd: ["12-31"], trackedFrom: "2025-01-01" };

/** The least that a rulebook can say, with some options added or replaced. */
export function rulebookWith(options: object = {}): Rulebook {
  const least = { formatVersion: 1, id: "T-1", roles: { staff: { due: { days: 30 } } }, grace: {} };
  const result = parseRulebook({ ...least, ...options });
  if (!result.ok) throw new Error(JSON.stringify(result.problems));
  return result.rulebook;
}
