// Drafts what a source's returns declare, and their answers to the form's questions.

import { gives } from "../model/layout-sources.js";
import { questionsIn } from "../model/options.js";
import { holdsName, saysNothing, WORDS, wordsOf } from "../table/vocabulary.js";
import { matching, means, type Proposal, ranked } from "./proposal.js";
import type { TableColumn } from "./tables.js";

function isAboutInterests({ words }: TableColumn): boolean {
  return WORDS.interest.test(words) && !WORDS.compliance.test(words);
}

/** Whether a header asks for something to be declared. "Transaction ID" does not, and nor does "I confirm". */
export function asksToDeclare(column: TableColumn): boolean {
  const isRoutine = /^(?:\S+ ){0,3}(?:id|ref|reference|date|time)$|^date\b|^i\b/.test(column.words);
  return !isRoutine && (means("declared", column) || means("holding", column));
}

/** Gives each question of the rulebooks the one column that has its name, or is on its topic. */
function takeAnswers(proposal: Proposal, columns: readonly TableColumn[]): void {
  const topics = new Map([
    ["complies", columns.filter(({ words }) => /\bcompl(?:y|i)/.test(words))],
    ["interests", columns.filter(isAboutInterests)],
  ]);
  for (const name of proposal.rulebooks.length > 0 ? questionsIn(proposal) : topics.keys()) {
    const named = columns.filter(({ words }) => holdsName(words, name));
    const [column, another] =
      named.length === 1 && proposal.rulebooks.length > 0 ? named : (topics.get(name) ?? []);
    if (!column || another || proposal.taken.has(column)) continue;
    const why = `It holds the answers to the question "${name}", which the rulebook judges.`;
    proposal.use(column, why, { path: ["answers", name], set: column.header });
  }
}

/** Takes the answers and the declarations, and gives the columns that ask whether there is anything to declare. */
export function takeDeclarations(proposal: Proposal): TableColumn[] {
  const questions = proposal.free.filter(
    (column) => column.shape === "answers" && !means("followUp", column),
  );
  const interests = questions.filter(isAboutInterests);
  const details = ranked("declared", proposal.free).filter(
    (column) => (column.shape === "text" || column.shape === "empty") && asksToDeclare(column),
  );
  const isDetailed = (row: number) => details.some(({ cells }) => !saysNothing(cells[row] ?? ""));
  takeAnswers(proposal, questions);
  for (const column of interests) {
    proposal.take(
      "declared",
      column,
      'It asks whether there is anything to declare, so "No" declares nothing.',
    );
    proposal.translate("declared", ["No", ...matching(WORDS.no, column)], () => "none");
    // "Yes" stays as an item of its own, unless it is the one such question and its details are always given.
    const isBare = column.cells.some((cell, row) => WORDS.yes.test(wordsOf(cell)) && !isDetailed(row));
    const yeses = matching(WORDS.yes, column).filter((value) => !wordsOf(value).includes(" "));
    if (interests.length === 1 && !isBare) proposal.translate("declared", yeses, () => null);
  }
  proposal.take("declared", details, "Its header asks for what somebody has to declare.");
  return interests;
}

/** Takes every return to declare nothing, if none of the columns that are not read could hold a declaration. */
export function takeNothingDeclared(proposal: Proposal, unread: readonly TableColumn[]): void {
  const mayDeclare = (column: TableColumn) =>
    column.shape === "answers"
      ? !WORDS.compliance.test(column.words)
      : asksToDeclare(column) || (column.shape === "text" && !proposal.taken.has(column));
  if (!gives(proposal.source, "filed") || gives(proposal.source, "declared") || unread.some(mayDeclare))
    return;
  proposal.edit({ path: ["fixed", "declared"], set: "none" });
  proposal.ask(
    undefined,
    "fixed.declared",
    "No column holds what people declare, so each return is taken to declare nothing, and only its dates are checked. Is what they declare reviewed elsewhere?",
  );
}
