// What a source makes of a table, for somebody to look over. It holds for a firm's own source as for a drafted one.

import type { Source, SourceField } from "../model/layout.js";
import { gives } from "../model/layout-sources.js";
import { countValues } from "../table/cell-kinds.js";
import { DOES_NOT_MATTER, type Firm, pinWords } from "./account.js";
import { askedOfSource, choice, ignoring, question } from "./edits.js";
import { patternOf } from "./files.js";
import type { Proposal } from "./proposal.js";
import { tableQuestions } from "./questions.js";
import { type Read, SourcedTable, usesOf } from "./sourced.js";
import { type ExportTable, headersOf, type TableColumn } from "./tables.js";
import type { DraftedColumn, DraftedTable, DraftQuestion } from "./types.js";

const VALUES_SHOWN = 50;
const ROWS_SHOWN = 5;

/** The field that shows each thing that a source can be. */
const PURPOSES: [SourceField, string][] = [
  ["filed", "returns"],
  ["holding", "holdings"],
  ["closes", "closed matters"],
  ["roster change", "roster changes"],
  ["event", "events"],
  ["concern", "concerns"],
];

function purposeOf(read: SourcedTable): string {
  const purposes = PURPOSES.filter(([field]) => read.gives(field)).map(([, purpose]) => purpose);
  if (read.gives("role until", "role from")) purposes.unshift("job history");
  else if (read.gives("role")) purposes.unshift("the roster");
  else if (read.gives("engagement") && !read.gives("filed", "holding", "closes"))
    purposes.unshift("who is on each engagement");
  return (
    purposes.join(" and ") || (read.gives("joined", "left") ? "joinings and leavings" : "a list of people")
  );
}

function* pinsOf(source: Source): Iterable<DraftQuestion> {
  for (const [header, { keep, drop }] of Object.entries(source.rows ?? {})) {
    const [cell, another] = keep === "rest" || drop === "rest" || drop.some(Boolean) ? [] : keep;
    if (!gives(source, "filed") || cell === undefined || another !== undefined) continue;
    const undo = choice(DOES_NOT_MATTER, { path: ["rows", header], unset: true }, ignoring(header));
    yield question(header, `rows.${header}`, pinWords(header, cell), [undo]);
  }
}

function describeColumn({ header, cells }: TableColumn, source?: Source, proposal?: Proposal): DraftedColumn {
  const uses = source ? usesOf(header, source) : [];
  const drafted = proposal?.taken.get(proposal.table.column(header) as TableColumn)?.why;
  const why = drafted || (uses.length > 0 ? "The layout says so." : "The layout does not name it.");
  const values = countValues(cells);
  const shown = uses.includes("role") ? values : values.slice(0, VALUES_SHOWN);
  return { header, uses, why, values: shown, distinct: values.length };
}

function describeCells(table: ExportTable, source?: Source, proposal?: Proposal) {
  const { file, sheet, header, rowCount } = table;
  const columns = table.columns.map((column) => describeColumn(column, source, proposal));
  const firstRows = table.rows
    .slice(0, ROWS_SHOWN)
    .map((row) => table.columns.map(({ cells }) => cells[row] ?? ""));
  const takenFor = source ? purposeOf(new SourcedTable(table, source)) : "nothing";
  return { file, sheet, takenFor, headerLine: header.line, rowCount, columns, firstRows };
}

/** Describes a table as the layout's source reads it. The questions take that source's mends as made. */
export function describeRead(
  read: Read,
  unmended: Source,
  fresh: Proposal | undefined,
  firm: Firm,
): DraftedTable {
  const { index, table, source } = read;
  const people = source.columns.person ? firm.roster.match(read) : null;
  // Of a source that was given, only the columns that it does not name are still open to a first draft's guesses.
  const isDrafted = !firm.layout?.sources?.[index];
  const spare = headersOf(read.unnamedColumns());
  const first =
    fresh?.questions.filter(({ column }) => isDrafted || (column && spare.includes(column))) ?? [];
  const standing = [...tableQuestions(read, people, firm)].filter(
    ({ key, column }) => key !== "ignore" || !first.some((each) => each.column === column),
  );
  const pins = [...pinsOf(unmended)].map((pin) => askedOfSource(index, pin));
  const questions = [...first, ...standing].map((each) => askedOfSource(index, each));
  const cells = describeCells(table, unmended, isDrafted ? fresh : undefined);
  return { ...cells, source: index, people, pins, questions };
}

/** Describes a table that no source reads. If it became one, that would have the index `next`. */
export function describeLeftOut(
  table: ExportTable,
  proposal: Proposal | undefined,
  next: number,
): DraftedTable {
  const message =
    proposal?.doubt ??
    "Nothing here was recognised as roles, returns, holdings or closed matters, so it is left out. What does it hold?";
  const path = ["sources", next];
  const person = table.columns[0]?.header ?? "";
  const { file = patternOf(table.file), sheet = table.sheet ?? undefined } = proposal?.source ?? {};
  const rows = { [person]: { keep: [], drop: "rest" } };
  const unread = { file, ...(sheet && { sheet }), optional: true, columns: { person }, rows, ignore: "rest" };
  const choices = [
    ...(proposal?.doubt && proposal.hasFacts ? [choice("Yes", { path, set: proposal.source })] : []),
    choice("It does not matter", { path, set: unread }),
  ];
  const questions = [question(null, "sources", message, choices)];
  return { ...describeCells(table), source: null, people: null, pins: [], questions };
}
