// Somebody's joinings, vacancies, extensions and waivers, as they stood on one day.
import type { Day } from "../dates/day.js";
import { sorted } from "../values.js";
import type { Change } from "./entries.js";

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

export function isVacancy({ kind }: Change): boolean {
  return kind === "role_vacated";
}

export function isJoining({ kind }: Change): boolean {
  return kind === "joined" || kind === "joined_mid_cycle";
}

function isMovement(change: Change): boolean {
  return isVacancy(change) || isJoining(change);
}

function isUndated({ on }: Change): boolean {
  return on === null;
}

/** Dated outranks undated, and on one day `joined_mid_cycle` outranks `joined`. */
function later(a: Change, b: Change): Change {
  if (a.on === b.on) return b.kind === "joined_mid_cycle" ? b : a;
  return (b.on ?? 0) > (a.on ?? 0) ? b : a;
}

function goBothWays(movements: readonly Change[]): boolean {
  return movements.some(isVacancy) && movements.some(isJoining);
}

/** The latest movement; `"unclear"` if the dates do not show whether the person is there; `null` if none. */
function latestMovement(movements: readonly Change[], recurring: boolean): Change | "unclear" | null {
  if (movements.length === 0) return null;
  if (movements.some(isUndated) && (recurring || goBothWays(movements))) return "unclear";
  const latest = movements.reduce(later);
  return goBothWays(movements.filter(({ on }) => on === latest.on)) ? "unclear" : latest;
}

/** The first of some dated movements, if it is a joining with no vacancy on or before its day. */
export function openingJoining(movements: readonly Change[]): Change | null {
  const firstDay = movements.reduce((first, { on }) => Math.min(first, on as Day), Infinity);
  const onFirstDay = movements.filter(({ on }) => on === firstDay);
  return onFirstDay.some(isVacancy) ? null : (onFirstDay[0] ?? null);
}

export function rosterAsAt(events: readonly Change[], asAt: Day, recurring: boolean): Roster {
  const happened = events.filter(({ on }) => on === null || on <= asAt);
  const movements = happened.filter(isMovement);
  const latest = latestMovement(movements, recurring);
  return {
    movements,
    extensions: happened.filter(({ kind }) => kind === "extended"),
    waivers: sorted(
      happened.filter(({ kind }) => kind === "waived"),
      (a, b) => b.until - a.until,
    ),
    unclear: latest === "unclear",
    latestMovement: latest === "unclear" ? null : latest,
    joiningAhead: latest === null ? openingJoining(events.filter(isMovement)) : null,
    setAside: happened.length < events.length,
  };
}

export const NO_CHANGES = /* @__PURE__ */ rosterAsAt([], 0, false);
