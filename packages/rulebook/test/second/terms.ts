// docs/rules.md, "The terms on a day" and "In post, and covered".
import { addDays, ascending, distinct, earliest, latest } from "./days.ts";
import { isJoining, isVacancy, onLatestDay } from "./facts.ts";
import { listedName } from "./text.ts";

const noLaterThan = (asAt, day) => (day > asAt ? asAt : day);

/** The options that an amendment can change, as they stood on a day. */
export function rulebookOn(day, { rulebook, asAt }) {
  const { grace, questions, roles, recurring, amendments = [] } = rulebook;
  const { joiners, leavers, events } = recurring ?? {};
  const first = { grace, questions, roles, joiners, leavers, events };
  const applied = amendments
    .filter(({ from }) => from <= noLaterThan(asAt, day))
    .sort((a, b) => ascending(a.from, b.from));
  return Object.assign(first, ...applied, {
    roles: Object.assign({}, roles, ...applied.map((one) => one.roles)),
  });
}

export function roleOn(day, { role, earlierRoles, asAt }) {
  const [first] = earlierRoles
    .filter(({ until }) => until >= noLaterThan(asAt, day))
    .sort((a, b) => ascending(a.until, b.until));
  return first === undefined ? role : first.role;
}

/** What an amended rulebook says of a role. It says nothing of one that it does not list, so that is not exempt. */
export function roleNamed(text, amended, { rulebook }) {
  const name = listedName(text, rulebook);
  return name === undefined ? {} : amended.roles[name];
}

function termsOf(roleDay, rulebookDay, facts) {
  const amended = rulebookOn(rulebookDay, facts);
  return { ...amended, role: roleNamed(roleOn(roleDay, facts), amended, facts) };
}

export const termsOn = (day, facts) => termsOf(day, day, facts);

/** The terms that `role_exempt` takes. Without `recurring`, `due` and `grace` take them too. */
export function ownTerms(facts) {
  const { rulebook, asAt, openedOn } = facts;
  return termsOf(asAt, rulebook.recurring ? asAt : (openedOn ?? asAt), facts);
}

export function isRoleUnknown({ role, earlierRoles, rulebook, asAt, trackedFrom }) {
  const stillCounts = ({ until }) => until >= asAt || (trackedFrom !== null && until >= trackedFrom);
  const roles = [role, ...earlierRoles.filter(stillCounts).map((one) => one.role)];
  return roles.some((text) => listedName(text, rulebook) === undefined);
}

export function isInPost(day, { movements }) {
  const last = onLatestDay(movements.filter((movement) => movement.on <= day));
  if (last.length > 0) return last.some(isJoining);
  if (movements.length === 0) return true;
  const firstDay = earliest(movements.map((movement) => movement.on));
  return movements.some((movement) => movement.on === firstDay && isVacancy(movement));
}

export function isCovered(day, facts) {
  const { start, movements, unclear } = facts;
  const isThere =
    unclear ||
    movements.some((movement) => movement.on === null) ||
    movements.some((movement) => movement.on === day && isVacancy(movement)) ||
    isInPost(day, facts);
  return (start === null || day >= start) && isThere && !termsOn(day, facts).role.exempt;
}

/** The days on which somebody can become covered or exempt, in order. Every other day is like the one before it. */
export const turningDays = ({ start, movements, earlierRoles, rulebook }) =>
  distinct([
    start,
    ...movements.map(({ on }) => on),
    ...earlierRoles.map(({ until }) => addDays(until, 1)),
    ...(rulebook.amendments ?? []).map(({ from }) => from),
  ])
    .filter(Boolean)
    .sort();

/** The first day of the unbroken run of exempt days up to the as-at date, or null if the run has no beginning. */
export function exemptSince(facts) {
  const isExempt = (day) => termsOn(day, facts).role.exempt;
  if (!isExempt(facts.asAt)) return null;
  return latest(turningDays(facts).filter((day) => day <= facts.asAt && !isExempt(addDays(day, -1))));
}
