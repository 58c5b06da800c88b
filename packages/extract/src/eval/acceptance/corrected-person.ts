import { type CheckedRegister, registerRecord } from "@attest/register/report";
import { type Attester, decide, type Problem } from "@attest/rulebook";
import { disagreements } from "../labels/check.js";
import { FIELDS, type PersonLabel } from "../labels/label.js";
import { personLabelSchema } from "../labels/label.schema.js";
import { shaped } from "../shapes.js";
import type { CellDates } from "./cell-dates.js";
import { changesIn } from "./changes.js";
import { correctFacts } from "./correct-facts.js";
import type { MarkedRow } from "./marks.js";

export type Correction = { label: PersonLabel } | { problems: Problem[] } | "invented" | "unchanged";

/** The label that follows from somebody's facts, on the register's day and under its rulebook. */
export function labelFrom(facts: Attester, checked: CheckedRegister): PersonLabel {
  const { extraction: _, ...register } = checked.register;
  const decisions = [decide(facts, checked)];
  const { attesters } = registerRecord({
    ...checked,
    register: { ...register, attesters: [facts] },
    decisions,
  });
  return { ...(attesters[0] as PersonLabel), facts };
}

/** The whole facts, where the reviewer gave them as JSON. */
function factsIn(cell: string, ref: string, checked: CheckedRegister): Attester | Problem[] {
  try {
    const facts: Attester = { ...JSON.parse(cell), ref };
    const { problems } = decide(facts, checked);
    return problems.length === 0
      ? facts
      : problems.map(({ path, message }) => ({ path: `facts.${path}`, message }));
  } catch {
    return [{ path: "facts", message: "is not JSON. Give a whole attester, as in a JSON register" }];
  }
}

/** What a row that is marked `modify` says that the label should be. */
export function correctionIn(
  row: MarkedRow,
  read: Attester,
  checked: CheckedRegister,
  dates: CellDates,
): Correction {
  const original = labelFrom(read, checked);
  const changes = changesIn(row, original, dates);
  if (changes.status === "not_on_register") return "invented";
  if (Object.keys(changes).length === 0 && !row.cells.facts) return "unchanged";

  const values = shaped(personLabelSchema(), { ...original, ...changes });
  if (!values.ok) return values;
  const changed = FIELDS.filter((field) => field in changes);
  const facts = row.cells.facts
    ? factsIn(row.cells.facts, read.ref, checked)
    : correctFacts(read, values.value, changed, checked);
  if (Array.isArray(facts)) return { problems: facts };

  // Only `decide()` gives a status. Where the reviewer gave one too, the corrected facts must lead to it.
  const label = labelFrom(facts, checked);
  const claimed = {
    ...label,
    ...("status" in changes && { status: values.value.status }),
    ...(changes.due_on && { due_on: changes.due_on }),
  };
  const fix = "Correct the misread fact too, in a column such as return_filed_on";
  const stranded = changed.filter((field) => values.value[field] !== null && label[field] === null);
  const problems = [
    ...stranded.map((path) => ({
      path,
      message:
        "belongs to no return. Give return_filed_on, on or before the as-at date, and what was declared",
    })),
    ...disagreements(claimed, checked, fix),
  ];
  return problems.length === 0 ? { label } : { problems };
}
