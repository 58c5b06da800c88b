// Checking an attester that came from outside, such as the body of a request, before it is stored.
import type { ObjectEntries } from "valibot";
import type { Problem } from "../decision.js";
import { policyOf } from "../rulebook/policy.js";
import { editDistance, isRecord } from "../values.js";
import type { Attester } from "./attester.js";
import { attesterSchema, factSchemas } from "./attester.schema.js";
import { wrongValue } from "./checker.js";
import { readFacts } from "./read.js";

/** An attester that is well formed, or everything that is wrong with it. */
export type AttesterResult = { ok: true; attester: Attester } | { ok: false; problems: Problem[] };

/** A `note` decides nothing, so one that is not text is left out, and is no problem. */
function withTextNotes<Entry extends object>(entries: Entry[]): Entry[] {
  return entries.map((entry) => {
    const { note, ...rest } = entry as { note?: unknown };
    return typeof note === "string" ? entry : (rest as Entry);
  });
}

/** Whether a key is so like a known one that it must be a slip. A column such as `eventId` is only a label. */
function isSlipFor(known: string, key: string): boolean {
  const plain = key.replace(/[^a-z]/gi, "").toLowerCase();
  const allowed = Math.min(2, Math.floor(known.length / 4));
  return (
    Math.abs(plain.length - known.length) <= allowed &&
    !/(?:Id|ID|_id)$/.test(key) &&
    editDistance(plain, known.toLowerCase()) <= allowed
  );
}

/** A slip in a key that may be left out would lose its fact in silence. A `note` decides nothing. */
function nearMisses(value: unknown, { entries }: { entries: ObjectEntries }, path: string): Problem[] {
  if (!isRecord(value)) return [];
  const absent = Object.keys(entries).filter(
    (known) => entries[known]?.type === "optional" && known !== "note" && value[known] === undefined,
  );
  return Object.keys(value).flatMap((key) => {
    const meant = !Object.hasOwn(entries, key) && absent.find((known) => isSlipFor(known, key));
    return meant
      ? { path: path + key, message: `is not a known key: write "${meant}"`, code: "unknown_key" }
      : [];
  });
}

let schemas:
  | { attester: ReturnType<typeof attesterSchema>; facts: ReturnType<typeof factSchemas> }
  | undefined;

function slipsIn(attester: Record<string, unknown>): Problem[] {
  schemas ??= { attester: attesterSchema(), facts: factSchemas() };
  const { filedReturn, holding, concession, resolution } = schemas.facts;
  const lists = {
    returns: filedReturn,
    holdings: holding,
    rosterEvents: concession,
    resolutions: resolution,
  };
  return nearMisses(attester, schemas.attester, "").concat(
    Object.entries(lists).flatMap(([key, schema]) => {
      const list = attester[key];
      return Array.isArray(list)
        ? list.flatMap((entry, index) => nearMisses(entry, schema, `${key}[${index}].`))
        : [];
    }),
  );
}

/**
 * Checks that a value is an {@link Attester}, by the very checks that {@link decide} makes. It never throws on
 * a bad value.
 *
 * @remarks
 * A role that the rulebook lacks is well formed, and so is a field that the attester's own `unreadable` list
 * names. `decide` reports both. Keys that attest does not know are kept, unless one is a near miss of a key that
 * is absent, such as `earlierRole`. A numeric `ref` becomes text, and an absent `cycleOpenedOn` becomes `null`.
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
 */
export function parseAttester(value: unknown): AttesterResult {
  if (!isRecord(value)) return { ok: false, problems: [{ path: "", ...wrongValue("an object", value) }] };
  const given = { ...value, cycleOpenedOn: value.cycleOpenedOn ?? null } as Attester;
  const facts = readFacts(given, policyOf());
  const problems = [...facts.problems.filter(({ code }) => code !== "marked_unreadable"), ...slipsIn(value)];
  if (problems.length > 0) return { ok: false, problems };

  const attester = { ...given, ref: facts.ref, rosterEvents: withTextNotes(given.rosterEvents) };
  if (given.resolutions) attester.resolutions = withTextNotes(given.resolutions);
  return { ok: true, attester };
}

/** A validator in the form of version 1 of the Standard Schema, which many web frameworks take. */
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
  const [, field, index, key, question] =
    /^([^.[]+)(?:\[(\d+)\])?(?:\.([^.]+))?(?:\.(.*))?$/s.exec(path) ?? [];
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
