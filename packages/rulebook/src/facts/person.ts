import type { Day } from "../dates/day.js";
import type { Settings } from "../options.js";
import type { EntitySearch } from "../restricted/restricted.js";
import type { Policy, Role } from "../rulebook/policy.js";
import { type Terms, termsUpTo, type UnknownRole, unknownRoleOf } from "../terms.js";
import type { CheckedResolution, Filing } from "./entries.js";
import type { Facts } from "./read.js";
import { NO_CHANGES, type Roster, rosterAsAt } from "./roster.js";

/** One person as they stood on one day, under one policy: what the gates look at. */
export interface Person {
  asAt: Day;
  policy: Policy;
  restricted: EntitySearch | null;
  /** All that is recorded, whatever its date, but for returns and resolutions of other kinds. */
  facts: Facts;
  /** The first day that counts: the day they are tracked from or, without `recurring`, their cycle's opening. */
  start: Day;
  terms: readonly Terms[];
  /** Their role on `asAt`, or `null` if their role is unknown. */
  role: Role | null;
  unknownRole: UnknownRole | undefined;
  /** The latest date in a readable field, set aside or not. */
  latestDate: Day;
  /** The returns filed by `asAt`. */
  returns: readonly Filing[];
  /** The resolutions dated by `asAt`. */
  resolutions: readonly CheckedResolution[];
  roster: Roster;
}

/** Leaves out what belongs to another of the firm's obligations. A blank kind stays, for gate 2 to stop at. */
function ownKinds(facts: Facts, { kinds, recurring }: Policy, start: Day): Facts {
  if (!kinds) return facts;
  return {
    ...facts,
    returns: facts.returns.filter(({ kind, filedOn }) =>
      kind === null ? !recurring || filedOn >= start : kinds.has(kind),
    ),
    resolutions: facts.resolutions.filter(({ kind }) => kinds.has(kind as string)),
  };
}

/** Sets aside what is dated after `asAt`, because it has not happened yet. */
export function personAsAt(recorded: Facts, { asAt, policy, restricted }: Settings): Person {
  const start = Math.max(policy.recurring?.trackedFrom ?? 0, recorded.cycleOpenedOn ?? 0);
  const facts = ownKinds(recorded, policy, start);
  const { returns, resolutions, rosterEvents } = facts;
  const terms = termsUpTo(asAt, facts, policy);
  const unknownRole = unknownRoleOf(facts, policy, asAt, start);
  const latestDate = latestDateOf(facts);
  return {
    asAt,
    policy,
    restricted,
    facts,
    start,
    terms,
    role: unknownRole ? null : (terms.at(-1) as Terms).role,
    unknownRole,
    latestDate,
    returns: latestDate <= asAt ? returns : returns.filter(({ filedOn }) => filedOn <= asAt),
    resolutions: latestDate <= asAt ? resolutions : resolutions.filter(({ on }) => on <= asAt),
    roster:
      rosterEvents.length === 0 ? NO_CHANGES : rosterAsAt(rosterEvents, asAt, policy.recurring !== null),
  };
}

export function hasFactsSetAside({ facts, returns, resolutions, roster }: Person): boolean {
  return (
    roster.setAside || returns.length < facts.returns.length || resolutions.length < facts.resolutions.length
  );
}

function latestDateOf(facts: Facts): Day {
  let latest = facts.cycleOpenedOn ?? 0;
  for (const { until } of facts.earlierRoles) latest = Math.max(latest, until);
  for (const { filedOn, coversTo } of facts.returns) latest = Math.max(latest, filedOn, coversTo ?? 0);
  for (const { acquiredOn, disposedOn } of facts.holdings)
    latest = Math.max(latest, acquiredOn ?? 0, disposedOn ?? 0);
  for (const { on, until } of facts.rosterEvents) latest = Math.max(latest, on ?? 0, until);
  for (const { on } of facts.resolutions) latest = Math.max(latest, on);
  return latest;
}
