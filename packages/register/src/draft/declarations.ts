// Drafts what a source's returns declare, and their answers to the form's questions.

import type { Rulebook } from "@attest/rulebook";
import { cellKey } from "../model/layout-sources.js";
import { questionsIn } from "../model/options.js";
import { declaresNothing, saysNothing } from "../table/entry.js";
import { isFinishedState } from "../table/states.js";
import { holdsName, rankAs, WORDS, wordsOf } from "../table/vocabulary.js";
import type { Proposal } from "./proposal.js";
import type { TableColumn } from "./tables.js";

function isAboutInterests({ words }: TableColumn): boolean {
  return WORDS.interest.test(words) && !WORDS.compliance.test(words);
}

/** Whether a header asks for something to be declared. "Transaction ID" does not, and nor does "I confirm". */
function asksToDeclare(column: TableColumn): boolean {
  const isRoutine = /^(?:\S+ ){0,3}(?:id|ref|reference|date|time)$|^date\b|^i\b/.test(column.words);
  return !isRoutine && (column.means("declared") || column.means("holding"));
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

/** Whether a column has set answers, such as "I am independent" or "Refused", and not what people write. */
function isSetAnswer({ values, cells }: TableColumn, rulebooks: readonly Rulebook[]): boolean {
  const nils = rulebooks.flatMap(({ nilDeclarations = [] }) => nilDeclarations).map(cellKey);
  const items = values.filter(
    ({ value }) => !declaresNothing(value) && !saysNothing(value) && !nils.includes(cellKey(value)),
  );
  return items.some(({ value, count }) => count > Math.max(1, cells.length / 2) || isFinishedState(value));
}

/**
 * The columns in which people write what they declare. A declaration may need no review, so a catch-all such as
 * "Anything else?", in which somebody may write what does, is not taken for one.
 */
function detailsIn({ free, table, rulebooks }: Proposal, interests: readonly TableColumn[]): TableColumn[] {
  const texts = free.filter(
    (column) =>
      column.is("text", "empty") &&
      !WORDS.catchAll.test(column.words) &&
      asksToDeclare(column) &&
      !isSetAnswer(column, rulebooks),
  );
  const isPlain = (column: TableColumn) => rankAs("declared", column.words) === 0;
  // "Details" are those of the question before them, or else of the form as a whole.
  const followsOn = (column: TableColumn) =>
    rankAs("declared", column.words) === 1 &&
    (!texts.some(isPlain) ||
      interests.includes(table.columns[table.columns.indexOf(column) - 1] as TableColumn));
  return texts.filter((column) => isPlain(column) || followsOn(column));
}

/** Takes the answers and the declarations, and gives the columns that ask whether there is anything to declare. */
export function takeDeclarations(proposal: Proposal): TableColumn[] {
  const questions = proposal.free.filter((column) => column.is("answers") && !column.means("followUp"));
  const interests = questions.filter(isAboutInterests);
  const details = detailsIn(proposal, interests);
  takeAnswers(proposal, questions);
  for (const column of interests) {
    const why = 'It asks whether there is anything to declare, so "No" declares nothing.';
    proposal.take("declared", column, why);
    const noes = column.matching(WORDS.no);
    proposal.translate("declared", ["No", ...noes], () => "none");
    // Unless the rulebook judges a "Yes", it stays as an item, since its details may be blank. With no details
    // of its own, nobody could tell what it declares, so it is held.
    const isJudged =
      proposal.rulebooks.length > 0 && Object.values(proposal.source.answers ?? {}).includes(column.header);
    const yeses = column.matching(WORDS.yes).filter((value) => !wordsOf(value).includes(" "));
    proposal.translate("declared", yeses, (yes) =>
      isJudged && details.length > 0 ? null : yes === "Yes" ? undefined : "Yes",
    );
    const next = details.find(({ at }) => at === column.at + 1);
    const isDetailed =
      next && column.cells.every((cell, row) => !yeses.includes(cell) || !saysNothing(next.cells[row] ?? ""));
    if (!isJudged && !isDetailed) proposal.filter(column, noes.length > 0 ? noes : ["No"], [], "");
  }
  proposal.take("declared", details, "Its header asks for what somebody has to declare.");
  return interests;
}

/** Takes every return to declare nothing, if none of the columns that are not read could hold a declaration. */
export function takeNothingDeclared(proposal: Proposal, unread: readonly TableColumn[]): void {
  const mayDeclare = (column: TableColumn) =>
    column.is("answers")
      ? !WORDS.compliance.test(column.words)
      : asksToDeclare(column) || (column.is("text") && !proposal.taken.has(column));
  if (!proposal.gives("filed") || proposal.gives("declared") || unread.some(mayDeclare)) return;
  proposal.edit({ path: ["fixed", "declared"], set: "none" });
  proposal.ask(
    undefined,
    "fixed.declared",
    "No column holds what people declare, so each return is taken to declare nothing, and only its dates are checked. Is what they declare reviewed elsewhere?",
  );
}
