import type { IsoDate } from "../dates/day.js";
import type { Decision } from "../decision.js";
import type { Arithmetic, Evidence } from "../evidence.js";

/** A decision as one sentence sees it. A sentence is asked for only when the keys that it reads are there. */
export type Known = Omit<Decision, "evidence" | "arithmetic"> & {
  evidence: Required<Evidence>;
  arithmetic: Arithmetic;
};

/** The day that a return must cover to, for the deciding cycle. */
export function coverNeeded({ arithmetic: { kind, countsFrom, dueByRule } }: Known): IsoDate {
  return kind === "recorded" ? dueByRule : countsFrom;
}

export function isInGrace({ findings }: Known): boolean {
  return findings.some(({ code }) => code === "still_in_grace");
}
