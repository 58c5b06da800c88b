import { type Failure, parseRegisters, type ReadOptions, type Register } from "@attest/register";
import { needsModel, parseFirst, type Task, wholeTask } from "./parse-first.js";
import { type Selection, select } from "./select.js";

const MOST_LINE_LENGTH = 64 * 1024;
/** What a PDF, an image or an archive has, and text does not. */
const NOT_TEXT = /^%PDF-|^\{\\rtf|\0/;

/** For each register of a file, in order: the parser's result if that stands, or else the task for a model. */
export type Plan = (Task | Register | Failure)[];

export function isTask(step: Plan[number]): step is Task {
  return "open" in step;
}

function canBeSent(text: string, selections: readonly Selection[]): boolean {
  const lines = selections.flatMap(({ lines }) => lines);
  return (
    !NOT_TEXT.test(text) && lines.length > 0 && lines.every((line) => line.text.length <= MOST_LINE_LENGTH)
  );
}

/** Makes no call: a dry run is this and no more. */
export function plan(text: string, options: ReadOptions): Plan {
  const { registers, failures } = parseRegisters(text, options);
  const parsed = [...registers, ...failures];
  const selections = parsed.some(needsModel) ? select(text, options) : [];
  return canBeSent(text, selections) ? selections.map((selection) => parseFirst(selection, options)) : parsed;
}

/** Leaves every line to the model, so that it can be graded. */
export function planWithoutParser(text: string, options: ReadOptions): Plan {
  const selections = select(text, options);
  return canBeSent(text, selections) ? selections.map(wholeTask) : plan(text, options);
}
