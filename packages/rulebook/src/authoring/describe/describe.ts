import { illustrativeNotice } from "../../explain/notice.js";
import { policyOf } from "../../rulebook/policy.js";
import type { Rulebook } from "../../rulebook/rulebook.js";
import { describeValue } from "../../values.js";
import { cyclesSection } from "./cycles.js";
import { deadlinesSection } from "./deadlines.js";
import { findingsSection } from "./findings.js";
import { gatesSections } from "./gates.js";
import { MARKDOWN, TEXT } from "./markup.js";
import { readingSection } from "./reading.js";
import { rolesSection } from "./roles.js";
import type { Subject } from "./subject.js";

/**
 * How {@link describeRulebook} sets out its words.
 *
 * @public
 */
export interface DescribeOptions {
  /** `text`, the default, is wrapped at 80 columns. `markdown` has a line for each paragraph or list item. */
  format?: "text" | "markdown";
}

function title({
  rulebook: { id, name, illustrative = false },
  heading,
  paragraph,
  quote,
}: Subject): string[] {
  const notice = illustrativeNotice({ id: quote(id), illustrative });
  return [
    heading(`Rulebook ${quote(id)}`, 1),
    ...(name ? [paragraph(`Name: ${quote(name)}`)] : []),
    ...(notice ? [paragraph(notice)] : []),
  ];
}

/**
 * Puts a rulebook into plain English, so that a manager can check it against the firm's policy.
 *
 * @remarks
 * It is written from the rulebook's data, with every default filled in. Rows and findings that the rulebook can
 * never give are left out. The rulebook's own text is quoted, so that it cannot act as markup or as a terminal's
 * control code. The wording is for people, and may improve between releases.
 *
 * @param rulebook - A rulebook from `parseRulebook`.
 * @param options - The format.
 * @throws TypeError if the rulebook was not parsed, or the format is unknown.
 *
 * @example
 * ```ts
 * describeRulebook(IAR1).includes("Grace is 14 days"); // => true
 * ```
 *
 * @public
 */
export function describeRulebook(rulebook: Rulebook, options: DescribeOptions = {}): string {
  const { format = "text" } = options;
  if (format !== "text" && format !== "markdown") {
    throw new TypeError(`format: pass "text" or "markdown", not ${describeValue(format)}`);
  }
  const subject = { ...(format === "text" ? TEXT : MARKDOWN), rulebook, policy: policyOf(rulebook) };
  const sections = [
    title,
    rolesSection,
    cyclesSection,
    deadlinesSection,
    readingSection,
    gatesSections,
    findingsSection,
  ];
  return `${sections.flatMap((section) => section(subject)).join("\n\n")}\n`;
}
