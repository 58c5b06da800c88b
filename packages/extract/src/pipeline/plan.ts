import {
  type Diagnostic,
  type Failure,
  type Layout,
  parseRegisters,
  type ReadOptions,
  type Register,
} from "@attest/register";
import { FACT_SECTIONS, FIELD_OF, type Line, type Selection, select } from "./select.js";

/** One register's work: what the parser settled, and what is left for a model. */
export interface Task extends Selection {
  /** The lines that the model must account for. */
  open: Line[];
  /** What the parser made of all the lines. Its errors about open lines are superseded. */
  parsed?: Register | Failure;
  /** What it made of the others. The model can add to this, and change none of it. */
  settled?: Register;
}

function isUnread({ code, severity }: Diagnostic): boolean {
  return severity === "error" && (code === "unreadable_line" || code === "unknown_section");
}

/** Whether it is wording or layout that stopped the parser. No model can mend anything else. */
function needsModel(parsed: Register | Failure): boolean {
  const has = (wanted: Diagnostic["code"]) => parsed.diagnostics.some(({ code }) => code === wanted);
  if (!("attesters" in parsed))
    return ["not_a_register", "no_roster"].includes(parsed.diagnostics[0]?.code ?? "");
  return parsed.diagnostics.some(isUnread) || (has("missing_section") && has("unknown_section"));
}

function wholeTask(selection: Selection): Task {
  return { ...selection, open: selection.lines.filter(({ isHeading }) => !isHeading) };
}

/**
 * The lines that were not read, with the others of the same field and person: an unread line may be the rest
 * of one of them. If it is their roster line, even their reference may be wrong, so all of theirs are open.
 */
function unreadLines(parsed: Register, body: readonly Line[]): Set<number> {
  const linesWith = (test: (diagnostic: Diagnostic) => boolean) =>
    parsed.diagnostics.filter(test).flatMap(({ line }) => line ?? []);
  const unread = new Set(linesWith(({ code }) => code === "unreadable_line"));
  const isRosterUnread = body.some(({ line, section }) => section === "roster" && unread.has(line));
  const open = new Set([...unread, ...linesWith(({ code }) => isRosterUnread && code === "unknown_person")]);
  for (const lines of parsed.factLines) {
    const fields = new Set(lines.filter(({ line }) => unread.has(line)).map(({ field }) => field));
    for (const { line, field } of lines) if (fields.has("roster") || fields.has(field)) open.add(line);
  }
  for (const { line, section } of body) {
    // Past the cap on diagnostics, it is not known which lines were read.
    if (section === "unknown" || (parsed.diagnosticsOmitted > 0 && FIELD_OF[section])) open.add(line);
  }
  return open;
}

function parseOne(text: string, options: ReadOptions): Register | Failure | undefined {
  const { registers, failures } = parseRegisters(text, options);
  return registers[0] ?? failures[0];
}

/** Step 1. The parser's own result for a register, or the task that it leaves. */
function parseFirst(selection: Selection, options: ReadOptions): Task | Register | Failure {
  const parsed = parseOne(selection.textWithout(new Set()), options);
  if (parsed && !needsModel(parsed)) return parsed;
  const whole = { ...wholeTask(selection), parsed };
  if (!parsed || !("attesters" in parsed)) return whole;
  const unread = unreadLines(parsed, whole.open);
  // What is never sent stays with the parser, and so do its errors.
  const open = whole.open.filter(({ line }) => unread.has(line));
  if (open.length === 0) return parsed;
  // Whether a section is missing is not settled until the model has read those with unknown headings.
  const layout: Layout = { formatVersion: 1, ...options.layout, absentSections: [...FACT_SECTIONS] };
  const settled = parseOne(selection.textWithout(new Set(open.map(({ line }) => line))), {
    ...options,
    layout,
  });
  if (!settled || !("attesters" in settled)) return whole;
  return { ...whole, settled, open };
}

const MAX_LINE_LENGTH = 64 * 1024;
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
    !NOT_TEXT.test(text) && lines.length > 0 && lines.every((line) => line.text.length <= MAX_LINE_LENGTH)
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
