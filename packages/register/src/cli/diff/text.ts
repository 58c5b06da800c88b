import { isOnWorklist } from "@attest/rulebook";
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
  const names = before.status === after.status ? Object.keys(DETAILS) : ["Due"];
  return Object.entries(DETAILS)
    .filter(
      ([name, read]) => names.includes(name) && read(before) && read(after) && read(before) !== read(after),
    )
    .map(([name, read]) => `${name}: ${read(before)} -> ${read(after)}`);
}

/** Given even if it is as it was, because it may be all that keeps somebody from being resolved. */
function forReview(before: Standing | null, after: Standing): string[] {
  const codes = ({ reviewFindings }: Standing) => reviewFindings.join(", ") || "nothing";
  if (before && codes(before) !== codes(after)) return [`For review: ${codes(before)} -> ${codes(after)}`];
  return after.reviewFindings.length > 0 ? [`For review: ${codes(after)}`] : [];
}

function closure(matter: ClosedMatter): string {
  return `${matterInWords(matter)}: closed by ${matter.by} on ${matter.on}.${matter.note ? ` ${matter.note}` : ""}`;
}

function row(change: PersonChange, { screen, namesRulebooks }: Page): string {
  const { before, after, goneBecause, excusedBecause, closed = [] } = change;
  const status = (standing: Standing | null) =>
    standing ? screen.span(statusInWords(standing.status), styleOf(standing.status)) : "not in the report";
  const sentences = after
    ? [
        after.explanation,
        ...(before ? detailsOf(before, after) : []),
        ...forReview(before, after),
        ...closed.map(closure),
      ]
    : [];
  if (excusedBecause) {
    sentences.push(
      `They are off the worklist because ${EXCUSED_BECAUSE[excusedBecause]}. That resolves nothing.`,
    );
  }
  if (goneBecause) {
    const wasListed = before && isOnWorklist(before.status);
    sentences.push(`${GONE_BECAUSE[goneBecause]}${wasListed ? " They may still need chasing." : ""}`);
  }
  const move =
    before?.status === after?.status ? `still ${status(after)}` : `${status(before)} -> ${status(after)}`;
  const where = namesRulebooks ? `${change.engagementRef}  ${change.rulebookId}` : change.engagementRef;
  const headline = `${screen.span(personInWords(change.ref, change.name), "bold")}  ${screen.span(where)}  ${move}\n`;
  return headline + sentences.map((sentence) => screen.paragraph(sentence, { indent: 2 })).join("");
}

function section(title: string, changes: readonly PersonChange[], page: Page): string {
  if (changes.length === 0) return "";
  const latest = ({ before, after }: PersonChange) => (after ?? before) as Standing;
  const rows = changes.toSorted((a, b) => byUrgency(latest(a), latest(b))).map((change) => row(change, page));
  return `${page.screen.heading(`${title}: ${inFigures(changes.length)}`)}${rows.join("")}\n`;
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
    section("Changed", diff.changed, page),
    section("Resolved", diff.resolved, page),
    section("Gone", diff.gone, page),
    screen.paragraph(tally.join(" / "), { style: "bold" }),
    screen.paragraph(`${inFigures(diff.unchanged)} unchanged${added}.`),
    ...cautions.map((caution) => screen.paragraph(caution, { style: "yellow" })),
    ...diff.notices.map((notice) => screen.paragraph(notice)),
  ].join("");
}
