import type { Outcome } from "../../check/outcome.js";
import { auditFileOf } from "../audit-file.js";
import { byPersonSheets } from "./by-person.js";
import { diagnosticSheets, dismissedSheets, inputSheets } from "./inputs.js";
import { everyoneSheets, reviewSheets, worklistSheets } from "./people.js";
import { summarySheet } from "./summary.js";

/**
 * Makes the Excel workbook: a summary, the worklist, each person once, what needs review, everyone, the
 * diagnostics and the inputs.
 *
 * @remarks
 * No cell is a formula. It reads no clock, so the same outcomes give the same bytes. Only the sheet "By person"
 * is sure to hold no declarations or holdings.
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
export async function xlsxReport(outcomes: readonly Outcome[]): Promise<Uint8Array> {
  const { writeWorkbook } = await import("./workbook.js");
  const file = auditFileOf(outcomes);
  // If nothing was checked, an empty worklist would read as nobody to chase.
  const hasPeople = file.registers.length > 0;
  return writeWorkbook([
    summarySheet(file),
    ...(hasPeople ? [...worklistSheets(file), ...byPersonSheets(file)] : []),
    ...reviewSheets(file),
    ...(hasPeople ? everyoneSheets(file) : []),
    ...diagnosticSheets(file),
    ...dismissedSheets(file),
    ...inputSheets(file),
  ]);
}
