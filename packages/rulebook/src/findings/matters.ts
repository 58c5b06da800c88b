// A matter is one thing found that somebody with authority can close. This is how matters are told apart, and
// what closes one.
import type { Day } from "../dates/day.js";
import type { MatterCode } from "../decision.js";
import type { Ground } from "../evidence.js";
import type { CheckedResolution } from "../facts/entries.js";
import type { Item } from "../facts/items.js";
import type { Treatment } from "../rulebook/rulebook.js";
import { compareText, firstIndex, groupBy } from "../values.js";

/** One occasion of a matter. No matter has both an `endsOn` and an `about`. */
export interface Occasion {
  endsOn?: Day | null;
  about?: Item;
  /** Day 0 if no date bounds it. */
  since: Day;
  grounds?: Ground[];
  /** Whether it is the governing return that raises it. */
  isGoverning?: boolean;
}

export interface Raised {
  code: MatterCode;
  endsOn: Day | null;
  about: Item | null;
  since: Day;
  grounds: Ground[];
  isGoverning: boolean;
  treatment: Treatment;
  closedBy: CheckedResolution | null;
  /** For an open matter, the last day on which a resolution closed it, if one did. */
  closedUntil?: Day;
}

/** In order of code, `endsOn` and `about`, with no two alike in all three. */
export type Matters = readonly Raised[];

type Name = Pick<Raised, "code" | "endsOn" | "about">;

export function compareMatters(a: Name, b: Name): number {
  return (
    compareText(a.code, b.code) ||
    (a.endsOn ?? 0) - (b.endsOn ?? 0) ||
    compareText(a.about?.key ?? "", b.about?.key ?? "")
  );
}

/** Those that are alike are one, with all their grounds and the latest `since`. So a later return reopens it. */
export function joinAlike(raised: Raised[]): Raised[] {
  const matters: Raised[] = [];
  for (const matter of raised.sort((a, b) => compareMatters(a, b) || a.since - b.since)) {
    const last = matters.at(-1);
    if (last && compareMatters(last, matter) === 0) {
      last.since = matter.since;
      last.isGoverning ||= matter.isGoverning;
      for (const ground of matter.grounds) last.grounds.push(ground);
    } else matters.push(matter);
  }
  return matters;
}

/** Finds the resolutions that have a matter's code and its `endsOn` or `about`, the earliest first. */
export function resolutionsNaming(
  resolutions: readonly CheckedResolution[],
): (matter: Name) => readonly CheckedResolution[] {
  // Of two on one day the first in wording is taken, so that the order of rows changes nothing.
  const inOrder = resolutions.toSorted(
    (a, b) => a.on - b.on || compareText(JSON.stringify(a), JSON.stringify(b)),
  );
  const byCode = groupBy(inOrder, ({ resolution }) => resolution.closes);
  const byEnd = groupBy(inOrder, ({ resolution, endsOn }) => resolution.closes + endsOn);
  const byAbout = groupBy(inOrder, ({ resolution, about }) => `${resolution.closes} ${about}`);
  return ({ code, endsOn, about }) =>
    (about ? byAbout.get(`${code} ${about.key}`) : endsOn ? byEnd.get(code + endsOn) : byCode.get(code)) ??
    [];
}

/** Nothing can be closed before it arises, and a resolution that has run out closes nothing. */
export function close(matters: Matters, resolutions: readonly CheckedResolution[], asAt: Day): void {
  const naming = resolutionsNaming(resolutions);
  for (const matter of matters) {
    const inTime = naming(matter).filter(({ on }) => on >= matter.since);
    matter.closedBy = inTime.find(({ until }) => (until ?? asAt) >= asAt) ?? null;
    if (!matter.closedBy)
      matter.closedUntil = inTime.reduce((last, { until }) => Math.max(last, until as Day), 0);
  }
}

export function isOpen({ closedBy }: Raised): boolean {
  return closedBy === null;
}

export function matterNamed(matters: Matters, name: Name): Raised | undefined {
  const matter = matters[firstIndex(matters, (each) => compareMatters(each, name) >= 0)];
  return matter && compareMatters(matter, name) === 0 ? matter : undefined;
}

/** The matter of a cycle. */
export function matterOf(matters: Matters, code: MatterCode, endsOn: Day | null): Raised | undefined {
  return matterNamed(matters, { code, endsOn, about: null });
}
