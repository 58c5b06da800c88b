import {
  type Diagnostic,
  type Failure,
  type Layout,
  parseRegisters,
  type ReadOptions,
  type Register,
} from "@attest/register";
import { FACT_SECTIONS, FIELD_OF, type Line, type Selection } from "./select.js";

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
export function needsModel(parsed: Register | Failure): boolean {
  const has = (wanted: Diagnostic["code"]) => parsed.diagnostics.some(({ code }) => code === wanted);
  if (!("attesters" in parsed))
    return ["not_a_register", "no_roster"].includes(parsed.diagnostics[0]?.code ?? "");
  return parsed.diagnostics.some(isUnread) || (has("missing_section") && has("unknown_section"));
}

export function wholeTask(selection: Selection): Task {
  return { ...selection, open: selection.lines.filter(({ isHeading }) => !isHeading) };
}

/**
 * The lines that were not read, with the others of the same field and person: an unread line may be the rest
 * of one of them. If it is their roster line, even their reference is in doubt, so all of theirs are open.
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
export function parseFirst(selection: Selection, options: ReadOptions): Task | Register | Failure {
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
