import { type Command, InvalidArgumentError, Option } from "commander";

export const CHECK_FORMATS = [
  "text",
  "json",
  "jsonl",
  "csv",
  "xlsx",
  "html",
  "record",
  "reminders",
  "history",
] as const;
export const DIFF_FORMATS = ["text", "json"] as const;
export const TEMPLATE_FORMATS = ["text", "csv", "xlsx"] as const;

export type CheckFormat = (typeof CHECK_FORMATS)[number];
export type FailOn = "worklist" | "review";

export function addReadingFlags(command: Command): Command {
  return command
    .option(
      "--rulebook <file>",
      "your firm's policy, which may be given several times (default: the illustrative IAR-1)",
      (path: string, earlier: string[] = []) => [...earlier, path],
    )
    .option("--restricted <file>", "a CSV or XLSX table of the entities that nobody may have an interest in")
    .option(
      "--as-at <date>",
      'the day of the check: yyyy-mm-dd, or "today" (default: each register\'s own date)',
    )
    .addOption(
      new Option("--date-order <order>", "whether 05/01/2026 is day first or month first").choices([
        "dmy",
        "mdy",
      ]),
    )
    .option("--time-zone <zone>", "your firm's time zone, for time stamps, such as Europe/London")
    .option(
      "--encoding <name>",
      "the encoding of text and CSV files, such as shift_jis (default: as their bytes show, or else Windows-1252)",
    )
    .option("--layout <file>", "what your firm's exports, headings and columns are");
}

export function addOutputFlags(command: Command, formats: readonly string[]): Command {
  return command
    .addOption(
      new Option("--format <format>", "text, unless the output's extension says otherwise").choices(formats),
    )
    .option("-o, --output <file>", "write to a file, whole or not at all");
}

/** It may be given twice, or as a list. If the last alone counted, a job would pass that was meant to fail. */
export function parseFailOn(value: string, earlier: FailOn[] = []): FailOn[] {
  const conditions = value.split(",");
  if (conditions.every((word) => word === "worklist" || word === "review"))
    return [...earlier, ...conditions];
  throw new InvalidArgumentError("Allowed choices are worklist, review.");
}

/** Two years, which is as far ahead as the rules take a date to be plausible. */
const FURTHEST_AHEAD = 731;

export function parseDays(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= FURTHEST_AHEAD) return Number(value);
  throw new InvalidArgumentError(`Give a whole number of days, from 0 to ${FURTHEST_AHEAD}.`);
}
