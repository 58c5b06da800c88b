import type { Outcome } from "../../check/outcome.js";
import type { ReportWriter } from "../../report/writer.js";
import type { CheckFormat } from "../flags.js";
import type { TextOptions } from "./text.js";

/** A format that is laid out only when every outcome is known, as a page or a workbook is. */
export type WholeReport = (outcomes: readonly Outcome[]) => string | Promise<Uint8Array>;

export interface FormatOptions extends TextOptions {
  /** The headers of the columns that the layout carries. */
  carried: readonly string[];
}

/** Each format is loaded when it is asked for, so that a run pays for only its own. */
export const FORMATS: Record<CheckFormat, (options: FormatOptions) => Promise<ReportWriter | WholeReport>> = {
  text: async (options) => (await import("./text.js")).textWriter(options),
  json: async (options) => (await import("../../report/json.js")).jsonWriter(options),
  jsonl: async (options) => (await import("../../report/json.js")).jsonLinesWriter(options),
  record: async (options) => (await import("../../report/json.js")).recordWriter(options),
  csv: async (options) => (await import("../../report/csv.js")).csvWriter(options, options.carried),
  reminders: async (options) =>
    (await import("../../report/reminders.js")).remindersWriter(options, options.carried),
  history: async (options) => (await import("../../report/history.js")).historyWriter(options),
  html: async () => (await import("../../report/html/index.js")).htmlReport,
  xlsx: async () => (await import("../../report/xlsx/index.js")).xlsxReport,
};
