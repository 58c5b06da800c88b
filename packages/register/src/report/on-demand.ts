// These formats rest on libraries, which are loaded only when one is asked for.
import type { Outcome } from "../check/outcome.js";
import { writeAll } from "./writer.js";

/**
 * Writes the same text as `attest check --format csv`: a row for each person, diagnostic and failure. Save it
 * as UTF-8. It begins with the byte-order mark that Excel needs, and no cell is a formula.
 *
 * @example
 * ```ts
 * (await csvReport([])).includes("person_ref,role,status"); // => true
 * ```
 *
 * @public
 */
export async function csvReport(outcomes: readonly Outcome[]): Promise<string> {
  const { csvWriter } = await import("./csv.js");
  return writeAll(csvWriter(), outcomes);
}
