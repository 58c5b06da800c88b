import type { ReadOptions } from "@attest/register";
import { referenceKey, withDates } from "@attest/register/reader";
import type { CheckedRegister, Outcome } from "@attest/register/report";
import type { IsoDate } from "@attest/rulebook";
import { groupBy } from "../corpus.js";
import type { LineProblem } from "../labels/parse.js";
import type { MarkedRow } from "./marks.js";

/** A register as the tool checked it, with the reviewer's rows about it. */
export interface Reviewed {
  checked: CheckedRegister;
  /** For each of its decisions, at the same index, the row if it is still in the report. */
  rows: (MarkedRow | undefined)[];
  /** Rows that the reviewer added, for people whom the tool left out. */
  added: MarkedRow[];
}

/** A spreadsheet drops the zeros before a number. */
function savedKey(text = ""): string {
  return referenceKey(text).replace(/^0+(?=\d+$)/, "");
}

function matchPeople(
  checked: CheckedRegister,
  rows: readonly MarkedRow[],
  problems: LineProblem[],
): Reviewed {
  const indexes = groupBy([...checked.decisions.entries()], ([, { ref }]) => savedKey(ref));
  const reviewed: Reviewed = { checked, rows: checked.decisions.map(() => undefined), added: [] };
  for (const row of rows) {
    const ref = row.cells.person_ref;
    const namesakes = indexes.get(savedKey(ref));
    const [index] = namesakes?.find(([at]) => !reviewed.rows[at]) ?? [];
    if (index !== undefined) reviewed.rows[index] = row;
    else if (!namesakes && row.mark === "modify") reviewed.added.push(row);
    else {
      const fault = namesakes
        ? "has a row already. Keep one"
        : "is not on that register. Mark a row that you add as modify";
      problems.push({ line: row.line, path: "person_ref", message: `${ref} ${fault}` });
    }
  }
  return reviewed;
}

/** Sets each row about a person beside the tool's own answer, from a new check of the same files. */
export function besideOriginals(
  rows: readonly MarkedRow[],
  outcomes: readonly Outcome[],
): { registers: Reviewed[]; problems: LineProblem[] } {
  const rowsOf = new Map(
    outcomes.filter((outcome) => outcome.ok).map((checked) => [checked, [] as MarkedRow[]]),
  );
  const byEngagement = groupBy([...rowsOf.keys()], ({ register }) => savedKey(register.engagementRef));
  const problems: LineProblem[] = [];
  for (const row of rows.filter(({ cells }) => cells.person_ref)) {
    const {
      engagement_ref: engagement = "",
      source,
      source_sha256: hash,
      rulebook_sha256: rulebook,
    } = row.cells;
    const fitting = (byEngagement.get(savedKey(engagement)) ?? []).filter(
      ({ sha256 }) => !hash || hash === sha256,
    );
    const checked = fitting.find(({ register }) => register.source === source) ?? fitting[0];
    const refuse = (path: string, message: string) => problems.push({ line: row.line, path, message });
    if (!checked)
      refuse(
        "engagement_ref",
        `"${engagement}" is in none of the registers given. Give the files as they were when the report was made`,
      );
    else if (rulebook && rulebook !== checked.rulebookSha256)
      refuse("rulebook_sha256", "is that of another rulebook. Give the report's own with --rulebook");
    else rowsOf.get(checked)?.push(row);
  }
  return { registers: [...rowsOf].map(([checked, own]) => matchPeople(checked, own, problems)), problems };
}

/** Reads the date in a cell of a row: `null` if it is not one. */
export type CellDates = (text: string, row: MarkedRow) => IsoDate | null;

/**
 * A spreadsheet saves dates in its user's own order. Gives a reader for that order, or says why there is none.
 */
export function datesOf(rows: readonly MarkedRow[], options: ReadOptions): CellDates | LineProblem {
  let read: CellDates = () => null;
  const { failures } = withDates(options, (dates) => {
    read = (text, { line }) => dates.read(text, { line, text });
    for (const row of rows) {
      for (const [column, text] of Object.entries(row.cells)) {
        if (text && /_on$|_to$|^as_at$/.test(column)) read(text, row);
      }
    }
    return { registers: [], failures: [] };
  });
  const ambiguity = failures[0]?.diagnostics[0];
  return ambiguity
    ? { line: ambiguity.line ?? 1, path: "", message: ambiguity.message.replace(/\.$/, "") }
    : read;
}
