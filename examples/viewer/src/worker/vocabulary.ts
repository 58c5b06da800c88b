// The words in a firm's records that its rulebook has to know: job titles, kinds of return, events and answers.
import type { Outcome } from "@attest/register/files";
import { entriesOf } from "@attest/register/report";
import type { IsoDate } from "@attest/rulebook";
import { comparable, comparableRole, groupBy } from "@attest/rulebook/internal";

export interface Word {
  /** As it is first written. */
  text: string;
  /** How many people it was found for. */
  people: number;
}

export interface Vocabulary {
  titles: Word[];
  kinds: Word[];
  events: Word[];
  firstFiledOn: IsoDate | undefined;
  questions: { question: string; answers: Word[]; kinds: Word[] }[];
}

/** Each once, as the rules compare them, the commonest first. */
function wordsIn(
  uses: readonly { text?: string | null; ref: string }[],
  keyOf: (text: string) => string,
  hasBlank = false,
): Word[] {
  const stated = uses.flatMap(({ text, ref }) =>
    text?.trim() || hasBlank ? { text: text?.trim() ?? "", ref } : [],
  );
  return [...groupBy(stated, ({ text }) => keyOf(text)).values()]
    .map((same) => ({ text: same[0].text, people: new Set(same.map(({ ref }) => ref)).size }))
    .sort((a, b) => b.people - a.people);
}

export function vocabularyOf(outcomes: readonly Outcome[]): Vocabulary {
  const attesters = Array.from(entriesOf(outcomes), ({ attester }) => attester);
  const titles = attesters.flatMap(({ ref, role, earlierRoles }) =>
    [{ role }, ...(earlierRoles ?? [])].map(({ role: text }) => ({ text, ref })),
  );
  const returns = attesters.flatMap(({ ref, returns }) =>
    returns.map(({ kind, answers, filedOn }) => ({ ref, text: kind, answers, filedOn })),
  );
  const events = attesters.flatMap(({ ref, events }) =>
    (events ?? []).map(({ name }) => ({ ref, text: name })),
  );
  const answers = returns.flatMap(({ ref, answers, text: kind }) =>
    Object.entries(answers ?? {}).map(([question, text]) => ({ question, text, ref, kind })),
  );
  return {
    titles: wordsIn(titles, comparableRole),
    kinds: wordsIn(returns, comparableRole),
    events: wordsIn(events, comparableRole),
    firstFiledOn: returns.map(({ filedOn }) => filedOn).sort()[0],
    questions: [...groupBy(answers, ({ question }) => comparable(question)).values()].map((same) => ({
      question: same[0].question,
      answers: wordsIn(same, comparable, true),
      kinds: wordsIn(
        same.map(({ kind, ref }) => ({ text: kind, ref })),
        comparableRole,
      ),
    })),
  };
}
