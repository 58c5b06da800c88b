import { isOnWorklist } from "@attest/rulebook";
import type { PersonChange, ReportDiff, RulebookChange, Standing } from "../../report/diff/types.js";
import { byUrgency } from "../../report/row.js";
import { inFigures } from "../../report/wording.js";
import { type Screen, statusInWords, styleOf } from "../terminal/screen.js";

const GONE_BECAUSE = {
  off_roster: "They are no longer on the roster.",
  register_failed: "Their register could not be checked.",
  register_absent: "Their register is not in the newer report.",
};

const DETAILS: Record<string, (standing: Standing) => string> = {
  Reason: ({ reason }) => reason,
  Due: ({ dueOn }) => dueOn ?? "not known",
  "Grace ends": ({ graceEndsOn }) => graceEndsOn ?? "not known",
  "Returns missing": ({ returnsMissing }) => String(returnsMissing),
};

/** What differs beside the status. A new status brings a new reason, which its explanation gives. */
function detailsOf(before: Standing, after: Standing): string[] {
  const names = before.status === after.status ? Object.keys(DETAILS) : ["Due"];
  return Object.entries(DETAILS)
    .filter(([name, read]) => names.includes(name) && read(before) !== read(after))
    .map(([name, read]) => `${name}: ${read(before)} -> ${read(after)}`);
}

/** Given even if it is as it was, because it may be all that keeps somebody from being resolved. */
function forReview(before: Standing | null, after: Standing): string[] {
  const codes = ({ reviewFindings }: Standing) => reviewFindings.join(", ") || "nothing";
  if (before && codes(before) !== codes(after)) return [`For review: ${codes(before)} -> ${codes(after)}`];
  return after.reviewFindings.length > 0 ? [`For review: ${codes(after)}`] : [];
}

function row({ ref, engagementRef, before, after, goneBecause }: PersonChange, screen: Screen): string {
  const status = (standing: Standing | null) =>
    standing ? screen.span(statusInWords(standing.status), styleOf(standing.status)) : "not in the report";
  const sentences = after
    ? [after.explanation, ...(before ? detailsOf(before, after) : []), ...forReview(before, after)]
    : [];
  if (goneBecause) {
    const wasListed = before && isOnWorklist(before.status);
    sentences.push(`${GONE_BECAUSE[goneBecause]}${wasListed ? " They may still need chasing." : ""}`);
  }
  const move =
    before?.status === after?.status ? `still ${status(after)}` : `${status(before)} -> ${status(after)}`;
  const headline = `${screen.span(ref, "bold")}  ${screen.span(engagementRef)}  ${move}\n`;
  return headline + sentences.map((sentence) => screen.paragraph(sentence, { indent: 2 })).join("");
}

function section(title: string, changes: readonly PersonChange[], screen: Screen): string {
  if (changes.length === 0) return "";
  const latest = ({ before, after }: PersonChange) => (after ?? before) as Standing;
  const rows = changes
    .toSorted((a, b) => byUrgency(latest(a), latest(b)))
    .map((change) => row(change, screen));
  return `${screen.heading(`${title}: ${inFigures(changes.length)}`)}${rows.join("")}\n`;
}

function rulebookSentence({ before, after }: RulebookChange): string {
  const named = ({ id, sha256 }: RulebookChange["before"]) => `${id} (${sha256.slice(0, 8)})`;
  return `The rulebooks differ: ${named(before)} then, and ${named(after)} now. A change may come from the policy, and not from the facts.`;
}

export function diffText(diff: ReportDiff, screen: Screen): string {
  const tally = (["new", "changed", "resolved", "gone"] as const).map(
    (kind) => `${inFigures(diff[kind].length)} ${kind}`,
  );
  const added = diff.added > 0 ? `, and ${inFigures(diff.added)} added of whom nothing is needed` : "";
  const cautions = [...diff.rulebookChanges.map(rulebookSentence), ...diff.warnings];
  return [
    section("New on the worklist", diff.new, screen),
    section("Changed", diff.changed, screen),
    section("Resolved", diff.resolved, screen),
    section("Gone", diff.gone, screen),
    screen.paragraph(tally.join(" / "), { style: "bold" }),
    screen.paragraph(`${inFigures(diff.unchanged)} unchanged${added}.`),
    ...cautions.map((caution) => screen.paragraph(caution, { style: "yellow" })),
    ...diff.notices.map((notice) => screen.paragraph(notice)),
  ].join("");
}
