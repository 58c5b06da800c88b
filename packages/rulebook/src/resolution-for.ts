import type { IsoDate } from "./dates/day.js";
import type { Matter } from "./decision.js";
import type { Resolution } from "./facts/attester.js";
import { Checker } from "./facts/checker.js";
import { readResolution } from "./facts/entries.js";
import { refuseNearMisses } from "./options.js";
import { policyOf } from "./rulebook/policy.js";
import type { Rulebook } from "./rulebook/rulebook.js";

/** Who closes a matter, when and why. */
export interface Closing {
  /** Who closes it. Nothing checks that they have the authority. */
  by: string;
  /** The day it is closed. */
  on: IsoDate;
  /** Why it is closed. */
  note?: string | undefined;
  /** The last day on which it stays closed, where it must be followed up. */
  until?: IsoDate | null | undefined;
}

/**
 * The resolution that closes a matter. It names the matter, and has the kind of return that the rulebook is about,
 * without which it would close nothing. Add it to the person's `resolutions`.
 *
 * @param matter - One of a decision's `matters`.
 * @param rulebook - The rulebook that the decision was made under.
 * @param closing - Who closes it, when and why.
 * @throws TypeError if the resolution would be unreadable, or would close nothing because of its dates.
 *
 * @example
 * ```ts
 * const matter = { code: "no_return", endsOn: "2026-05-02", about: null, since: "2026-05-03" } as const;
 * resolutionFor(matter, IAR1, { by: "R. Okafor", on: "2026-06-01" }); // => { closes: "no_return", endsOn: "2026-05-02", on: "2026-06-01", by: "R. Okafor" }
 * ```
 */
export function resolutionFor(
  matter: Omit<Matter, "closedBy">,
  rulebook: Rulebook,
  closing: Closing,
): Resolution {
  if (!rulebook) throw new TypeError("rulebook: pass the one that the decision was made under, such as IAR1");
  refuseNearMisses(closing, ["by", "on", "note", "until"]);
  const { code, endsOn, about, since } = matter;
  const { by, on, note, until } = closing;
  const kind = policyOf(rulebook).kinds && rulebook.kinds?.[0];
  const given = Object.entries({ closes: code, endsOn, about, on, by, kind, note, until });

  const check = new Checker();
  check.key = "resolution";
  const { resolution } = readResolution(
    Object.fromEntries(given.filter(([, value]) => value !== null)),
    check,
  );
  const [problem] = check.problems;
  if (problem) throw new TypeError(`${problem.path}: ${problem.message}`);
  if (since && on < since)
    throw new TypeError(`on: pass a day from ${since}, when the matter arose, not "${on}"`);
  if (until && until < on)
    throw new TypeError(`until: pass a day from ${on}, when it is closed, not "${until}"`);
  return resolution;
}
