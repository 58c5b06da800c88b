// The year's evidence beside the history: what people declared, what was found, and what was done about it.
import {
  explain,
  type IsoDate,
  labelOf,
  MATTER_CODES,
  type MatterCode,
  type Resolution,
} from "@attest/rulebook";
import { groupBy, returnsOf, type WithoutEffect, withoutEffect } from "@attest/rulebook/internal";
import type { PersonEntry } from "./row.js";

/** What reports call each kind of matter. */
export const MATTER_LABELS = /* @__PURE__ */ Object.fromEntries(
  MATTER_CODES.map((code) => [code, labelOf(code)]),
) as Readonly<Record<MatterCode, string>>;

/** One entry in the log of exceptions: a matter, a resolution, or both. */
export interface Exception {
  /**
   * A matter is `open` or `closed`. A resolution is `recorded` if it closes no matter, and `sentence` says why.
   */
  state: "open" | "closed" | "recorded";
  /** The kind of matter. */
  code: MatterCode;
  /** The end of the cycle that it concerns, if it concerns one. */
  endsOn: IsoDate | null;
  /** The item, question or restricted entity that it concerns, if any. */
  about: string | null;
  /** The day it last arose, if that is known. */
  since: IsoDate | null;
  /** What lies behind it, in words. */
  sentence: string;
  /** Who closed it, when and why; `null` while it is open. */
  resolution: Resolution | null;
  /** The resolutions that closed it before it arose again, or only until a day that has passed. */
  earlier: Resolution[];
}

export const EXCEPTION_LABELS = { open: "Open", closed: "Closed", recorded: "Recorded" };

/**
 * Names a matter in a few words.
 *
 * @example
 * ```ts
 * matterInWords({ code: "filed_late", endsOn: "2026-03-31", about: null }); // => "Filed late, 2026-03-31"
 * ```
 */
export function matterInWords(matter: {
  code: string;
  endsOn: IsoDate | null;
  about: string | null;
}): string {
  const { code, endsOn, about } = matter;
  return [labelOf(code), endsOn, about !== null && `"${about}"`].filter(Boolean).join(", ");
}

export function earlierInWords({ earlier }: Pick<Exception, "earlier">): string[] {
  return earlier.map(
    ({ by, on, until, note }) =>
      `By ${by} on ${on}${until ? `, until ${until}` : ""}.${note ? ` ${note}` : ""}`,
  );
}

/** A return that was missed or mistimed is an exception whatever the rulebook makes of it. */
const OF_TIMING = ["no_return", "filed_late", "wrong_period"];

/** Whether somebody's open matter is more than a note, as an ordinary trade that they declared is not. */
export function needsDecision(
  code: string,
  { reason, findings }: { reason: string; findings: readonly { code: string; review: boolean }[] },
): boolean {
  return (
    OF_TIMING.includes(code) || code === reason || findings.some((each) => each.code === code && each.review)
  );
}

function isEarlierClosing({ why }: WithoutEffect): boolean {
  return why === "before_matter" || why === "ran_out";
}

/**
 * Somebody's entries in the log of exceptions: each matter that needs or needed a decision, and then each of their
 * resolutions that closes nothing. A matter that the rulebook only notes, and that nobody has closed, is left out.
 */
export function exceptionsOf({ attester, decision, checked }: PersonEntry): Exception[] {
  const { asAt, rulebook, restricted } = checked;
  const resolutions = attester.resolutions ?? [];
  const idle = (
    resolutions.length > 0 ? withoutEffect(attester, { asAt, rulebook, restricted }) : []
  ).flatMap((each) =>
    each.field === "resolutions" && each.why !== "other_kind"
      ? { ...each, resolution: resolutions[each.index] as Resolution }
      : [],
  );
  const earlierOf = groupBy(idle.filter(isEarlierClosing), ({ matter }) => String(matter));
  const matters = decision.matters?.length ? explain(decision).matters : [];
  const logged = matters.flatMap(({ code, endsOn, about, since, sentence, closedBy }, place): Exception[] => {
    const earlier = earlierOf.get(String(place))?.map(({ resolution }) => resolution) ?? [];
    if (!closedBy && earlier.length === 0 && !needsDecision(code, decision)) return [];
    return [
      {
        state: closedBy ? "closed" : "open",
        code,
        endsOn,
        about,
        since,
        sentence,
        resolution: closedBy,
        earlier,
      },
    ];
  });
  const recorded = idle
    .filter((each) => !isEarlierClosing(each))
    .map(({ resolution, sentence }): Exception => {
      const { closes: code, endsOn = null, about = null } = resolution;
      return { state: "recorded", code, endsOn, about, since: null, sentence, resolution, earlier: [] };
    });
  return [...logged, ...recorded];
}

/** One interest that somebody declared. */
export interface DeclaredInterest {
  /** The interest, as the return words it. */
  item: string;
  /** The day that the return was filed. */
  filedOn: IsoDate;
  /** The last day that the return covers, if it says. */
  coversTo: IsoDate | null;
}

/** Each interest in each return that somebody had filed by the day of the check, whatever their status. */
export function interestsOf({ attester, checked: { asAt, rulebook } }: PersonEntry): DeclaredInterest[] {
  return returnsOf(attester, { asAt, rulebook }).flatMap(({ items, filedOn, coversTo }) =>
    items.map((item) => ({ item, filedOn, coversTo })),
  );
}
