import { type CheckedRegister, registerRecord } from "@attest/register/report";
import { type Attester, decide, needsOwnerReview } from "@attest/rulebook";
import type { Label, LineProblem, PersonLabel } from "../eval/labels.js";
import { correctionIn, labelFrom } from "./corrected-person.js";
import { type MarkedRow, yesOrNo } from "./marks.js";
import type { ReviewedRegister } from "./originals.js";
import type { CellDates } from "./report-rows.js";

/** A register's label in the making. */
interface LabelDraft {
  attesters: PersonLabel[];
  unlabelled: Attester[];
  problems: LineProblem[];
  /** The rows that are marked `modify`, and say nothing of what is right. */
  unexplained: number[];
}

function withNoFacts(ref = ""): Attester {
  return { ref, role: null, cycleOpenedOn: null, returns: [], holdings: [], rosterEvents: [] };
}

function addCorrection(
  draft: LabelDraft,
  row: MarkedRow,
  read: Attester,
  checked: CheckedRegister,
  dates: CellDates,
): void {
  const correction = correctionIn(row, read, checked, dates);
  if (!correction.ok) {
    draft.problems.push(...correction.problems.map((problem) => ({ line: row.line, ...problem })));
  } else if (correction.value === "unchanged") {
    draft.unlabelled.push(read);
    draft.unexplained.push(row.line);
  } else if (correction.value !== "invented") draft.attesters.push(correction.value);
}

function draftOf({ checked, rows, added }: ReviewedRegister, dates: CellDates): LabelDraft {
  const draft: LabelDraft = { attesters: [], unlabelled: [], problems: [], unexplained: [] };
  for (const [index, read] of checked.register.attesters.entries()) {
    const row = rows[index];
    const label = labelFrom(read, checked);
    // A return dated after its register is caught by `assess`, so the facts alone would not give that status.
    const followsFromFacts = label.status === checked.decisions[index]?.status;
    if (row?.mark === "modify") addCorrection(draft, row, read, checked, dates);
    else if (row?.mark === "approve" && followsFromFacts) draft.attesters.push(label);
    else draft.unlabelled.push(read);
  }
  for (const row of added) addCorrection(draft, row, withNoFacts(row.cells.person_ref), checked, dates);
  return draft;
}

/** The reviewer's word if they changed the flag, and otherwise what follows from the corrected facts. */
function routing({ checked, rows, added }: ReviewedRegister, { attesters, unlabelled }: LabelDraft): boolean {
  const said = [...rows, ...added].map((row) => yesOrNo(row?.cells.register_needs_review ?? ""));
  if (said.includes(!checked.needsOwnerReview)) return !checked.needsOwnerReview;
  const everybody = [...attesters.flatMap(({ facts }) => facts ?? []), ...unlabelled];
  const hasError = checked.diagnostics.some(({ severity }) => severity === "error");
  return hasError || needsOwnerReview(everybody.map((facts) => decide(facts, checked)));
}

function labelOf(reviewed: ReviewedRegister, draft: LabelDraft): Label {
  const { register_id, engagement_ref, as_at_date, rulebook_id } = registerRecord(reviewed.checked);
  return {
    register_id,
    engagement_ref,
    as_at_date,
    rulebook_id,
    needs_owner_review: routing(reviewed, draft),
    attesters: draft.attesters,
    ...(draft.unlabelled.length > 0 && { unlabelled: draft.unlabelled.map(({ ref }) => ref) }),
  };
}

/**
 * A label for each register in which a row was corrected. Its approved rows are labelled too. Those that were
 * skipped or left unmarked are not, since nobody has vouched for them.
 */
export function correctedLabels(
  registers: readonly ReviewedRegister[],
  dates: CellDates,
): { labels: Label[] } & Pick<LabelDraft, "problems" | "unexplained"> {
  const drafts = registers
    .filter(({ rows, added }) => [...rows, ...added].some((row) => row?.mark === "modify"))
    .map((reviewed) => [reviewed, draftOf(reviewed, dates)] as const);
  return {
    labels: drafts.filter(([, { attesters }]) => attesters.length > 0).map((both) => labelOf(...both)),
    problems: drafts.flatMap(([, { problems }]) => problems),
    unexplained: drafts.flatMap(([, { unexplained }]) => unexplained),
  };
}
