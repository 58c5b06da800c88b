// What would be an error when the files are checked, or would leave something unread. Each question is worked out
// from the layout and the files alone, so it is asked until it is answered.

import { MATTER_CODES } from "@attest/rulebook";
import { counted } from "@attest/rulebook/internal";
import type { Layout, Source, SourceField } from "../model/layout.js";
import { cellKey, gives } from "../model/layout-sources.js";
import { spelledDate } from "../read/date-spellings.js";
import { zoneOfHeader } from "../read/date-stamps.js";
import { daysOf, looksLikeSerial } from "../table/cell-kinds.js";
import { saysNothing } from "../table/entry.js";
import { quoted } from "../table/header.js";
import { periodEndsLike } from "../table/named-periods.js";
import { inPost } from "../table/states.js";
import { accountFor, type Firm } from "./account.js";
import { choice, forgetting, inSource, question, typedChoice } from "./edits.js";
import { headersNamed, type SourcedTable, usesOf } from "./sourced.js";
import { dateOrderOf, headersOf, needsDateOrder, type TableColumn } from "./tables.js";
import type { DraftChoice, DraftQuestion, LayoutEdit, PeopleMatch } from "./types.js";

/** How many cells of one column get choices of their own. The next draft offers the next. */
const OFFERED = 5;

function dropping(header: string, cell: string, { rows }: Source): DraftChoice {
  const edit = rows?.[header]
    ? { path: ["rows", header, "drop"], add: [cell] }
    : { path: ["rows", header], set: { keep: "rest", drop: [cell] } };
  return choice(`Rows with ${quoted(cell)} do not count`, edit);
}

function meaning(field: SourceField, cell: string, words: string, is: string): DraftChoice {
  return choice(`${quoted(cell)} ${words}`, { path: ["values", field, cell], set: is });
}

interface ListedField {
  field: SourceField;
  asks: string;
  /** Whether a cell is read as it stands. */
  isClear(cell: string): boolean;
  choicesFor(cell: string, header: string, source: Source): DraftChoice[];
}

/** The fields whose cells a layout may have to list under `values`. */
const LISTED_FIELDS: readonly ListedField[] = [
  {
    field: "covers to",
    asks: "What day does a return cover to that has",
    isClear: (cell) => daysOf(cell).length > 0 || looksLikeSerial(cell),
    choicesFor: (cell, header, source) => [
      typedChoice(`${quoted(cell)} ends on`, "date", "values", "covers to", cell),
      dropping(header, cell, source),
    ],
  },
  {
    field: "in post",
    asks: "Does somebody still work here who has",
    isClear: (cell) => inPost(cell) !== undefined,
    choicesFor: (cell) => [
      meaning("in post", cell, "still works here", "yes"),
      meaning("in post", cell, "has left", "no"),
    ],
  },
  {
    field: "closes",
    asks: "Which matter is closed by a row that has",
    isClear: (cell) => MATTER_CODES.some((code) => code === cell),
    choicesFor: (cell) => MATTER_CODES.map((code) => meaning("closes", cell, `is ${code}`, code)),
  },
];

/** The questions about cells that a source does not understand. They arise in any download. */
export function* cellQuestions(
  read: SourcedTable,
  unnamed: readonly TableColumn[],
  firm: Firm,
): Iterable<DraftQuestion> {
  const { source } = read;
  for (const account of accountFor(read, unnamed, firm)) if (account.is === "open") yield account.question;
  for (const [header, cells] of read.unsortedCells()) {
    const message = `Do the rows with ${quoted(cells)} under ${quoted(header)} count? Until you say, their people go to review.`;
    const keeping = (cell: string) =>
      choice(`Rows with ${quoted(cell)} count`, { path: ["rows", header, "keep"], add: [cell] });
    const choices = cells
      .slice(0, OFFERED)
      .flatMap((cell) => [keeping(cell), dropping(header, cell, source)]);
    yield question(header, `rows.${header}`, message, choices);
  }
  for (const { field, asks, isClear, choicesFor } of LISTED_FIELDS) {
    const [header, meanings = {}] = [source.columns[field], source.values?.[field]];
    if (typeof header !== "string") continue;
    const listed = new Set([...Object.keys(meanings), ...(source.blank ?? [])].map(cellKey));
    const endOf = periodEndsLike(meanings);
    const isRead = (cell: string) =>
      saysNothing(cell) || listed.has(cellKey(cell)) || isClear(cell) || endOf(cell);
    const cells = read.keptCells(header, field === "covers to").filter((cell) => !isRead(cell));
    const message = `${asks} ${quoted(cells)} under ${quoted(header)}?`;
    const choices = cells.slice(0, OFFERED).flatMap((cell) => choicesFor(cell, header, source));
    if (cells.length > 0) yield question(header, `values.${field}`, message, choices);
  }
}

function peopleQuestion({ source }: SourcedTable, { total, matched, unmatched }: PeopleMatch): DraftQuestion {
  const [column = null] = [source.columns.person ?? []].flat();
  const missing = total - matched;
  if (2 * missing > total) {
    const message = `The roster has only ${matched} of its ${counted(total, "person", "people")}. Is this the column that says whose each row is?`;
    return question(column, "columns.person", message);
  }
  const examples = quoted(unmatched.slice(0, 3).map(({ reference }) => reference));
  const choices = unmatched.slice(0, OFFERED).map(({ reference, looksLike }) => {
    const path = ["values", "person", reference];
    return looksLike
      ? choice(`${quoted(reference)} is ${looksLike}`, { path, set: looksLike })
      : typedChoice(`${quoted(reference)} is`, "text", ...path);
  });
  const message = `The roster does not have ${missing > 3 ? `${missing} of its people, such as ` : ""}${examples}. Who is meant? A changed address is a common cause.`;
  return question(column, "values.person", message, choices);
}

function* headerQuestions(read: SourcedTable): Iterable<DraftQuestion> {
  const { table, source } = read;
  for (const header of read.lostHeaders()) {
    const message = `No column has the header ${quoted(header)}. Has it been reworded?`;
    const choices = headersOf(read.spareColumns()).map((now) =>
      choice(`It is now ${quoted(now)}`, { path: ["alsoHeaded", header], add: [now] }),
    );
    const gone = choice(`Stop looking for ${quoted(header)}`, ...forgetting(source, header));
    yield question(null, "alsoHeaded", message, [...choices, gone]);
  }
  for (const header of new Set(headersNamed(source))) {
    const count = table.columns.filter((column) => cellKey(column.header) === cellKey(header)).length;
    const message = `${count} columns have the header ${quoted(header)}. Can each be given a header of its own?`;
    if (count > 1 && !usesOf(header, source).includes("declared")) yield question(header, null, message);
  }
}

/** A question that one key of a source answers, with the value that each choice gives it. */
function keyQuestion(path: string[], message: string, answers: Record<string, unknown>): DraftQuestion {
  const choices = Object.entries(answers).map(([label, set]) => choice(label, { path, set }));
  return question(null, path.join("."), message, choices);
}

/** The questions about a source's latest table. */
export function* tableQuestions(
  read: SourcedTable,
  people: PeopleMatch | null,
  firm: Firm,
): Iterable<DraftQuestion> {
  const { table, source } = read;
  yield* headerQuestions(read);
  if (table.rowCount === 0 && !source.optional) {
    const message =
      "There are no rows, so nothing will be checked. Is the download complete, or may it be empty?";
    yield keyQuestion(["optional"], message, { "It may be empty": true });
  }
  yield* cellQuestions(read, read.lostHeaders().length > 0 ? [] : read.unnamedColumns(), firm);
  if (gives(source, "filed") && !gives(source, "declared")) {
    const answers = { "The export shows only who filed, so each return declares nothing": "none" };
    const message = "No column was taken for what people declare. Which one holds it?";
    yield keyQuestion(["fixed", "declared"], message, answers);
  }
  const columns = table.named(headersNamed(source));
  if (needsDateOrder(columns) && !(source.dateOrder ?? firm.layout?.dateOrder ?? dateOrderOf({ columns }))) {
    const message = "Are its dates day first or month first? They do not show which.";
    yield keyQuestion(["dateOrder"], message, { "Day first": "dmy", "Month first": "mdy" });
  }
  if (people && people.matched < people.total) yield peopleQuestion(read, people);
}

/** Two zones that are 25 hours apart put a stamp on different days exactly when it gives its own offset. */
function hasOffset(text: string): boolean {
  const dayIn = (zone: string) => JSON.stringify(spelledDate(text, zone));
  return dayIn("Pacific/Kiritimati") !== dayIn("Pacific/Pago_Pago");
}

/** The questions about the layout as a whole. */
export function* layoutQuestions(
  { sources = [], timeZone }: Layout,
  read: readonly SourcedTable[],
): Iterable<DraftQuestion> {
  const lacking = (["role", "filed"] as const).find((field) => !sources.some((each) => gives(each, field)));
  const lacks = {
    role: "No file seems to list the firm's people. Is there an export with each person's ID or address, and their role?",
    filed:
      "No file was taken to hold returns, so nobody has filed. Which column has the day on which each return was filed?",
  };
  if (lacking) yield question(null, "sources", lacks[lacking]);

  const isStaffList = (source: Source) =>
    source.columns.role &&
    !(["filed", "engagement", "role from", "role until"] as const).some((field) => gives(source, field));
  for (const [index, source] of sources.some(isStaffList) ? sources.entries() : []) {
    if (!gives(source, "filed") || !gives(source, "role")) continue;
    const edits = ["columns", "fixed", "values"].map(
      (key): LayoutEdit => ({ path: [key, "role"], unset: true }),
    );
    const message = `"${source.file}" puts people on the roster, and so does a list of staff. Should only the list say who must file?`;
    const choices = [choice("Only the list of staff", ...inSource(index, edits))];
    yield question(null, "columns.role", message, choices);
  }

  const filings = timeZone ? [] : read.flatMap((each) => each.filings());
  const stamp = filings.flatMap((column) => column.texts.slice(0, 200)).find(hasOffset);
  const zoned = stamp ?? headersOf(filings).find(zoneOfHeader);
  if (!zoned) return;
  const message = `In which time zone does the firm's day end? A stamp ${stamp ? "such as" : "under"} ${quoted(zoned)} may fall on another day there.`;
  yield question(null, "timeZone", message, [typedChoice("The firm's day ends in", "timeZone", "timeZone")]);
}
