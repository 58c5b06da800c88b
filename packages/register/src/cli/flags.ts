import { type Command, InvalidArgumentError, Option } from "commander";

export const CHECK_FORMATS = ["text", "json", "jsonl", "csv", "xlsx", "html", "record"] as const;
export const DIFF_FORMATS = ["text", "json"] as const;
export const TEMPLATE_FORMATS = ["text", "csv", "xlsx"] as const;

export type CheckFormat = (typeof CHECK_FORMATS)[number];
export type FailOn = "worklist" | "review";

export function addReadingFlags(command: Command): Command {
  return command
    .option("--rulebook <file>", "your firm's policy (default: the illustrative IAR-1)")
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
    .option("--layout <file>", "your firm's own headings and column names");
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
