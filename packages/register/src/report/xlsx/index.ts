import { groupBy } from "@attest/rulebook/internal";
import type { Outcome } from "../../check/outcome.js";
import { type AuditFile, auditFileOf, LIMITS, TITLE } from "../audit-file.js";
import { whyNotChecked } from "../cautions.js";
import type { ReportOptions } from "../row.js";
import { byPersonTable } from "../tables/by-person.js";
import {
  coveredTable,
  exceptionsTable,
  historyTable,
  interestsTable,
  ratesTable,
} from "../tables/evidence.js";
import {
  countsTable,
  diagnosticsTable,
  dismissedTable,
  downloadsTable,
  hashesTable,
  hasRows,
  inputsTable,
  sourcesTable,
} from "../tables/inputs.js";
import { comingDueTables, everyoneTable, reviewTable, worklistTable } from "../tables/people.js";
import { Tally } from "../totals.js";
import { TOOL_VERSION } from "../version.js";
import { nameOf, someOf } from "../wording.js";
import type { Chart } from "./chart.js";
import type { ReportSheet } from "./sheet.js";
import { banners, sheetOf } from "./table.js";

function summarySheet(file: AuditFile): ReportSheet {
  const hasPeople = file.registers.length > 0;
  const scope = hasPeople
    ? `${someOf([...file.tally.engagements])}, as at ${file.tally.asAt()}, under ${file.tally.rulebookNames()}. `
    : "";
  const counts = sheetOf(countsTable(file));
  const rows = [
    ...banners("title", [TITLE]),
    ...banners("note", [`${scope}Made with attest ${TOOL_VERSION}.`]),
    ...banners("headline", [file.tally.headline().sentence]),
    ...banners(
      "error",
      file.tally.failures.map((each) => `Not checked: ${nameOf(each)}. ${whyNotChecked(each)}`),
    ),
    ...banners("warning", file.tally.notices()),
    ...(hasPeople ? [[], counts.header, ...counts.rows] : []),
    [],
    ...banners("note", [
      LIMITS,
      ...(hasPeople ? file.gaps : []).map(
        (gap) => `The year's evidence is on “Covered” and the sheets after it. ${gap}`,
      ),
      "“By person” holds no declarations or holdings. To pass it around, copy that sheet alone into a new workbook.",
      `To make this report again: ${file.command}`,
    ]),
  ];
  return { name: "Summary", widths: counts.widths, rows };
}

/** It is no list to filter, so its notes stand under it, and under those a chart for each rulebook. */
function ratesSheet(file: AuditFile): ReportSheet {
  const table = ratesTable(file);
  const { name, widths, header, rows } = sheetOf(table);
  const charts = [...groupBy(table.rows, ({ rulebookId }) => rulebookId)]
    .filter(([, periods]) => periods.some(({ rate }) => rate !== null))
    .map(
      ([rulebookId, periods]): Chart => ({
        title: `Returns filed by their due date, under ${rulebookId}`,
        bars: periods.map(({ label, rate }) => ({ label, share: rate })),
        firstRow: table.rows.indexOf(periods[0]) + 2,
        labelColumn: 1,
        shareColumn: 2,
      }),
    );
  const notes = [...banners("note", [table.intro ?? ""]), ...banners("warning", table.cautions ?? [])];
  return { name, widths, rows: [header, ...rows, [], ...notes], charts };
}

/** Each sheet is made when the one before it has been written. */
export function* sheetsOf(outcomes: readonly Outcome[], tally: Tally): Iterable<ReportSheet> {
  const file = auditFileOf(outcomes, tally, "xlsx");
  // If nothing was checked, an empty list would read as nobody to chase.
  const hasPeople = file.registers.length > 0;
  yield summarySheet(file);
  if (hasPeople) {
    yield* [worklistTable(file), ...comingDueTables(file)].map(sheetOf);
    yield sheetOf(byPersonTable(file));
  }
  yield sheetOf(reviewTable(file));
  if (hasPeople) {
    yield sheetOf(everyoneTable(file));
    yield sheetOf(coveredTable(file));
    yield ratesSheet(file);
    for (const table of [historyTable, exceptionsTable, interestsTable]) yield sheetOf(table(file));
  }
  yield sheetOf(diagnosticsTable(file));
  yield* [dismissedTable(file)].filter(hasRows).map(sheetOf);
  yield sheetOf(inputsTable(file));
  yield* [sourcesTable(file)].filter(hasRows).map(sheetOf);
  if (tally.downloads) yield* [sheetOf(downloadsTable(file)), sheetOf(hashesTable(file))];
}

/**
 * Makes the Excel workbook: a summary, the worklist, each person once, what needs review, everyone, who was covered,
 * the on-time rates, the history, the log of exceptions, the declared interests, the diagnostics and the inputs.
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
 */
export async function xlsxReport(
  outcomes: readonly Outcome[],
  options: ReportOptions = {},
): Promise<Uint8Array> {
  const { writeWorkbook } = await import("./workbook.js");
  return writeWorkbook(sheetsOf(outcomes, new Tally(options).addAll(outcomes)));
}
