import type { ModelReply } from "../model.js";
import { ADVICE } from "../options.js";
import type { Chunk } from "./ask.js";
import { findCues, headingAbove, startOfPeriod } from "./passage/cues.js";
import { contains, type Passage, type Span } from "./passage/passage.js";
import { CHANGE_CUES } from "./passage/vocabulary.js";
import { type ChangeKind, type Claim, claimsOf, parseReply, type ValueMeaning } from "./reply.js";

const LONGEST_REFERENCE = 256;

/** A claim whose values were all found. It holds only places in the source: none of the model's own text. */
export interface VerifiedClaim {
  kind: Claim["kind"];
  /** Where its person is named, in the lines that it cites. Empty for a fact about the register. */
  person: Span[];
  /** For each value, everywhere that it stands in those lines. */
  values: { meaning: ValueMeaning; spans: Span[] }[];
}

/** The facts of a reply that passed; or why it did not, in words that quote nothing from it. */
export type Verification = { ok: true; facts: VerifiedClaim[] } | { ok: false; why: string };

const NEEDED: Partial<Record<Claim["kind"], ValueMeaning>> = {
  return: "filed",
  holding: "holding",
  extended: "until",
  waived: "until",
};

function fail(why: string): Verification {
  return { ok: false, why };
}

/** Under "Leavers", a name and a date are enough. */
function isListedUnder(cues: RegExp, dates: readonly Span[], passage: Passage): boolean {
  // The cue must open the line, because "Bob left" is short too.
  const opensWithCue = (line: number | undefined) =>
    line && findCues(passage, cues, [line]).some(({ from }) => from === passage.wordsOn(line)[0]);
  return dates.length > 0 && dates.every(({ from }) => opensWithCue(headingAbove(passage, from)));
}

function locate({ kind, lines, person, values }: Claim, passage: Passage): Verification {
  const found = values.map(([meaning, text]) => ({ meaning, spans: passage.find(text, lines) }));
  const absent = found.find(({ spans }) => spans.length === 0);
  if (absent) return fail(`its value for "${absent.meaning}" is not in the lines that it cited`);
  const needed = NEEDED[kind];
  if (needed && !found.some(({ meaning }) => meaning === needed))
    return fail(`it gave no value for "${needed}"`);

  const named = person === null || person.length > LONGEST_REFERENCE ? [] : passage.find(person, lines);
  if (person !== null && named.length === 0) return fail("its person is not in the lines that it cited");
  if (kind in CHANGE_CUES) {
    const cues = CHANGE_CUES[kind as ChangeKind];
    const spans = findCues(passage, cues, lines);
    const dates = found.flatMap((value) => value.spans);
    if (!isListedUnder(cues, dates, passage)) {
      if (spans.length === 0) return fail(`nothing in the lines that it cited says "${kind}"`);
      found.unshift({ meaning: "change", spans });
    }
  }
  return { ok: true, facts: [{ kind, person: named, values: found }] };
}

function accountingFault(
  claims: readonly Claim[],
  dismissed: readonly number[],
  chunk: Chunk,
): string | null {
  const shown = new Set(chunk.shown.map(({ line }) => line));
  const cited = new Set(claims.flatMap(({ lines }) => lines));
  if ([...cited].some((line) => !shown.has(line))) return "it cited a line that it was not shown";
  const unaccounted = chunk.own.find(({ line }) => cited.has(line) === dismissed.includes(line));
  if (!unaccounted) return null;
  return cited.has(unaccounted.line)
    ? "it both cited and dismissed the line"
    : "it neither cited nor dismissed the line";
}

function unusedDate(
  facts: readonly VerifiedClaim[],
  lines: readonly number[],
  passage: Passage,
): Span | undefined {
  const values = facts.flatMap((fact) => fact.values);
  const periodEnds = values.flatMap(({ meaning, spans }) => (meaning === "covers_to" ? spans : []));
  const used = [
    ...facts.flatMap(({ person }) => person),
    ...values.flatMap(({ spans }) => spans),
    ...periodEnds.flatMap((end) => startOfPeriod(passage, end) ?? []),
  ];
  return lines
    .flatMap((line) => passage.datesOn(line))
    .find((date) => !used.some((span) => contains(span, date)));
}

/** Step 3. Checks a reply against the lines that it was about. */
export function verify(answer: ModelReply, chunk: Chunk, passage: Passage): Verification {
  if (answer?.finish === "length")
    return fail(`its reply was cut off, which ${ADVICE.maxOutputTokens} may cure`);
  if (answer?.finish === "refused") return fail("it refused");
  const reply = parseReply(answer?.text);
  if (!reply) return fail("its reply was not JSON of the form that was asked for");

  // A fact that lies wholly in the context is for another call to give, or the parser has it.
  const own = new Set(chunk.own.map(({ line }) => line));
  const claims = claimsOf(reply).filter(({ lines }) => lines.some((line) => own.has(line)));
  const fault = accountingFault(claims, reply.dismissed, chunk);
  if (fault) return fail(fault);

  const facts: VerifiedClaim[] = [];
  for (const claim of claims) {
    const located = locate(claim, passage);
    if (!located.ok) return located;
    facts.push(...located.facts);
  }
  const cited = [...own].filter((line) => !reply.dismissed.includes(line));
  const date = unusedDate(facts, cited, passage);
  return date ? fail(`it left out the date "${passage.textOf(date)}"`) : { ok: true, facts };
}
