import type { Problem } from "../decision.js";
import { shapeProblems } from "../shape.js";
import { isRecord } from "../values.js";
import { conflictsIn } from "./conflicts.js";
import { markChecked, type Rulebook } from "./rulebook.js";
import { rulebookSchema } from "./rulebook.schema.js";

/**
 * A rulebook that is ready to use, or everything that is wrong with it.
 *
 * @public
 */
export type RulebookResult = { ok: true; rulebook: Rulebook } | { ok: false; problems: Problem[] };

/**
 * Checks a firm's policy, so that {@link decide} can apply it. It never throws on a bad rulebook.
 *
 * @param value - The contents of a rulebook file, after `JSON.parse`: see {@link RulebookData}.
 * @returns The rulebook, or every problem with its path and its fix. The path of the whole is `""`.
 *
 * @example
 * ```ts
 * const policy = { formatVersion: 1, id: "ACME-1", roles: { partner: { due: { months: 12 } } } };
 * parseRulebook({ ...policy, grace: { days: 5 } }).ok; // => true
 * parseRulebook(policy).ok; // => false
 * ```
 *
 * @public
 */
export function parseRulebook(value: unknown): RulebookResult {
  const problems = shapeProblems(rulebookSchema(), value);
  if (!isRecord(value)) return { ok: false, problems };

  problems.push(...conflictsIn(value));
  const { formatVersion } = value;
  if (typeof formatVersion === "number" && formatVersion > 1) {
    const problem = problems.find(({ path }) => path === "formatVersion") as Problem;
    problem.message = `${formatVersion} is newer than this version of attest reads: upgrade attest`;
  }
  if (problems.length > 0) return { ok: false, problems };

  // A copy, so that freezing it leaves the caller's value alone. `$schema` is for editors, and is no policy.
  return { ok: true, rulebook: markChecked(JSON.parse(JSON.stringify({ ...value, $schema: undefined }))) };
}
