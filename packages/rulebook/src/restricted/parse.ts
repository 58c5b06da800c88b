import * as v from "valibot";
import { isIsoDate } from "../dates/day.js";
import type { Problem } from "../decision.js";
import { freeze } from "../rulebook/rulebook.js";
import { date, described, option, wording } from "../schema.js";
import { refusal, shapeProblems } from "../shape.js";
import { matcherOf } from "./matcher.js";
import { mentionsOf } from "./mentions.js";
import { type Restricted, type RestrictedEntity, SEARCH, type Search } from "./restricted.js";

/** A restricted list that is ready to use, or everything that is wrong with it. */
export type RestrictedResult = { ok: true; restricted: Restricted } | { ok: false; problems: Problem[] };

export function restrictedSchema() {
  const names = v.nullable(v.array(wording(), "a list of texts"));
  const entries = {
    name: described(wording(), "The client or security."),
    aliases: option(names, "Its other names."),
    symbols: option(names, "Its ticker symbols."),
    from: option(v.nullable(date()), "The first day on which it is restricted."),
    until: option(v.nullable(date()), "The last day on which it is restricted."),
  };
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
 */
export function parseRestricted(value: unknown): RestrictedResult {
  const problems = shapeProblems(restrictedSchema(), value).concat(
    Array.isArray(value) ? value.flatMap(backwardDates) : [],
  );
  if (problems.length > 0) return { ok: false, problems };
  const copy = JSON.parse(JSON.stringify(value));
  const matcher = matcherOf(copy);
  const search: Search = { matcher, mentionsOf: (person, owed) => mentionsOf(person, owed, matcher) };
  const marks = { [Symbol.toStringTag]: { value: "Restricted" }, [SEARCH]: { value: search } };
  return { ok: true, restricted: freeze(Object.defineProperties(copy, marks)) };
}

/**
 * Checks a restricted list as {@link parseRestricted} does, but throws if anything is wrong with it. A failure
 * that went unnoticed would leave `restricted` undefined, and nothing would then be restricted.
 *
 * @throws TypeError that lists every problem. Its `cause` is the list of {@link Problem} objects.
 *
 * @example
 * ```ts
 * defineRestricted([{ name: "Corvane Energy plc", symbols: ["CVE"] }]).length; // => 1
 * ```
 */
export function defineRestricted(entities: readonly RestrictedEntity[]): Restricted {
  const result = parseRestricted(entities);
  if (!result.ok) throw refusal("restricted list", result.problems);
  return result.restricted;
}
