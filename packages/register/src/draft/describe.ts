// What a source makes of a table, for somebody to look over. It holds for a firm's own source as for a drafted one.
import { counted } from "@attest/rulebook/internal";
import type { Source, SourceField } from "../model/layout.js";
import { cellKey, gives } from "../model/layout-sources.js";
import { matchPeople } from "./people.js";
import { type Proposal, quoted, type SourcedTable } from "./proposal.js";
import { headersNamed } from "./propose.js";
import { columnsNamed, dateOrdersIn, type ExportTable, type TableColumn } from "./tables.js";
import type {
  ColumnUse,
  DraftedColumn,
  DraftedTable,
  DraftQuestion,
  PeopleMatch,
  ValueCount,
} from "./types.js";

const VALUES_SHOWN = 50;
const ROWS_SHOWN = 5;

/** The field that shows each thing that a source can be. */
const PURPOSES: [SourceField, string][] = [
  ["filed", "returns"],
  ["holding", "holdings"],
  ["closes", "closed matters"],
  ["roster change", "roster changes"],
];

function purposeOf(source: Source): string {
  const has = (...fields: SourceField[]) => fields.some((field) => gives(source, field));
  const purposes = PURPOSES.filter(([field]) => has(field)).map(([, purpose]) => purpose);
  if (has("role until", "role from")) purposes.unshift("job history");
  else if (has("role")) purposes.unshift("the roster");
  else if (has("engagement") && purposes.length === 0) purposes.push("who is on each engagement");
  return purposes.join(" and ") || (has("joined", "left") ? "joinings and leavings" : "a list of people");
}

/** A column's values, with its blank among them. */
function valuesOf({ values, cells }: TableColumn): ValueCount[] {
  const count = cells.filter((cell) => cell === "").length;
  return count === 0 ? values : [...values, { value: "", count }].sort((a, b) => b.count - a.count);
}

function usesOf({ header }: TableColumn, source: Source): ColumnUse[] {
  const { columns, rows = {}, periods = {}, answers = {}, carry = [], ignore = [] } = source;
  const named: [string, string | string[]][] = [
    ...Object.entries(columns),
    ["rows", Object.keys(rows)],
    ["periods", Object.keys(periods)],
    ["answers", Object.values(answers)],
    ["carry", carry],
  ];
  const isIn = (headers: string | string[]) =>
    [headers].flat().some((each) => cellKey(each) === cellKey(header));
  const uses = named.filter(([, headers]) => isIn(headers)).map(([use]) => use as ColumnUse);
  return uses.length === 0 && (ignore === "rest" || isIn(ignore)) ? ["ignore"] : uses;
}

function describeColumn(
  column: TableColumn,
  source: Source | undefined,
  proposal: Proposal | undefined,
): DraftedColumn {
  const uses = source ? usesOf(column, source) : [];
  const drafted = proposal && columnsNamed(proposal.table, column.header)[0];
  const usual =
    uses.includes("ignore") || uses.length === 0
      ? "Nothing shows that the rules need it."
      : "It is read as it is in the roster.";
  const given = uses.length > 0 ? "The layout says so." : "The layout does not name it.";
  const why = drafted ? (proposal.reasons.get(drafted) ?? usual) : given;
  const values = valuesOf(column);
  const shown = uses.includes("role") ? values : values.slice(0, VALUES_SHOWN);
  return { header: column.header, uses, why, values: shown, distinct: values.length };
}

/** What would be an error when the files are checked, or would leave something unread. */
function* questionsOn(
  { table, source }: SourcedTable,
  people: PeopleMatch | null,
): Iterable<Omit<DraftQuestion, "choices">> {
  const named = headersNamed(source);
  for (const header of new Set(named)) {
    const count = table.columns.filter((column) => cellKey(column.header) === cellKey(header)).length;
    if (count > 1 && ![source.columns.declared].flat().includes(header))
      yield {
        column: header,
        key: null,
        message: `${count} columns have the header ${quoted([header])}. Can each be given a header of its own?`,
      };
    if (count === 0 && !source.periods?.[header])
      yield {
        column: null,
        key: "columns",
        message: `No column has the header ${quoted([header])}. Has it been renamed?`,
      };
  }
  if (table.rowCount === 0 && !source.optional) {
    yield {
      column: null,
      key: "optional",
      message: "There are no rows, so nothing will be checked. Is the download complete, or may it be empty?",
    };
  }
  for (const [header, { keep, drop }] of Object.entries(source.rows ?? {})) {
    if (keep === "rest" || drop === "rest") continue;
    const sorted = new Set([...keep, ...drop].map(cellKey));
    const unsorted = columnsNamed(table, header)
      .slice(0, 1)
      .flatMap(valuesOf)
      .map(({ value }) => value)
      .filter((value) => !sorted.has(cellKey(value)));
    if (unsorted.length === 0) continue;
    yield {
      column: header,
      key: `rows.${header}`,
      message: `Are the rows with ${quoted(unsorted)} under ${quoted([header])} to be kept or dropped? Until you say, their people go to review.`,
    };
  }
  const orders = dateOrdersIn(columnsNamed(table, named));
  if (!source.dateOrder && orders.isNeeded) {
    yield {
      column: null,
      key: "dateOrder",
      message: `Are its dates day first or month first? ${orders.shown.length > 1 ? "It seems to have both." : "None of them shows which."}`,
    };
  }
  if (!people || people.matched === people.total) return;
  const [column = null] = [source.columns.person ?? []].flat();
  const missing = people.total - people.matched;
  const examples = quoted(people.unmatched.slice(0, 3).map(({ reference }) => reference));
  yield 2 * missing > people.total
    ? {
        column,
        key: "columns.person",
        message: `The roster has only ${people.matched} of its ${counted(people.total, "person", "people")}. Is this the column that says whose each row is?`,
      }
    : {
        column,
        key: "values.person",
        message: `The roster does not have ${missing > 3 ? `${missing} of its people, such as ` : ""}${examples}. Who is meant? A changed address is a common cause.`,
      };
}

export function describeTable(
  table: ExportTable,
  read: { source: Source; index: number } | undefined,
  proposal: Proposal | undefined,
  known: ReadonlyMap<string, string>,
): DraftedTable {
  const source = read?.source;
  const people =
    source && columnsNamed(table, source.columns.person).length > 0
      ? matchPeople({ table, source }, known)
      : null;
  const questions = [
    ...(proposal?.questions ?? []),
    ...(source ? questionsOn({ table, source }, people) : []),
  ];
  if (!source && questions.length === 0) {
    questions.push({
      column: null,
      key: "sources",
      message:
        "Nothing here was recognised as roles, returns, holdings or closed matters, so it is left out. What does it hold?",
    });
  }
  return {
    file: table.file,
    sheet: table.sheet,
    source: read?.index ?? null,
    takenFor: source ? purposeOf(source) : "nothing",
    headerLine: table.headerLine,
    rowCount: table.rowCount,
    columns: table.columns.map((column) => describeColumn(column, source, proposal)),
    firstRows: Array.from({ length: Math.min(ROWS_SHOWN, table.rowCount) }, (_, row) =>
      table.columns.map(({ cells }) => cells[row] ?? ""),
    ),
    people,
    pins: [],
    questions: questions.map((each) => ({ choices: [], ...each })),
  };
}
