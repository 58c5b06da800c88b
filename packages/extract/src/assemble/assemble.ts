import type { Failure, ParseResult, Register, SourceLine } from "@attest/register";
import { RegisterDraft, toParseResult, withDates } from "@attest/register/reader";
import { type Account, account } from "../account/account.js";
import type { Doubt } from "../account/facts.js";
import type { ExtractOptions } from "../options.js";
import type { Task } from "../parse-first.js";
import type { Reading } from "../recover.js";
import { addFact, type Sources } from "./model-facts.js";
import { missingSections, settledEntries } from "./settled.js";

const NOBODY_READ =
  "The model gave nobody for the roster whom the text bears out. Check that it lists each person with their role, or try another model.";
const FIX = "Check the line by eye, or rewrite it in the register's usual form.";

/** One error for a line, and the effects of all that is wrong with it. */
function addDoubts(doubts: readonly Doubt[], draft: RegisterDraft, { lineAt }: Sources): void {
  const reported = new Set<number>();
  for (const { code, line, cause, refs, fields } of doubts) {
    if (!reported.has(line))
      draft.report({ code, severity: "error", message: `${cause} ${FIX}` }, lineAt(line));
    reported.add(line);
    for (const ref of refs) for (const field of fields) draft.markUnreadable(ref, field, lineAt(line));
  }
}

function keepDropped({ dropped }: Account, draft: RegisterDraft): void {
  for (const { ref, place } of dropped.filter(({ ref }) => !draft.isOnRoster(ref))) {
    draft.addPerson({ ref, role: null, cycleOpenedOn: null }, place);
    draft.markUnreadable(ref, "role", place);
  }
}

/** The draft reports a fact of somebody unknown at its first line. The rest of a wrapped one must not vanish. */
function reportWrappedStrangers({ facts }: Account, draft: RegisterDraft, { lineAt }: Sources): void {
  for (const { ref, lines } of facts.filter(({ ref }) => ref !== "" && !draft.isOnRoster(ref))) {
    const message = `This line goes on about ${ref}, who is not on the roster. Add them, or correct the name.`;
    for (const line of lines.slice(1))
      draft.report({ code: "unknown_person", severity: "error", message }, lineAt(line));
  }
}

function build(task: Task, read: Account, sources: Sources, options: ExtractOptions): Register | Failure {
  const { settled } = task;
  const draft = new RegisterDraft(options);
  const missing = missingSections(task, read, options);
  draft.note = task.parsed && "note" in task.parsed ? task.parsed.note : task.note;
  if (settled) {
    if (task.sections.includes("engagement")) draft.engagementRef = settled.engagementRef;
    draft.asAt = settled.asAt;
    draft.rulebookId = settled.rulebookId;
    for (const diagnostic of settled.diagnostics) draft.report(diagnostic);
  } else {
    // A section that is repeated after the notes is not sent, so only the parser can answer for its lines.
    const repeated = task.parsed?.diagnostics.filter(({ code }) => code === "repeated_section") ?? [];
    for (const diagnostic of repeated) draft.report(diagnostic);
  }
  for (const { error, field } of missing.filter(({ isFound }) => !isFound)) {
    draft.report(error);
    draft.markUnreadableForAll(field, "its section is missing from the register");
  }

  const entries = [
    ...(settled ? settledEntries(settled) : []),
    ...read.facts.map((fact) => ({ line: fact.lines[0] ?? 0, add: () => addFact(fact, draft, sources) })),
  ];
  for (const { add } of entries.sort((a, b) => a.line - b.line)) add(draft);
  keepDropped(read, draft);
  reportWrappedStrangers(read, draft, sources);
  addDoubts(read.doubts, draft, sources);
  return draft.finish();
}

/** Makes a register of what the parser settled and what the model read. Code reads the dates, and merges people. */
export function assemble(task: Task, reading: Reading, options: ExtractOptions): ParseResult {
  const read = account(reading, task, options.rulebook);
  const lines = new Map(task.lines.map(({ line, text }) => [line, { line, text }]));
  const lineAt = (line: number) => lines.get(line) as SourceLine;
  const { passage } = reading;
  const result = withDates(options, (dates) => {
    // The dates that the parser read are evidence of the order of day and month too.
    for (const { line } of task.settled?.factLines.flat().filter(({ line }) => lines.has(line)) ?? []) {
      for (const date of passage.datesOn(line)) dates.read(passage.textOf(date), lineAt(line));
    }
    return toParseResult([
      build(task, read, { passage, dates, lineAt, rulebook: options.rulebook }, options),
    ]);
  });
  const model = options.modelName ?? "unnamed model";
  const dismissed = read.dismissed.map(({ line }) => lineAt(line));
  for (const register of result.registers)
    register.extraction = { model, source: register.source, dismissed };
  for (const { diagnostics } of result.failures) {
    if (diagnostics[0]?.code === "no_roster") diagnostics[0].message = NOBODY_READ;
  }
  return result;
}
