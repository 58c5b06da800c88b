import { listed } from "../../explain/phrases.js";
import type { Amendment, Rulebook } from "../../rulebook/rulebook.js";
import { groupBy } from "../../values.js";
import { duty, rulebookClauses, termsClauses } from "./clauses.js";
import { type Subject, subjectOf, TEXT } from "./markup.js";
import type { Clause } from "./options.js";

const MOST_NAMES = 5;
const MOST_RULES = 14;
const MOST_CHANGES = 3;

function fewNames(names: readonly string[], conjunction?: string): string {
  const kept = MOST_NAMES - 1;
  return listed(
    names.length > MOST_NAMES ? [...names.slice(0, kept), `${names.length - kept} more`] : names,
    conjunction,
  );
}

function atMost(most: number, sentences: string[], rest: string): string[] {
  return sentences.length > most
    ? [...sentences.slice(0, most), `The full description has ${rest}.`]
    : sentences;
}

function rulesInBrief(roles: Amendment["roles"] = {}, others: Clause[], subject: Subject): string[] {
  const byDuty = groupBy(Object.entries(roles), ([, role]) => duty(role, subject));
  const whoSigns = [...byDuty].map(([what, alike]) => {
    const names = alike.map(([name]) => subject.quote(name.replaceAll("_", " ")));
    return `${fewNames(names)} ${what}`;
  });
  return atMost(MOST_RULES, [...whoSigns, ...others.map(({ says }) => `${says}.`)], "more rules");
}

export function summaryOf(whole: Subject): string[] {
  const subject = { ...whole, some: fewNames };
  const inUse = rulebookClauses(subject).filter(({ isOff, option }) => !isOff || option === "grace");
  const changes = subject.amendments.toReversed().flatMap((amendment) => {
    const rules = rulesInBrief(amendment.roles, termsClauses(amendment, subject), subject);
    return rules.length > 0 ? `From ${amendment.from}: ${rules.join(" ")}` : [];
  });
  return [
    ...rulesInBrief(subject.rulebook.roles, inUse, subject),
    ...atMost(MOST_CHANGES, changes, "earlier changes").reverse(),
  ];
}

/**
 * A rulebook in a few sentences, in a manager's words: who must sign, how often or after what, by when, and what
 * changes from a date. It leaves out the options that are not used, and says so if it cuts a long list short.
 *
 * @param rulebook - A rulebook from `parseRulebook`.
 * @throws TypeError if the rulebook was not parsed.
 *
 * @example
 * ```ts
 * summarizeRulebook(IAR1).at(-1); // => "Grace is 14 days from the due date."
 * ```
 */
export function summarizeRulebook(rulebook: Rulebook): string[] {
  return summaryOf(subjectOf(rulebook, TEXT));
}
