import type { CheckedRegister, Outcome } from "@attest/register/report";
import { referenceKey } from "@attest/register/stages";
import { groupBy } from "@attest/rulebook/internal";
import type { LineProblem } from "../eval/labels.js";
import type { MarkedRow } from "./marks.js";
import type { RowResult } from "./report-rows.js";

/** A register as the tool checked it, with the reviewer's rows about it. */
export interface ReviewedRegister {
  checked: CheckedRegister;
  /** For each of its decisions, at the same index, the row if it is still in the report. */
  rows: (MarkedRow | undefined)[];
  /** Rows that the reviewer added, for people whom the tool left out. */
  added: MarkedRow[];
}

/** A spreadsheet drops the zeros before a number. */
export function savedKey(text = ""): string {
  return referenceKey(text).replace(/^0+(?=\d+$)/, "");
}

function matchPeople(
  checked: CheckedRegister,
  rows: readonly MarkedRow[],
  problems: LineProblem[],
): ReviewedRegister {
  const indexes = groupBy([...checked.decisions.entries()], ([, { ref }]) => savedKey(ref));
  const reviewed: ReviewedRegister = { checked, rows: checked.decisions.map(() => undefined), added: [] };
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

/** Which of an engagement's registers a row came from. A row that was added need not give the hashes. */
function originOf(
  { line, cells }: MarkedRow,
  registers: readonly CheckedRegister[],
): RowResult<CheckedRegister> {
  const fitting = registers.filter(({ sha256 }) => !cells.source_sha256 || cells.source_sha256 === sha256);
  const checked = fitting.find(({ register }) => register.source === cells.source) ?? fitting[0];
  if (!checked) {
    const message = `"${cells.engagement_ref}" is in none of the registers given. Give the files as they were when the report was made`;
    return { ok: false, problem: { line, path: "engagement_ref", message } };
  }
  if (cells.restricted_sha256 && cells.restricted_sha256 !== checked.readWith?.restrictedSha256) {
    const message = "is that of another list. Give the report's own with --restricted";
    return { ok: false, problem: { line, path: "restricted_sha256", message } };
  }
  if (!cells.rulebook_sha256 || cells.rulebook_sha256 === checked.rulebookSha256)
    return { ok: true, value: checked };
  const message = "is that of another rulebook. Give the report's own with --rulebook";
  return { ok: false, problem: { line, path: "rulebook_sha256", message } };
}

/** Sets each row about a person beside the tool's own answer, from a new check of the same files. */
export function besideOriginals(
  rows: readonly MarkedRow[],
  outcomes: readonly Outcome[],
): { registers: ReviewedRegister[]; problems: LineProblem[] } {
  const rowsOf = new Map(
    outcomes.filter((outcome) => outcome.ok).map((checked) => [checked, [] as MarkedRow[]]),
  );
  const byEngagement = groupBy([...rowsOf.keys()], ({ register }) => savedKey(register.engagementRef));
  const problems: LineProblem[] = [];
  for (const row of rows.filter(({ cells }) => cells.person_ref)) {
    const origin = originOf(row, byEngagement.get(savedKey(row.cells.engagement_ref)) ?? []);
    if (origin.ok) rowsOf.get(origin.value)?.push(row);
    else problems.push(origin.problem);
  }
  return { registers: [...rowsOf].map(([checked, own]) => matchPeople(checked, own, problems)), problems };
}
