import { referenceKey } from "@attest/register/stages";
import { isDateMeaning, isUndeclared, meansOtherwise, startOfPeriod } from "../passage/cues.js";
import { indexesOf, type Passage, type Span } from "../passage/passage.js";
import type { ValueMeaning } from "../reply.js";
import type { VerifiedClaim } from "../verify.js";
import { errorAbout, type Fact, type LineError, type Value, valueFor } from "./facts.js";
import type { Mentions } from "./mentions.js";

/** Ties each value to one place, and refuses a fact whose value is another person's or has another meaning. */
export class Binder {
  readonly errors: LineError[] = [];
  /** What each word that a fact uses was said to mean. */
  readonly meaningAt = new Map<number, ValueMeaning>();
  readonly #facts = new Map<string, Fact>();
  readonly #passage: Passage;
  readonly #names: Mentions;

  constructor(passage: Passage, names: Mentions) {
    this.#passage = passage;
    this.#names = names;
  }

  get facts(): Fact[] {
    return [...this.#facts.values()];
  }

  add({ kind, person, values: claimed }: VerifiedClaim): void {
    const ref = person[0] ? this.#names.resolve(this.#passage.textOf(person[0])) : "";
    const fact: Fact = { kind, ref, values: [], lines: [] };
    for (const { meaning, spans } of claimed) {
      const value = this.#choose(fact, meaning, spans);
      if (value) fact.values.push(value);
      // Somebody whose role cannot be trusted stays on the roster.
      else if (kind !== "person") return;
    }
    const start = fact.values[0]?.from ?? 0;
    const named = person.findLast(({ from }) => from <= start) ?? person[0];
    const periodEnd = valueFor(fact, "covers_to");
    const periodStart = periodEnd && startOfPeriod(this.#passage, periodEnd);
    const values = [...fact.values, ...(periodStart ? [{ ...periodEnd, ...periodStart }] : [])];
    const used = [...(named ? [named] : []), ...values].flatMap(indexesOf);
    fact.lines = used.map((index) => this.#passage.word(index).line);
    for (const value of values)
      for (const index of indexesOf(value)) this.meaningAt.set(index, value.meaning);
    this.#merge(fact);
  }

  #choose(fact: Fact, meaning: ValueMeaning, spans: readonly Span[]): Value | null {
    const faults = spans.map((span) => this.#faultOf(fact, meaning, span));
    const fitting = spans.filter((_, at) => faults[at] === null);
    const span = fitting.find(({ from }) => !this.meaningAt.has(from)) ?? fitting[0];
    if (span) return { ...span, meaning };
    const first = spans[0] as Span;
    const cause = `The model gave "${this.#passage.textOf(first)}" as "${meaning}"${fact.ref && ` for ${fact.ref}`}, but ${faults[0]}.`;
    this.errors.push(errorAbout(fact, this.#passage.word(first.from).line, cause));
    return null;
  }

  #faultOf({ ref, values }: Fact, meaning: ValueMeaning, span: Span): string | null {
    const owners = ref ? this.#names.ownersOf(span) : null;
    if (owners?.every((owner) => referenceKey(owner) !== referenceKey(ref)))
      return "the text does not say it of them";
    if (meaning === "declared" && isUndeclared(this.#passage, span))
      return "the text does not say that it was declared";
    if (!isDateMeaning(meaning)) return null;
    const taken =
      values.find(({ from }) => from === span.from)?.meaning ?? this.meaningAt.get(span.from) ?? meaning;
    if (taken !== meaning) return `it also gave it as "${taken}"`;
    return meansOtherwise(this.#passage, span, meaning) ? "the words before it say otherwise" : null;
  }

  /** A wrapped fact may come from two calls, and each may have seen only a part of it. */
  #merge(fact: Fact): void {
    const key = JSON.stringify([fact.kind, referenceKey(fact.ref), fact.values[0]?.from]);
    const known = this.#facts.get(key) ?? { ...fact, values: [], lines: [] };
    this.#facts.set(key, known);
    for (const value of fact.values) {
      const alike = known.values.filter(({ meaning }) => meaning === value.meaning);
      if (alike.some(({ from, to }) => from === value.from && to === value.to)) continue;
      if (alike.length === 0 || value.meaning === "declared") known.values.push(value);
      else {
        const cause = `The model gave two values for "${value.meaning}" in one fact.`;
        this.errors.push(errorAbout(fact, this.#passage.word(value.from).line, cause));
      }
    }
    known.lines = [...new Set([...known.lines, ...fact.lines])].sort((a, b) => a - b);
  }
}
