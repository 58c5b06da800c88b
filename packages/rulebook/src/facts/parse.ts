// Checking an attester that came from outside, such as the body of a request, before it is stored.
import type { Problem } from "../decision.js";
import { policyOf } from "../rulebook/policy.js";
import { isRecord } from "../values.js";
import type { Attester } from "./attester.js";
import { wrongValue } from "./checker.js";
import { readFacts } from "./read.js";

/**
 * An attester that is well formed, or everything that is wrong with it.
 *
 * @public
 */
export type AttesterResult = { ok: true; attester: Attester } | { ok: false; problems: Problem[] };

/** A `note` decides nothing, so one that is not text is left out, and is no problem. */
function withTextNotes<Entry extends object>(entries: Entry[]): Entry[] {
  return entries.map((entry) => {
    const { note, ...rest } = entry as { note?: unknown };
    return typeof note === "string" ? entry : (rest as Entry);
  });
}

/**
 * Checks that a value is an {@link Attester}, by the very checks that {@link decide} makes. It never throws on
 * a bad value.
 *
 * @remarks
 * A role that the rulebook lacks is well formed, and so is a field that the attester's own `unreadable` list
 * names. `decide` reports both. Keys that attest does not know are kept, and a numeric `ref` becomes text.
 * It is given no rulebook, so it refuses two earlier roles with the same `until` even if one is an alias of the
 * other.
 *
 * @param value - Anything, such as the body of a request. It is not changed.
 * @returns The attester, or every problem with its path, code and fix. The path of the whole is `""`.
 *
 * @example
 * ```ts
 * const body = { ref: "P-1", role: "partner", cycleOpenedOn: null, returns: [], holdings: [], rosterEvents: [] };
 * parseAttester(body).ok; // => true
 * parseAttester({ ...body, cycleOpenedOn: "2025-02-30" }).ok; // => false
 * ```
 *
 * @public
 */
export function parseAttester(value: unknown): AttesterResult {
  if (!isRecord(value)) return { ok: false, problems: [{ path: "", ...wrongValue("an object", value) }] };
  const facts = readFacts(value, policyOf());
  const problems = facts.problems.filter(({ code }) => code !== "marked_unreadable");
  if (problems.length > 0) return { ok: false, problems };

  const given = value as unknown as Attester;
  const attester = { ...given, ref: facts.ref, rosterEvents: withTextNotes(given.rosterEvents) };
  if (given.resolutions) attester.resolutions = withTextNotes(given.resolutions);
  return { ok: true, attester };
}

/**
 * A validator in the form of version 1 of the Standard Schema, which many web frameworks take.
 *
 * @public
 */
export interface StandardSchema<Output> {
  /** The properties that the standard defines. */
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: string;
    readonly validate: (value: unknown) =>
      | { readonly value: Output; readonly issues?: undefined }
      | {
          readonly issues: readonly {
            readonly message: string;
            readonly path: readonly (string | number)[];
          }[];
        };
    readonly types?: { readonly input: Output; readonly output: Output } | undefined;
  };
}

/** The keys of a path such as `returns[0].answers.complies`. A question may itself hold any character. */
function keysOf(path: string): (string | number)[] {
  const [, field, index, key, question] = /^(\w+)(?:\[(\d+)\])?(?:\.(\w+))?(?:\.(.*))?$/s.exec(path) ?? [];
  return [field, index && Number(index), key, question].filter((each) => each !== undefined);
}

/**
 * {@link parseAttester} as a Standard Schema, for a web framework that checks the body of a request.
 *
 * @example
 * ```ts
 * const { issues } = AttesterSchema["~standard"].validate({ ref: "P-1" });
 * issues?.[0]?.path; // => ["role"]
 * ```
 *
 * @public
 */
export const AttesterSchema: StandardSchema<Attester> = {
  "~standard": {
    version: 1,
    vendor: "attest",
    validate(value) {
      const result = parseAttester(value);
      if (result.ok) return { value: result.attester };
      return { issues: result.problems.map(({ path, message }) => ({ message, path: keysOf(path) })) };
    },
  },
};
