// Reads the rows of one sheet by one source.
import { type Field, findRole, type IsoDate } from "@attest/rulebook";
import { shortened } from "../../model/characters.js";
import type { Diagnostic } from "../../model/diagnostics.js";
import { SOURCE_FIELDS } from "../../model/fields.js";
import type { Source } from "../../model/layout.js";
import { fitsSource, gives } from "../../model/layout-sources.js";
import type { ReadOptions } from "../../model/options.js";
import { located, type Place } from "../../model/place.js";
import { referenceKey } from "../../model/references.js";
import { type Cell, cellAt, Refusal, type Row } from "../../model/sheet.js";
import type { RowStatement, StatedTable } from "../../model/stated-sources.js";
import type { Fault } from "../../model/statement.js";
import { FileDates } from "../../read/dates.js";
import { isUnfinishedState } from "../cell-kinds.js";
import { fieldsOf } from "../columns.js";
import { notesIn, ONCE, statedOnce } from "../engagements.js";
import { type FieldRow, fieldsAtStake, isOutOfLine, placeOf, textsIn } from "../row.js";
import { type RowRules, rowStatements } from "../row-statements.js";
import { isRemark, type PlacedRow, RULE } from "../scan.js";
import { isTotal } from "../totals.js";
import { SourceCells } from "./cells.js";
import { type SourceHeader, unusedIn } from "./header.js";

export interface SourceOptions extends ReadOptions {
  /** The day of the check, by which the periods of a grid have ended or are still to come. */
  asAt?: IsoDate;
}

/** Enough rows to show what a column holds. */
const SAMPLE_ROWS = 200;

/** The dates that, beside a blank engagement, would be taken for the firm's own and could excuse every return. */
function staffingDates(source: Source, sources: readonly Source[]): ("left" | "joined")[] {
  if (!source.columns.engagement) return [];
  if (!gives(source, "role")) return ["left", "joined"];
  return sources.some((each) => gives(each, "role") && !gives(each, "engagement")) ? ["left"] : [];
}

export class TableReader {
  readonly table: StatedTable;
  /** The columns that have something in them, and no name. */
  readonly unnamed = new Set<number>();
  private readonly cells: SourceCells;
  private readonly rules: RowRules;
  private readonly periodRules: RowRules;
  /** The fields of a person that the source gives. */
  private readonly fields: Field[];
  private readonly nameAt: Map<number, string>;
  /** The header's cells that the layout neither reads nor ignores. */
  private readonly unused: Cell[];
  private readonly staffingDates: readonly ("left" | "joined")[];
  private readonly speaksOfRegister: boolean;
  /** What has been said about each engagement's register, so that it is not said again for every row. */
  private readonly said = new Set<string>();
  private narrowestLine: number;
  private personAbove: string | undefined;

  constructor(
    source: Source,
    private readonly header: SourceHeader,
    file: Pick<StatedTable["summary"], "file" | "sheet" | "sha256">,
    private readonly options: SourceOptions,
  ) {
    const { rulebook, rulebooks = rulebook && [rulebook] } = options;
    const dates = new FileDates(options);
    const sources = options.layout?.sources ?? [source];
    this.cells = new SourceCells(
      source,
      header,
      rulebooks?.flatMap((each) => each.nilDeclarations ?? []) ?? [],
    );
    this.rules = { dates, rulebooks, lists: gives(source, "role") };
    this.periodRules = { dates, rulebooks };
    this.fields = fieldsOf(SOURCE_FIELDS.filter((field) => gives(source, field)));
    this.nameAt = new Map(header.row.cells.map(({ column, text }) => [column, text]));
    const ofSheet = sources.filter((each) => each.sheet === source.sheet && fitsSource(file.file, each));
    this.unused = source.ignore === "rest" ? [] : unusedIn(header.row, [source, ...ofSheet]);
    this.staffingDates = staffingDates(source, sources);
    this.speaksOfRegister = [...ONCE, "note" as const].some((field) => gives(source, field));
    this.narrowestLine = header.row.delimited?.width ?? 0;
    this.table = {
      source,
      header: header.place,
      summary: { ...file, rows: 0, dropped: 0 },
      statements: [],
      mentions: [],
      aboutRegister: [],
      notices: [],
      engagements: new Map(),
      translated: new Map(),
      sample: new Map([...this.nameAt.values()].map((name) => [name, []])),
      dates: dates.evidence,
    };
  }

  /** A title may stand above the header. So may rows that a sort has put there. */
  addAbove({ row, place }: PlacedRow): void {
    const [fields] = this.cells.fieldRows({ line: row.line, cells: row.cells }, place);
    const { person, role } = fields.values;
    if (!person || row.cells.length < Math.min(2, this.nameAt.size)) return;
    const message = "This row stands above the header, and is not read. Move it below the header.";
    if (role && this.header.positions.has("role") && findRole(role, this.options.rulebook)) {
      this.notice({ code: "unreadable_line", severity: "error", message }, place);
    }
    this.mention(place, { code: "unreadable_line", message }, [person], this.fields);
  }

  add(row: Row, place: Place): void {
    const { summary, statements } = this.table;
    summary.rows += 1;
    if (this.isOutsideTable(row, place)) {
      summary.dropped += 1;
      return;
    }
    this.checkIsWhole(row, place);
    this.noteCells(row);
    const rows = this.cells.fieldRows(row, place);
    const [own] = rows;
    // The cell that would drop a row that is out of line may be another column's.
    const verdict = isOutOfLine(own) ? undefined : this.cells.verdict(row);
    const first = statements.length;
    if (verdict?.is !== "dropped") {
      if (own.values.person) this.addPerson(own.values.person, rows, row);
      else this.addNameless(own, row);
    }
    if (verdict?.is === "unsorted") this.spoil(first, own, verdict.message, verdict.column);
    else if (verdict?.is === "kept" && this.speaksOfRegister) this.addAboutRegister(own);
    if (statements.length === first) summary.dropped += 1;
    else this.placeOnEngagement(own);
  }

  /** A repeated header, a rule, a total or a footer. */
  private isOutsideTable(row: Row, place: Place): boolean {
    const { header } = this;
    if (place.text === header.place.text || RULE.test(place.text) || isTotal(row, header)) return true;
    if (this.nameAt.size === 1 || !isRemark(row, header)) return false;
    const fix = "If it holds a fact, give it columns like the other rows.";
    const message = `This row is taken for a footer, and is not read. ${fix}`;
    this.notice({ code: "unknown_section", severity: "warning", message }, place);
    const { text } = row.cells[0] as Cell;
    const fault: Fault = {
      code: "unknown_section",
      message: `This row names somebody, and is not read. ${fix}`,
    };
    this.mention(place, fault, [text, text.split(/[\s,;:|]/, 1)[0] as string], this.fields);
    return true;
  }

  /** The rows that a file has lost could be anybody's. */
  private checkIsWhole({ delimited }: Row, place: Place): void {
    if (!delimited) return;
    if (delimited.isUnfinished && (delimited.width < this.narrowestLine || delimited.hasStrayQuote)) {
      const message = `${place.file} stops in the middle of its last line, so it seems to be cut short. Download it again, or complete the line.`;
      throw new Refusal(located({ code: "cannot_read", severity: "error", message }, place));
    }
    this.narrowestLine = Math.min(this.narrowestLine, delimited.width);
  }

  private noteCells({ cells }: Row): void {
    const { sample, summary } = this.table;
    for (const { column, text } of cells) {
      const name = this.nameAt.get(column);
      if (name === undefined) this.unnamed.add(column);
      else if (summary.rows <= SAMPLE_ROWS) sample.get(name)?.push(text);
    }
  }

  private addPerson(ref: string, rows: [FieldRow, ...FieldRow[]], row: Row): void {
    const { statements, translated } = this.table;
    const [own] = rows;
    const origin = own.place;
    const first = statements.length;
    for (const each of rows) rowStatements(each, each === own ? this.rules : this.periodRules, statements);
    // A row with no facts still names somebody, who must be on the roster, and may be put on an engagement.
    if (statements.length === first)
      statements.push({ type: "identity", ref, origin, name: null, alsoKnownAs: [] });
    // What puts the person in doubt, such as a strike-through, holds for each period of a grid.
    if (rows.length > 1 && own.flaws.some(({ column }) => column === "person"))
      statements.push({ type: "unread", origin, fault: null, refs: [ref], fields: ["returns"] });
    const written = this.cells.untranslatedPerson(row);
    if (written !== undefined) translated.set(origin, written);
    this.personAbove = ref;

    const unplaced = !own.values.engagement && this.staffingDates.find((field) => own.values[field]);
    if (isOutOfLine(own)) {
      const { fault = null } = statements.slice(first).find((each) => each.type === "unread") ?? {};
      // Nothing can push the first cell of a line out of its place.
      const refs = own.positions.get("person") === 1 ? [ref] : [ref, ...textsIn(own)];
      this.mention(origin, fault, refs, this.lostFields(own));
    } else if (unplaced) {
      const message = `This row has "${unplaced}" and no "engagement". Say which engagement it is about.`;
      this.spoil(first, own, message, own.positions.get("engagement") as number);
    } else if (this.unused.length > 0 && rows.some(({ values }) => values.filed)) {
      this.checkIsFinished(ref, row, origin);
    }
  }

  /** A column that the layout forgot may be the one that tells a draft from a return. */
  private checkIsFinished(ref: string, row: Row, origin: Place): void {
    for (const { column, text: name } of this.unused) {
      const state = cellAt(row, column)?.text;
      if (!state || !isUnfinishedState(state)) continue;
      const message = `This return has "${shortened(state)}" under "${shortened(name)}", so it may never have been completed. Sort that column's cells in the source's "rows" or, if it is about something else, list it under "ignore".`;
      const fault: Fault = { code: "unreadable_line", message, place: { ...origin, column } };
      this.table.statements.push({ type: "unread", origin, fault, refs: [ref], fields: ["returns"] });
      return;
    }
  }

  private addNameless(own: FieldRow, row: Row): void {
    const { statements } = this.table;
    const { values, place } = own;
    const [stated] = rowStatements(own, this.rules);
    const given = values.name ? "name" : values["also known as"] ? "also known as" : "filed";
    if (!stated && !values[given] && !this.cells.hasPeriods(row)) return;
    const fault: Fault = (stated?.type === "unread" && stated.fault) || {
      code: "unreadable_line",
      message: `This row has "${given}" and no "person". Say whose it is.`,
      place: placeOf(own, "person"),
    };
    statements.push({ type: "unread", origin: place, fault, refs: [], fields: [] });
    // It may be the rest of the row above, unless it starts afresh or is a return in its own right.
    const startsAfresh = (row.cells[0] as Cell).column <= (own.positions.get("person") ?? 1);
    const isOwnRow = startsAfresh && Boolean(values.filed || values.name);
    const above = isOwnRow || values.role || !this.personAbove ? [] : [this.personAbove];
    this.mention(place, fault, [...above, ...textsIn(own)], this.lostFields(own, row));
  }

  /** The fields of which a row that was not read may have said something. */
  private lostFields(own: FieldRow, row?: Row): Field[] {
    const hasPeriods = row ? this.cells.hasPeriods(row) : this.fields.includes("returns");
    return [...new Set<Field>([...fieldsAtStake(own), ...(hasPeriods ? ["returns" as const] : [])])];
  }

  /** Takes back a row's facts. Its person stays on the roster, with all that the source gives unreadable. */
  private spoil(first: number, { place, values }: FieldRow, message: string, column: number): void {
    const { statements } = this.table;
    const isAboutWho = ({ type }: RowStatement) => ["roster", "datedRole", "identity"].includes(type);
    const fault: Fault = { code: "unreadable_line", message, place: { ...place, column } };
    const refs = values.person ? [values.person] : [];
    const kept = statements.splice(first).filter(isAboutWho);
    statements.push(...kept, { type: "unread", origin: place, fault, refs, fields: this.fields });
  }

  private placeOnEngagement(own: FieldRow): void {
    const { engagement } = own.values;
    if (!engagement || isOutOfLine(own)) return;
    const isFirm = referenceKey(engagement) === referenceKey(this.options.layout?.engagement ?? "");
    if (!isFirm) this.table.engagements.set(own.place.line, engagement);
  }

  private addAboutRegister(own: FieldRow): void {
    const { engagement, rulebook, note, "as at": asAt } = own.values;
    const key = JSON.stringify([engagement, asAt, rulebook, note && notesIn([own]).length > 0 && note]);
    if (this.said.has(key)) return;
    this.said.add(key);
    const { aboutRegister, notices } = this.table;
    for (const each of [
      ...ONCE.flatMap((field) => statedOnce([own], field, this.rules.dates)),
      ...notesIn([own]),
    ]) {
      if (each.type === "asAt" || each.type === "rulebook" || each.type === "note") {
        aboutRegister.push({ origin: own.place, ...each });
      } else if (each.type === "unread" && each.fault) {
        const { code, message } = each.fault;
        notices.push({
          type: "notice",
          diagnostic: { code, severity: "error", message },
          place: placeOf(own, "as at"),
        });
      }
    }
    this.placeOnEngagement(own);
  }

  private mention(origin: Place, fault: Fault | null, refs: string[], fields: readonly Field[]): void {
    this.table.mentions.push({ type: "unread", origin, fault, refs, fields });
  }

  private notice(diagnostic: Diagnostic, place: Place): void {
    this.table.notices.push({ type: "notice", diagnostic, place });
  }
}
