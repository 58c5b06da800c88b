// The row that names a table's columns: what survey tools write below it, and where a source's headers stand in it.
import type { IsoDate } from "@attest/rulebook";
import { nameKey, shortened } from "../model/characters.js";
import type { Source } from "../model/layout.js";
import { cellKey } from "../model/layout-sources.js";
import { type Cell, cellAt, columnLetters, type Row } from "../model/sheet.js";

const IMPORT_ID = /^\{\s*"ImportId"\s*:/;
const OF_ONE_ANSWER = /^(?:Open-Ended )?Response$/;

/** A header that may take up several rows, as one row. */
export interface Heading {
  row: Row;
  height: number;
}

function isImportIds(row: Row | undefined): row is Row {
  return IMPORT_ID.test(row?.cells[0]?.text ?? "");
}

/** Qualtrics writes short names such as Q1, the questions in full, and its own codes, which give the zone. */
function withLabels(names: Row, labels: Row, codes?: Row): Row {
  const cells = labels.cells.map((cell): Cell => {
    const zone = /"timeZone"\s*:\s*"([^"]+)"/.exec((codes && cellAt(codes, cell.column))?.text ?? "")?.[1];
    return { ...cell, alias: cellAt(names, cell.column)?.text, zone };
  });
  return { ...labels, cells };
}

/** SurveyMonkey writes a question once, and each of its options below it. */
function withOptions(questions: Row, options: Row): Row {
  const cells: Cell[] = [];
  let question = "";
  const width = Math.max(...[questions, options].map((row) => (row.cells.at(-1) as Cell).column));
  for (let column = 1; column <= width; column++) {
    const [own, option] = [cellAt(questions, column)?.text, cellAt(options, column)?.text];
    question = own ?? question;
    const whole = option && !OF_ONE_ANSWER.test(option) ? `${question}: ${option}` : undefined;
    if (own ?? whole) cells.push({ column, text: (own ?? whole) as string, alias: whole });
  }
  return { ...questions, cells };
}

function isOptions(first: Row, second: Row): boolean {
  const [{ text, column }] = first.cells as [Cell];
  if (first.cells.length < 3 || cellAt(second, column)) return false;
  return nameKey(text) === "respondentid" || second.cells.some((cell) => OF_ONE_ANSWER.test(cell.text));
}

/** Whether most of a row says the row above it again, as `Start Date` does `StartDate`. */
function isLabels(first: Row, second: Row): boolean {
  const isSame = ({ text, column }: Cell) => nameKey(text) === nameKey(cellAt(first, column)?.text ?? "");
  return (
    first.cells.length === second.cells.length && second.cells.filter(isSame).length * 2 > second.cells.length
  );
}

/** What the first of these rows would be as a header, together with those below it that belong to it. */
export function headingOf([first, second, third]: readonly [Row, ...Row[]]): Heading {
  if (isImportIds(second)) return { row: withLabels(first, first, second), height: 2 };
  if (second && isImportIds(third) && first.cells.length * 2 > third.cells.length)
    return { row: withLabels(first, second, third), height: 3 };
  if (second && isOptions(first, second)) return { row: withOptions(first, second), height: 2 };
  if (second && isLabels(first, second)) return { row: withLabels(first, second), height: 2 };
  return { row: first, height: 1 };
}

/** What a layout and a message call a column that has no header. */
export function namelessColumn(column: number): string {
  return `column ${columnLetters(column)}`;
}

function columnOfNameless(header: string): number | undefined {
  const [, letters] = /^column([a-z]{1,3})$/.exec(cellKey(header)) ?? [];
  return letters
    ? [...letters].reduce((sum, letter) => sum * 26 + (letter.charCodeAt(0) & 31), 0)
    : undefined;
}

/** Finds the columns of a row that have a header, in any of its wordings. Forms often ask one question twice. */
export function columnFinder(
  row: Row,
  { alsoHeaded = {} }: Pick<Source, "alsoHeaded">,
): (header: string) => number[] {
  const first = new Map(
    Object.entries(alsoHeaded).flatMap(([header, others]) =>
      others.map((other) => [cellKey(other), cellKey(header)]),
    ),
  );
  const columns = new Map<string, number[]>();
  for (const { text, alias = text, column } of row.cells) {
    for (const key of new Set([text, alias].map(cellKey).map((key) => first.get(key) ?? key)))
      if (!columns.get(key)?.push(column)) columns.set(key, [column]);
  }
  return (header) => {
    const named = columns.get(cellKey(header));
    const nameless = named ? undefined : columnOfNameless(header);
    return named ?? (nameless && !cellAt(row, nameless) ? [nameless] : []);
  };
}

/** The headers that a source cannot do without. A period's may be absent while its day is still to come. */
export function neededHeaders(source: Source, asAt: IsoDate | undefined): string[] {
  const { columns, rows = {}, answers = {}, periods = {}, carry = [] } = source;
  const ended = Object.entries(periods).filter(([, day]) => asAt !== undefined && day <= asAt);
  const headers = [
    ...Object.values(columns).flatMap((names) => names ?? []),
    ...Object.keys(rows),
    ...Object.values(answers),
    ...ended.map(([header]) => header),
    ...carry,
  ];
  return [...new Map(headers.map((header) => [cellKey(header), header])).values()];
}

export function lackedBy(row: Row, headers: readonly string[], source: Pick<Source, "alsoHeaded">): string[] {
  const find = columnFinder(row, source);
  return headers.filter((header) => find(header).length === 0);
}

/** Some texts in quotation marks, for a sentence. */
export function quoted(texts: string | readonly string[], most = 5): string {
  const all = [texts].flat();
  const shown = all.slice(0, most).map((text) => (text === "" ? "a blank" : `"${shortened(text)}"`));
  if (all.length > most) shown.push(`${all.length - most} more`);
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : (shown[0] ?? "");
}
