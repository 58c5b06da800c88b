/**
 * Turns the outcomes of a check into reports. Reports show decisions, and make none.
 *
 * @remarks
 * Every format is made from the same row for each person: start at {@link entriesOf} and {@link rowOf}. This
 * entry runs in a browser.
 *
 * @packageDocumentation
 */

export type { CheckedRegister, NotChecked, Outcome, ReadWith } from "../check/outcome.js";
export { buildReport } from "./build.js";
export { cautionsOf } from "./cautions.js";
export { type Closing, type ClosingOptions, closingOf, resolutionsCsv } from "./closing.js";
export { csvReport } from "./csv.js";
export { diffReports } from "./diff/diff.js";
export type { ClosedMatter, PersonChange, ReportDiff, RulebookChange, Standing } from "./diff/types.js";
export { type DownloadNote, downloadNotesOf } from "./downloads.js";
export {
  type DeclaredInterest,
  type Exception,
  exceptionsOf,
  interestsOf,
  MATTER_LABELS,
  matterInWords,
} from "./exceptions.js";
export { historyOf, historyReport, OUTCOME_LABELS } from "./history.js";
export { htmlReport } from "./html/index.js";
export { jsonReport } from "./json.js";
export { cycleInWords, type OwedReturn, owedInWords } from "./owed.js";
export { type OnTimeRates, onTimeRates, type PeriodRate } from "./rates.js";
export { type AttesterRecord, type RegisterRecord, registerRecord } from "./record.js";
export { type Reminder, type Reminders, remindersOf, remindersReport } from "./reminders.js";
export type {
  Counts,
  FailureReport,
  PersonReport,
  RegisterReport,
  Report,
  RulebookReport,
} from "./report.js";
export {
  byNeed,
  byUrgency,
  carriedColumnsOf,
  entriesOf,
  entryOf,
  type PersonEntry,
  type PersonRow,
  type ReportOptions,
  rowOf,
  sourceLinesOf,
} from "./row.js";
export { printable } from "./safe-text.js";
export { STANDING_LABELS, STATUS_LABELS, STATUSES } from "./statuses.js";
export { type Headline, headlineOf, sourcesOf, type Totals, totalsOf } from "./totals.js";
export { TOOL_VERSION } from "./version.js";
export { xlsxReport } from "./xlsx/index.js";
