// Rows that give no fact where they stand. One that seems to be somebody's must not pass unnoticed.
import { findRole } from "@attest/rulebook";
import { shortened } from "../../model/characters.js";
import { isDateField, spoiltBy } from "../../model/fields.js";
import { type ReadOptions, rulebooksOf } from "../../model/options.js";
import type { Place } from "../../model/place.js";
import { type Cell, cellAt } from "../../model/sheet.js";
import type { Fault, NoticeStatement } from "../../model/statement.js";
import { isYesOrNo, looksLikeDate, styleOf } from "../cell-kinds.js";
import { type Entry, factColumns, notice } from "../entry.js";
import { lackedBy } from "../header.js";
import type { TableReader } from "../reader.js";
import type { PlacedRow, ScannedSheet } from "../scan.js";
import { isUnfinishedState } from "../states.js";
import { isUsualHeader } from "../vocabulary.js";
import { kindByName } from "./column-kinds.js";
import type { People } from "./people.js";

/** The template's sheet of advice, which is no part of the register. */
export const GUIDE_SHEET = "How to fill in";

const MAX_NAME_WORDS = 5;
const MAX_TITLES = 1000;
/** A cell that says what the rest of its row is, as on a cover sheet. */
const LABEL = /:$|\bby$|^(?:prepared|reviewed|approved|owner|contact|author|total)\b/i;
const PEOPLE = /^(?:names|people|staff|colleagues|members|individuals)$/i;
const CHOICES = /\b(?:status(?:es)?|types?|kinds?|categor(?:y|ies)|options?|answers?)$/i;
const QUANTITY = /^\d{1,2}$|^[\d.,]+ ?(?:%|days?|weeks?|months?|years?|people)$/i;

/** Whom a row might be about: what its first cell starts with, or what any other says that is no mere count. */
function possibleRefs({ row }: PlacedRow): string[] {
  const [first = "", ...others] = row.cells.map(({ text }) => text);
  const words = first.split(/[\s,;:|]+/, MAX_NAME_WORDS);
  const starts = words.map((_, last) => words.slice(0, last + 1).join(" "));
  return [...new Set([first, ...starts, ...others.filter((text) => !/^\d{1,3}$/.test(text))])];
}

/** Counts the rows outside a sheet's tables against those whom they name, and gives what concerns the whole file. */
export class UnreadRows {
  constructor(
    private readonly readers: readonly TableReader[],
    private readonly people: People,
    private readonly options: ReadOptions,
  ) {}

  check(sheet: ScannedSheet<TableReader>): NoticeStatement[] {
    return sheet.tables.length > 0 ? this.ofTables(sheet) : this.ofSheet(sheet);
  }

  private ofTables({ tables, above, footers }: ScannedSheet<TableReader>): NoticeStatement[] {
    const [first] = tables as [TableReader];
    const fix = "If it holds a fact, give it columns like the other rows.";
    for (const footer of footers) this.countAgainstNamed(footer, `it is one sentence. ${fix}`, first);
    const message = `This row is taken for a footer, and is not read. ${fix}`;
    const aside = ({ unread, flaws }: Entry) => unread && flaws.length === 0;
    return [
      ...above.flatMap((row) => this.aboveHeader(row, first)),
      ...footers.map(({ place }) => notice("warning", "unknown_section", message, place)),
      ...tables
        .flatMap(({ entries }) => entries.filter(aside))
        .flatMap((entry) =>
          this.listing(cellsAside(entry), entry.place, "Move them under the header's own columns."),
        ),
    ];
  }

  /** A sheet with no header, or one that no source reads. */
  private ofSheet({ name, above }: ScannedSheet<TableReader>): NoticeStatement[] {
    const [first] = above;
    const reader =
      this.readers.find(({ header }) => header.place.file === first?.place.file) ?? this.readers[0];
    if (!first || !reader) return [];
    const { file } = first.place;
    const cause = file
      ? "no source reads its sheet. Add a source for the sheet, or remove it."
      : 'its sheet has no header. If it holds facts, add a row that names its columns, among them "person".';
    const header = file && above.slice(0, MAX_TITLES).find((each) => this.hasPersonHeader(each));
    if (header) {
      const message = `No source reads sheet "${name}" of ${file}, which has a column of people. Add a source for it, or remove the sheet.`;
      for (const row of above) reader.mention(row.place, null, possibleRefs(row), ["returns"]);
      return [notice("error", "unused_sheet", message, header.place)];
    }
    const unnamed = above.filter((row) => !this.countAgainstNamed(row, cause, reader));
    if (name === GUIDE_SHEET) return [];
    const message = file
      ? `No source reads sheet "${name}" of ${file}. If it holds facts, add a source for it.`
      : `Sheet "${name}" is not read: ${cause.replace("its sheet", "it")}`;
    const warning = notice("warning", file ? "unused_sheet" : "unknown_section", message, first.place);
    return [warning, ...this.listingsIn(above, unnamed)];
  }

  private hasPersonHeader({ row }: PlacedRow): boolean {
    return this.readers.some(({ table: { source } }) => {
      const headers = [source.columns.person ?? []].flat();
      return headers.length > 0 && lackedBy(row, headers, source).length === 0;
    });
  }

  /** Gives whether the row names anybody on the roster. */
  private countAgainstNamed(row: PlacedRow, cause: string, reader: TableReader): boolean {
    const named = possibleRefs(row).filter((ref) => this.people.has(ref));
    for (const ref of named) {
      const message = `This row names ${ref}, and is not read: ${cause}`;
      reader.mention(row.place, { code: "unknown_section", message }, [ref], ["returns"]);
    }
    return named.length > 0;
  }

  /** A title may name whoever prepared the register. A row that fits the header is one that a sort put there. */
  private aboveHeader({ row, place }: PlacedRow, reader: TableReader): NoticeStatement[] {
    const entries = reader.columns.entriesOf({ line: row.line, cells: row.cells }, place);
    const { person, role } = entries[0].values;
    const stated = entries.flatMap((entry) => factColumns(entry).map((field) => ({ field, entry })));
    const read = stated.filter(({ field, entry }) => entry.positions.has(field));
    const isFact = read.some(({ field, entry }) =>
      isDateField(field) ? /\d/.test(entry.values[field] ?? "") : field !== "role",
    );
    const message = "This row stands above the header, and is not read. Move it below the header.";
    const fault: Fault = { code: "unreadable_line", message };
    const listsSomebody = person && role && reader.columns.positions.has("role") && this.isRole(role);
    // Any row of an export says something, if only who is on an engagement.
    const isRow =
      isFact ||
      (!reader.table.isInferred && row.cells.length > 1 && !row.cells.some(({ text }) => LABEL.test(text)));
    const fields = isFact ? spoiltBy(read.map(({ field }) => field)) : reader.fields;
    if (person && isRow && this.people.has(person))
      reader.mention(place, listsSomebody ? null : fault, [person], fields);
    return listsSomebody ? [notice("error", fault.code, message, place)] : [];
  }

  private isRole(text: string): boolean {
    return (rulebooksOf(this.options) ?? [undefined]).some((rulebook) => findRole(text, rulebook));
  }

  /** A sheet's first row shows its column of people, and those of offices, states and other choices. */
  private listingsIn(all: readonly PlacedRow[], rows: readonly PlacedRow[]): NoticeStatement[] {
    const { cells = [] } = all.find(({ row }) => row.cells.length > 1)?.row ?? {};
    const titles = cells.some(({ text }) => this.isRole(text)) ? [] : cells;
    const people = titles.find(({ text }) => kindByName(text) === "reference" || PEOPLE.test(text));
    const isList = ({ text }: Cell) => ["group", "period"].includes(kindByName(text)) || CHOICES.test(text);
    const lists = new Set(titles.filter(isList).map(({ column }) => column));
    const fix =
      'Give its sheet a header with "person" and "role". In the layout: give the names of its columns.';
    return rows.flatMap(({ row, place }) => {
      const texts = row.cells.flatMap(({ text, column }) =>
        lists.has(column) && !this.isRole(text) ? [] : text,
      );
      return this.listing(texts, place, fix, cellAt(row, people?.column)?.text);
    });
  }

  /** Finds somebody with a role in cells that were not read. A list of roles, or a count of each, lists nobody. */
  private listing(texts: readonly string[], place: Place, fix: string, person?: string): NoticeStatement[] {
    const at = texts.length < 2 ? -1 : texts.findIndex((text) => this.isRole(text));
    if (at < 0 || texts.some((text) => LABEL.test(text))) return [];
    const hasDate = texts.some(looksLikeDate);
    const isOther = (text: string) =>
      [looksLikeDate, isYesOrNo, isUnfinishedState, isUsualHeader].some((test) => test(text)) ||
      this.isRole(text) ||
      QUANTITY.test(text) ||
      text.split(" ").length > MAX_NAME_WORDS;
    const ref = texts.find(
      (text, index) =>
        !isOther(text) &&
        (text === person ||
          index < at ||
          hasDate ||
          (styleOf(text) !== "word" && this.people.hasStyleOf(text))),
    );
    if (!ref) return [];
    const message = `This row seems to list "${shortened(ref)}" as "${shortened(texts[at] as string)}", in cells that are not read. ${fix}`;
    return [notice("error", "unreadable_line", message, place)];
  }
}

/** The cells that may be a row pasted to one side: all of a row that gave nothing, or those apart from its table. */
function cellsAside(entry: Entry): string[] {
  const { unread = [], values, columns, positions } = entry;
  if (!values.person)
    return factColumns(entry).length > 0 ? [] : ([...unread, values.note].filter(Boolean) as string[]);
  let first = positions.get("person") ?? 1;
  let last = first;
  while (columns.headerAt.has(first - 1)) first -= 1;
  while (columns.headerAt.has(last + 1)) last += 1;
  return unread.filter((text, at) => text && (at < first || at > last)) as string[];
}
