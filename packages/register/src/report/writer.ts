import type { Outcome } from "../check/outcome.js";

/** A format that is written in small pieces as the outcomes arrive, so that a long check is never held whole. */
export interface ReportWriter {
  /** What comes before the first outcome. */
  start?: string;
  add(outcome: Outcome): Iterable<string>;
  end?(): Iterable<string>;
  /** What the user must be told that the format has no place for. It is known once the end has been written. */
  remark?(): string;
}

export function writeAll(writer: ReportWriter, outcomes: readonly Outcome[]): string {
  const body = outcomes.flatMap((outcome) => [...writer.add(outcome)]);
  return [writer.start ?? "", ...body, ...(writer.end?.() ?? [])].join("");
}
