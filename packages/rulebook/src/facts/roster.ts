// Somebody's joinings, vacancies, extensions and waivers, as they stood on one day.
import { type Day, inOrder } from "../dates/day.js";
import { lastShortOf } from "../values.js";
import type { Change } from "./entries.js";

export interface Roster {
  /** The days of their joinings, in order. There are none if the movements are unclear, or any is undated. */
  joinings: readonly Day[];
  /** The days of their vacancies, in the same way. */
  vacancies: readonly Day[];
  extensions: readonly Change[];
  /** The waivers, the one that lasts longest first. */
  waivers: readonly Change[];
  /** The dated waivers in order of their first days, each with the latest `until` so far. */
  waivedSpells: readonly { on: Day; until: Day }[];
  unclear: boolean;
  /** `null` if there is no movement, or if they are unclear. */
  latestMovement: Change | null;
  /** The joining still to come, of somebody who has never moved. */
  joiningAhead: Change | null;
  setAside: boolean;
}

function isVacancy({ kind }: Change): boolean {
  return kind === "role_vacated";
}

function isJoining({ kind }: Change): boolean {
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
function latestMovement(movements: readonly Change[], needsDates: boolean): Change | "unclear" | null {
  if (movements.length === 0) return null;
  if (movements.some(isUndated) && (needsDates || goBothWays(movements))) return "unclear";
  const latest = movements.reduce(later);
  return goBothWays(movements.filter(({ on }) => on === latest.on)) ? "unclear" : latest;
}

/** The first of some dated movements, if it is a joining with no vacancy on or before its day. */
function openingJoining(movements: readonly Change[]): Change | null {
  const firstDay = movements.reduce((first, { on }) => Math.min(first, on as Day), Infinity);
  const onFirstDay = movements.filter(({ on }) => on === firstDay);
  return onFirstDay.some(isVacancy) ? null : (onFirstDay[0] ?? null);
}

function spellsOf(waivers: readonly Change[]): Roster["waivedSpells"] {
  const spells = waivers.flatMap(({ on, until }) => (on === null ? [] : { on, until }));
  let latest = 0;
  for (const spell of spells.sort((a, b) => a.on - b.on)) {
    latest = Math.max(latest, spell.until);
    spell.until = latest;
  }
  return spells;
}

export function rosterAsAt(events: readonly Change[], asAt: Day, needsDates: boolean): Roster {
  const happened = events.filter(({ on }) => on === null || on <= asAt);
  const movements = happened.filter(isMovement);
  const waivers = happened.filter(({ kind }) => kind === "waived").sort((a, b) => b.until - a.until);
  const latest = latestMovement(movements, needsDates);
  const dated = latest === "unclear" || movements.some(isUndated) ? [] : movements;
  return {
    joinings: inOrder(dated.filter(isJoining).map(({ on }) => on as Day)),
    vacancies: inOrder(dated.filter(isVacancy).map(({ on }) => on as Day)),
    extensions: happened.filter(({ kind }) => kind === "extended"),
    waivers,
    waivedSpells: spellsOf(waivers),
    unclear: latest === "unclear",
    latestMovement: latest === "unclear" ? null : latest,
    joiningAhead: latest === null ? openingJoining(events.filter(isMovement)) : null,
    setAside: happened.length < events.length,
  };
}

export const NO_CHANGES = /* @__PURE__ */ rosterAsAt([], 0, false);

/** A joining outranks a vacancy on the same day. Before any movement, only somebody who then joins is not in post. */
export function isInPost(day: Day, { joinings, vacancies }: Roster): boolean {
  const joinedOn = lastShortOf(joinings, (each) => each > day);
  const leftOn = lastShortOf(vacancies, (each) => each > day);
  if (joinedOn || leftOn) return (joinedOn ?? 0) >= (leftOn ?? 0);
  return (vacancies[0] ?? Infinity) <= (joinings[0] ?? Infinity);
}

/** The latest `until` of the dated waivers that had begun by this day, or day 0 if none had. */
export function waivedUntil(day: Day, { waivedSpells }: Roster): Day {
  return lastShortOf(waivedSpells, ({ on }) => on > day)?.until ?? 0;
}
