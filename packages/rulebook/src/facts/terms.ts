// The terms on a day: the role that somebody had that day, under the rulebook as it was amended by then.
// Every rule that depends on a role or an amendment asks here, so that a later change never rewrites the past.
import { type Day, inOrder } from "../dates/day.js";
import { type Edition, editionOn, type Role, roleNamed } from "../rulebook/edition.js";
import type { Policy } from "../rulebook/policy.js";
import { firstIndex } from "../values.js";
import type { Person } from "./person.js";
import type { Facts } from "./read.js";

/** The terms from one day, until the next terms begin. */
export interface Terms {
  /** Day 0 for the first. */
  from: Day;
  /** `null` if the role is not given, or not in the rulebook. Such a role is not exempt. */
  role: Role | null;
  edition: Edition;
}

export interface UnknownRole {
  role: string | null;
  until?: Day;
}

/** The role on a day, as it is written: the earlier role that ends first on or after it, or else `role`. */
export function writtenRoleOn(day: Day, { role, earlierRoles }: Facts): string | null {
  const earlier = earlierRoles[firstIndex(earlierRoles, ({ until }) => until >= day)];
  return earlier ? earlier.role : role;
}

export function roleOn(day: Day, facts: Facts, edition: Edition): Role | null {
  return roleNamed(writtenRoleOn(day, facts), edition);
}

/** Somebody's terms in order. The last are those of `asAt`, and so of every later day: a change to come has not happened. */
export function termsUpTo(asAt: Day, facts: Facts, policy: Policy): Terms[] {
  return inOrder(changesOfTerms(facts, policy))
    .filter((day) => day <= asAt)
    .map((from) => {
      const edition = editionOn(from, policy);
      return { from, role: roleOn(from, facts, edition), edition };
    });
}

/** Each day on which an edition of the rulebook or a role begins. */
export function changesOfTerms({ earlierRoles }: Facts, { editions }: Policy): Day[] {
  const days = editions.map(({ from }) => from);
  for (const { until } of earlierRoles) days.push(until + 1);
  return days;
}

export function indexOfTerms(day: Day, terms: readonly Terms[]): number {
  return firstIndex(terms, ({ from }) => from > day) - 1;
}

export function termsOn(day: Day, { terms }: Person): Terms {
  return terms[indexOfTerms(day, terms)] as Terms;
}

export function isExempt({ role }: Pick<Terms, "role">): boolean {
  return role?.due === null;
}

/**
 * Of somebody with earlier roles, one that still counts and is not in the rulebook. That may be their present
 * role, which has no `until`. An earlier one counts if it lasts to `countsFrom`.
 */
export function unknownRoleOf(
  { role, earlierRoles }: Facts,
  policy: Policy,
  countsFrom: Day,
): UnknownRole | undefined {
  if (earlierRoles.length === 0) return undefined;
  const counting: UnknownRole[] = [{ role }, ...earlierRoles.filter(({ until }) => until >= countsFrom)];
  return counting.find((each) => !roleNamed(each.role, policy));
}

/** The day since which somebody who is exempt has been so, or `null` if they always were. */
export function exemptSince({ terms }: Person): Day | null {
  return terms[terms.findLastIndex((each) => !isExempt(each)) + 1]?.from || null;
}

/** Each day on which a change of role, and not an amendment, took somebody out of an exempt role. */
export function promotionsOf({ terms, facts }: Person): Day[] {
  return terms
    .filter((now) => !isExempt(now) && isExempt({ role: roleOn(now.from - 1, facts, now.edition) }))
    .map(({ from }) => from);
}
