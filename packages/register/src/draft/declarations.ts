// Drafts what a source's returns declare, and their answers to the form's questions.
import type { Rulebook } from "@attest/rulebook";
import { gives } from "../model/layout-sources.js";
import { holdsName, saysNothing, WORDS, wordsOf } from "../table/vocabulary.js";
import { referencesIn } from "./people.js";
import { matching, means, type Proposal, quoted, ranked } from "./proposal.js";
import type { TableColumn } from "./tables.js";

function isAboutInterests({ words }: TableColumn): boolean {
  return WORDS.interest.test(words) && !WORDS.compliance.test(words);
}

/** Names each question of the form as the rulebooks do, or else by its topic, or else by its own words. */
function takeAnswers(
  proposal: Proposal,
  questions: readonly TableColumn[],
  rulebooks: readonly Rulebook[],
): void {
  if (questions.length === 0) return;
  const listed = rulebooks
    .flatMap((rulebook) => [rulebook, ...(rulebook.amendments ?? [])])
    .flatMap((terms) => Object.keys(terms.questions ?? {}));
  const names = new Map<TableColumn, string>();
  const name = (key: string, fitting: TableColumn[]) => {
    const [only] = fitting;
    if (only && fitting.length === 1 && !names.has(only) && ![...names.values()].includes(key))
      names.set(only, key);
  };
  for (const key of listed)
    name(
      key,
      questions.filter(({ words }) => holdsName(words, key)),
    );
  name(
    "complies",
    questions.filter(({ words }) => /\bcompl(?:y|i)/.test(words)),
  );
  name("interests", questions.filter(isAboutInterests));
  const keys = questions.map((column) => names.get(column) ?? column.header);
  proposal.source.answers = Object.fromEntries(questions.map(({ header }, at) => [keys[at], header]));
  for (const column of questions)
    proposal.reasons.set(column, "It holds the answers, yes or no, to a question of the form.");
  const unlisted = keys.filter((key) => !listed.includes(key));
  if (unlisted.length === 0) return;
  proposal.ask(
    null,
    "answers",
    `A wrong answer is noticed only if the rulebook lists its question. Does the rulebook list ${quoted(unlisted)}, with the answers that need no review?`,
  );
}

/**
 * "No" to a question about interests declares that there are none. "Yes" stays as an item of its own, unless it
 * is the one such question and its details are always given.
 */
function takeInterests(
  proposal: Proposal,
  questions: readonly TableColumn[],
  details: readonly TableColumn[],
): void {
  const isDetailed = (row: number) => details.some(({ cells }) => !saysNothing(cells[row] ?? ""));
  for (const column of questions) {
    const yeses = matching(WORDS.yes, column).filter((value) => !wordsOf(value).includes(" "));
    const isBare = column.cells.some((cell, row) => WORDS.yes.test(wordsOf(cell)) && !isDetailed(row));
    proposal.take(
      "declared",
      column,
      'It asks whether there is anything to declare, so "No" declares nothing.',
    );
    proposal.translate(
      "declared",
      ["No", ...matching(WORDS.no, column)].map((no) => [no, "none"]),
    );
    if (questions.length === 1 && !isBare)
      proposal.translate(
        "declared",
        yeses.map((yes) => [yes, null]),
      );
  }
}

/** Whether a column is one that systems add, such as "IP Address". A long header is a question, and never one. */
function isRoutine(column: TableColumn): boolean {
  if (column.words.split(" ").length > 4) return false;
  if (/\b(?:id|ref|reference|date|time)$|^date\b/.test(column.words)) return true;
  if (
    means("declared", column) ||
    means("holding", column) ||
    /company|entity|organi[sz]ation/.test(column.words)
  )
    return false;
  return (
    [
      "routine",
      "address",
      "role",
      "somebodyElse",
      "name",
      "firstName",
      "lastName",
      "subject",
      "engagement",
    ] as const
  ).some((meaning) => means(meaning, column));
}

export function takeDeclarations(
  proposal: Proposal,
  rulebooks: readonly Rulebook[],
  isRoster: boolean,
): void {
  const references = referencesIn(proposal.table)
    .filter(({ kind }) => isRoster || kind !== "name")
    .flatMap(({ columns }) => columns);
  const free = proposal.free.filter((column) => !references.includes(column));
  const questions = proposal.table.columns.filter(
    (column) =>
      column.shape === "answers" &&
      !means("status", column) &&
      !means("rosterStatus", column) &&
      !means("followUp", column) &&
      (isAboutInterests(column) ||
        WORDS.compliance.test(column.words) ||
        (!isRoster && free.includes(column))),
  );
  const isProse = ({ shape }: TableColumn) => shape === "text" || shape === "empty";
  const details = ranked(
    "declared",
    free.filter((column) => isProse(column) && !isRoutine(column)),
  );
  takeAnswers(proposal, questions, rulebooks);
  takeInterests(proposal, questions.filter(isAboutInterests), details);
  proposal.take("declared", details, "Its header asks for what somebody has to declare.");

  const unclear = proposal.free.filter((column) => {
    if (references.includes(column) || isRoutine(column)) return false;
    if (means("declared", column) || means("holding", column)) return column.shape !== "dates";
    return !isRoster && column.shape === "text";
  });
  for (const column of unclear)
    proposal.ask(
      column,
      "columns.declared",
      `Can ${quoted([column.header])} hold something that a person declares?`,
    );
  if (gives(proposal.source, "declared")) return;
  if (unclear.length > 0 || questions.some(({ words }) => !WORDS.compliance.test(words))) {
    proposal.ask(
      null,
      "fixed.declared",
      "No column was taken for what people declare. Which one holds it? If the export shows only who filed, say that every return declares nothing.",
    );
    return;
  }
  proposal.fix("declared", "none");
  proposal.ask(
    null,
    "fixed.declared",
    "No column holds what people declare, so each return is taken to declare nothing, and only its dates are checked. Is what they declare reviewed elsewhere?",
  );
}
