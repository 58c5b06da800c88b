import type { Rulebook } from "@attest/rulebook";
import type { Layout } from "./layout.js";

/** Whether `05/01/2026` is day first (`dmy`) or month first (`mdy`). */
export type DateOrder = "dmy" | "mdy";

/** How to read a file. Every reader takes the same options. */
export interface ReadOptions {
  /** The file's name. It is the `source` of each result, and serves for an engagement that is not named. */
  name?: string;
  /** The order of dates such as `05/01/2026`. Without it, the file's other dates must show the order. */
  dateOrder?: DateOrder;
  /** An IANA time zone, such as `Europe/London`. A time stamp that gives its own offset falls on its day there. */
  timeZone?: string;
  /** The encoding of a text or CSV file, as `TextDecoder` names it, such as `shift_jis`. */
  encoding?: string;
  /** The firm's policy. Its roles help to tell where a name ends and a role begins. By default, IAR-1. */
  rulebook?: Rulebook;
  /**
   * Several rulebooks, in place of `rulebook`. A check then gives each register an outcome under each. If they
   * all list their kinds of return, a kind that none of them lists is an error.
   */
  rulebooks?: readonly Rulebook[];
  /** A firm's own headings and column names. */
  layout?: Layout;
}

/** Every rulebook that a register will be checked under, if any is given. */
export function rulebooksOf({ rulebook, rulebooks }: ReadOptions): readonly Rulebook[] | undefined {
  return rulebooks?.length ? rulebooks : rulebook && [rulebook];
}

/** The questions that any of those rulebooks asks, at any time. */
export function questionsIn(options: ReadOptions): string[] {
  const terms = rulebooksOf(options)?.flatMap((each) => [each, ...(each.amendments ?? [])]) ?? [];
  return terms.flatMap((each) => Object.keys(each.questions ?? {}));
}
