/**
 * Turns the outcomes of a check into reports. Reports show decisions, and work nothing out.
 *
 * @remarks
 * Every format shows what was not checked, the notice of an illustrative rulebook, and what a model read.
 * This entry runs in a browser.
 *
 * @packageDocumentation
 */

export type { CheckedRegister, NotChecked, Outcome } from "../check/outcome.js";
export { buildReport } from "./build.js";
export { diffReports } from "./diff/diff.js";
export type {
  PersonChange,
  ReportDiff,
  RulebookChange,
  Standing,
} from "./diff/types.js";
export { byUrgency } from "./groups.js";
export { htmlReport } from "./html/index.js";
export { jsonReport } from "./json.js";
export { csvReport } from "./on-demand.js";
export { type AttesterRecord, type RegisterRecord, registerRecord } from "./record.js";
export type {
  Counts,
  FailureReport,
  PersonReport,
  RegisterReport,
  Report,
  RulebookReport,
} from "./report.js";
export { printable } from "./safe-text.js";
export { sourceLinesOf } from "./source-lines.js";
export { STATUS_LABELS, STATUSES } from "./statuses.js";
export { type Totals, totalsOf } from "./totals.js";
export { TOOL_VERSION } from "./version.js";
export { xlsxReport } from "./xlsx/index.js";
