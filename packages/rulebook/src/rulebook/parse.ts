import type { Problem } from "../decision.js";
import { refusal, shapeProblems } from "../shape.js";
import { isRecord } from "../values.js";
import { conflictsIn } from "./conflicts.js";
import { markChecked, type Rulebook, type RulebookData } from "./rulebook.js";
import { rulebookSchema } from "./rulebook.schema.js";

/** A rulebook that is ready to use, or everything that is wrong with it. */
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
 */
export function parseRulebook(value: unknown): RulebookResult {
  const problems = shapeProblems(rulebookSchema(), value);
  if (!isRecord(value)) return { ok: false, problems };

  for (const conflict of conflictsIn(value)) problems.push({ ...conflict, code: "conflict" });
  const { formatVersion } = value;
  if (typeof formatVersion === "number" && formatVersion > 1) {
    const problem = problems.find(({ path }) => path === "formatVersion") as Problem;
    problem.message = `${formatVersion} is newer than this version of attest reads: upgrade attest`;
    problem.code = "newer_format";
  }
  if (problems.length > 0) return { ok: false, problems };

  // A copy, so that freezing it leaves the caller's value alone. `$schema` is for editors, and is no policy.
  return { ok: true, rulebook: markChecked(JSON.parse(JSON.stringify({ ...value, $schema: undefined }))) };
}

/**
 * Checks a firm's policy as {@link parseRulebook} does, but throws if anything is wrong with it.
 *
 * @remarks
 * Use it for a policy that a program holds or loads at start-up. A failure that went unnoticed would leave
 * `rulebook` undefined, and {@link decide} would then apply the illustrative {@link IAR1}.
 *
 * @param data - The policy, written in code or as the contents of a rulebook file.
 * @throws TypeError that lists every problem. Its `cause` is the list of {@link Problem} objects.
 *
 * @example
 * ```ts
 * const roles = { partner: { due: { months: 12 } } };
 * defineRulebook({ formatVersion: 1, id: "ACME-1", roles, grace: { days: 5 } }).id; // => "ACME-1"
 * ```
 */
export function defineRulebook(data: RulebookData | object): Rulebook {
  const result = parseRulebook(data);
  if (!result.ok) throw refusal("rulebook", result.problems);
  return result.rulebook;
}
