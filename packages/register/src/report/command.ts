// The command that makes a report again, for the report to quote.
import { IAR1 } from "@attest/rulebook";
import type { CheckedRegister, Outcome } from "../check/outcome.js";

/** The value of each flag, by its name. One that has none is left out. */
type Flags = Record<string, string | readonly string[] | number | null | undefined>;

/** Double quotes work in every shell, but some expand what is inside them. */
function quoted(word: string): string {
  if (/^[\w./:@+=-]+$/.test(word)) return word;
  return /["$`!]|\\$|\\\\/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/** It names its own output, so that one check has the same bytes wherever it is saved. */
export function commandLine(paths: readonly string[], flags: Flags, extension: string): string {
  const inputs = paths.map((path) => path.replace(/^-(?=.)/, "./-"));
  const words = Object.entries(flags).flatMap(([flag, values]) =>
    [values ?? []].flat().flatMap((value) => [`--${flag}`, String(value)]),
  );
  return ["attest", "check", ...inputs, ...words, "--output", `report.${extension}`].map(quoted).join(" ");
}

function filesOf(outcome: Outcome): string[] {
  if (!outcome.ok) return [outcome.source];
  return outcome.register.sources?.map(({ file }) => file) ?? [outcome.register.source];
}

function rulebookFilesOf(registers: readonly CheckedRegister[]): string[] {
  const rulebooks = [...new Set(registers.map(({ rulebook }) => rulebook))];
  return rulebooks.every((rulebook) => rulebook === IAR1) ? [] : rulebooks.map(({ id }) => `${id}.json`);
}

/** For a check that a program ran. The files of its settings have no names, so it makes plain ones up. */
export function commandLineFor(
  outcomes: readonly Outcome[],
  dueWithin: number | undefined,
  extension: string,
): string {
  const registers = outcomes.filter((outcome) => outcome.ok);
  const readWith = registers[0]?.readWith;
  const flags = {
    layout: readWith?.layoutSha256 && "layout.json",
    rulebook: rulebookFilesOf(registers),
    restricted: readWith?.restrictedSha256 && "restricted.csv",
    "as-at": registers.find(({ asAt, register }) => asAt !== register.asAt)?.asAt,
    "date-order": readWith?.dateOrder,
    "time-zone": readWith?.timeZone,
    encoding: readWith?.encoding,
    "due-within": dueWithin,
  };
  return commandLine([...new Set(outcomes.flatMap(filesOf))], flags, extension);
}
