import { referenceKey } from "@attest/register/stages";
import { type Field, MATTER_CODES } from "@attest/rulebook";
import { findCues } from "../passage/cues.js";
import { indexesOf, type Span } from "../passage/passage.js";
import { TELLS_OF } from "../passage/vocabulary.js";
import type { ValueMeaning } from "../reply.js";
import type { Line } from "../select.js";
import { concernedBy, type RegisterEvidence, rolesOn } from "./evidence.js";
import { type Fact, type LineError, valueFor } from "./facts.js";

/** Words that tell of a fact which has no date to give it away, and the fact that must then be there. */
const TELLING: { cues: RegExp; field: Field; isTold: (fact: Fact) => boolean }[] = [
  { cues: TELLS_OF.holding, field: "holdings", isTold: ({ kind }) => kind === "holding" },
  { cues: TELLS_OF.disposing, field: "holdings", isTold: (fact) => valueFor(fact, "disposed") !== undefined },
  { cues: TELLS_OF.filing, field: "returns", isTold: ({ kind }) => kind === "return" },
  { cues: TELLS_OF.joining, field: "rosterEvents", isTold: ({ kind }) => kind.startsWith("joined") },
];

/** Words whose own sentence must give an interest: one from another sentence does not answer for it. */
const NAMING: { cues: RegExp; field: Field; meanings: readonly (ValueMeaning | undefined)[] }[] = [
  { cues: TELLS_OF.holding, field: "holdings", meanings: ["holding"] },
  { cues: TELLS_OF.declaring, field: "returns", meanings: ["declared", "holding"] },
];

/** The text format's words for the facts that only the parser reads, and the field that each belongs to. */
const PARSER_ONLY: { words: RegExp; field: Field; what: string; section?: Line["section"] }[] = [
  { words: /\bearlier\s+role\b/i, field: "role", what: "an earlier role" },
  { words: /\b(?:kind|answers)\s*:/i, field: "returns", what: "a return's kind or answers" },
  { words: /\bof\s+kind\b/i, field: "rosterEvents", what: "the kind of an extension or a waiver" },
  {
    words: /\b(?:event|concern)\b/i,
    section: "rosterChanges",
    field: "rosterEvents",
    what: "an event or a concern",
  },
  {
    words: /(?:\t| {2})(?:event|concern)\b|\b(?:event|concern):?\s+["“]/i,
    field: "rosterEvents",
    what: "an event or a concern",
  },
  { words: /\bclosed\b/i, section: "rosterChanges", field: "rosterEvents", what: "a resolution" },
  {
    words: new RegExp(`\\bclosed:?\\s+(?:${MATTER_CODES.join("|").replaceAll("_", "[_ -]")})`, "i"),
    field: "rosterEvents",
    what: "a resolution",
  },
];

/** Whatever the model made of a line, it cannot have given such a fact, and must not clear anybody by losing it. */
export function beyondModel({ line, text, section }: Line, evidence: RegisterEvidence): LineError[] {
  return PARSER_ONLY.filter(
    (each) => (each.section ?? section) === section && each.words.test(text.normalize("NFKC")),
  ).map(({ field, what }) => ({
    code: "unreadable_line",
    line,
    cause: `This line seems to give ${what}, which a model is never asked for.`,
    refs: concernedBy(line, evidence),
    fields: [field],
  }));
}

function isAbout(ref: string): (fact: Fact) => boolean {
  return (fact) => referenceKey(fact.ref) === referenceKey(ref);
}

/** The errors of a line that gave some facts, and shows signs of more: a date, a role, a telling word or a person. */
export function leftOutOf(line: number, evidence: RegisterEvidence): LineError[] {
  const { passage, names, meaningAt, factsOn } = evidence;
  const facts = factsOn.get(line) ?? [];
  const isUnused = ({ from }: Span) => !meaningAt.has(from) && !names.at(from);
  const concerned = concernedBy(line, evidence);
  const ownersOf = (span: Span) => names.ownersOf(span) ?? concerned;
  const leftOut = (span: Span, field: Field, refs = ownersOf(span)): LineError => {
    const cause = `The model read this line, but gave no fact for "${passage.textOf(span)}".`;
    return { code: "unreadable_line", line, cause, refs, fields: [field] };
  };

  const dates = passage.datesOn(line).filter(isUnused);
  const roles = facts.some(({ kind }) => kind === "person") ? rolesOn(line, evidence).filter(isUnused) : [];
  // The word may end one line and its fact lie on the next.
  const nearby = [line - 1, line, line + 1].flatMap((near) => factsOn.get(near) ?? []);
  const told = TELLING.flatMap(({ cues, field, isTold }) =>
    findCues(passage, cues, [line])
      .filter(isUnused)
      .flatMap((cue) => {
        const lacking = ownersOf(cue).filter((ref) => !nearby.filter(isTold).some(isAbout(ref)));
        return lacking.length > 0 ? [leftOut(cue, field, lacking)] : [];
      }),
  );
  const unnamed = NAMING.flatMap(({ cues, field, meanings }) =>
    findCues(passage, cues, [line])
      .filter(isUnused)
      .filter(
        ({ from }) => !indexesOf(passage.sentenceOf(from)).some((at) => meanings.includes(meaningAt.get(at))),
      )
      .map((cue) => leftOut(cue, field)),
  );
  const people = names
    .on(line)
    .filter(({ from, refs }) => !meaningAt.has(from) && !refs.some((ref) => nearby.some(isAbout(ref))))
    .map((mention) => ({ ...leftOut(mention, "returns", mention.refs), code: "line_dismissed" as const }));
  return [
    ...dates.map((date) => leftOut(date, "returns")),
    ...roles.map((role) => leftOut(role, "role")),
    ...told,
    ...unnamed,
    ...people,
  ];
}
