// A million bad lines, of each kind that takes its own path through a reader.
import { asCsv, asText, type Case, file, lines } from "./case.js";

type Line = (index: number) => string;
type Slot = keyof Parameters<typeof asText>[0];

/** A word with no digit, which is different for each number. */
const word = (index: number) => String(index).replace(/\d/g, (digit) => "bcdfghjkmn".charAt(Number(digit)));
const words: Line = (n) => `please ask ${word(n)} about this one`;

function million(
  kind: string,
  extension: string,
  code: string,
  content: (bad: string) => string,
  line: Line,
): Case {
  return file(`a million bad lines: ${kind}`, extension, `"${code}"`, () => content(lines(1e6, line)));
}

const inText = (slot: Slot, kind: string, code: string, line: Line) =>
  million(`${slot}, ${kind}`, "txt", code, (bad) => asText({ [slot]: bad }), line);
const under = (heading: string, code: string, line: Line) =>
  million(`under ${heading}`, "txt", code, (bad) => asText({ below: `## ${heading}\n${bad}` }), line);
const inCsv = (kind: string, code: string, line: Line) => million(kind, "csv", code, asCsv, line);
const withEngagements = (bad: string) => `engagement,person,role,filed\nE-1,P-1,senior_manager\n${bad}\n`;

export const BAD_LINES: Case[] = [
  inText(
    "roster",
    "words with no gap",
    "unreadable_line",
    (n) => `please ask ${word(n % 1000)} about this one`,
  ),
  inText("roster", "words, each of another person", "too_large", words),
  inText("roster", "no name", "unreadable_line", () => "???"),
  inText("roster", "a bad date", "invalid_date", (n) => `P-1   senior_manager   cycle opened day ${n}`),
  inText("roster", "another role", "duplicate_person", (n) => `P-1   grade ${word(n)}`),
  inText("returns", "no return", "unreadable_line", (n) => `P-1   lodged ${n}`),
  inText("returns", "words with no gap", "unreadable_line", words),
  inText("returns", "accented words", "unreadable_line", (n) => `Zoë’s reply – ${word(n)} à voir`),
  inText("returns", "a bad date", "invalid_date", (n) => `P-1   filed 31 Feb ${n}`),
  inText(
    "returns",
    "run together",
    "unreadable_line",
    (n) => `P-1   filed 2026-01-05 P-${n}   filed 2026-01-06`,
  ),
  inText("returns", "after the register's date", "filed_after_as_at", () => "P-1   filed 2027-01-05"),
  inText("returns", "each of somebody unlisted", "unknown_person", (n) => `Q-${n}   filed 2026-01-05`),
  inText("holdings", "no state", "unreadable_line", (n) => `P-1   fund ${n}`),
  inText("holdings", "a bad date", "invalid_date", (n) => `P-1   a fund -- disposed day ${n}`),
  inText("changes", "no change", "unreadable_line", (n) => `P-1   moved to team ${n}`),
  inText("changes", "a bad date", "invalid_date", (n) => `P-1   waived 2026-01-05 until day ${n}`),
  inText("above", "facts", "unreadable_line", (n) => `P-1   filed 2026-01-05   declared: ${n}`),
  inText("below", "unknown headings", "unknown_section", (n) => `## Part ${n}`),
  inText("below", "repeated headings", "repeated_section", () => "## Returns Filed"),
  inText("below", "Engagement headings", "no_roster", () => "## Engagement"),
  under("Engagement", "unreadable_line", words),
  under("Cycle Rulebook", "unreadable_line", words),
  under("Register As At", "mixed_registers", words),
  under("Prepared By", "unreadable_line", (n) => `P-1   fund ${n} -- current`),
  under("Training", "unknown_section", (n) => `P-1 attended course ${n}`),
  million("nothing else", "txt", "not_a_register", String, (n) => `what, ${n}?`),

  inCsv("a bad date", "invalid_date", (n) => `P-1,day ${n}`),
  inCsv("a bad date, each of another person", "invalid_date", (n) => `what ${n},when`),
  inCsv("an unclosed quote", "unreadable_line", (n) => `P-1,"day ${n}`),
  inCsv("three quotes", "unreadable_line", (n) => `P-1,"day" ${n},"a loan`),
  inCsv("a quote that the next line closes", "unreadable_line", (n) =>
    n % 2 ? `P-1,,,,pipes of ${n}"` : `P-1,,,,"a`,
  ),
  inCsv("too many cells", "unreadable_line", (n) => `P-1,a,b,c,d,e,f,g,h,i,${n}`),
  inCsv("too many cells, each of another person", "too_large", (n) => `Q-${n},a,b,c,d,e,f,g,h,i,j`),
  inCsv("half a fact", "unreadable_line", (n) => `P-1,,,fund ${n}`),
  inCsv("no person", "unreadable_line", (n) => `,2026-01-05,,fund ${n}`),
  inCsv("another role", "duplicate_person", (n) => `P-1,,,,,,grade ${word(n)}`),
  inCsv("words", "unknown_person", words),
  inCsv("each of somebody unlisted", "unknown_person", (n) => `Q-${n},2026-01-05`),
  inCsv("footers", "unknown_section", (n) => `Printed on page ${n}`),
  inCsv("headers", "too_large", (n) => `person,role,${word(n)}`),
  million("each of another engagement", "csv", "no_roster", withEngagements, (n) => `what ${n}`),
  million("of a mistyped engagement", "csv", "no_roster", withEngagements, (n) => `E-l,P-1,,day ${n}`),
  million("nothing else", "csv", "missing_column", String, (n) => `what, ${n}?`),
];
