import type { Diagnostic } from "../model/diagnostics.js";
import type { ReadOptions } from "../model/options.js";
import type { Failure, ParseResult, Register } from "../model/register.js";

export function sourceOf({ name = "register" }: ReadOptions): string {
  return name;
}

/** What serves for an engagement that is not named: the file's name, less its folder and extension. */
export function engagementFromName(source: string): string {
  const name = source.slice(Math.max(source.lastIndexOf("/"), source.lastIndexOf("\\")) + 1);
  const dot = name.lastIndexOf(".");
  return dot > 0 ? name.slice(0, dot) : name;
}

/** The result for a file of which nothing could be read. */
export function refusal(options: ReadOptions, ...diagnostics: Diagnostic[]): ParseResult {
  return { registers: [], failures: [{ source: sourceOf(options), engagementRef: null, diagnostics }] };
}

/**
 * Sorts what became of a file's drafts into its registers and its failures.
 *
 * @example
 * ```ts
 * const empty = new RegisterDraft({ name: "eng-1.txt" });
 * toParseResult([empty.finish()]).failures[0]?.diagnostics[0]?.code; // => "no_roster"
 * ```
 *
 * @public
 */
export function toParseResult(finished: readonly (Register | Failure)[]): ParseResult {
  return {
    registers: finished.filter((each): each is Register => "attesters" in each),
    failures: finished.filter((each) => !("attesters" in each)),
  };
}
