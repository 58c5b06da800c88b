// Makes one entry of all that puts somebody on the roster: their role, their earlier roles and their cycle.
import { findRole, type IsoDate, type Rulebook } from "@attest/rulebook";
import { firstPlace, type Origin, type Place, placeName } from "../model/place.js";
import { referenceKey } from "../model/references.js";
import {
  type DatedRoleStatement,
  dayStated,
  type RosterStatement,
  type UnreadStatement,
} from "../model/statement.js";
import { cite, type GatheredPerson } from "./person.js";

const DAY_MS = 86_400_000;

export interface RoleOptions {
  rulebook?: Rulebook;
  /** The day of the check, if it is known before the register is read. */
  asAt?: IsoDate;
}

function roleKey(role: string | null, rulebook?: Rulebook): string | null {
  return role && (findRole(role, rulebook)?.name ?? referenceKey(role.replace(/[-_]/g, " ")));
}

function isSameRole(a: string | null, b: string | null, rulebook?: Rulebook): boolean {
  return a === b || roleKey(a, rulebook) === roleKey(b, rulebook);
}

function conflict(
  { attester }: GatheredPerson,
  origin: Origin,
  message: string,
  detail: string,
): UnreadStatement {
  const fault = { code: "duplicate_person", message } as const;
  return { type: "unread", origin, fault, refs: [attester.ref], fields: ["role"], detail };
}

/** Puts somebody on the roster, under the spelling of this entry. */
export function list(person: GatheredPerson, statement: RosterStatement | DatedRoleStatement): void {
  person.attester.ref = statement.ref;
  person.listedAt = firstPlace(statement.origin);
  if (statement.type === "datedRole") return;
  person.attester.role = statement.role;
  person.attester.cycleOpenedOn = dayStated(statement.cycleOpenedOn);
}

/** Compares a further entry for somebody with what the roster says already. */
export function listAgain(
  person: GatheredPerson,
  statement: RosterStatement,
  rulebook?: Rulebook,
): UnreadStatement | null {
  const { attester } = person;
  const { origin, mayRepeat } = statement;
  let { role } = statement;
  let cycleOpenedOn = dayStated(statement.cycleOpenedOn);
  if (mayRepeat) {
    attester.role ??= role;
    attester.cycleOpenedOn ??= cycleOpenedOn;
    role ??= attester.role;
    cycleOpenedOn ??= attester.cycleOpenedOn;
  }
  const differing = !isSameRole(attester.role, role, rulebook)
    ? "role"
    : attester.cycleOpenedOn !== cycleOpenedOn && "cycle date";
  if (mayRepeat && !differing) return null;

  const first = placeName(person.listedAt as Place);
  const place = firstPlace(origin);
  const cause = `${attester.ref} is already on the roster, on ${first}`;
  if (!differing) {
    // Two people of one name would be read as one, and a return of either would count for both.
    const message = `${cause}. Remove one of the entries, or give two people different references.`;
    return conflict(person, origin, message, `${first} and ${placeName(place)} may be about two people`);
  }
  return conflict(
    person,
    origin,
    `${cause}, with another ${differing}. Keep the right entry, or give two people different references.`,
    `${first} and ${placeName(place)} differ on their ${differing}`,
  );
}

export function addDatedRole(person: GatheredPerson, statement: DatedRoleStatement): void {
  person.datedRoles ??= [];
  person.datedRoles.push(statement);
  cite(person, statement.origin, "roster", null);
}

/** The days of a role. An end that is `null` is open. */
interface Term {
  role: string | null;
  from: IsoDate | null;
  until: IsoDate | null;
  origin: Origin;
}

function dayBefore(day: IsoDate): IsoDate {
  return new Date(Date.parse(day) - DAY_MS).toISOString().slice(0, 10);
}

/** Each role with no last day ends the day before the next begins. The terms are in order of their ends. */
function termsOf(statements: readonly DatedRoleStatement[], rulebook?: Rulebook): Term[] {
  const terms = statements.map(({ role, from, until, origin }) => ({
    role,
    from: dayStated(from),
    until: dayStated(until),
    origin,
  }));
  const dated = terms.filter(({ from }) => from !== null).sort((a, b) => compareDays(a.from, b.from));
  // A role with no dates at all may be written on any of somebody's rows, and then adds nothing.
  const isRepeat = (term: Term) =>
    !term.from &&
    !term.until &&
    (term.role === null || isSameRole(term.role, dated.at(-1)?.role ?? null, rulebook));
  const kept = terms.filter((term) => !isRepeat(term));
  const firstDays = [null, ...new Set(dated.map(({ from }) => from))];
  const nextAfter = new Map(firstDays.map((day, at) => [day, firstDays[at + 1]]));
  for (const term of kept) {
    const next = nextAfter.get(term.from);
    if (next) term.until ??= dayBefore(next);
    // A day that two roles share excuses nobody.
    if (next && term.until === next && term.role && findRole(term.role, rulebook)?.exempt)
      term.until = dayBefore(next);
  }
  return kept.sort((a, b) => compareDays(a.until, b.until));
}

/** Earlier first, and an open end last. */
function compareDays(a: IsoDate | null, b: IsoDate | null): number {
  if (a === b) return 0;
  return b === null || (a !== null && a < b) ? -1 : 1;
}

/** Many systems end one role on the day that the next begins, which is no overlap. */
function overlaps(earlier: Term, later: Term): boolean {
  return earlier.until === later.until || (later.from !== null && later.from < (earlier.until as IsoDate));
}

/** The role that a roster gives with no dates is today's, so a move that is still to come ends it. */
function endOfRosterRole(
  role: string,
  terms: readonly Term[],
  { rulebook, asAt }: RoleOptions,
): IsoDate | null {
  const [move] = terms.flatMap(({ from }) => (from && asAt && from > asAt ? from : [])).sort();
  const last = terms.at(-1);
  return move && last?.until === null && !isSameRole(role, last.role, rulebook) ? dayBefore(move) : null;
}

/** Gives somebody their earlier roles, and the one with no end as their present role. */
export function settleRoles(person: GatheredPerson, options: RoleOptions): UnreadStatement | null {
  const { rulebook } = options;
  const { attester, datedRoles, listedAt } = person;
  if (!datedRoles) return null;
  const terms = termsOf(datedRoles, rulebook);
  if (attester.role !== null) {
    const until = endOfRosterRole(attester.role, terms, options);
    terms.push({ role: attester.role, from: null, until, origin: listedAt as Place });
    terms.sort((a, b) => compareDays(a.until, b.until));
    if (until) attester.role = null;
  }

  for (const [at, term] of terms.entries()) {
    const { role, from, until, origin } = term;
    const before = terms[at - 1];
    if (from !== null && until !== null && from > until) {
      const message = `This role of ${attester.ref} ends on ${until}, before it begins on ${from}. Correct the dates.`;
      return {
        type: "unread",
        origin,
        fault: { code: "invalid_date", message },
        refs: [attester.ref],
        fields: ["role"],
      };
    }
    if (before && overlaps(before, term) && !isSameRole(before.role, role, rulebook)) {
      // A role that could not be read has its own error, and differs from nothing.
      if (attester.unreadable?.some(({ field }) => field === "role")) return null;
      const [one, other] = [before.origin, origin].map((each) => placeName(firstPlace(each)));
      const message = `${attester.ref} has two roles at once, on ${one} and ${other}. Give the earlier role its last day under "role until", or give two people different references.`;
      return conflict(person, origin, message, `${one} and ${other} differ on their role`);
    }
    if (until === null) attester.role ??= role;
    else if (until !== before?.until) {
      attester.earlierRoles ??= [];
      attester.earlierRoles.push({ role, until });
    }
  }
  return null;
}
