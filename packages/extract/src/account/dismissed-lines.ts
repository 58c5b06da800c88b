import type { Field } from "@attest/rulebook";
import { findCues } from "../passage/cues.js";
import {
  ACQUIRING,
  DECLARING,
  DISPOSING,
  FILING,
  HOLDING,
  JOINING,
  PRONOUNS,
} from "../passage/vocabulary.js";
import { FIELD_OF, type Line } from "../select.js";
import { concernedBy, type Evidence, namedOn, rolesOn } from "./evidence.js";
import type { Doubt } from "./facts.js";

const FACT_CUES = new Set(
  [FILING, DECLARING, HOLDING, DISPOSING, ACQUIRING, JOINING].flatMap((cues) => [...cues]),
);
/** When an e-mail was sent is no fact about anybody. */
const MAIL_DATE = /^[>\s]*(?:(?:date|sent):|on\s.*\swrote:\s*$)/i;

/** A line that might have brought somebody back must not leave them excused. */
function fieldsAtStake({ line, section }: Line, { passage }: Evidence): Field[] {
  const tellsOfJoining = findCues(passage, JOINING, [line]).length > 0;
  return [FIELD_OF[section] ?? "returns", ...(tellsOfJoining ? (["rosterEvents"] as const) : [])];
}

/** A line that failed verification even alone. Outside a known section, it could have held any fact. */
export function failedLine(at: Line, why: string, evidence: Evidence): Doubt {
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

/** The first thing in a line that makes it look like a fact. `known` is what other lines said of the register. */
function signOfFact(
  { line, text }: Line,
  dates: readonly string[],
  known: ReadonlySet<string>,
  evidence: Evidence,
): string | undefined {
  const { passage } = evidence;
  const isOfSomebody = passage.wordsOn(line).some((index) => PRONOUNS.has(passage.word(index).key));
  const spans = [...rolesOn(line, evidence), ...(isOfSomebody ? findCues(passage, FACT_CUES, [line]) : [])];
  const aboutRegister = [...dates, ...(/\brulebook\b/i.test(text) ? ["rulebook"] : [])];
  return [
    ...namedOn(line, evidence),
    ...spans.map((span) => passage.textOf(span)),
    ...aboutRegister.filter((sign) => !known.has(sign)),
  ][0];
}

/** Doubts the dismissal of a line that names someone, a role or the rulebook, or that holds a date. */
export function dismissedLine(at: Line, known: ReadonlySet<string>, evidence: Evidence): Doubt | null {
  const { passage } = evidence;
  const { line } = at;
  const dates = MAIL_DATE.test(at.text) ? [] : passage.datesOn(line).map((span) => passage.textOf(span));
  const sign = signOfFact(at, dates, known, evidence);
  if (sign === undefined) return null;

  const fields: Field[] = dates.length > 0 ? ["returns"] : [];
  if (FIELD_OF[at.section] || findCues(passage, FACT_CUES, [line]).length > 0)
    fields.push(...fieldsAtStake(at, evidence));
  const cause = `The model found no fact in this line, though it says "${sign}".`;
  return { code: "line_dismissed", line, cause, refs: concernedBy(line, evidence), fields };
}
