import type { Field } from "@attest/rulebook";
import { findCues } from "../passage/cues.js";
import type { Span } from "../passage/passage.js";
import { FIRST_PERSON, PRONOUNS, TELLS_OF } from "../passage/vocabulary.js";
import { FIELD_OF, type Line } from "../select.js";
import { isBoilerplate, isDateOfDocument } from "./boilerplate.js";
import { concernedBy, factCuesOn, namedOn, type RegisterEvidence, rolesOn } from "./evidence.js";
import type { LineError } from "./facts.js";

const BULLET = /^[>\s]*(?:[-*•–]|\(?\w{1,2}[.)])\s/;

/** A line that might have brought somebody back must not leave them excused. */
function fieldsAtStake({ line, section }: Line, { passage }: RegisterEvidence): Field[] {
  const tellsOfJoining = findCues(passage, TELLS_OF.joining, [line]).length > 0;
  return [FIELD_OF[section] ?? "returns", ...(tellsOfJoining ? (["rosterEvents"] as const) : [])];
}

/** A line that failed verification even alone. Outside a known section, it could have held any fact. */
export function failedLine(at: Line, why: string, evidence: RegisterEvidence): LineError {
  const known = FIELD_OF[at.section];
  const role: Field[] = rolesOn(at.line, evidence).length > 0 ? ["role"] : [];
  return {
    code: "unreadable_line",
    line: at.line,
    cause: `The model could not read this line: ${why}.`,
    refs: concernedBy(at.line, evidence),
    fields: known ? [known] : ["returns", "rosterEvents", ...role],
  };
}

/** The words of a line that tell of a change in what somebody holds, or in who is on the team. */
function dealingsOn(line: number, { passage }: RegisterEvidence): Span[] {
  const { holding, acquiring, disposing, joining } = TELLS_OF;
  return [holding, acquiring, disposing, joining].flatMap((cues) => findCues(passage, cues, [line]));
}

/** Whether a line is a sentence of the paragraph in which somebody was last named. */
function followsName({ line, text }: Line, { passage, names }: RegisterEvidence): boolean {
  const [first = 0] = passage.wordsOn(line);
  return text.trimEnd().endsWith(".") && names.beforeInParagraph(first) !== undefined;
}

/** The words that tell of somebody's fact, in a line that need not name them. */
function cuesAboutSomebody(at: Line, evidence: RegisterEvidence): Span[] {
  const { passage } = evidence;
  const has = (words: ReadonlySet<string>) =>
    passage.wordsOn(at.line).some((index) => words.has(passage.word(index).key));
  if (has(PRONOUNS)) return factCuesOn(at.line, evidence);
  return has(FIRST_PERSON) || followsName(at, evidence) ? dealingsOn(at.line, evidence) : [];
}

/** The line itself, if it is an item of a list and the item above it was declared. */
function nextInterest({ line, text }: Line, { passage, meaningAt, textAt }: RegisterEvidence): Span[] {
  const bulletOf = (written = "") => BULLET.exec(written)?.[0].replace(/\w+/, "1");
  const bullet = bulletOf(text);
  if (!bullet || bullet !== bulletOf(textAt.get(line - 1))) return [];
  const above = passage.wordsOn(line - 1).find((index) => /\D/.test(passage.word(index).key));
  const indexes = passage.wordsOn(line);
  const [from = 0] = indexes;
  return meaningAt.get(above ?? -1) === "declared" ? [{ from, to: from + indexes.length }] : [];
}

/**
 * An error for a dismissed line that names someone, a role or the rulebook, that holds a date, or that tells of
 * somebody's fact. `known` is what other lines said of the register, which a title may repeat.
 */
export function dismissedLine(
  at: Line,
  known: ReadonlySet<string>,
  evidence: RegisterEvidence,
): LineError | null {
  const { passage } = evidence;
  const { line, text, section } = at;
  const item = nextInterest(at, evidence);
  const mayBeFact =
    item.length > 0 || factCuesOn(line, evidence).length > 0 || FIELD_OF[section] !== undefined;
  if (!mayBeFact && isBoilerplate(line, evidence)) return null;

  const dates = passage.datesOn(line);
  const isExplained = (date: Span) =>
    (known.has(passage.textOf(date)) && dealingsOn(line, evidence).length === 0) ||
    (!mayBeFact && isDateOfDocument(date, evidence));
  const spans = [
    ...rolesOn(line, evidence),
    ...cuesAboutSomebody(at, evidence),
    ...item,
    ...dates.filter((date) => !isExplained(date)),
  ];
  const [sign] = [
    ...namedOn(line, evidence),
    ...spans.map((span) => passage.textOf(span)),
    ...(/\brulebook\b/i.test(text) && !known.has("rulebook") ? ["rulebook"] : []),
  ];
  if (sign === undefined) return null;

  const fields: Field[] = dates.length > 0 ? ["returns"] : [];
  if (mayBeFact) fields.push(...fieldsAtStake(at, evidence));
  const cause = `The model found no fact in this line, though it says "${sign}".`;
  return { code: "line_dismissed", line, cause, refs: concernedBy(line, evidence), fields };
}
