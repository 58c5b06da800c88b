// Step 5. The model's facts and errors become statements, and are assembled with those of the parser.
import type { Failure, SourceLine } from "@attest/register";
import {
  type Assembled,
  assemble,
  FileDates,
  type Origin,
  referenceKey,
  type StatedDate,
  type Statement,
} from "@attest/register/stages";
import type { Field, Rulebook } from "@attest/rulebook";
import type { ExtractOptions } from "../options.js";
import type { Account } from "./account/account.js";
import { singular } from "./account/evidence.js";
import { type Fact, fieldOf, type LineError, valueFor } from "./account/facts.js";
import { type DateMeaning, isDateMeaning } from "./passage/cues.js";
import type { Passage } from "./passage/passage.js";
import { linesOf, rosterOf, type Task } from "./plan.js";
import type { ValueMeaning } from "./reply.js";

const NOBODY_READ =
  "The model gave nobody for the roster whom the text bears out. Check that it lists each person with their role, or try another model.";
const FIX = "Check the line by eye, or rewrite it in the register's usual form.";

/** What a fact's values are read from. */
interface SourceText {
  passage: Passage;
  dates: FileDates;
  rulebook: Rulebook | undefined;
  lineAt(line: number): SourceLine;
}

/** A fact's values in the source's own words, and its dates as code reads them. One that is no day is left out. */
interface FactValues {
  texts: Partial<Record<ValueMeaning, string>>;
  days: Partial<Record<DateMeaning, StatedDate>>;
  invalidDates: Statement[];
}

function readValues(fact: Fact, origin: Origin, { passage, dates, lineAt }: SourceText): FactValues {
  const values: FactValues = { texts: {}, days: {}, invalidDates: [] };
  for (const { meaning, ...span } of fact.values) {
    const text = passage.textOf(span);
    if (!isDateMeaning(meaning)) {
      const earlier = values.texts[meaning];
      values.texts[meaning] = earlier === undefined ? text : `${earlier}; ${text}`;
      continue;
    }
    const place = lineAt(passage.word(span.from).line);
    const day = dates.read(text, place);
    if (day) values.days[meaning] = day;
    else {
      values.invalidDates.push({
        type: "unread",
        origin,
        fault: { code: "invalid_date", message: dates.whyInvalid(text), place },
        refs: fact.ref ? [fact.ref] : [],
        fields: [fact.kind === "person" ? "cycleOpenedOn" : fieldOf(fact)],
        detail: `a date on line ${place.line} cannot be read`,
      });
    }
  }
  return values;
}

/** All that a model can state. It is never a fact that only the parser reads. */
function statementOf(
  fact: Fact,
  origin: Origin,
  { texts, days }: FactValues,
  rulebook: Rulebook | undefined,
): Statement | null {
  const { kind, ref } = fact;
  const { role, declared = null, holding = "", engagement } = texts;
  const {
    as_at,
    cycle_opened = null,
    filed,
    covers_to = null,
    acquired,
    disposed = null,
    on = null,
    until,
  } = days;
  if (kind === "register") {
    if (as_at) return { type: "asAt", day: as_at, origin };
    if (engagement) return { type: "engagement", text: engagement, origin };
    return texts.rulebook ? { type: "rulebook", text: texts.rulebook, origin } : null;
  }
  if (kind === "person") {
    const entry = { role: role ? singular(role, rulebook) : null, cycleOpenedOn: cycle_opened };
    return { type: "roster", ref, origin, ...entry, mayRepeat: true };
  }
  if (kind === "return")
    return filed ? { type: "return", ref, origin, filedOn: filed, coversTo: covers_to, declared } : null;
  if (kind === "holding")
    return {
      type: "holding",
      ref,
      origin,
      relationship: holding,
      disposedOn: disposed,
      acquiredOn: acquired,
    };

  // An undated roster change is in effect, so one whose date is no day must not be entered as undated.
  if (on === null && valueFor(fact, "on")) return null;
  if (kind === "extended" || kind === "waived")
    return until ? { type: "change", ref, origin, kind, on, until } : null;
  return { type: "change", ref, origin, kind: kind === "vacated" ? "role_vacated" : kind, on };
}

function factStatements(fact: Fact, source: SourceText): Statement[] {
  const [first, ...rest] = fact.lines.map(source.lineAt);
  if (!first) return [];
  const origin = [first, ...rest] as const;
  const values = readValues(fact, origin, source);
  const statement = statementOf(fact, origin, values, source.rulebook);
  return statement ? [...values.invalidDates, statement] : values.invalidDates;
}

/** The parser's statements, less those that miss a section whose facts the model found under another heading. */
function stillSettled({ settled, sections, lines }: Task, { facts }: Account): Statement[] {
  const elsewhere = new Set(lines.filter(({ section }) => section === "unknown").map(({ line }) => line));
  // With no roster, the text is not in the parser's layout at all, and owes it no section.
  const isExcused = (field: Field) =>
    !sections.includes("roster") ||
    facts.some((fact) => fieldOf(fact) === field && fact.lines.some((line) => elsewhere.has(line)));
  return settled.filter((statement, at) => {
    // The error of a missing section stands just before its gap.
    const isError = statement.type === "notice" && statement.diagnostic.code === "missing_section";
    const gap = isError ? settled[at + 1] : statement;
    return gap?.type !== "gap" || !isExcused(gap.field);
  });
}

/** Keeps on the roster those whom the model dropped, and leaves no line of somebody unlisted without an error. */
function aboutUnlisted(
  { dropped, facts }: Account,
  stated: readonly Statement[],
  { lineAt }: SourceText,
): Statement[] {
  const listed = new Set(rosterOf(stated).map(referenceKey));
  const statements: Statement[] = [];
  for (const { ref, place: origin } of dropped.filter(({ ref }) => !listed.has(referenceKey(ref)))) {
    listed.add(referenceKey(ref));
    statements.push(
      { type: "roster", ref, origin, role: null, cycleOpenedOn: null, mayRepeat: false },
      { type: "unread", origin, fault: null, refs: [ref], fields: ["role"] },
    );
  }
  // `assemble` reports such a fact at its first line only.
  for (const { ref, lines } of facts.filter(({ ref }) => ref !== "" && !listed.has(referenceKey(ref)))) {
    const message = `This line goes on about ${ref}, who is not on the roster. Add them, or correct the name.`;
    const diagnostic = { code: "unknown_person", severity: "error", message } as const;
    for (const line of lines.slice(1)) statements.push({ type: "notice", diagnostic, place: lineAt(line) });
  }
  return statements;
}

/** One error for a line, and the effects of all that is wrong with it. */
function errorStatements(errors: readonly LineError[], { lineAt }: SourceText): Statement[] {
  const reported = new Set<number>();
  return errors.map(({ code, line, cause, refs, fields }) => {
    const fault = reported.has(line) ? null : { code, message: `${cause} ${FIX}` };
    reported.add(line);
    return { type: "unread", origin: lineAt(line), fault, refs, fields };
  });
}

function inLineOrder(statements: readonly Statement[]): Statement[] {
  return statements
    .map((statement) => ({ statement, line: linesOf(statement)[0] ?? 0 }))
    .sort((a, b) => a.line - b.line)
    .map(({ statement }) => statement);
}

/** Makes a register of what the parser settled and what the model read. Code reads the dates, and merges people. */
export function assembleWithModel(
  task: Task,
  account: Account,
  passage: Passage,
  options: ExtractOptions,
): Assembled {
  const lines = new Map(task.lines.map(({ line, text }) => [line, { line, text }]));
  const lineAt = (line: number) => lines.get(line) as SourceLine;
  const dates = new FileDates(options);
  Object.assign(dates.evidence, task.dates);
  const source = { passage, dates, lineAt, rulebook: options.rulebook };

  const stated = inLineOrder([
    ...stillSettled(task, account),
    ...account.facts.flatMap((fact) => factStatements(fact, source)),
  ]);
  const statements = [
    ...stated,
    ...aboutUnlisted(account, stated, source),
    ...errorStatements(account.errors, source),
  ];
  const { registers, failures } = assemble(
    { registers: [{ ok: true, statements }], dates: [dates.evidence] },
    options,
  );

  const [register] = registers;
  if (register) {
    const note = task.parsed?.ok ? task.parsed.register.note : task.note;
    const dismissed = account.dismissed.map(({ line }) => lineAt(line));
    const extraction = { model: options.modelName ?? "unnamed model", source: register.source, dismissed };
    return { ok: true, register: { ...register, note, extraction } };
  }
  const failure = failures[0] as Failure;
  const [cause] = failure.diagnostics;
  if (cause?.code === "no_roster") cause.message = NOBODY_READ;
  return { ok: false, ...failure };
}
