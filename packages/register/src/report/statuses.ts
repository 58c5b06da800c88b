import type { Status } from "@attest/rulebook";
import type { Counts } from "./report.js";

/** What reports call each `standing` of a {@link PersonEntry}, the most urgent first. */
export const STANDING_LABELS: Readonly<Record<Status | "for_review", string>> = {
  missing: "Missing",
  contradicted: "Contradicted",
  stale: "Stale",
  not_determinable: "Not determinable",
  for_review: "For review",
  not_yet_due: "Not yet due",
  satisfied: "Satisfied",
  not_required: "Not required",
};

const { for_review: _, ...labels } = STANDING_LABELS;

/** What reports call each status. */
export const STATUS_LABELS: Readonly<Record<Status, string>> = labels;

/** The seven statuses in the order in which reports list them: the worklist first. */
export const STATUSES: readonly Status[] = /* @__PURE__ */ Object.keys(STATUS_LABELS) as Status[];

/** Adds people to the counts, which start from nobody. */
export function countStatuses(people: readonly { status: Status }[], counts: Counts = noCounts()): Counts {
  for (const { status } of people) counts[status] += 1;
  return counts;
}

export function noCounts(): Counts {
  return Object.fromEntries(STATUSES.map((status) => [status, 0])) as Counts;
}
