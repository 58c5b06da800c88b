import type { Day } from "../dates/day.js";
import { type Policy, type Role, roleNamed } from "../rulebook/policy.js";
import type { Change, Filing } from "./entries.js";
import { isMovement, latestMovement, openingJoining } from "./movement.js";
import type { Facts } from "./read.js";

/** Somebody's roster changes, as they stood on one day. */
export interface Roster {
  movements: readonly Change[];
  extensions: readonly Change[];
  /** The waivers, the one that lasts longest first. */
  waivers: readonly Change[];
  unclear: boolean;
  /** `null` if there is no movement, or if they are unclear. */
  latestMovement: Change | null;
  /** The joining still to come, of somebody who has never moved. */
  joiningAhead: Change | null;
  setAside: boolean;
}

/** One person as they stood on one day, under one policy: what the gates look at. */
export interface Person {
  asAt: Day;
  policy: Policy;
  facts: Facts;
  /** `null` if the role is unreadable, not given, or not in the rulebook. */
  role: Role | null;
  /** The returns filed by `asAt`. */
  returns: readonly Filing[];
  roster: Roster;
}

function rosterAsAt(events: readonly Change[], asAt: Day, recurring: boolean): Roster {
  const happened = events.filter(({ on }) => on === null || on <= asAt);
  const movements = happened.filter(isMovement);
  const latest = latestMovement(movements, recurring);
  return {
    movements,
    extensions: happened.filter(({ kind }) => kind === "extended"),
    waivers: happened.filter(({ kind }) => kind === "waived").sort((a, b) => b.until - a.until),
    unclear: latest === "unclear",
    latestMovement: latest === "unclear" ? null : latest,
    joiningAhead: latest === null ? openingJoining(events.filter(isMovement)) : null,
    setAside: happened.length < events.length,
  };
}

const NO_CHANGES = /* @__PURE__ */ rosterAsAt([], 0, false);

/** Sets aside what is dated after `asAt`, because it has not happened yet. */
export function personAsAt(facts: Facts, asAt: Day, policy: Policy): Person {
  const { returns, rosterEvents } = facts;
  return {
    asAt,
    policy,
    facts,
    role: roleNamed(facts.role, policy),
    returns: facts.latestDate <= asAt ? returns : returns.filter(({ filedOn }) => filedOn <= asAt),
    roster:
      rosterEvents.length === 0 ? NO_CHANGES : rosterAsAt(rosterEvents, asAt, policy.recurring !== null),
  };
}
