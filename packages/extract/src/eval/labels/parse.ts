import { referenceKey } from "@attest/register/reader";
import { IAR1, type Problem, type Rulebook } from "@attest/rulebook";
import * as v from "valibot";
import { shaped, shapedLines } from "../shapes.js";
import { labelProblems } from "./check.js";
import type { Label } from "./label.js";
import { labelSchema } from "./label.schema.js";

/**
 * Something wrong on a line of a file of labels, or of a ledger.
 *
 * @public
 */
export interface LineProblem extends Problem {
  /** The line, counted from 1. */
  line: number;
}

/**
 * Labels that can be graded against, or everything that is wrong with them.
 *
 * @public
 */
export type LabelsResult = { ok: true; labels: Label[] } | { ok: false; problems: LineProblem[] };

const NOT_CHECKED: Problem = {
  path: "",
  message:
    "is of a register that attest could not check. Write its label by hand: without one, the reader is graded only on what it can read",
};

/**
 * Reads and checks a file of labels, one register a line. Each must have the required fields and no person
 * twice, and each status and due date must be the rulebook's answer on the label's own values, or on its
 * `facts` if it has them. Extra keys are ignored.
 *
 * @param text - The file.
 * @param rulebook - The rulebook under which they were labelled.
 *
 * @example
 * ```ts
 * parseLabels('{ "register_id": "eng-1" }').ok; // => false
 * ```
 *
 * @public
 */
export function parseLabels(text: string, rulebook: Rulebook = IAR1): LabelsResult {
  const labels: Label[] = [];
  const lineOf = new Map<string, number>();
  const schema = labelSchema();
  const take = (written: Record<string, unknown>, line: number): Problem[] => {
    if (written.not_checked && !written.attesters) return [NOT_CHECKED];
    const read = shaped(schema, written);
    if (!read.ok) return read.problems;
    // Only the shape of `facts` is left unchecked here: `decide()` judges that.
    const label = read.value as Label;
    const key = JSON.stringify([label.register_id, referenceKey(label.engagement_ref)]);
    if (lineOf.has(key))
      return [{ path: "", message: `labels the register of line ${lineOf.get(key)} again. Keep one` }];
    lineOf.set(key, line);
    labels.push(label);
    return labelProblems(label, rulebook);
  };

  const lines = shapedLines(v.looseObject({}), text);
  if (lines.length === 0) {
    return {
      ok: false,
      problems: [{ line: 1, path: "", message: "is blank. Give a line for each register" }],
    };
  }
  const problems = lines.flatMap(([line, read]) =>
    (read.ok ? take(read.value, line) : read.problems).map((problem) => ({ line, ...problem })),
  );
  return problems.length === 0 ? { ok: true, labels } : { ok: false, problems };
}
