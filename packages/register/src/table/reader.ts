// Reads the rows of one table by its source, whether a layout gives that or it was inferred from the header.
import type { Field, IsoDate } from "@attest/rulebook";
import { SOURCE_FIELDS, spoiltBy } from "../model/fields.js";
import { gives } from "../model/layout-sources.js";
import { MAX_UNREADABLE_ROLES, tooLarge } from "../model/limits.js";
import { type ReadOptions, rulebooksOf } from "../model/options.js";
import { firstPlace, located, type Place } from "../model/place.js";
import { referenceKey } from "../model/references.js";
import { type Cell, cellAt, Refusal, type Row } from "../model/sheet.js";
import type { RowStatement, StatedTable } from "../model/stated-sources.js";
import type { Fault, UnreadStatement } from "../model/statement.js";
import type { FileDates } from "../read/dates.js";
import {
  addFlaw,
  type Entry,
  factColumns,
  fieldsAtStake,
  isListing,
  isOutOfLine,
  placeOf,
  textsIn,
} from "./entry.js";
import { isPersonHeader } from "./quiet.js";
import { aboutRegister, type RowRules, rowStatements } from "./row-statements.js";
import type { PlacedRow, Table } from "./scan.js";
import type { RowChoice, SourceColumns } from "./source-columns.js";

export interface SourceOptions extends ReadOptions {
  /** The day of the check. */
  asAt?: IsoDate;
  /** The day on which the files were downloaded, in a firm's folder. */
  downloadedOn?: IsoDate;
  /** The download is not the latest, so it may have no rows, and may lack a column that came later. */
  isEarlier?: boolean;
}

/** How a table came to be read. A plain sheet has no `file`, since its places and its register name none. */
export interface TableOrigin {
  file?: Pick<StatedTable["summary"], "file" | "sha256">;
  dates: FileDates;
  /** Why a column with a known name is not read. */
  reasons?: ReadonlyMap<number, string>;
  /** The headers that have an error as slips for known names. */
  misspelt?: readonly string[];
}

/** Enough rows to show what a column holds. */
const SAMPLE_ROWS = 200;
const OF_THE_REGISTER = ["as at", "rulebook", "note"] as const;
const OF_A_RETURN = ["filed", "covers to", "declared"] as const;

export class TableReader implements Table {
  readonly table: StatedTable;
  readonly header: PlacedRow;
  readonly fieldAt: Table["fieldAt"];
  readonly reasons: TableOrigin["reasons"];
  readonly misspelt: readonly string[];
  /** The rows that were read, if any guard may need to look at them. */
  readonly entries: Entry[] = [];
  /** The last line of a CSV file, if the file seems to stop in the middle of it. */
  cutShort: Place | undefined;
  private readonly rules: RowRules;
  /** The fields of a person that the source gives. */
  readonly fields: Field[];
  /** The source gives both people and their returns, so `rows` is about the returns alone. */
  private readonly isTracker: boolean;
  private readonly keepsEntries: boolean;
  private readonly staffingDates: readonly ("left" | "joined")[];
  /** What the guards found about rows that had been read already. */
  private readonly doubts: UnreadStatement[] = [];
  /** Those whose role cannot be read, because their row is out of line with the header. */
  private readonly outOfLine = new Set<string>();
  /** The fewest cells that a line of CSV has had, from the header down. */
  private narrowest: number;
  private personAbove: string | undefined;

  constructor(
    readonly columns: SourceColumns,
    { file, dates, reasons, misspelt = [] }: TableOrigin,
    private readonly options: SourceOptions,
  ) {
    const { source, header } = columns;
    const isInferred = file === undefined;
    const isRoster = gives(source, "role");
    this.header = header;
    this.reasons = reasons;
    this.misspelt = misspelt;
    this.fieldAt = columns.fieldAt;
    const day = options.downloadedOn ?? options.asAt;
    // In a plain sheet, a row with no role may be a further fact of somebody who is listed elsewhere.
    this.rules = { dates, rulebooks: rulebooksOf(options), day, lists: isRoster && !isInferred };
    this.fields = spoiltBy(SOURCE_FIELDS.filter((field) => gives(source, field)));
    this.isTracker = isRoster && columns.givesReturns;
    this.keepsEntries =
      isInferred ||
      isRoster ||
      columns.unreadAt.size > 0 ||
      columns.mayHaveNameless ||
      OF_THE_REGISTER.some((field) => gives(source, field));
    this.staffingDates = isInferred ? [] : this.datesOfBookings();
    this.narrowest = header.row.delimited?.width ?? 0;
    this.table = {
      source,
      ...(isInferred && { isInferred }),
      header: header.place,
      summary: {
        file: file?.file ?? "",
        sheet: header.place.sheet ?? null,
        sha256: file?.sha256 ?? "",
        rows: 0,
        dropped: 0,
      },
      statements: [],
      mentions: [],
      aboutRegister: [],
      notices: [],
      uncounted: [],
      engagements: new Map(),
      translated: new Map(),
      sample: new Map(),
      dates: dates.evidence,
    };
  }

  skip(): void {
    this.table.summary.rows += 1;
    this.table.summary.dropped += 1;
  }

  add(row: Row, place: Place, below: Row | undefined, block: number | undefined): void {
    const { summary, statements, isInferred } = this.table;
    summary.rows += 1;
    if (summary.rows <= SAMPLE_ROWS && !isInferred) this.addToSample(row);
    const entries = this.columns.entriesOf(row, place);
    const [own] = entries;
    own.block = block;
    if (row.delimited) this.checkIsWhole(own, row, below);
    // The cell that would drop a row that is out of line may be another column's.
    const choice = isOutOfLine(own) ? undefined : this.columns.choiceOf(row);
    own.hasFiled = entries.some(({ values }) => values.filed);
    const first = statements.length;
    const isRead = choice?.is !== "dropped" || this.isTracker;
    if (isRead) {
      const counted = choice?.is === "dropped" ? withoutReturn(own) : entries;
      if (own.values.person) this.addPerson(own.values.person, counted, row);
      else this.addNameless(counted[0], row);
      if (choice?.is === "unsorted") this.addUnsorted(first, own, choice);
      if (this.keepsEntries) this.entries.push(own);
      this.placeOnEngagement(own);
    }
    if (own.hasFiled) this.countReturns(entries, first);
    if (statements.length === first) summary.dropped += 1;
  }

  /** Makes fields of a row's person unreadable. Rows that share a fault are one error. */
  hold({ place, values }: Entry, fields: readonly Field[], fault: Fault | null, detail?: string): void {
    this.doubts.push({
      type: "unread",
      origin: place,
      fault,
      refs: [values.person as string],
      fields,
      detail,
    });
  }

  /** Notes a row that gives no fact. It counts against any of `refs` who is on the roster. */
  mention(origin: Place, fault: Fault | null, refs: readonly string[], fields: readonly Field[]): void {
    this.table.mentions.push({ type: "unread", origin, fault, refs, fields });
  }

  /** How a layout says that one of the table's columns does not matter, as the end of a sentence. */
  toIgnore(header: string): string {
    return `give ${this.table.isInferred ? '"ignoreColumns"' : 'the source "ignore"'}: [${JSON.stringify(header)}]`;
  }

  /** Ask once the guards have run, and each row has its engagement. */
  finish(): StatedTable {
    const { table, doubts, entries } = this;
    const lineOf = ({ origin }: RowStatement) => firstPlace(origin).line;
    if (doubts.length > 0)
      table.statements = table.statements.concat(doubts).sort((a, b) => lineOf(a) - lineOf(b));
    const said = new Set<string>();
    for (const entry of OF_THE_REGISTER.some((field) => gives(table.source, field)) ? entries : []) {
      const { "as at": asAt, rulebook, note, closes, "roster change": change } = entry.values;
      const key = [table.engagements.get(entry.place.line), asAt, rulebook, !closes && !change && note].join(
        "\n",
      );
      if (said.has(key) || isOutOfLine(entry)) continue;
      said.add(key);
      for (const each of aboutRegister(entry, this.rules.dates)) {
        if ("diagnostic" in each) table.notices.push(each);
        else table.aboutRegister.push(each);
      }
    }
    return table;
  }

  /** The dates that, beside a blank engagement, would be taken for the firm's own and could excuse every return. */
  private datesOfBookings(): ("left" | "joined")[] {
    const { source } = this.columns;
    if (!source.columns.engagement) return [];
    if (!gives(source, "role")) return ["left", "joined"];
    const sources = this.options.layout?.sources ?? [];
    return sources.some((each) => gives(each, "role") && !gives(each, "engagement")) ? ["left"] : [];
  }

  private addToSample({ cells }: Row): void {
    const { sample } = this.table;
    for (const { column, text } of cells) {
      const header = this.columns.headerAt.get(column);
      if (header && !sample.get(header)?.push(text)) sample.set(header, [text]);
    }
  }

  /** Looks for the signs that a line of CSV has lost its end, to the next line or with the rest of the file. */
  private checkIsWhole(own: Entry, row: Row, below: Row | undefined): void {
    const { width, isUnfinished, hasStrayQuote } = row.delimited as NonNullable<Row["delimited"]>;
    const { summary, isInferred } = this.table;
    // A first row that is typed under the template leaves off its blanks, and shows nothing of how wide rows are.
    const isShort = width < this.narrowest && !(isInferred && summary.rows === 1);
    if (isUnfinished && (hasStrayQuote || isShort)) {
      if (own.flaws.length === 0) addFlaw(own, { message: null });
      this.cutShort = own.place;
    }
    this.narrowest = Math.min(this.narrowest, width);
    if (own.values.person && below && this.goesOn(row, below)) {
      const message =
        "This row seems to go on in the next line. Join the two, or put quotation marks round a cell that has a line break.";
      addFlaw(own, { message });
    }
    // `assemble` has the same limit, but a million such people would fill the memory before it was reached.
    if (own.values.person && own.positions.has("role") && isOutOfLine(own))
      this.outOfLine.add(own.values.person);
    if (this.outOfLine.size > MAX_UNREADABLE_ROLES) throw new Refusal(located(tooLarge("roster"), own.place));
  }

  /** Whether a line stops in a declaration or a holding, and the next is nobody's and has just the cells that it lacks. */
  private goesOn(row: Row, below: Row): boolean {
    const [width = 0, rest = 0, whole = 0] = [row, below, this.header.row].map(
      (each) => each.delimited?.width,
    );
    if (width >= whole || width + rest - 1 !== whole || below.line !== row.line + 1) return false;
    const field = cellAt(row, width) && this.fieldAt.get(width);
    if (field !== "declared" && field !== "holding") return false;
    const [next] = this.columns.entriesOf(below, { line: below.line, text: "" });
    return next.values.person ? factColumns(next).length === 0 : !next.values["as at"];
  }

  private addPerson(ref: string, entries: readonly [Entry, ...Entry[]], row: Row): void {
    const { statements, translated } = this.table;
    const [own] = entries;
    const origin = own.place;
    const first = statements.length;
    for (const each of entries)
      rowStatements(each, each === own ? this.rules : { ...this.rules, lists: false }, statements);
    // A row with no facts still names somebody, who must be on the roster, and may be put on an engagement.
    if (statements.length === first)
      statements.push({ type: "identity", ref, origin, name: null, alsoKnownAs: [] });
    // What puts the person in doubt, such as a strike-through, holds for each period of a grid.
    if (entries.length > 1 && own.flaws.some(({ column }) => column === "person"))
      statements.push({ type: "unread", origin, fault: null, refs: [ref], fields: ["returns"] });
    const written = this.columns.untranslatedPerson(row);
    if (written !== undefined) translated.set(origin, written);
    this.personAbove = ref;

    const unplaced = !own.values.engagement && this.staffingDates.find((field) => own.values[field]);
    if (isOutOfLine(own)) {
      const { fault = null } = statements.slice(first).find((each) => each.type === "unread") ?? {};
      // Nothing can push the first cell of a line out of its place.
      const refs = own.positions.get("person") === 1 ? [ref] : [ref, ...textsIn(own)];
      this.mention(origin, fault, refs, lostFields(own, this.columns.givesReturns));
    } else if (unplaced) {
      const message = `This row has "${unplaced}" and no "engagement". Say which engagement it is about.`;
      this.takeBack(first, own, { code: "unreadable_line", message, place: placeOf(own, "engagement") });
    }
  }

  private addNameless(own: Entry, row: Row): void {
    const { statements } = this.table;
    const { values, place } = own;
    const stated = rowStatements(own, this.rules) as UnreadStatement[];
    const hasPeriods = this.columns.hasPeriods(row);
    const isName = (text: string | undefined, column: number) =>
      text && isPersonHeader(this.columns.nameOf(column));
    const name = values.name ?? values["also known as"] ?? own.unread?.find(isName);
    if (stated.length === 0 && !name && !hasPeriods) return;
    const message = `This row has "${name ?? "filed"}" and no "person". Say whose it is, or remove the row.`;
    const fault: Fault = stated[0]?.fault ?? {
      code: "unreadable_line",
      message,
      place: placeOf(own, "person"),
    };
    statements.push({ type: "unread", origin: place, fault, refs: [], fields: [] }, ...stated.slice(1));
    // It may be the rest of the row above, unless it tries to list somebody else, or is an export's row in its own right.
    const startsAfresh = (row.cells[0] as Cell).column <= (own.positions.get("person") ?? 1);
    const isExported =
      !this.table.isInferred && (isListing(own) || (startsAfresh && Boolean(values.filed || name)));
    const isOthers = isExported || (isListing(own) && own.flaws.some(({ column }) => column === "person"));
    const above = isOthers || !this.personAbove ? [] : [this.personAbove];
    this.mention(place, fault, [...above, ...textsIn(own)], lostFields(own, hasPeriods));
  }

  private addUnsorted(first: number, own: Entry, choice: Extract<RowChoice, { is: "unsorted" }>): void {
    const { message, column, isBlank } = choice;
    const fault: Fault = { code: "unreadable_line", message, place: { ...own.place, column } };
    const isOnlyUnfiled = this.fields.length === 1 && this.columns.givesReturns && isBlank;
    // Where the choice is about a return alone, there is none to make for a row that has none.
    if (!own.hasFiled && (this.isTracker || isOnlyUnfiled)) return;
    this.takeBack(first, own, fault, this.isTracker ? ["returns"] : this.fields);
  }

  /** Takes back a row's facts. Its person stays on the roster, with these fields unreadable. */
  private takeBack(first: number, { place, values }: Entry, fault: Fault, fields = this.fields): void {
    const { statements } = this.table;
    const isKept = ({ type }: RowStatement) =>
      fields === this.fields ? ["roster", "datedRole", "identity"].includes(type) : type !== "return";
    const kept = statements.splice(first).filter(isKept);
    const refs = values.person ? [values.person] : [];
    statements.push(...kept, { type: "unread", origin: place, fault, refs, fields });
  }

  /** Notes whether a row with a filing date gave a return. One that gave none still replaces an earlier download's. */
  private countReturns(entries: readonly [Entry, ...Entry[]], first: number): void {
    const { statements, uncounted } = this.table;
    const [own] = entries;
    let given = 0;
    for (let at = first; at < statements.length; at++) if (statements[at]?.type === "return") given += 1;
    own.givesReturn = given > 0;
    const { person: ref, engagement } = own.values;
    if (!ref || !this.options.downloadedOn || given === entries.filter(({ values }) => values.filed).length)
      return;
    for (const { values, positions, place } of entries) {
      const filedOn =
        values.filed &&
        this.rules.dates.read(values.filed, place, this.columns.zoneAt(positions.get("filed")));
      const isGiven = statements
        .slice(first)
        .some((each) => each.type === "return" && each.filedOn === filedOn);
      if (filedOn && !isGiven) uncounted.push({ ref, filedOn, engagement });
    }
  }

  private placeOnEngagement(own: Entry): void {
    const { engagement } = own.values;
    if (!engagement || isOutOfLine(own)) return;
    const isFirm = referenceKey(engagement) === referenceKey(this.options.layout?.engagement ?? "");
    if (!isFirm) this.table.engagements.set(own.place.line, engagement);
  }
}

/** All that a row says but its return. */
function withoutReturn(own: Entry): [Entry] {
  const values = { ...own.values };
  for (const field of OF_A_RETURN) values[field] = undefined;
  const flaws = own.flaws.filter(({ column }) => !OF_A_RETURN.some((field) => field === column));
  return [{ ...own, values, flaws }];
}

/** The fields of which a row that was not read may have said something. */
function lostFields(own: Entry, mayHaveReturn: boolean): Field[] {
  return [...new Set<Field>([...fieldsAtStake(own), ...(mayHaveReturn ? ["returns" as const] : [])])];
}
