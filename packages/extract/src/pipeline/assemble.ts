import type { FactLine, Failure, ParseResult, ReadOptions, Register, SourceLine } from "@attest/register";
import {
  type DateReader,
  type Origin,
  RegisterDraft,
  toParseResult,
  withDates,
} from "@attest/register/reader";
import type { Field, Rulebook } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import type { ExtractOptions } from "../options.js";
import { type Account, account } from "./account/account.js";
import { singular } from "./account/evidence.js";
import { type Fact, fieldOf, type LineError, valueFor } from "./account/facts.js";
import type { VerifiedReplies } from "./ask.js";
import { isDateMeaning } from "./passage/cues.js";
import type { Passage } from "./passage/passage.js";
import type { Task } from "./plan.js";
import type { Meaning } from "./reply.js";
import { FACT_SECTIONS, FIELD_OF } from "./select.js";

/** Something for the draft, and the line that puts it in its turn. */
interface Entry {
  line: number;
  add(draft: RegisterDraft): void;
}

function entry(lines: FactLine[] | undefined, add: (draft: RegisterDraft, origin: Origin) => void): Entry[] {
  const [first, ...rest] = lines ?? [];
  return first ? [{ line: first.line, add: (draft) => add(draft, [first, ...rest]) }] : [];
}

/** The facts that the parser read, and the fields that its other errors left unreadable. */
function settledEntries({ attesters, factLines }: Register): Entry[] {
  return attesters.flatMap((person, at) => {
    const { ref } = person;
    const lines = groupBy(factLines[at] ?? [], ({ field, index }) => `${field} ${index}`);
    const listed = lines.get("roster null");
    return [
      entry(listed, (draft, origin) => draft.addPerson(person, origin)),
      person.returns.map((fact, n) =>
        entry(lines.get(`returns ${n}`), (draft, origin) => draft.addReturn(ref, fact, origin)),
      ),
      person.holdings.map((fact, n) =>
        entry(lines.get(`holdings ${n}`), (draft, origin) => draft.addHolding(ref, fact, origin)),
      ),
      person.rosterEvents.map((fact, n) =>
        entry(lines.get(`rosterEvents ${n}`), (draft, origin) => draft.addRosterEvent(ref, fact, origin)),
      ),
      (person.unreadable ?? []).map(({ field, detail }) =>
        entry(lines.get(`${field} null`) ?? listed, (draft, origin) =>
          draft.markUnreadable(ref, field, origin, detail),
        ),
      ),
    ].flat(2);
  });
}

/** The sections that the parser missed, in the order of its errors, and whether the model found their facts. */
function missingSections(task: Task, { facts }: Account, { layout }: ReadOptions) {
  const errors = task.parsed?.diagnostics.filter(({ code }) => code === "missing_section") ?? [];
  const present = new Set([...task.sections, ...(layout?.absentSections ?? [])]);
  const elsewhere = new Set(
    task.lines.filter(({ section }) => section === "unknown").map(({ line }) => line),
  );
  const absent = FACT_SECTIONS.filter((section) => !present.has(section));
  // With no roster, the text is not in the parser's layout at all, and owes it no section.
  return (present.has("roster") ? errors : []).map((error, at) => {
    const field = FIELD_OF[absent[at] ?? "returns"] as Field;
    const isFound = facts.some(
      (fact) => fieldOf(fact) === field && fact.lines.some((line) => elsewhere.has(line)),
    );
    return { error, field, isFound };
  });
}

interface Sources {
  passage: Passage;
  dates: DateReader;
  rulebook: Rulebook | undefined;
  lineAt(line: number): SourceLine;
}

type Values = Partial<Record<Meaning, string>>;

/** A fact's values in the source's own words, and its dates as code reads them. One that is no day is left out. */
function readValues(
  fact: Fact,
  origin: Origin,
  draft: RegisterDraft,
  { passage, dates, lineAt }: Sources,
): Values {
  const values: Values = {};
  for (const { meaning, ...span } of fact.values) {
    const text = passage.textOf(span);
    const place = lineAt(passage.word(span.from).line);
    const value = isDateMeaning(meaning) ? dates.read(text, place) : text;
    if (value !== null) values[meaning] = meaning in values ? `${values[meaning]}; ${value}` : value;
    else {
      draft.report({ code: "invalid_date", severity: "error", message: dates.whyInvalid(text) }, place);
      if (fact.ref)
        draft.markUnreadable(
          fact.ref,
          fact.kind === "person" ? "cycleOpenedOn" : fieldOf(fact),
          origin,
          `a date on line ${place.line} cannot be read`,
        );
    }
  }
  return values;
}

function setOnce(
  draft: RegisterDraft,
  key: "engagementRef" | "asAt" | "rulebookId",
  value: string | undefined,
  place: SourceLine,
): void {
  const known = draft[key];
  if (value === undefined) return;
  if (known === null) draft[key] = value;
  else if (known.toLowerCase() !== value.toLowerCase()) {
    const message = `The text speaks of both "${known}" and "${value}". Keep one register, of one day, in a file.`;
    draft.fail({ code: "mixed_registers", severity: "error", message }, place);
  }
}

function addFact(fact: Fact, draft: RegisterDraft, sources: Sources): void {
  const { kind, ref } = fact;
  const [first, ...rest] = fact.lines.map(sources.lineAt);
  if (!first) return;
  const origin = [first, ...rest] as const;
  const values = readValues(fact, origin, draft, sources);
  const { role = null, cycle_opened = null, covers_to = null, declared = null, on = null } = values;
  const { filed, holding, acquired, disposed = null, until } = values;
  // An undated roster change is in effect, so one whose date is no day must not be entered as undated.
  const isDated = on !== null || !valueFor(fact, "on");

  if (kind === "register") {
    setOnce(draft, "engagementRef", values.engagement, first);
    setOnce(draft, "asAt", values.as_at, first);
    setOnce(draft, "rulebookId", values.rulebook, first);
  } else if (kind === "person")
    draft.mergePerson(
      { ref, role: role && singular(role, sources.rulebook), cycleOpenedOn: cycle_opened },
      origin,
    );
  else if (kind === "return") {
    if (filed) draft.addReturn(ref, { filedOn: filed, coversTo: covers_to, declared }, origin);
  } else if (kind === "holding") {
    draft.addHolding(
      ref,
      { relationship: holding ?? "", disposedOn: disposed, ...(acquired && { acquiredOn: acquired }) },
      origin,
    );
  } else if (kind === "extended" || kind === "waived") {
    if (until && isDated) draft.addRosterEvent(ref, { kind, on, until }, origin);
  } else if (isDated)
    draft.addRosterEvent(ref, { kind: kind === "vacated" ? "role_vacated" : kind, on }, origin);
}

const NOBODY_READ =
  "The model gave nobody for the roster whom the text bears out. Check that it lists each person with their role, or try another model.";
const FIX = "Check the line by eye, or rewrite it in the register's usual form.";

/** One error for a line, and the effects of all that is wrong with it. */
function addLineErrors(errors: readonly LineError[], draft: RegisterDraft, { lineAt }: Sources): void {
  const reported = new Set<number>();
  for (const { code, line, cause, refs, fields } of errors) {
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
function reportWrappedUnknownPeople({ facts }: Account, draft: RegisterDraft, { lineAt }: Sources): void {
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
  reportWrappedUnknownPeople(read, draft, sources);
  addLineErrors(read.errors, draft, sources);
  return draft.finish();
}

/** Makes a register of what the parser settled and what the model read. Code reads the dates, and merges people. */
export function assemble(task: Task, reading: VerifiedReplies, options: ExtractOptions): ParseResult {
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
