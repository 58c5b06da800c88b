import type { SourceLine } from "@attest/register";
import { referenceKey } from "@attest/register/stages";
import type { Rulebook } from "@attest/rulebook";
import type { VerifiedReplies } from "../ask.js";
import { isDateMeaning } from "../passage/cues.js";
import { indexesOf, type Passage } from "../passage/passage.js";
import { rosterOf, type Task } from "../plan.js";
import type { Line } from "../select.js";
import type { VerifiedClaim } from "../verify.js";
import { Binder } from "./bind.js";
import { beyondModel, leftOutOf } from "./cited-lines.js";
import { dismissedLine, failedLine } from "./dismissed-lines.js";
import { doubtedReturns } from "./doubted-returns.js";
import type { RegisterEvidence } from "./evidence.js";
import { type Fact, type LineError, valueFor } from "./facts.js";
import { Mentions } from "./mentions.js";
import { partialValues, sharedNames } from "./whole-values.js";

/** What became of every open line: it gave a fact, it has an error, or it was dismissed. */
export interface Account {
  facts: Fact[];
  errors: LineError[];
  dismissed: Line[];
  /** Those whom the parser kept from an unread roster line, where the model listed nobody. They are not lost. */
  dropped: { ref: string; place: SourceLine }[];
}

function droppedBy({ passage, facts }: VerifiedReplies, { parsed, open }: Task): Account["dropped"] {
  if (!parsed?.ok) return [];
  const unlisted = new Set(open.map(({ line }) => line));
  const listings = facts.filter(({ kind }) => kind === "person").flatMap(({ person }) => person);
  for (const { from } of listings) unlisted.delete(passage.word(from).line);
  return parsed.register.attesters.flatMap(({ ref }, at) => {
    const place = parsed.register.factLines[at]?.find(({ field }) => field === "roster");
    return place && unlisted.has(place.line) ? [{ ref, place }] : [];
  });
}

function namesIn(
  { passage, facts }: VerifiedReplies,
  { settled }: Task,
  dropped: Account["dropped"],
): Mentions {
  const refsOf = (some: VerifiedClaim[]) =>
    some.flatMap(({ person }) => (person[0] ? [passage.textOf(person[0])] : []));
  const roster = [
    ...rosterOf(settled),
    ...dropped.map(({ ref }) => ref),
    ...refsOf(facts.filter(({ kind }) => kind === "person")),
  ];
  const described = facts.flatMap(({ values }) => values.filter(({ meaning }) => !isDateMeaning(meaning)));
  const inValue = new Set(described.flatMap(({ spans }) => spans.flatMap(indexesOf)));
  return new Mentions(passage, roster, refsOf(facts), inValue);
}

/** The same claim from two calls counts once, and the roster comes first, however the lines were cut. */
function inBindingOrder(facts: readonly VerifiedClaim[]): VerifiedClaim[] {
  const distinct = new Map(facts.map((fact) => [JSON.stringify(fact), fact]));
  const rank = ({ kind }: VerifiedClaim) => ["holding", "return", "person"].indexOf(kind);
  const start = ({ person, values }: VerifiedClaim) => (person[0] ?? values[0]?.spans[0])?.from ?? 0;
  return [...distinct.values()].sort((a, b) => rank(b) - rank(a) || start(a) - start(b));
}

/** To list somebody again with no role or cycle is to dismiss the line by another name. */
function withoutEmptyRepeats(facts: readonly Fact[], { settled }: Task): Fact[] {
  const isEmpty = ({ kind, values }: Fact) => kind === "person" && values.length === 0;
  const listed = [
    ...facts.filter((fact) => fact.kind === "person" && !isEmpty(fact)).map(({ ref }) => ref),
    ...rosterOf(settled),
  ];
  const refs = new Set(listed.map((ref) => ref.toLowerCase()));
  return facts.filter((fact) => !(isEmpty(fact) && refs.has(fact.ref.toLowerCase())));
}

function byLine(facts: readonly Fact[]): Map<number, Fact[]> {
  const factsOn = new Map<number, Fact[]>();
  for (const fact of facts)
    for (const line of fact.lines) factsOn.set(line, [...(factsOn.get(line) ?? []), fact]);
  return factsOn;
}

function rolesGiven(facts: readonly Fact[], passage: Passage): Map<string, string> {
  return new Map(
    facts.flatMap((fact) => {
      const role = valueFor(fact, "role");
      return role ? [[fact.ref, passage.textOf(role)] as const] : [];
    }),
  );
}

function filersOf(facts: readonly Fact[], { settled }: Task): Map<string, string> {
  const refs = [
    ...settled.flatMap((each) => (each.type === "return" ? each.ref : [])),
    ...facts.flatMap(({ kind, ref }) => (kind === "return" ? ref : [])),
  ];
  return new Map(refs.map((ref) => [referenceKey(ref), ref]));
}

/** Step 4. With the whole roster known, checks that each fact is its person's, and that nothing was left out. */
export function accountFor(replies: VerifiedReplies, task: Task, rulebook: Rulebook | undefined): Account {
  const { passage, failed } = replies;
  const dropped = droppedBy(replies, task);
  const names = namesIn(replies, task, dropped);
  const binder = new Binder(passage, names);
  for (const fact of inBindingOrder(replies.facts)) binder.add(fact);
  // A fact that draws only on lines which the parser has read is not the model's to give.
  const open = new Set(task.open.map(({ line }) => line));
  const facts = withoutEmptyRepeats(binder.facts, task).filter(({ lines }) =>
    lines.some((line) => open.has(line)),
  );
  const evidence: RegisterEvidence = {
    passage,
    names,
    meaningAt: binder.meaningAt,
    factsOn: byLine(facts),
    roleOf: rolesGiven(facts, passage),
    filers: filersOf(facts, task),
    textAt: new Map(task.lines.map(({ line, text }) => [line, text])),
    rulebook,
  };

  // A title may repeat the register's date, or speak of a rulebook that another line names.
  const aboutRegister = facts.filter(({ kind }) => kind === "register").flatMap(({ values }) => values);
  const known = new Set(aboutRegister.flatMap((value) => [value.meaning, passage.textOf(value)]));
  if (task.settled.some(({ type }) => type === "rulebook")) known.add("rulebook");

  const refused = new Set(binder.errors.map(({ line }) => line));
  const dismissed: Line[] = [];
  const aboutLines = task.open.flatMap((at) => {
    const why = failed.get(at.line);
    if (why) return [failedLine(at, why, evidence)];
    if (evidence.factsOn.has(at.line)) return leftOutOf(at.line, evidence);
    if (!refused.has(at.line)) dismissed.push(at);
    return dismissedLine(at, known, evidence) ?? [];
  });
  return {
    facts,
    errors: [
      ...task.open.flatMap((at) => beyondModel(at, evidence)),
      ...binder.errors,
      ...partialValues(facts, evidence),
      ...sharedNames(facts, evidence),
      ...aboutLines,
      ...task.open.flatMap((at) => doubtedReturns(at, evidence)),
    ],
    dismissed,
    dropped,
  };
}
