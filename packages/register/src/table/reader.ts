// Reads the rows of one table by its source, whether a layout gives that or it was inferred from the header.
import type { Field, IsoDate } from "@attest/rulebook";
import { shortened } from "../model/characters.js";
import { SOURCE_FIELDS, spoiltBy } from "../model/fields.js";
import { StatementLog } from "../model/floods.js";
import { gives } from "../model/layout-sources.js";
import { MAX_UNREADABLE_ROLES, tooLarge } from "../model/limits.js";
import { type ReadOptions, rulebooksOf } from "../model/options.js";
import { isListing as isListed } from "../model/owners.js";
import { firstPlace, located, type Place } from "../model/place.js";
import { referenceKey } from "../model/references.js";
import { type Cell, cellAt, Refusal, type Row } from "../model/sheet.js";
import type { RowStatement, StatedTable } from "../model/stated-sources.js";
import { emptyTable, fieldsStated } from "../model/stated-sources.js";
import type { Fault, UnreadStatement } from "../model/statement.js";
import type { FileDates } from "../read/dates.js";
import {
  addFlaw,
  cellPlace,
  type Entry,
  factColumns,
  fieldsAtStake,
  isListing,
  isOutOfLine,
  notice,
  placeOf,
  textsIn,
} from "./entry.js";
import { isPersonHeader } from "./quiet.js";
import { aboutRegister, faultOf, NO_REFS, type RowRules, rowStatements } from "./row-statements.js";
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
  private readonly log = new StatementLog<RowStatement>();
  /** Whom the rows of a flood name, by the fields that are then in doubt. */
  private readonly inFlood = new Map<string, { fields: readonly Field[]; refs: Set<string> }>();
  private scope: string | undefined;
  private rowsOmitted = 0;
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
    const summary = { file: "", sheet: header.place.sheet ?? null, sha256: "", ...file, rows: 0, dropped: 0 };
    this.table = emptyTable({ source, isInferred, header: header.place, summary, dates: dates.evidence });
    this.table.statements = this.log.statements;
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
    own.hasFiled = entries.some(({ values }) => values.filed);
    if (row.delimited) this.checkIsWhole(own, row, below);
    // The cell that would drop a row that is out of line may be another column's.
    const choice = isOutOfLine(own) ? undefined : this.columns.choiceOf(row);
    const isRead = choice?.is !== "dropped" || this.isTracker;
    let stated: RowStatement[] = [];
    if (isRead) {
      const counted = choice?.is === "dropped" ? withoutReturn(own) : entries;
      stated = own.values.person
        ? this.ofPerson(own.values.person, counted, row)
        : this.ofNobody(counted[0], row);
      if (choice?.is === "unsorted") stated = this.unsorted(stated, own, choice);
      if (!isInferred) this.placeOnEngagement(own);
    }
    own.givesReturn = stated.some(({ type }) => type === "return");
    if (own.hasFiled && this.options.downloadedOn) this.noteUncounted(entries, stated);

    const known = statements.length;
    // In a plain sheet, a blank may stand for the engagement above.
    this.scope = own.values.engagement ?? (isInferred ? this.scope : undefined);
    for (const each of stated) this.log.push(each, this.scope);
    if (stated.length === 0) summary.dropped += 1;
    else if (statements.length === known) this.rowsOmitted += 1;
    // The guards can add nothing about a row of a flood, but it may still need its engagement.
    const isOfFlood =
      this.log.isFlooded && this.scope === undefined && stated.every(({ type }) => type === "unread");
    if (isRead && this.keepsEntries && !isOfFlood) this.entries.push(own);
  }

  /** Makes fields of a row's person unreadable. Rows that share a fault are one error. */
  hold({ place, values }: Entry, fields: readonly Field[], fault: Fault | null, detail?: string): void {
    const refs = [values.person as string];
    this.doubts.push({ type: "unread", origin: place, fault, refs, fields, detail });
  }

  /** Notes a row that gives no fact. It counts against any of `refs` who is on the roster. */
  mention(origin: Place, fault: Fault | null, refs: readonly string[], fields: readonly Field[]): void {
    if (!this.log.isFlooded) this.table.mentions.push({ type: "unread", origin, fault, refs, fields });
    else {
      const named = this.inFlood.get(fields.join()) ?? { fields, refs: new Set() };
      this.inFlood.set(fields.join(), named);
      for (const ref of refs) named.refs.add(ref);
    }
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
    if (this.log.isFlooded) this.tellOfFlood();
    const said = new Set<string>();
    for (const entry of OF_THE_REGISTER.some((field) => gives(table.source, field)) ? entries : []) {
      const { "as at": asAt, rulebook, note, closes, "roster change": change } = entry.values;
      const engagement = table.engagements.get(entry.place.line);
      const key = [engagement, asAt, rulebook, !closes && !change && note].join("\n");
      if (said.has(key) || isOutOfLine(entry)) continue;
      said.add(key);
      for (const each of aboutRegister(entry, this.rules.dates)) {
        if ("diagnostic" in each) table.notices.push(each);
        else table.aboutRegister.push(each);
      }
    }
    return table;
  }

  private tellOfFlood(): void {
    const { table, header } = this;
    table.omitted = { errors: this.log.omitted, rows: this.rowsOmitted };
    const detail = "one of very many rows that were not understood names them";
    const origin = header.place;
    for (const { fields, refs } of this.inFlood.values())
      table.mentions.push({ type: "unread", origin, fault: null, refs: [...refs], fields, detail });
    // The errors that are told may all be about other engagements.
    const message = "This table has more bad rows than can be told. Mend the first, and check it again.";
    if (this.columns.positions.has("engagement"))
      table.notices.push(notice("error", "unreadable_line", message, origin));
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

  private ofPerson(ref: string, entries: readonly [Entry, ...Entry[]], row: Row): RowStatement[] {
    const [own, ...periods] = entries;
    const origin = own.place;
    const stated = rowStatements(own, this.rules);
    for (const period of periods) stated.push(...rowStatements(period, { ...this.rules, lists: false }));
    // A row with no facts still names somebody, who must be on the roster, and may be put on an engagement.
    if (stated.length === 0) stated.push({ type: "identity", ref, origin, name: null, alsoKnownAs: NO_REFS });
    // What puts the person in doubt, such as a strike-through, holds for each period of a grid.
    if (periods.length > 0 && own.flaws.some(({ column }) => column === "person"))
      stated.push({ type: "unread", origin, fault: null, refs: [ref], fields: ["returns"] });
    const written = this.columns.untranslatedPerson(row);
    if (written !== undefined) this.table.translated.set(origin, written);
    this.personAbove = ref;

    if (isOutOfLine(own)) {
      const { fault = null } = stated.find((each) => each.type === "unread") ?? {};
      // Nothing can push the first cell of a line out of its place.
      const refs = own.positions.get("person") === 1 ? [ref] : [ref, ...textsIn(own)];
      this.mention(origin, fault, refs, lostFields(own, this.columns.givesReturns));
      return stated;
    }
    const unplaced = !own.values.engagement && this.staffingDates.find((field) => own.values[field]);
    if (!unplaced) return stated;
    const message = `This row has "${unplaced}" and no "engagement". Say which engagement it is about.`;
    const fault: Fault = { code: "unreadable_line", message, place: placeOf(own, "engagement") };
    return takenBack(stated, own, fault, this.fields);
  }

  /** A row that has a fact, a flaw or a name, and no person, is not understood. */
  private ofNobody(own: Entry, row: Row): RowStatement[] {
    const { values, place, flaws } = own;
    const hasPeriods = this.columns.hasPeriods(row);
    const isName = (text: string | undefined, column: number) =>
      text && isPersonHeader(this.columns.nameOf(column));
    const name = values.name ?? values["also known as"] ?? own.unread?.find(isName);
    const given = factColumns(own)[0] ?? (hasPeriods ? "filed" : name && shortened(name));
    if (!given && flaws.length === 0) return [];
    const message = `This row has "${given}" and no "person". Say whose it is, or remove the row.`;
    const fault = faultOf(flaws[0] ?? { message, column: "person" }, own);
    // It may be the rest of the row above, unless it tries to list somebody else, or is an export's row in its own right.
    const startsAfresh = (row.cells[0] as Cell).column <= (own.positions.get("person") ?? 1);
    const isExported =
      !this.table.isInferred && (isListing(own) || (startsAfresh && Boolean(values.filed || name)));
    const isOthers = isExported || (isListing(own) && flaws.some(({ column }) => column === "person"));
    const above = isOthers || !this.personAbove ? [] : [this.personAbove];
    this.mention(place, fault, [...above, ...textsIn(own)], lostFields(own, hasPeriods));
    return [{ type: "unread", origin: place, fault, refs: NO_REFS, fields: [] }];
  }

  private unsorted(
    stated: RowStatement[],
    own: Entry,
    choice: Extract<RowChoice, { is: "unsorted" }>,
  ): RowStatement[] {
    const { message, column, isBlank } = choice;
    // Where the choice is about a return alone, there is none to make for a row that has none.
    const isOnlyUnfiled = this.fields.length === 1 && this.columns.givesReturns && isBlank;
    if (!own.hasFiled && (this.isTracker || isOnlyUnfiled)) return stated;
    const fault: Fault = { code: "unreadable_line", message, place: cellPlace(own.place, column) };
    return takenBack(stated, own, fault, this.isTracker ? ["returns"] : this.fields);
  }

  /** A filing date that gave no return still replaces the return of that day in an earlier download. */
  private noteUncounted(entries: readonly [Entry, ...Entry[]], stated: readonly RowStatement[]): void {
    const { person: ref, engagement } = entries[0].values;
    const given = stated.filter((each) => each.type === "return").map(({ filedOn }) => filedOn);
    const filed = entries.filter(({ values }) => values.filed);
    for (const { values, positions, place } of ref && given.length < filed.length ? filed : []) {
      const zone = this.columns.zoneAt(positions.get("filed"));
      const filedOn = this.rules.dates.read(values.filed as string, place, zone);
      if (filedOn && !given.includes(filedOn))
        this.table.uncounted.push({ ref: ref as string, filedOn, engagement });
    }
  }

  private placeOnEngagement(own: Entry): void {
    const { engagement } = own.values;
    if (!engagement || isOutOfLine(own)) return;
    const isFirm = referenceKey(engagement) === referenceKey(this.options.layout?.engagement ?? "");
    if (!isFirm) this.table.engagements.set(own.place.line, engagement);
  }
}

/** A row's statements, with an error in place of its facts of these fields. Its person stays on the roster. */
function takenBack(
  stated: readonly RowStatement[],
  { place, values }: Entry,
  fault: Fault,
  fields: readonly Field[],
): RowStatement[] {
  const isKept = (each: RowStatement) =>
    isListed(each) || !fieldsStated(each).some((field) => fields.includes(field));
  const refs = values.person ? [values.person] : NO_REFS;
  return [
    ...stated.filter((each) => refs.length > 0 && isKept(each)),
    { type: "unread", origin: place, fault, refs, fields },
  ];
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
