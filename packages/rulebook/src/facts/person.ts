import type { Day } from "../dates/day.js";
import type { Settings } from "../options.js";
import type { Search } from "../restricted/restricted.js";
import { type Edition, editionOn, type Role } from "../rulebook/edition.js";
import type { Policy } from "../rulebook/policy.js";
import type { Change, CheckedConcern, CheckedResolution, Filing } from "./entries.js";
import type { Facts } from "./read.js";
import { NO_CHANGES, type Roster, rosterAsAt } from "./roster.js";
import { roleOn, type Terms, termsUpTo, type UnknownRole, unknownRoleOf } from "./terms.js";

/** One person as they stood on one day, under one policy: what the gates look at. */
export interface Person {
  asAt: Day;
  policy: Policy;
  restricted: Search | null;
  /** All that is recorded, whatever its date, but for what belongs to other kinds of return. */
  facts: Facts;
  /** The extensions that would count if they named a kind of return. */
  extensionsWithNoKind: readonly Change[];
  /** A return that was filed before this day is of no interest, unless it counts for a cycle. */
  trackedFrom: Day;
  /** The first day that can be covered, or day 0 if nothing limits that. */
  start: Day;
  terms: readonly Terms[];
  /** The rulebook that says what their role owes now. */
  edition: Edition;
  /** Their role on `asAt`, or `null` if their role is unknown. */
  role: Role | null;
  unknownRole: UnknownRole | undefined;
  /** The latest date in a readable field, set aside or not. */
  latestDate: Day;
  /** The returns filed by `asAt`. */
  returns: readonly Filing[];
  /** The resolutions dated by `asAt`. */
  resolutions: readonly CheckedResolution[];
  /** The concerns dated by `asAt`. */
  concerns: readonly CheckedConcern[];
  roster: Roster;
}

/** Whether a resolution or a roster event is about this rulebook's returns. Of these, only a waiver can be for all. */
export function isOwnKind(kind: string | null, isForAll: boolean, { kinds }: Policy): boolean {
  return !kinds || (kind === null ? isForAll : kinds.has(kind));
}

/** Leaves out what belongs to another of the firm's obligations. A return with no kind stays, for gate 2 to stop at. */
function ownKinds(facts: Facts, policy: Policy, trackedFrom: Day): Facts {
  if (!policy.kinds) return facts;
  return {
    ...facts,
    returns: facts.returns.filter(({ kind, filedOn }) => isOwnKind(kind, filedOn >= trackedFrom, policy)),
    rosterEvents: facts.rosterEvents.filter(({ kind, returnKind }) =>
      isOwnKind(returnKind, kind !== "extended", policy),
    ),
    resolutions: facts.resolutions.filter(({ kind }) => isOwnKind(kind, false, policy)),
  };
}

function latestDateOf(facts: Facts): Day {
  let latest = facts.cycleOpenedOn ?? 0;
  for (const { until } of facts.earlierRoles) latest = Math.max(latest, until);
  for (const { filedOn, coversTo } of facts.returns) latest = Math.max(latest, filedOn, coversTo ?? 0);
  for (const { acquiredOn, disposedOn } of facts.holdings)
    latest = Math.max(latest, acquiredOn ?? 0, disposedOn ?? 0);
  for (const { on, until } of facts.rosterEvents) latest = Math.max(latest, on ?? 0, until);
  for (const { on, until } of facts.resolutions) latest = Math.max(latest, on, until ?? 0);
  for (const { on } of facts.events) latest = Math.max(latest, on);
  for (const { on } of facts.concerns) latest = Math.max(latest, on);
  return latest;
}

/** Sets aside what is dated after `asAt`, because it has not happened yet. */
export function personAsAt(recorded: Facts, { asAt, policy, restricted }: Settings): Person {
  const { schedule } = policy;
  const openedOn = recorded.cycleOpenedOn ?? 0;
  const trackedFrom = schedule.trackedFrom(openedOn);
  const facts = ownKinds(recorded, policy, trackedFrom);
  const { returns, resolutions, concerns, rosterEvents } = facts;
  const edition = editionOn(schedule.rulebookDay(facts.cycleOpenedOn, asAt), policy);
  // A recorded cycle has no history, so only the role of today counts for it.
  const unknownRole = unknownRoleOf(facts, policy, schedule.isRecorded ? asAt : Math.min(asAt, trackedFrom));
  return {
    asAt,
    policy,
    restricted,
    facts,
    extensionsWithNoKind: recorded.rosterEvents.filter(
      ({ kind, returnKind, on }) => policy.kinds && kind === "extended" && !returnKind && (on ?? 0) <= asAt,
    ),
    trackedFrom,
    start: Math.max(trackedFrom, openedOn),
    terms: termsUpTo(asAt, facts, policy),
    edition,
    role: unknownRole ? null : roleOn(asAt, facts, edition),
    unknownRole,
    latestDate: latestDateOf(facts),
    returns: returns.filter(({ filedOn }) => filedOn <= asAt),
    resolutions: resolutions.filter(({ on }) => on <= asAt),
    concerns: concerns.filter(({ on }) => on <= asAt),
    roster: rosterEvents.length === 0 ? NO_CHANGES : rosterAsAt(rosterEvents, asAt, !schedule.isRecorded),
  };
}
