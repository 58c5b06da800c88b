// How the facts of a register are read: which returns count, and what they declare and answer.
import { listed } from "../../explain/phrases.js";
import { PLACEHOLDERS } from "../../facts/items.js";
import type { Subject } from "./markup.js";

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

export function readingSection(subject: Subject): string[] {
  const { policy } = subject;
  return [
    subject.heading("How the register is read", 2),
    subject.list([
      "A return filed after the as-at date, or a roster change, resolution or concern dated after it, has not happened yet and is set aside. An undated roster change is in effect.",
      "A movement is a joining or a leaving. The latest is the one with the latest date. A dated one outranks an undated one, and on one day a joining inside the new-joiner window outranks a plain joining.",
      coverInWords(subject),
      ...declarationsInWords(subject),
      `The governing return is ${policy.recurring ? "the current cycle's return" : "the one"} that was filed last or, of those filed on one day, the one that covers furthest. Returns that are still tied govern together, with all their items.`,
      policy.recurring
        ? `Every return with a stated declaration is tested if it counts for a cycle or was filed while the person was tracked. A holding is gone for it if it was disposed of before ${policy.recurring.periodsEnd ? "the first day of its period" : "the day that it covers to"}.`
        : "A holding is gone if it was disposed of before the day the governing return was filed.",
    ]),
  ];
}
