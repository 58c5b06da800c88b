import type { Outcome } from "../check/outcome.js";

/** A format that is written in small pieces as the outcomes arrive, so that a long report is never held whole. */
export interface ReportWriter<Piece = string> {
  /** What comes before the first outcome. */
  start?: string;
  add(outcome: Outcome): Iterable<Piece>;
  end?(): Iterable<Piece>;
  /** What the user must be told that the format has no place for. It is known once the end has been written. */
  remark?(): string;
}

/** For a format that opens with a summary, and so can begin only when every outcome is known. */
export function whenAllAreKnown<Piece>(
  write: (outcomes: readonly Outcome[]) => Iterable<Piece>,
): ReportWriter<Piece> {
  const outcomes: Outcome[] = [];
  return {
    add(outcome) {
      outcomes.push(outcome);
      return [];
    },
    end: () => write(outcomes),
  };
}

export function writeAll(writer: ReportWriter, outcomes: readonly Outcome[]): string {
  const body = outcomes.flatMap((outcome) => [...writer.add(outcome)]);
  return [writer.start ?? "", ...body, ...(writer.end?.() ?? [])].join("");
}
