// A matter is one thing found that somebody with authority can close. This is how matters are told apart, and
// what closes one; `find.ts` is what raises them.
import type { Day } from "../dates/day.js";
import type { MatterCode } from "../decision.js";
import type { Ground } from "../evidence.js";
import type { Resolution } from "../facts/attester.js";
import type { CheckedResolution } from "../facts/entries.js";
import type { Item } from "../facts/items.js";
import { comparable } from "../facts/text.js";
import { compareText, groupBy, sorted } from "../values.js";

export interface Raised {
  code: MatterCode;
  /** No matter has both this and `about`. */
  endsOn: Day | null;
  about: Item | null;
  /** Day 0 if no date bounds it. */
  since: Day;
  grounds: Ground[];
  closedBy: Resolution | null;
}

/** In order of code, `endsOn` and `about`, with no two alike in all three. */
export type Matters = readonly Raised[];

export function matterOn(code: MatterCode, endsOn: Day | null, since: Day, grounds: Ground[]): Raised {
  return { code, endsOn, about: null, since, grounds, closedBy: null };
}

export function matterAbout(code: MatterCode, about: Item, since: Day, grounds: Ground[]): Raised {
  return { code, endsOn: null, about, since, grounds, closedBy: null };
}

function compare(a: Raised, b: Raised): number {
  return (
    compareText(a.code, b.code) ||
    (a.endsOn ?? 0) - (b.endsOn ?? 0) ||
    compareText(a.about?.key ?? "", b.about?.key ?? "")
  );
}

/** Those that are alike are one, with all their grounds and the latest `since`. So a later return reopens it. */
function joinAlike(raised: Raised[]): Raised[] {
  if (raised.length < 2) return raised;
  const matters: Raised[] = [];
  for (const matter of sorted(raised, (a, b) => compare(a, b) || a.since - b.since)) {
    const last = matters.at(-1);
    if (last && compare(last, matter) === 0) {
      last.since = matter.since;
      last.grounds.push(...matter.grounds);
    } else matters.push(matter);
  }
  return matters;
}

/**
 * Each matter is closed by the earliest resolution that has its code and its `endsOn` or `about`, and is not
 * dated before its `since`. So nothing can be closed before it arises.
 */
function close(matters: Matters, resolutions: readonly CheckedResolution[]): void {
  // Of two on one day the first in wording is taken, so that the order of rows changes nothing.
  const inOrder = resolutions.toSorted(
    (a, b) => a.on - b.on || compareText(JSON.stringify(a), JSON.stringify(b)),
  );
  const byCode = groupBy(inOrder, ({ resolution }) => resolution.closes);
  const byEnd = groupBy(inOrder, ({ resolution, endsOn }) => `${resolution.closes} ${endsOn}`);
  const byAbout = groupBy(
    inOrder,
    ({ resolution }) => `${resolution.closes} ${comparable(resolution.about ?? "")}`,
  );
  for (const matter of matters) {
    const { code, endsOn, about, since } = matter;
    const naming = about
      ? byAbout.get(`${code} ${about.key}`)
      : endsOn
        ? byEnd.get(`${code} ${endsOn}`)
        : byCode.get(code);
    matter.closedBy = naming?.find(({ on }) => on >= since)?.resolution ?? null;
  }
}

export function settle(raised: Raised[], resolutions: readonly CheckedResolution[]): Matters {
  const matters = joinAlike(raised);
  if (resolutions.length > 0) close(matters, resolutions);
  return matters;
}

/** The matter that has this code and `endsOn`. */
export function matterOf(matters: Matters, code: MatterCode, endsOn: Day | null): Raised | undefined {
  return matters.find((matter) => matter.endsOn === endsOn && matter.code === code);
}

export function isOpen(matters: Matters, code: MatterCode, endsOn: Day | null): boolean {
  return matters.some(
    (matter) => matter.endsOn === endsOn && matter.code === code && matter.closedBy === null,
  );
}
