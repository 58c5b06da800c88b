import { isOnWorklist, labelOf, type Status } from "@attest/rulebook";
import { inFigures } from "@attest/rulebook/internal";
import type {
  ClosedMatter,
  PersonChange,
  ReportDiff,
  RulebookChange,
  Standing,
} from "../../report/diff/types.js";
import { matterInWords } from "../../report/exceptions.js";
import { byUrgency } from "../../report/row.js";
import { personInWords } from "../../report/wording.js";
import { type Page, statusInWords, styleOf } from "../terminal/screen.js";

const GONE_BECAUSE = {
  off_roster: "They are no longer on the roster.",
  register_failed: "Their register could not be checked.",
  register_absent: "Their register is not in the newer report.",
};

const EXCUSED_BECAUSE = {
  left: "they left",
  changed_role: "their role is another, or is exempt",
  waived: "the requirement is waived",
  joiner: "they are recorded as a joiner",
};

const DETAILS: Record<string, (standing: Standing) => string | undefined> = {
  Reason: ({ reason }) => reason,
  Due: ({ dueOn }) => dueOn ?? "not known",
  "Grace ends": ({ graceEndsOn }) => graceEndsOn ?? "not known",
  "Returns missing": ({ returnsMissing }) => String(returnsMissing),
  "Open matters": ({ openMatters }) => openMatters?.toString(),
};

/** What differs beside the status. A new status brings a new reason, which its explanation gives. */
function detailsOf(before: Standing, after: Standing): string[] {
  const hasDates = before.status !== "not_required" && after.status !== "not_required";
  const names = before.status === after.status ? Object.keys(DETAILS) : [hasDates && "Due", "Open matters"];
  return Object.entries(DETAILS)
    .filter(
      ([name, read]) => names.includes(name) && read(before) && read(after) && read(before) !== read(after),
    )
    .map(([name, read]) => `${name}: ${read(before)} -> ${read(after)}`);
}

/** The findings for review, where the open matters do not name them. */
function forReview({ before, after, open = [] }: PersonChange & { after: Standing }): string[] {
  const unnamed = after.reviewFindings.filter((code) => !open.some((matter) => matter.code === code));
  const gone = before?.reviewFindings.filter((code) => !after.reviewFindings.includes(code)) ?? [];
  return Object.entries({ "For review": unnamed, "No longer for review": gone }).flatMap(([label, codes]) =>
    codes.length > 0 ? `${label}: ${codes.map(labelOf).join("; ")}.` : [],
  );
}

/** Somebody in review is not shown by a status that would make them seem fine. */
function shownAs({ status, reviewFindings }: Standing): Status | "for_review" {
  return reviewFindings.length > 0 && !isOnWorklist(status) && status !== "not_determinable"
    ? "for_review"
    : status;
}

function closure(matter: ClosedMatter): string {
  return `${matterInWords(matter)}: closed by ${matter.by} on ${matter.on}.${matter.note ? ` ${matter.note}` : ""}`;
}

/** Each period moves everybody who files on time, which must not bury the changes that matter. */
function isRoutine({ before, after, excusedBecause, closed, open }: PersonChange): boolean {
  const isInOrder = (standing: Standing | null) =>
    (standing?.status === "satisfied" || standing?.status === "not_yet_due") &&
    standing.reviewFindings.length === 0;
  return (
    isInOrder(before) &&
    isInOrder(after) &&
    before?.openMatters === after?.openMatters &&
    !excusedBecause &&
    !closed &&
    !open
  );
}

function title(
  { ref, name, engagementRef, rulebookId, before, after }: PersonChange,
  { screen, namesRulebooks }: Page,
): string {
  const [from, to] = [before, after].map((standing) =>
    standing
      ? screen.span(statusInWords(shownAs(standing)), styleOf(shownAs(standing)))
      : "not in the report",
  );
  const move = from === to ? `still ${to}` : `${from} -> ${to}`;
  const where = namesRulebooks ? `${engagementRef}  ${rulebookId}` : engagementRef;
  return `${screen.span(personInWords(ref, name), "bold")}  ${screen.span(where)}  ${move}`;
}

function row(change: PersonChange, page: Page): string {
  const { before, after, goneBecause, excusedBecause, closed = [], open } = change;
  const sentences = after
    ? [
        ...(shownAs(after) === "for_review" ? [] : [after.explanation]),
        ...(before ? detailsOf(before, after) : []),
        ...forReview({ ...change, after }),
        ...closed.map(closure),
      ]
    : [];
  // The explanation of somebody on the worklist names their matter.
  if (open && !(after && isOnWorklist(after.status) && open.length === 1)) {
    sentences.push(`${after ? "Open" : "Left open"}: ${open.map(matterInWords).join("; ")}.`);
  }
  if (excusedBecause) {
    sentences.push(
      `They are off the worklist because ${EXCUSED_BECAUSE[excusedBecause]}. That resolves nothing.`,
    );
  }
  if (goneBecause) {
    const wasListed = before && isOnWorklist(before.status);
    sentences.push(`${GONE_BECAUSE[goneBecause]}${wasListed ? " They may still need chasing." : ""}`);
  }
  const paragraphs = sentences.map((sentence) => page.screen.paragraph(sentence, { indent: 2 }));
  return `${title(change, page)}\n${paragraphs.join("")}`;
}

function routineRow(change: PersonChange, page: Page): string {
  const [before, after] = [change.before?.dueOn, change.after?.dueOn].map((day) =>
    page.screen.span(day ?? "not known"),
  );
  return `${title(change, page)}${before === after ? "" : `  due ${before} -> ${after}`}\n`;
}

/** @param isBrief - Which changes take one line each, after the rest. */
function section(
  heading: string,
  changes: readonly PersonChange[],
  page: Page,
  isBrief = (_: PersonChange) => false,
): string {
  if (changes.length === 0) return "";
  // Somebody who was only excused is as urgent as they were.
  const standing = ({ before, after, excusedBecause }: PersonChange) =>
    (excusedBecause ? before : (after ?? before)) as Standing;
  const sorted = changes.toSorted((a, b) => byUrgency(standing(a), standing(b)));
  const rows = [
    ...sorted.filter((change) => !isBrief(change)).map((change) => row(change, page)),
    ...sorted.filter(isBrief).map((change) => routineRow(change, page)),
  ];
  return `${page.screen.heading(`${heading}: ${inFigures(changes.length)}`)}${rows.join("")}\n`;
}

function rulebookSentence({ before, after }: RulebookChange): string {
  const named = ({ id, sha256 }: RulebookChange["before"]) => `${id} (${sha256.slice(0, 8)})`;
  return `The rulebooks differ: ${named(before)} then, and ${named(after)} now. A change may come from the policy, and not from the facts.`;
}

export function diffText(diff: ReportDiff, page: Page): string {
  const { screen } = page;
  const tally = (["new", "changed", "resolved", "gone"] as const).map(
    (kind) => `${inFigures(diff[kind].length)} ${kind}`,
  );
  const added = diff.added > 0 ? `, and ${inFigures(diff.added)} added of whom nothing is needed` : "";
  const cautions = [...diff.rulebookChanges.map(rulebookSentence), ...diff.warnings];
  return [
    section("New on the worklist", diff.new, page),
    section(
      "Changed",
      diff.changed,
      page,
      (change) => diff.rulebookChanges.length === 0 && isRoutine(change),
    ),
    section("Resolved", diff.resolved, page),
    section("Gone", diff.gone, page),
    screen.paragraph(tally.join(" / "), { style: "bold" }),
    screen.paragraph(`${inFigures(diff.unchanged)} unchanged${added}.`),
    ...cautions.map((caution) => screen.paragraph(caution, { style: "yellow" })),
    ...diff.notices.map((notice) => screen.paragraph(notice)),
  ].join("");
}
