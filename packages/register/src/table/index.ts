/**
 * Reads registers that are kept as spreadsheets: CSV, TSV and XLSX.
 *
 * @remarks
 * A sheet has a row for each fact or each person, under a header that names its columns. This entry runs in a
 * browser. To read a file of unknown format, use `readRegisters` from `@attest/register/files`.
 *
 * @packageDocumentation
 */

export { parseCsv, parseWorkbook } from "../parse/table.js";
export { readSheets, type SheetsResult, type TextRow, type TextSheet } from "./read-sheets.js";
