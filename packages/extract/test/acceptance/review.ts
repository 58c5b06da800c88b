import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkFile } from "@attest/register/files";
import { csvReport } from "@attest/register/report";
import { scratchFolder } from "../support/run.js";

export type Row = Record<string, string>;

/** A folder for one test. Gives the path of a file in it, which it first writes if given the contents. */
export function scratch(): (name: string, content?: string | Uint8Array) => string {
  const folder = scratchFolder();
  return (name, content) => {
    if (content !== undefined) writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}

/** The rows of the CSV report of these files, as a spreadsheet shows them. */
export async function reportOn(...paths: string[]): Promise<Row[]> {
  const outcomes = await Promise.all(paths.map((name) => checkFile(readFileSync(name), { name })));
  return rowsIn(await csvReport(outcomes.flat()));
}

export function rowsIn(csv: string): Row[] {
  const cellsOf = (line: string) =>
    [...`${line},`.matchAll(/"((?:[^"]|"")*)",|([^,]*),/g)].map(
      ([, quoted, bare]) => bare ?? quoted!.replaceAll('""', '"'),
    );
  const [header, ...rows] = csv.trim().split("\r\n").map(cellsOf);
  return rows.map((cells) => Object.fromEntries(header!.map((name, at) => [name, cells[at]!])));
}

export function saved(rows: Row[], separator = ","): string {
  const header = [...new Set(rows.flatMap(Object.keys))];
  const line = (cells: string[]) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(separator);
  return `${[header, ...rows.map((row) => header.map((name) => row[name] ?? ""))].map(line).join("\r\n")}\r\n`;
}

/** Approves every row, but for the people who are given cells of their own. */
export function marked(rows: Row[], cells: Record<string, Row> = {}): Row[] {
  return rows.map((row) => ({ ...row, review: "approve", critical: "", ...cells[row.person_ref!] }));
}

export const REGISTER = `Engagement
ENG-1

Register As At
2026-06-30

Attesters On Record
Zoë Lee   engagement_lead   cycle opened 2025-11-03
007   engagement_lead   cycle opened 2025-11-03
P-3   engagement_lead   cycle opened 2025-11-03
P-4   engagement_lead   cycle opened 2025-11-03

Returns Filed
Zoë Lee   filed 2026-05-06   covering the period to 2026-05-31   declared: a loan
P-4   filed 2026-06-05   covering the period to 2026-05-31   declared: nil

Holdings And Relationships On File
Zoë Lee   a loan -- current

Roster Changes
P-3   waived 2026-01-01 until 2026-12-31
`;
