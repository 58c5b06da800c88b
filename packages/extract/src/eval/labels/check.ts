import { referenceKey } from "@attest/register/reader";
import { type DecideOptions, decide, type Problem, type Rulebook } from "@attest/rulebook";
import { factsFromFlat } from "./flat-facts.js";
import type { Label, PersonLabel } from "./label.js";

/** Where a label's status or due date is not the rulebook's answer on its own values. */
export function disagreements(person: PersonLabel, options: DecideOptions, fix: string): Problem[] {
  const { status, reason, dueOn, problems } = decide(person.facts ?? factsFromFlat(person), options);
  const fixes = [fix, ...problems.map(({ path, message }) => `facts.${path}: ${message}`)].join(". ");
  const problem = (path: "status" | "due_on", answer: string | null): Problem => ({
    path,
    message: `is ${person[path]} for ${person.person_ref}, but on their ${person.facts ? "facts" : "values"} the rulebook gives ${answer}. ${fixes}`,
  });
  return [
    ...(person.status === status ? [] : [problem("status", `${status} (${reason})`)]),
    ...(person.due_on === dueOn ? [] : [problem("due_on", dueOn)]),
  ];
}

function fixFor({ facts }: PersonLabel): string {
  return `Correct whichever is wrong${facts ? "" : ', or add "facts" if the flat values cannot hold what decides, as draft-labels does'}`;
}

/** What is wrong with a label that has the right shape. */
export function labelProblems(label: Label, rulebook: Rulebook): Problem[] {
  if (referenceKey(label.rulebook_id) !== referenceKey(rulebook.id)) {
    const message = `is ${label.rulebook_id}, but the rulebook in use is ${rulebook.id}. Give the labels' own with --rulebook`;
    return [{ path: "rulebook_id", message }];
  }
  const seen = new Set<string>();
  return label.attesters.flatMap((person, index) => {
    const key = referenceKey(person.person_ref);
    const problems = seen.has(key)
      ? [{ path: "person_ref", message: `repeats ${person.person_ref}. Keep one entry for each person` }]
      : disagreements(person, { asAt: label.as_at_date, rulebook }, fixFor(person));
    seen.add(key);
    return problems.map(({ path, message }) => ({ path: `attesters[${index}].${path}`, message }));
  });
}
