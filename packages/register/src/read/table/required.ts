import { shortened } from "../../model/characters.js";
import type { Diagnostic } from "../../model/diagnostics.js";
import type { Column } from "../../model/layout.js";
import { nameKey } from "../../model/name-key.js";
import { located } from "../../model/place.js";
import type { Header } from "./header.js";
import type { Table } from "./scan.js";
import { Refusal, refused } from "./sheet.js";

const REQUIRED: readonly Column[] = ["person", "role", "filed"];
/** How three names start, in both the CSV and the XLSX report. */
const REPORT_COLUMNS = ["status", "graceends", "nextstep"];

function isReport({ row }: Header): boolean {
  const keys = row.cells.map(({ text }) => nameKey(text));
  return REPORT_COLUMNS.every((start) => keys.some((key) => key.startsWith(start)));
}

/** Throws a `Refusal` unless the file, taken as a whole, has the columns that make a register. */
export function checkIsRegister(tables: readonly Table[]): void {
  const headers = tables.flatMap((table) => table.headers);
  if (headers.some(isReport)) {
    throw refused(
      "not_a_register",
      "This seems to be a report that attest wrote, not a register. Keep reports out of the folder that is checked.",
    );
  }
  const missing = REQUIRED.filter((column) => !headers.some(({ positions }) => positions.has(column)));
  if (missing.length === 0) return;

  const first = headers[0] ?? tables.find(({ above }) => above.length > 0)?.above[0];
  if (!first)
    throw refused("cannot_read", "The file has no cell with anything in it. Check that it was saved.");
  const wanted = missing.map((column) => `"${column}"`).join(" or ");
  const found = shortened(first.row.cells.map(({ text }) => text).join(", "), 200);
  const message = `No column is named ${wanted}; the names found are: ${found}. Rename or add the column, or give its name in a layout. "attest template" writes a blank register.`;
  const diagnostic: Diagnostic = { code: "missing_column", severity: "error", message };
  throw new Refusal(located(diagnostic, first.place));
}
