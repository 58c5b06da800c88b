// The lists that have a row for each person on each register.
import type { Outcome } from "../../check/outcome.js";
import { type AuditFile, mapped, originOf, reasonsToReview } from "../audit-file.js";
import { errorNotice, whyNotChecked } from "../cautions.js";
import { type OwedReturn, owedInWords } from "../owed.js";
import { detailOf, entriesOf, entryOf, type PersonEntry, type PersonRow, rowOf } from "../row.js";
import { placeOf, placesOf, roleInWords } from "../wording.js";
import { BOLD, column, date, ERROR, type ListColumn, list, status, text, widthFor } from "./cells.js";
import type { ReportCell, ReportSheet } from "./sheet.js";

/** The columns that say who somebody is. They are measured once, for all the sheets. */
export interface Who {
  /** Their reference, and their name if anybody has one. */
  person: ListColumn<PersonEntry>[];
  /** Their engagement, and the rulebook if there are several. */
  register: ListColumn<PersonEntry>[];
  role: ListColumn<PersonEntry>;
  carried: ListColumn<PersonEntry>[];
}

/** Enough of each roster to choose a width by. Longer text further down wraps. */
const PEOPLE_MEASURED = 1000;

export function whoColumns({ registers, carried, hasSeveralRulebooks }: AuditFile): Who {
  const sample = registers.flatMap((checked) =>
    checked.decisions.slice(0, PEOPLE_MEASURED).map((_, index) => entryOf(checked, index)),
  );
  const fitted = (title: string, read: (entry: PersonEntry) => string | null, style?: ReportCell["style"]) =>
    column<PersonEntry>(title, widthFor(sample.map(read)), (entry) => text(read(entry), style));
  const hasNames = registers.some(({ register }) => register.people?.some(({ name }) => name !== null));
  return {
    person: [
      fitted("Person", ({ decision }) => decision.ref, BOLD),
      ...(hasNames ? [fitted("Name", ({ name }) => name)] : []),
    ],
    register: [
      fitted("Engagement", ({ checked }) => checked.register.engagementRef),
      ...(hasSeveralRulebooks ? [fitted("Rulebook", ({ checked }) => checked.rulebook.id)] : []),
    ],
    role: fitted("Role", roleInWords),
    carried: carried.map((header) => fitted(header, (entry) => detailOf(entry, header))),
  };
}

function sourceOf({ checked: { register }, lines }: PersonRow): string | string[] {
  if (register.sources) return placesOf(lines);
  if (!register.extraction) return [register.source, ...lines.map(placeOf)].join(", ");
  const { model, source } = register.extraction;
  return [
    `Read by a model (${model}) from ${source}`,
    ...lines.map((line) => `${placeOf(line)}: ${line.text}`),
  ];
}

function sourceColumn({ registers }: AuditFile): ListColumn<PersonRow> {
  const width = registers.some(({ register }) => register.extraction) ? 70 : 40;
  return column("Source", width, (row) => text(sourceOf(row)));
}

const returnsCell = (returns: readonly OwedReturn[]) => text(returns.map((owed) => owedInWords([owed])));

const statusColumn = (): ListColumn<PersonRow> =>
  column("Status", 20, ({ decision }) => status(decision.status));

function stepColumns(): ListColumn<PersonRow>[] {
  return [
    column("Next step", 40, ({ explanation, cautions }) => text([explanation.nextStep, ...cautions])),
    column("To resolve", 44, ({ remedy }) => text(remedy)),
  ];
}

function standingColumns({ options }: AuditFile, who: Who): ListColumn<PersonRow>[] {
  const comingDue = column<PersonRow>("Coming due", 41, (row) => returnsCell(row.comingDue));
  return [
    ...who.person,
    ...who.register,
    who.role,
    statusColumn(),
    column("Due", 13, ({ decision }) => date(decision.dueOn)),
    column("Grace ends", 13, ({ decision }) => date(decision.graceEndsOn)),
    column("Why", 48, ({ explanation }) => text(explanation.summary)),
    ...stepColumns(),
    column("Owed", 41, ({ owed }) => returnsCell(owed)),
    ...(options.dueWithin === undefined ? [] : [comingDue]),
  ];
}

export function worklistSheet(file: AuditFile, who: Who): ReportSheet {
  const columns = [...standingColumns(file, who), ...who.carried, sourceColumn(file)];
  return list("Worklist", columns, mapped(file.worklist, rowOf));
}

export function comingDueSheet(file: AuditFile, who: Who): ReportSheet {
  const columns: ListColumn<PersonRow>[] = [
    ...who.person,
    ...who.register,
    who.role,
    column("Due", 13, ({ comingDue }) => date(comingDue[0]?.dueOn)),
    column("To file", 41, ({ comingDue }) => returnsCell(comingDue)),
    ...who.carried,
    column("Caution", 32, ({ cautions }) => text(cautions)),
    sourceColumn(file),
  ];
  return list("Coming due", columns, mapped(file.comingDue, rowOf));
}

export function everyoneSheet(file: AuditFile, who: Who): ReportSheet {
  const columns: ListColumn<PersonRow>[] = [
    ...standingColumns(file, who),
    column("Findings", 44, ({ explanation }) => text(explanation.findings.map(({ sentence }) => sentence))),
    column("Needs review", 13, ({ notDecided, forReview }) => text(notDecided || forReview ? "Yes" : "No")),
    column("As at", 13, ({ decision }) => date(decision.asAt)),
    ...who.carried,
    sourceColumn(file),
  ];
  return list("Everyone", columns, mapped(entriesOf(file.registers, file.options), rowOf));
}

/** The cells of a register that needs review as a whole, by the title of their column. */
function registerCells(outcome: Outcome): Record<string, ReportCell> {
  const { source, engagementRef } = originOf(outcome);
  return {
    Person: text("(whole register)"),
    Engagement: text(engagementRef),
    Rulebook: text(outcome.ok ? outcome.rulebook.id : null),
    Status: text(outcome.ok ? "Has errors" : "Not checked", ERROR),
    Why: text(outcome.ok ? `${errorNotice(outcome)} See the diagnostics.` : whyNotChecked(outcome)),
    Source: text(source),
  };
}

/** What was not checked or not read in full comes first, and then the people. */
export function reviewSheet(file: AuditFile, who: Who): ReportSheet {
  const columns: ListColumn<PersonRow>[] = [
    ...who.person,
    ...who.register,
    who.role,
    statusColumn(),
    column("Why", 64, (row) => text(reasonsToReview(row))),
    ...stepColumns(),
    sourceColumn(file),
  ];
  const people = list("Needs review", columns, mapped(file.toReview, rowOf));
  function* rows() {
    for (const cells of [...file.failures, ...file.registers.filter(errorNotice)].map(registerCells)) {
      yield columns.map(({ title }) => cells[title] ?? text(null));
    }
    yield* people.rows;
  }
  return { ...people, rows: rows() };
}
