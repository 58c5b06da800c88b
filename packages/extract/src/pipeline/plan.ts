// Step 1. The parser reads the text once. What it could not read becomes a task for a model.
import type { Diagnostic, FactLine, ParseResult, ReadOptions, Register } from "@attest/register";
import {
  type Assembled,
  assemble,
  assembleRegister,
  type DateEvidence,
  isWrapped,
  type Origin,
  type Place,
  readText,
  referenceKey,
  type StatedRegister,
  type Statement,
} from "@attest/register/stages";
import { FIELD_OF, type Line, type Selection, select } from "./select.js";

const MAX_LINE_LENGTH = 64 * 1024;
/** What a PDF, an image or an archive has, and text does not. */
const NOT_TEXT = /^%PDF-|^\{\\rtf|\0/;

/** One register's work: what the parser settled, and what is left for a model. */
export interface Task extends Selection {
  /** The lines that the model must account for. */
  open: Line[];
  /** The parser's statements that stand. The model can add to them, and change none of them. */
  settled: Statement[];
  /** What the parser made of all the lines, if it was asked. */
  parsed?: Assembled;
  /** What the dates that the parser read show of the order of day and month. */
  dates?: DateEvidence;
}

/** For one register: the parser's result if that stands, or else the task that it leaves. */
export type Step = { needsModel: false; result: Assembled } | { needsModel: true; task: Task };

export function linesOf(statement: Statement): number[] {
  const { place, origin = place } = statement as { place?: Place; origin?: Origin };
  return origin ? (isWrapped(origin) ? origin : [origin]).map(({ line }) => line) : [];
}

/** The references that some statements put on the roster. */
export function rosterOf(statements: readonly Statement[]): string[] {
  return statements.flatMap((each) => (each.type === "roster" || each.type === "datedRole" ? each.ref : []));
}

/** A model's reply has no place for these, so a model that was given their lines could only lose them. */
function isParserOnly(statement: Statement): boolean {
  if (statement.type === "return") return statement.kind !== undefined || statement.answers !== undefined;
  if (statement.type === "change") return statement.returnKind !== undefined;
  return ["resolution", "datedRole", "event", "concern"].includes(statement.type);
}

function isUnread({ code, severity }: Diagnostic): boolean {
  return severity === "error" && (code === "unreadable_line" || code === "unknown_section");
}

/** Whether it is wording or layout that stopped the parser. No model can mend anything else. */
function isForModel(parsed: Assembled): boolean {
  if (!parsed.ok) return ["not_a_register", "no_roster"].includes(parsed.diagnostics[0]?.code ?? "");
  const { diagnostics } = parsed.register;
  const has = (wanted: Diagnostic["code"]) => diagnostics.some(({ code }) => code === wanted);
  return diagnostics.some(isUnread) || (has("missing_section") && has("unknown_section"));
}

function linesWith(code: Diagnostic["code"], { diagnostics }: Register): number[] {
  return diagnostics.flatMap((each) => (each.code === code ? (each.line ?? []) : []));
}

/**
 * The lines that were not read, with the others of the same field and person: an unread line may be the rest
 * of one of them. If it is their roster line, even their reference may be wrong, so all of theirs are open.
 */
function unreadLines(parsed: Register, body: readonly Line[]): Set<number> {
  const unread = new Set(linesWith("unreadable_line", parsed));
  const isRosterUnread = body.some(({ line, section }) => section === "roster" && unread.has(line));
  const open = new Set([...unread, ...(isRosterUnread ? linesWith("unknown_person", parsed) : [])]);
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

/**
 * The lines that a fact which only the parser can read depends on: an unread line that may be the rest of it,
 * and every line of its person if their roster line is unread. They keep the parser's errors.
 */
function dependedOn(parserOnly: ReadonlySet<number>, parsed: Register): number[] {
  const unread = new Set(linesWith("unreadable_line", parsed));
  return parsed.attesters.flatMap(({ ref }, at) => {
    const lines = parsed.factLines[at] ?? [];
    const fields = new Set(lines.filter(({ line }) => parserOnly.has(line)).map(({ field }) => field));
    if (fields.size === 0) return [];
    const notRead = lines.filter(({ line }) => unread.has(line));
    const opensWithName = ({ text }: FactLine) =>
      referenceKey(text.replace(/^[^\p{L}\p{N}]+/u, "")).startsWith(referenceKey(ref));
    const held = notRead.some(({ field }) => field === "roster")
      ? lines
      : notRead.filter((each) => fields.has(each.field) && !opensWithName(each));
    return held.map(({ line }) => line);
  });
}

/** Some lines, and the rest of each statement that is wrapped over one of them. */
function withWrapped(lines: Iterable<number>, statements: readonly Statement[]): Set<number> {
  const all = new Set(lines);
  for (const span of statements.map(linesOf)) {
    if (span.some((line) => all.has(line))) for (const line of span) all.add(line);
  }
  return all;
}

function bodyOf({ lines }: Selection): Line[] {
  return lines.filter(({ isHeading }) => !isHeading);
}

/** What still holds of a register whose roster the parser could not read. */
function holdsWithoutRoster(statement: Statement): boolean {
  if (statement.type !== "notice") return statement.type === "gap" || isParserOnly(statement);
  // A section that is repeated after the notes is not sent, so only the parser can answer for its lines.
  return ["repeated_section", "missing_section"].includes(statement.diagnostic.code);
}

function stepFor(
  selection: Selection,
  stated: StatedRegister,
  dates: DateEvidence | undefined,
  options: ReadOptions,
): Step {
  const { statements } = stated;
  const parsed = assembleRegister(stated, options);
  if (!isForModel(parsed)) return { needsModel: false, result: parsed };

  const parserOnly = new Set(statements.filter(isParserOnly).flatMap(linesOf));
  const held = withWrapped(
    [...parserOnly, ...(parsed.ok ? dependedOn(parserOnly, parsed.register) : [])],
    statements,
  );
  // They are not even shown, or a model could take a resolution's note for a waiver.
  const shown = { ...selection, lines: selection.lines.filter(({ line }) => !held.has(line)) };
  const body = bodyOf(shown);
  const leaving = (open: Line[], settled: Statement[]): Step =>
    open.length > 0
      ? { needsModel: true, task: { ...shown, open, settled, parsed, dates } }
      : { needsModel: false, result: parsed };

  if (parsed.ok) {
    // What is never sent stays with the parser, and so do its errors.
    const unread = withWrapped(unreadLines(parsed.register, body), statements);
    const open = body.filter(({ line }) => unread.has(line));
    const replaced = new Set(open.map(({ line }) => line));
    const settled = statements.filter((each) => !linesOf(each).some((line) => replaced.has(line)));
    if (rosterOf(settled).length > 0) return leaving(open, settled);
  }
  return leaving(body, statements.filter(holdsWithoutRoster));
}

function wholeTask(selection: Selection): Step {
  return { needsModel: true, task: { ...selection, open: bodyOf(selection), settled: [] } };
}

function canBeSent(text: string, selections: readonly Selection[]): boolean {
  const lines = selections.flatMap(({ lines }) => lines);
  return (
    !NOT_TEXT.test(text) && lines.length > 0 && lines.every((line) => line.text.length <= MAX_LINE_LENGTH)
  );
}

/** The steps of a file that is not left to a model. */
export function asParsed({ registers, failures }: ParseResult): Step[] {
  const results: Assembled[] = [
    ...registers.map((register) => ({ ok: true as const, register })),
    ...failures.map((failure) => ({ ok: false as const, ...failure })),
  ];
  return results.map((result) => ({ needsModel: false, result }));
}

/** A model cites a fact by its line, so what follows a word processor's break within a line needs its own number. */
function withHardBreaks(text: string): string {
  return text.replace(/[\v\u0085\u2028\u2029]/g, "\n");
}

/** A step for each register of a text. It makes no call: a dry run is this and no more. */
export function plan(written: string, options: ReadOptions): Step[] {
  const text = withHardBreaks(written);
  const file = readText(text, options);
  const parsed = asParsed(assemble(file, options));
  if (!parsed.some((step) => !step.needsModel && isForModel(step.result))) return parsed;
  const selections = select(text, options);
  if (!canBeSent(text, selections)) return parsed;
  return selections.map((selection, at) => {
    const stated = file.registers[at];
    return stated?.ok ? stepFor(selection, stated, file.dates[0], options) : wholeTask(selection);
  });
}

/** Leaves every line to the model, so that it can be graded. */
export function planWithoutParser(text: string, options: ReadOptions): Step[] {
  const selections = select(withHardBreaks(text), options);
  return canBeSent(text, selections) ? selections.map(wholeTask) : plan(text, options);
}
