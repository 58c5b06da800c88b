import { csvReport, htmlReport, jsonReport, xlsxReport } from "@attest/register/report";

/** The command's own reports, by the extension of their file. */
export const REPORTS = { html: htmlReport, xlsx: xlsxReport, csv: csvReport, json: jsonReport };

export type ReportFormat = keyof typeof REPORTS;
