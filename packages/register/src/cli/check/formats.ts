import type { Outcome } from "../../check/outcome.js";
import type { ReportWriter } from "../../report/writer.js";
import type { CheckFormat } from "../flags.js";
import type { Screen } from "../terminal/screen.js";

/** A format that is laid out only when every outcome is known, as a page or a workbook is. */
export type WholeReport = (outcomes: readonly Outcome[]) => string | Promise<Uint8Array>;

/** Each format is loaded when it is asked for, so that a run pays for only its own. */
export const FORMATS: Record<
  CheckFormat,
  (screen: Screen, showsAll: boolean) => Promise<ReportWriter | WholeReport>
> = {
  text: async (screen, showsAll) => (await import("./text.js")).textWriter(screen, showsAll),
  json: async () => (await import("../../report/json.js")).jsonWriter(),
  jsonl: async () => (await import("../../report/json.js")).jsonLinesWriter(),
  record: async () => (await import("../../report/json.js")).recordWriter(),
  csv: async () => (await import("../../report/csv.js")).csvWriter(),
  html: async () => (await import("../../report/html/index.js")).htmlReport,
  xlsx: async () => (await import("../../report/xlsx/index.js")).xlsxReport,
};
