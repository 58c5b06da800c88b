import { findRole } from "@attest/rulebook";
import { isDenied } from "../passage/cues.js";
import { indexesOf, partsColumns, type Word } from "../passage/passage.js";
import {
  ACQUIRING,
  ARTICLES,
  DECLARING,
  DENYING,
  DISPOSING,
  FILING,
  FILLER,
  RELATING,
  REPORTING,
  STILL_HELD,
} from "../passage/vocabulary.js";
import type { RegisterEvidence } from "./evidence.js";
import { errorAbout, type Fact, type LineError, type Value, valueFor } from "./facts.js";

const INTRODUCERS = [DECLARING, REPORTING, STILL_HELD, DISPOSING, ACQUIRING];

function countQuotes(gap: string): number {
  return gap.match(/["“”]/g)?.length ?? 0;
}

/** Whether a fact's description is set in quotes, so that only other quoted words can be more of it. */
function isQuoted({ values }: Fact, { meaning }: Value, { passage }: RegisterEvidence): boolean {
  const first = values.find((value) => value.meaning === meaning) as Value;
  return /["“]$/.test(passage.word(first.from).gap);
}

/** A role ends at any mark or small word. A list of interests runs to the end of its sentence or column. */
function endsAt(value: Value, gap: string, word: Word, step: 1 | -1): boolean {
  if (value.meaning === "role") return gap.trim() !== "" || partsColumns(gap) || FILLER.has(word.key);
  return (
    partsColumns(gap) || (step < 0 && (gap.includes(":") || INTRODUCERS.some((cues) => cues.has(word.key))))
  );
}

/** The first word beside a value that no fact uses, and that may be more of it. */
function wordBeyond(fact: Fact, value: Value, step: 1 | -1, evidence: RegisterEvidence): Word | undefined {
  const { passage, names, meaningAt } = evidence;
  let quotes = 0;
  const edge = step > 0 ? value.to - 1 : value.from;
  for (
    let index = edge + step;
    passage.words[index]?.sentence === passage.word(edge).sentence;
    index += step
  ) {
    const word = passage.word(index);
    const { gap } = passage.word(step > 0 ? index : index + 1);
    if (meaningAt.has(index) || names.at(index) || passage.dateAt(index) || endsAt(value, gap, word, step))
      break;
    quotes += countQuotes(gap);
    const isItemLetter = word.key.length === 1 && word.gap.endsWith("(");
    if (!FILLER.has(word.key) && !isItemLetter && !(quotes % 2 === 1 && isQuoted(fact, value, evidence)))
      return word;
  }
  return undefined;
}

/** A date may be part of a description, as in "a bond maturing 1 May 2030", but not after "sold" or "filed". */
function swallowsFact(value: Value, { passage, names }: RegisterEvidence): boolean {
  const indexes = indexesOf(value);
  const isCue = ({ key }: Word) => DISPOSING.has(key) || ACQUIRING.has(key) || FILING.has(key);
  if (!indexes.some((index) => passage.dateAt(index))) return false;
  const isAmongPeople = value.meaning === "engagement" && names.before(value.from) !== undefined;
  return isAmongPeople || indexes.some((index) => isCue(passage.word(index)));
}

/** A second, undated copy of a holding that was sold would make it seem still to be held. */
function isBareHolding(fact: Fact, { passage }: RegisterEvidence): boolean {
  return (
    fact.kind === "holding" &&
    fact.values.length === 1 &&
    !fact.lines
      .flatMap((line) => passage.wordsOn(line))
      .some((index) => STILL_HELD.has(passage.word(index).key) && !isDenied(passage, index))
  );
}

/** An exempt role clears somebody, so "not the" or "assistant to the" before it is enough to refuse it. */
function isAnothersRole(value: Value, { passage, rulebook }: RegisterEvidence): boolean {
  if (value.meaning !== "role" || !findRole(passage.textOf(value), rulebook)?.exempt) return false;
  const before = passage.words.slice(passage.word(value.from).clause, value.from);
  const key = before.findLast((word) => !ARTICLES.has(word.key))?.key ?? "";
  return RELATING.has(key) || DENYING.has(key);
}

/** An error for each role, holding or declaration that is less, or more, than what is written. */
export function partialValues(facts: readonly Fact[], evidence: RegisterEvidence): LineError[] {
  const { passage } = evidence;
  const holdingKey = (fact: Fact) => `${fact.ref}\n${passage.textOf(fact.values[0] as Value)}`.toLowerCase();
  const sold = new Set(facts.filter((fact) => valueFor(fact, "disposed")).map(holdingKey));

  function causeOf(fact: Fact, value: Value): string | null {
    const given = `The model gave "${passage.textOf(value)}" as "${value.meaning}"`;
    if (swallowsFact(value, evidence)) return `${given}, but that holds another fact.`;
    if (isAnothersRole(value, evidence)) return `${given}, but the words before it say otherwise.`;
    if (!["role", "declared", "holding"].includes(value.meaning)) return null;
    const word = wordBeyond(fact, value, 1, evidence) ?? wordBeyond(fact, value, -1, evidence);
    if (word) return `${given}, and left out "${word.key}" beside it, which may be more of it.`;
    const isCopy = isBareHolding(fact, evidence) && sold.has(holdingKey(fact));
    return isCopy ? `${given} twice, and nothing says that it is still held.` : null;
  }

  return facts.flatMap((fact) =>
    fact.values.flatMap((value) => {
      const cause = causeOf(fact, value);
      return cause ? [errorAbout(fact, passage.word(value.from).line, cause)] : [];
    }),
  );
}

/** An error for each name that is cut short so that two people become one: "Ann", for Ann Lee and for Ann Roe. */
export function sharedNames(
  facts: readonly Fact[],
  { passage, names, meaningAt }: RegisterEvidence,
): LineError[] {
  const seen = new Map<string, string>();
  const isRestOfName = (index: number, gap: number) =>
    passage.words[index]?.isCapital &&
    passage.words[gap]?.gap === " " &&
    !meaningAt.has(index) &&
    !FILLER.has(passage.word(index).key);

  function errorsOn(line: number, fact: Fact): LineError[] {
    const mentions = names.on(line).filter(({ refs }) => refs.includes(fact.ref));
    return mentions.flatMap(({ from, to }) => {
      const whole = {
        from: isRestOfName(from - 1, from) ? from - 1 : from,
        to: isRestOfName(to, to) ? to + 1 : to,
      };
      if (whole.to - whole.from === to - from) return [];
      const name = passage.textOf(whole);
      const other = seen.get(fact.ref) ?? name;
      seen.set(fact.ref, other);
      return other === name
        ? []
        : [errorAbout(fact, line, `The model took "${other}" and "${name}" for one person.`)];
    });
  }

  return facts
    .filter(({ kind }) => kind === "person")
    .flatMap((fact) => fact.lines.flatMap((line) => errorsOn(line, fact)));
}
