// What would be an error when the files are checked, or would leave something unread. Each question is worked out
// from the layout and the files alone, so it is asked until it is answered.

import { MATTER_CODES } from "@attest/rulebook";
import { counted } from "@attest/rulebook/internal";
import type { Layout, Source } from "../model/layout.js";
import { cellKey, gives } from "../model/layout-sources.js";
import { spelledDate } from "../read/date-spellings.js";
import { periodEndsLike } from "../table/named-periods.js";
import { saysNothing } from "../table/vocabulary.js";
import { accountFor, type Firm } from "./account.js";
import { askedOfSource, choice, forgetting, question, typedChoice } from "./edits.js";
import { headersOf, quoted } from "./proposal.js";
import {
  filingsOf,
  headersNamed,
  keptCells,
  lostHeaders,
  type SourcedTable,
  spareColumns,
  unsortedCells,
} from "./sourced.js";
import { columnsNamed, dateOrderOf, daysOf, needsDateOrder, type TableColumn } from "./tables.js";
import type { DraftChoice, DraftQuestion, PeopleMatch } from "./types.js";

/** How many cells of one column get choices of their own. The next draft offers the next. */
const OFFERED = 5;

function dropping(header: string, cell: string, { rows }: Source): DraftChoice {
  const edit = rows?.[header]
    ? { path: ["rows", header, "drop"], add: [cell] }
    : { path: ["rows", header], set: { keep: "rest", drop: [cell] } };
  return choice(`Rows with ${quoted(cell)} do not count`, edit);
}

/** The questions about cells that a source does not understand. They arise in any download. */
export function* cellQuestions(
  read: SourcedTable,
  spare: readonly TableColumn[],
  firm: Firm,
): Iterable<DraftQuestion> {
  const { source } = read;
  for (const account of accountFor(read, source.ignore === "rest" ? [] : spare, firm))
    if (account.is === "open") yield account.question;
  for (const [header, cells] of unsortedCells(read)) {
    const message = `Do the rows with ${quoted(cells)} under ${quoted(header)} count? Until you say, their people go to review.`;
    const keeping = (cell: string) =>
      choice(`Rows with ${quoted(cell)} count`, { path: ["rows", header, "keep"], add: [cell] });
    yield question(
      header,
      `rows.${header}`,
      message,
      cells.slice(0, OFFERED).flatMap((cell) => [keeping(cell), dropping(header, cell, source)]),
    );
  }
  const endOf = periodEndsLike(source.values?.["covers to"] ?? {});
  const meant = (cell: string, field: string, label: string, is: string) =>
    choice(`${quoted(cell)} ${label}`, { path: ["values", field, cell], set: is });
  const fields = {
    "covers to": {
      isClear: (cell: string) =>
        daysOf(cell).length > 0 || endOf(cell) !== undefined || /^[\d.]{5,}$/.test(cell),
      asks: "What day does a return cover to that has",
      choices: (cell: string, header: string) => [
        typedChoice(`${quoted(cell)} ends on`, "date", "values", "covers to", cell),
        dropping(header, cell, source),
      ],
    },
    "in post": {
      isClear: (cell: string) => /^(?:yes|no)$/i.test(cell),
      asks: "Does somebody still work here who has",
      choices: (cell: string) => [
        meant(cell, "in post", "still works here", "yes"),
        meant(cell, "in post", "has left", "no"),
      ],
    },
    closes: {
      isClear: (cell: string) => MATTER_CODES.some((code) => code === cell),
      asks: "Which matter is closed by a row that has",
      choices: (cell: string) => MATTER_CODES.map((code) => meant(cell, "closes", `is ${code}`, code)),
    },
  };
  for (const field of ["covers to", "in post", "closes"] as const) {
    const { isClear, asks, choices } = fields[field];
    const header = String(source.columns[field] ?? "");
    const listed = new Set(
      [...Object.keys(source.values?.[field] ?? {}), ...(source.blank ?? [])].map(cellKey),
    );
    const cells = header
      ? keptCells(read, header, field === "covers to").filter(
          (cell) => !saysNothing(cell) && !listed.has(cellKey(cell)) && !isClear(cell),
        )
      : [];
    const offered = cells.slice(0, OFFERED).flatMap((cell) => choices(cell, header));
    if (cells.length > 0)
      yield question(header, `values.${field}`, `${asks} ${quoted(cells)} under ${quoted(header)}?`, offered);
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

/** The questions about a source's latest table. */
export function* tableQuestions(
  read: SourcedTable,
  sources: readonly Source[],
  people: PeopleMatch | null,
  firm: Firm,
): Iterable<DraftQuestion> {
  const { table, source } = read;
  const [named, lost, spare] = [headersNamed(source), lostHeaders(read), spareColumns(read, sources)];
  for (const header of lost) {
    const choices = headersOf(spare).map((now) =>
      choice(`It is now ${quoted(now)}`, { path: ["alsoHeaded", header], add: [now] }),
    );
    choices.push(choice(`Stop looking for ${quoted(header)}`, ...forgetting(source, header)));
    yield question(
      null,
      "alsoHeaded",
      `No column has the header ${quoted(header)}. Has it been reworded?`,
      choices,
    );
  }
  for (const header of named.filter((each) => ![source.columns.declared].flat().includes(each))) {
    const count = table.columns.filter((column) => cellKey(column.header) === cellKey(header)).length;
    if (count > 1)
      yield question(
        header,
        null,
        `${count} columns have the header ${quoted(header)}. Can each be given a header of its own?`,
      );
  }
  if (table.rowCount === 0 && !source.optional) {
    const message =
      "There are no rows, so nothing will be checked. Is the download complete, or may it be empty?";
    yield question(null, "optional", message, [choice("It may be empty", { path: ["optional"], set: true })]);
  }
  yield* cellQuestions(read, lost.length > 0 ? [] : spare, firm);
  if (gives(source, "filed") && !gives(source, "declared")) {
    const nothing = choice("The export shows only who filed, so each return declares nothing", {
      path: ["fixed", "declared"],
      set: "none",
    });
    yield question(
      null,
      "fixed.declared",
      "No column was taken for what people declare. Which one holds it?",
      [nothing],
    );
  }
  const dated = columnsNamed(table, named);
  if (
    !source.dateOrder &&
    !firm.layout?.dateOrder &&
    needsDateOrder(dated) &&
    !dateOrderOf({ ...table, columns: dated })
  ) {
    const message = "Are its dates day first or month first? They do not show which.";
    const path = ["dateOrder"];
    yield question(null, "dateOrder", message, [
      choice("Day first", { path, set: "dmy" }),
      choice("Month first", { path, set: "mdy" }),
    ]);
  }
  if (people && people.matched < people.total) yield peopleQuestion(read, people);
}

/** Two zones that are 25 hours apart put a stamp on different days exactly when it gives its own offset. */
function hasOffset(text: string): boolean {
  const [east, west] = ["Pacific/Kiritimati", "Pacific/Pago_Pago"].map((zone) =>
    JSON.stringify(spelledDate(text, zone)),
  );
  return east !== west;
}

/** The questions about the layout as a whole. */
export function* layoutQuestions(
  { sources = [], timeZone }: Layout,
  read: readonly SourcedTable[],
): Iterable<DraftQuestion> {
  if (!sources.some((source) => gives(source, "role")))
    yield question(
      null,
      "sources",
      "No file seems to list the firm's people. Is there an export with each person's ID or address, and their role?",
    );
  else if (!sources.some((source) => gives(source, "filed")))
    yield question(
      null,
      "sources",
      "No file was taken to hold returns, so nobody has filed. Which column has the day on which each return was filed?",
    );
  const hasStaffList = sources.some(
    (source) =>
      source.columns.role &&
      !(["filed", "engagement", "role from", "role until"] as const).some((field) => gives(source, field)),
  );
  for (const [index, source] of sources.entries()) {
    const { file, fixed } = source;
    if (!hasStaffList || !gives(source, "filed") || !gives(source, "role")) continue;
    const edits = [fixed?.role === undefined ? "columns" : "fixed", "values"].map((key) => ({
      path: [key, "role"],
      unset: true as const,
    }));
    const message = `"${file}" puts people on the roster, and so does a list of staff. Should only the list say who must file?`;
    yield askedOfSource(
      index,
      question(null, "columns.role", message, [choice("Only the list of staff", ...edits)]),
    );
  }
  const filings = timeZone ? [] : read.flatMap(filingsOf);
  const stamp = filings
    .flatMap(({ values }) => values.slice(0, 200))
    .find(({ value }) => hasOffset(value))?.value;
  const zoned = stamp ?? headersOf(filings).find((header) => /\b(?:utc|gmt)\b/i.test(header));
  if (!zoned) return;
  const message = `In which time zone does the firm's day end? A stamp ${stamp ? "such as" : "under"} ${quoted(zoned)} may fall on another day there.`;
  yield question(null, "timeZone", message, [typedChoice("The firm's day ends in", "timeZone", "timeZone")]);
}
