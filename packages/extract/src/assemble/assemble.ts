import type { Failure, ParseResult, Register, SourceLine } from "@attest/register";
import { RegisterDraft, toParseResult, withDates } from "@attest/register/reader";
import type { Field } from "@attest/rulebook";
import { type Account, account } from "../account/account.js";
import type { Doubt } from "../account/facts.js";
import type { ExtractOptions } from "../options.js";
import type { Task } from "../parse-first.js";
import type { Reading } from "../recover.js";
import { addFact, type Sources } from "./model-facts.js";
import { missingSections, settledEntries } from "./settled.js";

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

/** The parser keeps somebody whose roster line it cannot read, so a model cannot lose them by giving nothing. */
function keepDropped({ parsed }: Task, { facts }: Account, draft: RegisterDraft): void {
  if (!parsed || !("attesters" in parsed)) return;
  const listing = new Set(facts.filter(({ kind }) => kind === "person").flatMap(({ lines }) => lines));
  for (const [at, { ref }] of parsed.attesters.entries()) {
    const place = parsed.factLines[at]?.find(({ field }) => field === "roster");
    if (!place || listing.has(place.line) || draft.isOnRoster(ref)) continue;
    draft.addPerson({ ref, role: null, cycleOpenedOn: null }, place);
    draft.markUnreadable(ref, "role", place);
  }
}

/** The reasons that everybody has for a field's being unreadable, which only a missing section gives. */
function sharedDetails({ attesters }: Register, field: Field): string[] {
  const details = attesters[0]?.unreadable
    ?.filter((entry) => entry.field === field)
    .map(({ detail }) => detail);
  return (details ?? []).filter((detail) => !/\d/.test(detail));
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
    for (const diagnostic of settled.diagnostics)
      if (diagnostic.code !== "missing_section") draft.report(diagnostic);
  }
  for (const { error, field } of missing.filter(({ isFound }) => !isFound)) {
    draft.report(error);
    draft.markUnreadableForAll(field, "its section is missing from the register");
  }

  const superseded = new Set(settled && missing.flatMap(({ field }) => sharedDetails(settled, field)));
  const entries = [
    ...(settled ? settledEntries(settled, superseded) : []),
    ...read.facts.map((fact) => ({ line: fact.lines[0] ?? 0, add: () => addFact(fact, draft, sources) })),
  ];
  for (const { add } of entries.sort((a, b) => a.line - b.line)) add(draft);
  keepDropped(task, read, draft);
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
    return toParseResult([build(task, read, { passage, dates, lineAt }, options)]);
  });
  const model = options.modelName ?? "unnamed model";
  const dismissed = read.dismissed.map(({ line }) => lineAt(line));
  for (const register of result.registers)
    register.extraction = { model, source: register.source, dismissed };
  return result;
}
