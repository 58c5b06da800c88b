import { illustrativeNotice } from "../../explain/explain.js";
import { refuseNearMisses } from "../../options.js";
import type { Rulebook } from "../../rulebook/rulebook.js";
import { describeValue } from "../../values.js";
import { MARKDOWN, type Subject, subjectOf, TEXT } from "./markup.js";
import { amendmentsSection, cyclesSection, deadlinesSection, rolesSection } from "./obligations.js";
import { findingsSection, gatesSections, mattersSection } from "./outcomes.js";
import { readingSection } from "./reading.js";
import { summaryOf } from "./summary.js";

/** How {@link describeRulebook} sets out its words. */
export interface DescribeOptions {
  /** `text`, the default, is wrapped at 80 columns. `markdown` has a line for each paragraph or list item. */
  format?: "text" | "markdown";
  /** The rulebook's hash, from `rulebookHash`. It is shown under the title, to tie an approved copy to the reports. */
  hash?: string;
  /** Whether to stop after the summary, which is that of {@link summarizeRulebook} and fits on one screen. */
  summary?: boolean;
}

function title({ rulebook, code, heading, paragraph, quote }: Subject, hash: string | undefined): string[] {
  const { id, name, version, illustrative = false } = rulebook;
  const lines = [
    name && `Name: ${quote(name)}`,
    version && `Version: ${quote(version)}`,
    hash && `SHA-256: ${code(hash)}`,
    illustrativeNotice({ id: quote(id), illustrative }),
  ];
  return [heading(`Rulebook ${quote(id)}`, 1), ...lines.flatMap((line) => (line ? [paragraph(line)] : []))];
}

/**
 * Puts a rulebook into plain English, so that a manager can check it against the firm's policy.
 *
 * @remarks
 * A summary comes first. The rest has every default filled in, and leaves out the rows and findings that the
 * rulebook can never give. The rulebook's own text is quoted, so that it cannot act as markup or as a terminal's
 * control code. The wording is for people, and may improve between releases.
 *
 * @param rulebook - A rulebook from `parseRulebook`.
 * @param options - The format, the hash to show, and whether the summary is enough.
 * @throws TypeError if the rulebook was not parsed, the format is unknown, or the hash is not one.
 *
 * @example
 * ```ts
 * describeRulebook(IAR1).includes("Grace is 14 days"); // => true
 * ```
 */
export function describeRulebook(rulebook: Rulebook, options: DescribeOptions = {}): string {
  refuseNearMisses(options, ["format", "hash", "summary"]);
  const { format = "text", hash, summary } = options;
  if (format !== "text" && format !== "markdown") {
    throw new TypeError(`format: pass "text" or "markdown", not ${describeValue(format)}`);
  }
  if (hash !== undefined && !/^[\da-f]{64}$/.test(hash)) {
    throw new TypeError(`hash: pass await rulebookHash(rulebook), not ${describeValue(hash)}`);
  }
  const subject = subjectOf(rulebook, format === "text" ? TEXT : MARKDOWN);
  const brief = [...title(subject, hash), subject.heading("In short", 2), subject.list(summaryOf(subject))];
  const sections = [
    rolesSection,
    cyclesSection,
    deadlinesSection,
    readingSection,
    amendmentsSection,
    gatesSections,
    findingsSection,
    mattersSection,
  ];
  return `${[...brief, ...(summary ? [] : sections.flatMap((section) => section(subject)))].join("\n\n")}\n`;
}
