// The year's evidence beside the history: what people declared, what was found, and what was done about it.
import { explain, type IsoDate, type MatterCode, type Resolution } from "@attest/rulebook";
import { resolutionsOf, returnsOf } from "@attest/rulebook/internal";
import type { PersonEntry } from "./row.js";

/**
 * What reports call each kind of matter.
 *
 * @public
 */
export const MATTER_LABELS: Readonly<Record<MatterCode, string>> = {
  no_return: "No return",
  filed_late: "Filed late",
  filed_before_period: "Filed before the period",
  wrong_period: "Wrong period",
  returns_disagree: "Returns disagree",
  declared_after_disposal: "Declared after disposal",
  undeclared_holding: "Undeclared holding",
  declares_interest: "Declared interest",
  unmatched_disposal: "Unmatched disposal",
  declaration_withdrawn: "Declaration withdrawn",
  unexpected_answer: "Unexpected answer",
  restricted_interest: "Restricted interest",
};

/**
 * One entry in the log of exceptions: a matter, a resolution, or both.
 *
 * @public
 */
export interface Exception {
  /**
   * A matter is `open` or `closed`. A resolution is `recorded` if it closes no matter today: the matter has gone,
   * has arisen again, was closed earlier, or is not named rightly.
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
}

export const EXCEPTION_LABELS = { open: "Open", closed: "Closed", recorded: "Recorded" };

/**
 * Names a matter in a few words.
 *
 * @example
 * ```ts
 * matterInWords({ code: "filed_late", endsOn: "2026-03-31", about: null }); // => "Filed late, 2026-03-31"
 * ```
 *
 * @public
 */
export function matterInWords({
  code,
  endsOn,
  about,
}: {
  code: string;
  endsOn: IsoDate | null;
  about: string | null;
}): string {
  // A stored report may be from a later release, which has more codes.
  const label = Object.hasOwn(MATTER_LABELS, code) ? MATTER_LABELS[code as MatterCode] : code;
  return [label, endsOn, about !== null && `"${about}"`].filter(Boolean).join(", ");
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

const ONLY_NOTED = "The rulebook notes this, and asks for no review.";
const CLOSES_NOTHING = "This resolution closes no matter that stands on the day of the check.";

/**
 * Somebody's entries in the log of exceptions: each of their matters, and then each of their other resolutions.
 *
 * @public
 */
export function exceptionsOf({ attester, decision, checked }: PersonEntry): Exception[] {
  const matters = decision.matters?.length ? explain(decision).matters : [];
  const isOnlyNoted = (code: string) =>
    decision.findings.some((finding) => finding.code === code && !finding.review);
  const logged = matters.map(
    ({ code, endsOn, about, since, sentence, closedBy }): Exception => ({
      state: closedBy ? "closed" : "open",
      code,
      endsOn,
      about,
      since,
      sentence: !closedBy && isOnlyNoted(code) ? `${sentence} ${ONLY_NOTED}` : sentence,
      resolution: closedBy,
    }),
  );
  if (!attester.resolutions?.length) return logged;
  const closing = new Set(matters.map(({ closedBy }) => JSON.stringify(closedBy)));
  for (const resolution of resolutionsOf(attester, { asAt: checked.asAt, rulebook: checked.rulebook })) {
    if (closing.has(JSON.stringify(resolution))) continue;
    const { closes: code, endsOn = null, about = null } = resolution;
    logged.push({
      state: "recorded",
      code,
      endsOn,
      about,
      since: null,
      sentence: CLOSES_NOTHING,
      resolution,
    });
  }
  return logged;
}

/**
 * One interest that somebody declared.
 *
 * @public
 */
export interface DeclaredInterest {
  /** The interest, as the return words it. */
  item: string;
  /** The day that the return was filed. */
  filedOn: IsoDate;
  /** The last day that the return covers, if it says. */
  coversTo: IsoDate | null;
}

/**
 * Each interest in each return that somebody had filed by the day of the check, whatever their status.
 *
 * @public
 */
export function interestsOf({ attester, checked: { asAt, rulebook } }: PersonEntry): DeclaredInterest[] {
  return returnsOf(attester, { asAt, rulebook }).flatMap(({ items, filedOn, coversTo }) =>
    items.map((item) => ({ item, filedOn, coversTo })),
  );
}
