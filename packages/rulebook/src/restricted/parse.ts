import * as v from "valibot";
import { isIsoDate } from "../dates/day.js";
import type { Problem } from "../decision.js";
import { hasLetterOrDigit } from "../facts/text.js";
import { freeze } from "../rulebook/rulebook.js";
import { date } from "../rulebook/rulebook.schema.js";
import { shapeProblems } from "../shape.js";
import type { Restricted, RestrictedEntity } from "./restricted.js";

/**
 * A restricted list that is ready to use, or everything that is wrong with it.
 *
 * @public
 */
export type RestrictedResult = { ok: true; restricted: Restricted } | { ok: false; problems: Problem[] };

function restrictedSchema() {
  const wanted = "text with a letter or digit";
  const name = v.pipe(
    v.string(wanted),
    v.check((text) => hasLetterOrDigit(text.normalize("NFKC")), wanted),
  );
  const names = v.optional(v.nullable(v.array(name, "a list of texts")));
  const bound = v.optional(v.nullable(date()));
  const entries = { name, aliases: names, symbols: names, from: bound, until: bound };
  return v.array(v.strictObject(entries, 'an object with a "name"'), "a list of entities");
}

/** Dates the wrong way round would restrict no day, and so would clear everybody in silence. */
function backwardDates(entity: Partial<RestrictedEntity> | null, index: number): Problem[] {
  const { from, until } = entity ?? {};
  if (!isIsoDate(from) || !isIsoDate(until) || (from as string) <= (until as string)) return [];
  return [
    { path: `[${index}].until`, message: `is before "from", ${from}: correct one of them`, code: "conflict" },
  ];
}

/**
 * Checks a list of the clients and securities that nobody may have an interest in, so that {@link decide}
 * can look for them in declarations and holdings. It never throws on a bad list.
 *
 * @param value - A list of {@link RestrictedEntity} objects.
 * @returns The list, or every problem with its path, such as `[3].until`, and its fix.
 *
 * @example
 * ```ts
 * parseRestricted([{ name: "Corvane Energy plc", symbols: ["CVE"], from: "2026-01-01" }]).ok; // => true
 * parseRestricted([{ name: "?" }]).ok; // => false
 * ```
 *
 * @public
 */
export function parseRestricted(value: unknown): RestrictedResult {
  const problems = shapeProblems(restrictedSchema(), value).concat(
    Array.isArray(value) ? value.flatMap(backwardDates) : [],
  );
  if (problems.length > 0) return { ok: false, problems };
  const copy = JSON.parse(JSON.stringify(value));
  return {
    ok: true,
    restricted: freeze(Object.defineProperty(copy, Symbol.toStringTag, { value: "Restricted" })),
  };
}
