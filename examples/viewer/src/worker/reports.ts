import type { Outcome } from "@attest/register/files";
import {
  csvReport,
  historyReport,
  htmlReport,
  jsonReport,
  type ReportOptions,
  remindersOf,
  remindersReport,
  xlsxReport,
} from "@attest/register/report";
import type { Run } from "./check.js";
import { daysOf } from "./overview.js";

type Write = (outcomes: Outcome[], options: ReportOptions) => string | Promise<string | Uint8Array>;

/** The command's own reports, each with the end of its file's name. */
const REPORTS = {
  reminders: [remindersReport, "-reminders.csv"],
  xlsx: [xlsxReport, ".xlsx"],
  html: [htmlReport, ".html"],
  history: [historyReport, "-history.csv"],
  csv: [csvReport, ".csv"],
  json: [jsonReport, ".json"],
} satisfies Record<string, [Write, string]>;

export type ReportFormat = keyof typeof REPORTS;

/** The name is made with the content, so that the two cannot speak of different days. */
export async function report({ outcomes, reportOptions }: Run, format: ReportFormat) {
  const [write, ending]: [Write, string] = REPORTS[format];
  const [day, another] = daysOf(outcomes);
  return {
    name: `attest${day && !another ? `-${day}` : ""}${ending}`,
    blob: new Blob([(await write(outcomes, reportOptions)) as BlobPart]),
    remark: format === "reminders" ? remindersOf(outcomes, reportOptions).sentence : "",
  };
}
