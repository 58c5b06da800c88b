// How the facts of a register are read: which returns count, and what they declare and answer.
import { listed } from "../../explain/phrases.js";
import { PLACEHOLDERS } from "../../facts/items.js";
import type { Questions } from "../../rulebook/rulebook.js";
import type { Subject } from "./markup.js";

function kindsInWords({ rulebook: { kinds, recurring }, code, quote }: Subject): string {
  if (!kinds)
    return `Every return and resolution counts, whatever its kind (option ${code("kinds")} is off).`;
  const untracked = recurring
    ? " So is a return with no kind that was filed before the person is tracked."
    : "";
  return `This rulebook is about returns of the kind ${listed(kinds.map(quote), "or")} (option ${code("kinds")}), compared as roles are. A return of another kind is ignored.${untracked} A resolution counts only if it has one of these kinds.`;
}

export function questionsInWords(questions: Questions, { code, quote }: Subject): string[] {
  const asked = Object.entries(questions).map(
    ([question, answers]) =>
      `A return's answer to the question ${quote(question)} is expected to be ${listed(answers.map(quote), "or")} (option ${code("questions")}).`,
  );
  return asked.length > 0
    ? asked
    : [`No answer to a question is looked at (option ${code("questions")} is off).`];
}

function coverInWords({ policy: { periodFromFilingDay, recurring }, code }: Subject): string {
  const option = code("periodFromFilingDay");
  if (!periodFromFilingDay) return `A return must say what day it covers to (option ${option} is off).`;
  const rule = `A return need not say what day it covers to (option ${option}).`;
  return recurring ? `${rule} One that does not covers to the day it was filed.` : rule;
}

function declarationsInWords({ policy: { nilDeclarations }, code, quote }: Subject): string[] {
  const nil = [...nilDeclarations].filter((wording) => wording !== "").map(quote);
  const placeholders = PLACEHOLDERS.filter((wording) => !nilDeclarations.has(wording)).map(quote);
  return [
    "A declaration is a set of items, separated by semicolons, and so is a holding. Their order, letter case, runs of spaces, kinds of quote or dash, and trailing stops make no difference. Otherwise two items are the same only if their words are.",
    nil.length > 0
      ? `These wordings declare nothing, and are not items (option ${code("nilDeclarations")}): ${listed(nil)}.`
      : `No wording declares nothing (option ${code("nilDeclarations")}), so even "none" is an item.`,
    nilDeclarations.has("") ? "A blank declaration declares nothing." : "A blank declaration is not stated.",
    ...(placeholders.length > 0
      ? [`A declaration is not stated if one of its items is ${listed(placeholders, "or")}.`]
      : []),
  ];
}

function governingInWords({ policy }: Subject): string[] {
  return [
    `The governing return is ${policy.recurring ? "the current cycle's answer" : "the one"} that was filed last or, of those filed on one day, the one that covers furthest. Returns that are still tied govern together, with all their items.`,
    policy.recurring
      ? "A holding is gone if it was disposed of before the first day of the period in which the current cycle ends."
      : "A holding is gone if it was disposed of before the day the governing return was filed.",
  ];
}

export function readingSection(subject: Subject): string[] {
  return [
    subject.heading("How the register is read", 2),
    subject.list([
      "A return filed after the as-at date, or a roster change or resolution dated after it, has not happened yet and is set aside. An undated roster change is in effect.",
      "A movement is a joining or a leaving. The latest is the one with the latest date. A dated one outranks an undated one, and on one day a joining inside the new-joiner window outranks a plain joining.",
      kindsInWords(subject),
      coverInWords(subject),
      ...declarationsInWords(subject),
      ...questionsInWords(subject.rulebook.questions ?? {}, subject),
      ...governingInWords(subject),
    ]),
  ];
}
