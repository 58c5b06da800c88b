// docs/rules.md, "The terms on a day".
import { addDays, ascending, latest } from "./days.ts";
import { listedName } from "./text.ts";

const noLaterThan = (asAt, day) => (day > asAt ? asAt : day);

/** The options that an amendment can change, as they stood on a day. */
export function rulebookOn(day, { rulebook, asAt }) {
  const { grace, questions, roles, recurring, amendments = [] } = rulebook;
  const first = { grace, questions, roles, joiners: recurring?.joiners, leavers: recurring?.leavers };
  const applied = amendments
    .filter(({ from }) => from <= noLaterThan(asAt, day))
    .sort((a, b) => ascending(a.from, b.from));
  return Object.assign(first, ...applied, {
    roles: Object.assign({}, roles, ...applied.map((one) => one.roles)),
  });
}

function roleOn(day, { role, earlierRoles, asAt }) {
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

/** The first day of the unbroken run of exempt days up to the as-at date, or null if the run has no beginning. */
export function exemptSince(facts) {
  const changes = [
    ...facts.earlierRoles.map(({ until }) => addDays(until, 1)),
    ...(facts.rulebook.amendments ?? []).map(({ from }) => from),
  ];
  return latest(changes.filter((day) => day <= facts.asAt && !termsOn(addDays(day, -1), facts).role.exempt));
}
