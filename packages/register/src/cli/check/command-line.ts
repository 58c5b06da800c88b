import type { IsoDate } from "@attest/rulebook";
import type { CheckFormat } from "../flags.js";
import type { CheckFlags } from "./index.js";

/** Double quotes work in every shell, but some expand what is inside them. */
function quoted(word: string): string {
  if (/^[\w./:@+=-]+$/.test(word)) return word;
  return /["$`!]|\\$|\\\\/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/**
 * The command that makes a report again. It gives the day in place of `today`, and leaves out where the report
 * went, so that the same check has the same bytes wherever it is saved.
 */
export function commandLineOf(
  paths: readonly string[],
  flags: CheckFlags,
  asAt: IsoDate | undefined,
  format: CheckFormat,
): string {
  const settings = {
    layout: flags.layout,
    rulebook: flags.rulebook,
    restricted: flags.restricted,
    "as-at": asAt,
    "date-order": flags.dateOrder,
    "time-zone": flags.timeZone,
    encoding: flags.encoding,
    "due-within": flags.dueWithin?.toString(),
    output: `report.${format}`,
  };
  const words = Object.entries(settings).flatMap(([flag, values = []]) =>
    [values].flat().flatMap((value) => [`--${flag}`, value]),
  );
  const inputs = paths.map((path) => path.replace(/^-(?=.)/, "./-"));
  return ["attest", "check", ...inputs, ...words].map(quoted).join(" ");
}
