import type { Outcome } from "../../check/outcome.js";
import { auditFileOf } from "../audit-file.js";
import type { ReportOptions } from "../row.js";
import { byPersonSheet } from "./by-person.js";
import { exceptionsSheet, historySheet, interestsSheet, onTimeSheet } from "./evidence.js";
import { diagnosticsSheet, dismissedSheets, inputsSheet, sourcesSheets } from "./inputs.js";
import { comingDueSheet, everyoneSheet, reviewSheet, whoColumns, worklistSheet } from "./people.js";
import type { ReportSheet } from "./sheet.js";
import { summarySheet } from "./summary.js";

/** Each sheet is made when the one before it has been written. */
export function* sheetsOf(outcomes: readonly Outcome[], options: ReportOptions): Iterable<ReportSheet> {
  const file = auditFileOf(outcomes, options, "xlsx");
  const who = whoColumns(file);
  // If nothing was checked, an empty list would read as nobody to chase.
  const hasPeople = file.registers.length > 0;
  yield summarySheet(file);
  if (hasPeople) {
    yield worklistSheet(file, who);
    if (options.dueWithin !== undefined) yield comingDueSheet(file, who);
    yield byPersonSheet(file, who);
  }
  yield reviewSheet(file, who);
  if (hasPeople) {
    yield everyoneSheet(file, who);
    yield onTimeSheet(file);
    yield historySheet(file, who);
    yield exceptionsSheet(file, who);
    yield interestsSheet(file, who);
  }
  yield diagnosticsSheet(file);
  yield* dismissedSheets(file);
  yield inputsSheet(file);
  yield* sourcesSheets(file);
}

/**
 * Makes the Excel workbook: a summary, the worklist, each person once, what needs review, everyone, the on-time
 * rates, the history, the log of exceptions, the declared interests, the diagnostics and the inputs.
 *
 * @remarks
 * No cell is a formula. It reads no clock, so the same outcomes give the same bytes. Of the lists of people, only
 * "By person" is meant to be passed around, and it holds no declarations or holdings.
 *
 * @returns The bytes of an `.xlsx` file.
 *
 * @example
 * ```ts
 * const sheet = "person,role,cycle opened,filed\nP-1,engagement_lead,2025-11-03,";
 * const outcomes = await checkFile(new TextEncoder().encode(sheet), { name: "a.csv", asAt: "2026-06-30" });
 * (await xlsxReport(outcomes)) instanceof Uint8Array; // => true
 * ```
 *
 * @public
 */
export async function xlsxReport(
  outcomes: readonly Outcome[],
  options: ReportOptions = {},
): Promise<Uint8Array> {
  const { writeWorkbook } = await import("./workbook.js");
  return writeWorkbook(sheetsOf(outcomes, options));
}
