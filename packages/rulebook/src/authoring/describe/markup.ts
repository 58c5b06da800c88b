// The two ways of setting out a description. A rulebook's own text reaches either only through `quote`.
import { listed } from "../../explain/phrases.js";
import { type Policy, policyOf } from "../../rulebook/policy.js";
import type { Amendment, Rulebook } from "../../rulebook/rulebook.js";
import { compareText } from "../../values.js";

export interface TextStyle {
  /** One of our own names: a status, a reason or an option. */
  code(name: string): string;
  /** Text that somebody else wrote. It stays on its line, and is never taken for markup. */
  quote(text: string): string;
  heading(text: string, level: 1 | 2): string;
  paragraph(text: string): string;
  list(items: readonly string[]): string;
}

/** What each section is written from: the rulebook as written, the same with its defaults, and the markup. */
export interface Subject extends TextStyle {
  rulebook: Rulebook;
  policy: Policy;
  /** In order of their days. */
  amendments: readonly Amendment[];
  /** Joins a list that may be long. A summary cuts it short. */
  some: typeof listed;
}

export function subjectOf(rulebook: Rulebook, style: TextStyle): Subject {
  const policy = policyOf(rulebook);
  const amendments = (rulebook.amendments ?? []).toSorted((a, b) => compareText(a.from, b.from));
  return { ...style, rulebook, policy, amendments, some: listed };
}

const WIDTH = 80;
/** Controls, line breaks, and the marks that make text display in another order than it is written. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

function quoted(text: string): string {
  const spellOut = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(UNPRINTABLE, spellOut);
}

/** Nothing is markup inside a code span, whose fence must be longer than any run of backticks in it. */
function codeSpan(text: string): string {
  const longestRun = text.split(/[^`]/).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${text}${fence}`;
}

function wrapped(text: string, indent: string): string {
  const [first, ...words] = text.split(" ");
  const lines = [first as string];
  for (const word of words) {
    const line = lines.pop() as string;
    if (line.length + word.length < WIDTH) lines.push(`${line} ${word}`);
    else lines.push(line, `${indent}${word}`);
  }
  return lines.join("\n");
}

export const TEXT: TextStyle = {
  code: (name) => name,
  quote: quoted,
  heading: (text, level) => `${text}\n${(level === 1 ? "=" : "-").repeat(Math.min(text.length, WIDTH))}`,
  paragraph: (text) => wrapped(text, ""),
  list: (items) => items.map((item) => wrapped(`- ${item}`, "  ")).join("\n"),
};

export const MARKDOWN: TextStyle = {
  code: codeSpan,
  quote: (text) => codeSpan(quoted(text)),
  heading: (text, level) => `${"#".repeat(level)} ${text}`,
  paragraph: (text) => text,
  list: (items) => items.map((item) => `- ${item}`).join("\n"),
};
