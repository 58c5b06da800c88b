import type { Outcome } from "../check/outcome.js";
import type { ReportOptions } from "./row.js";
import { Tally } from "./totals.js";

/** A format that is written in small pieces as the outcomes arrive, so that a long report is never held whole. */
export interface ReportWriter<Piece = string> {
  /** What comes before the first outcome. */
  start?: string;
  add(outcome: Outcome): Iterable<Piece>;
  end?(tally: Tally): Iterable<Piece>;
  /** What the user must be told that the format has no place for. It is known once the end has been written. */
  remark?(): string;
}

/** For a format that opens with a summary, and so can begin only when every outcome is known. */
export function whenAllAreKnown<Piece>(
  write: (outcomes: readonly Outcome[], tally: Tally) => Iterable<Piece>,
): ReportWriter<Piece> {
  const outcomes: Outcome[] = [];
  return {
    add(outcome) {
      outcomes.push(outcome);
      return [];
    },
    end: (tally) => write(outcomes, tally),
  };
}

export function writeAll(writer: ReportWriter, outcomes: readonly Outcome[], options: ReportOptions): string {
  const tally = new Tally(options).addAll(outcomes);
  const body = outcomes.flatMap((outcome) => [...writer.add(outcome)]);
  return [writer.start ?? "", ...body, ...(writer.end?.(tally) ?? [])].join("");
}
