// The source that a plain sheet's header stands for, from the documented names of its columns and what they hold.
import { type Field, IAR1, MATTER_CODES } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import { isSlipFor, nameKey, shortened } from "../model/characters.js";
import {
  COLUMNS,
  type Column,
  FIELD_RECORDS,
  isDateField,
  lackingFor,
  type SourceField,
  spoiltBy,
  USUAL_COLUMNS,
} from "../model/fields.js";
import type { Source } from "../model/layout.js";
import { baseName } from "../model/layout-sources.js";
import { questionsIn, type ReadOptions, rulebooksOf } from "../model/options.js";
import { placeName } from "../model/place.js";
import { referenceKey } from "../model/references.js";
import { sourceOf } from "../model/results.js";
import { type Cell, cellAt, columnLetters, type Row } from "../model/sheet.js";
import { FIELDS, type GapStatement, type NoticeStatement } from "../model/statement.js";
import { withoutZone } from "../read/date-stamps.js";
import { ListedRefs } from "../read/listed-refs.js";
import { isYesOrNo, looksLikeDate, looksLikeSerial } from "./cell-kinds.js";
import { cellPlace, isBareValue, misalignment, notice, saysNothing } from "./entry.js";
import type { PlacedRow } from "./scan.js";

interface Meaning {
  column: Column;
  /** Of two names for one column, that of lower rank is read. */
  rank: number;
  /** It is read only if its cells fit the column. */
  isTentative: boolean;
}

/** What the names in a header mean, under a layout and the rulebooks of a check. */
export class ColumnNames {
  private readonly meanings = new Map<string, Meaning>();
  private readonly questions: ReadonlyMap<string, string>;
  private readonly ignored: ReadonlySet<string>;
  private readonly hasDigits: boolean;

  /** A usual column's own name outranks the layout's names, which outrank synonyms, and those tentative names. */
  constructor(options: ReadOptions) {
    const { columns, ignoreColumns } = options.layout ?? {};
    this.questions = new Map(questionsIn(options).map((question) => [nameKey(question), question]));
    this.ignored = new Set(ignoreColumns?.map(nameKey));
    const add = (namesOf: (column: Column) => readonly string[] | undefined, isTentative = false) => {
      for (const column of COLUMNS) {
        for (const key of (namesOf(column) ?? []).map(nameKey)) {
          if (this.meanings.has(key) || this.ignored.has(key) || (isTentative && this.questions.has(key)))
            continue;
          this.meanings.set(key, { column, rank: this.meanings.size, isTentative });
        }
      }
    };
    add((column) => FIELD_RECORDS[column].headers?.slice(0, 1));
    add((column) => columns?.[column]);
    add((column) => FIELD_RECORDS[column].headers);
    add((column) => FIELD_RECORDS[column].tentative, true);
    this.hasDigits = [...this.meanings.keys()].some((key) => /\d/.test(key));
  }

  meaningOf({ text, alias }: Pick<Cell, "text" | "alias">): Meaning | undefined {
    const name = withoutZone(text);
    // Every row is asked whether it is a header, and most are settled by a digit, which few names have.
    const meaning = this.hasDigits || !/[\d@]/.test(name) ? this.meanings.get(nameKey(name)) : undefined;
    return meaning ?? (alias ? this.meaningOf({ text: alias }) : undefined);
  }

  /** The question of a rulebook that a column of this name answers. */
  questionOf(cell: Cell): string | undefined {
    return this.meaningOf(cell) ? undefined : this.questions.get(nameKey(cell.text));
  }

  isIgnored(name: string): boolean {
    return this.ignored.has(nameKey(name));
  }

  /** How well a row would serve as a header: by the columns that it names, and above all the person's. */
  score({ cells }: Row): number {
    const columns = new Set(cells.flatMap((cell) => this.meaningOf(cell)?.column ?? []));
    return columns.size < 2 ? 0 : columns.size + (columns.has("person") ? WITH_PEOPLE : 0);
  }

  /** Under a header, a row that has somebody in the person's column is theirs, whatever else it says. */
  isHeader(row: Row, personColumn: number | undefined): boolean {
    const person = cellAt(row, personColumn);
    return row.cells.length > 1 && !(person && !this.meaningOf(person)) && this.score(row) > WITH_PEOPLE;
  }

  /** A sheet may have no column for people, and still name the engagement or its date. */
  isHeaderWithoutPeople(row: Row): boolean {
    const cells = row.cells.filter((cell) => !this.meaningOf(cell)?.isTentative);
    return this.score({ ...row, cells }) > 0 && !cells.some(({ text }) => /^\d/.test(text));
  }
}

const WITH_PEOPLE = 100;

/** A column whose name has a meaning, and what was seen under it. */
interface Candidate extends Meaning {
  cell: Cell;
  filled: number;
  fitting: number;
}

/** A tentative name is read only beside the fields that it needs, and `kind` only beside one of these. */
const HAVE_KINDS: readonly Column[] = ["filed", "closes", "until"];
/** These are read with or without what they need, so that a row which lacks that is an error. */
const READ_ALONE: readonly Column[] = ["closes", "covers to", "role from", "role until"];
/** One cell that fits shows what these are. A file cannot be checked without `filed`, so one bad cell must not lose it. */
const SHOWN_BY_ONE: readonly Column[] = [
  "filed",
  "declared",
  "closes",
  "in post",
  "event date",
  "concern date",
];

function fitsCell(column: Column, text: string, hasFiled: boolean): boolean {
  if (column === "declared") return hasFiled && !isYesOrNo(text) && !isBareValue(text);
  if (column === "closes") return MATTER_CODES.some((code) => nameKey(code) === nameKey(text));
  if (column === "in post") return isYesOrNo(text);
  const isOfClosing = column === "period" || column === "closed on";
  return !isDateField(column) || isOfClosing || looksLikeDate(text) || looksLikeSerial(text);
}

/** A look at the rows under one header, which gathers only what it takes to settle what its columns are. */
export class Survey {
  readonly fieldAt = new Map<number, Column>();
  /** The most trusted first. */
  readonly candidates: Candidate[];
  /** The columns whose names are one slip from that of a usual column which the header lacks. */
  readonly slips: { cell: Cell; meant: Column }[];
  /** The different cells under each column of people or engagements, or that is a slip for such a name. */
  readonly texts = new Map<number, Set<string>>();
  /** For each reference that a number format fills out with zeros, what it shows, by the number that is stored. */
  readonly formatted = new Map<string, string>();
  readonly personColumn: number | undefined;
  /** How many cells of the engagement column were written in. */
  engagementCells = 0;
  listsPeople = false;

  constructor(
    readonly header: PlacedRow,
    private readonly names: ColumnNames,
  ) {
    const { cells } = header.row;
    this.candidates = cells
      .flatMap((cell) => {
        const meaning = names.meaningOf(cell);
        return meaning ? { ...meaning, cell, filled: 0, fitting: 0 } : [];
      })
      .sort((a, b) => a.rank - b.rank);
    const trusted = firstOfEach(this.candidates.filter(({ isTentative }) => !isTentative));
    for (const { cell, column } of trusted.values()) this.fieldAt.set(cell.column, column);
    this.personColumn = trusted.get("person")?.cell.column;
    const unknown = cells.filter(
      (cell) => !names.meaningOf(cell) && !names.questionOf(cell) && !names.isIgnored(cell.text),
    );
    this.slips = unknown.flatMap((cell) => {
      const isMeant = (column: Column) =>
        !trusted.has(column) && isSlipFor(nameKey(cell.text), nameKey(column));
      const meant = USUAL_COLUMNS.find(isMeant);
      return meant ? { cell, meant } : [];
    });
    const noted = this.candidates.filter(({ column }) => column === "person" || column === "engagement");
    for (const { cell } of [...noted, ...this.slips]) this.texts.set(cell.column, new Set());
  }

  add(row: Row): void {
    const person = cellAt(row, this.personColumn);
    if (person?.unformatted) this.formatted.set(person.unformatted, person.text);
    const isInLine = misalignment(row, this.header.row).length === 0;
    let hasFiled = false;
    for (const candidate of this.candidates) {
      const { column, isTentative } = candidate;
      const cell = cellAt(row, candidate.cell.column);
      if (!cell || cell.isBroken || saysNothing(cell.text, column)) continue;
      hasFiled ||= column === "filed";
      this.listsPeople ||= column === "role" || column === "cycle opened";
      if (this.fieldAt.get(cell.column) === "engagement" && !cell.isMerged) this.engagementCells += 1;
      if (!isTentative || !isInLine) continue;
      candidate.filled += 1;
      if (fitsCell(column, cell.text, hasFiled)) candidate.fitting += 1;
    }
    for (const [column, texts] of this.texts) {
      const text = cellAt(row, column)?.text;
      if (text && !saysNothing(text)) texts.add(text);
    }
  }

  /** The column that gives each field. One with a tentative name and no cells fits. */
  chosen(): Map<Column, Candidate> {
    const fits = ({ column, filled, fitting }: Candidate) =>
      fitting === filled || (fitting > 0 && SHOWN_BY_ONE.includes(column));
    const best = firstOfEach(this.candidates.filter(fits));
    const has = (field: SourceField) => best.has(field as Column);
    const lacks = (column: Column) =>
      column === "kind" ? !HAVE_KINDS.some(has) : lackingFor(column, has).length > 0;
    const isAlone = ({ column, isTentative }: Candidate) =>
      isTentative && !READ_ALONE.includes(column) && lacks(column);
    return new Map([...best].filter(([, candidate]) => !isAlone(candidate)));
  }

  /** The columns that name its people, each under another name, the one that would be read first. */
  people(): Candidate[] {
    const all = this.candidates.filter(({ column }) => column === "person");
    return [...groupBy(all, ({ rank }) => rank).values()].map(([first]) => first);
  }

  textsUnder({ cell }: { cell: Cell }): string[] {
    return [...(this.texts.get(cell.column) ?? [])];
  }

  /** The source that reads the table. `aliases` are further columns that give its people's other references. */
  source(person: Candidate | undefined, aliases: readonly Candidate[], options: ReadOptions): Source {
    const chosen = this.chosen();
    if (person) chosen.set("person", person);
    const { cells } = this.header.row;
    const columns: Source["columns"] = Object.fromEntries(
      [...chosen].map(([column, { cell }]) => [column, cell.text]),
    );
    const others = aliases.map(({ cell }) => cell.text);
    if (others.length > 0) columns["also known as"] = [columns["also known as"] ?? [], others].flat();
    // On the roster, a name beside an ID tells apart two registers' people who have the same one.
    const name = this.people().find(
      (each) => each !== chosen.get("person") && !aliases.includes(each) && /name$/i.test(each.cell.text),
    );
    const goesByIds = person && this.textsUnder(person).every((ref) => /[\d@]/.test(ref));
    if (name && goesByIds && chosen.has("role")) columns.name = name.cell.text;
    // Names that differ only in their separators are one name.
    const alsoHeaded = [...chosen.values()].flatMap(({ cell, rank }) => {
      const twins = this.candidates.filter((each) => each.rank === rank && each.cell.text !== cell.text);
      return twins.length > 0 ? [[cell.text, twins.map((each) => each.cell.text)]] : [];
    });
    const answers = cells.flatMap((cell) => {
      const question = this.names.questionOf(cell);
      return question && chosen.has("filed") ? [[question, cell.text]] : [];
    });
    const ignored = cells.map(({ text }) => text).filter((text) => this.names.isIgnored(text));
    const nameless = options.layout?.ignoreColumns?.filter((name) => /^column [a-z]+$/i.test(name)) ?? [];
    return {
      file: baseName(sourceOf(options)),
      ...(this.header.place.sheet !== undefined && { sheet: this.header.place.sheet }),
      columns,
      alsoHeaded: Object.fromEntries(alsoHeaded),
      answers: Object.fromEntries(answers),
      ignore: [...ignored, ...nameless],
    };
  }

  /** Why each column whose name has a meaning is not read all the same. */
  reasons({ columns }: Source): Map<number, string> {
    const reasons = new Map<number, string>();
    for (const { column, cell } of this.candidates) {
      const [read] = [columns[column] ?? []].flat();
      const why = read ? `"${shortened(read)}" gives "${column}"` : `what it holds does not fit "${column}"`;
      reasons.set(cell.column, why);
    }
    return reasons;
  }
}

function firstOfEach(candidates: readonly Candidate[]): Map<Column, Candidate> {
  const byColumn = groupBy(candidates, ({ column }) => column);
  return new Map([...byColumn].map(([column, [first]]) => [column, first]));
}

/**
 * The source of each table of a file. Where one table goes by `Name` and another by `Email`, a table that has both
 * joins them: its other column gives its people's other references or, if the roster knows them only by that one,
 * says who they are.
 */
export function inferSources(surveys: readonly Survey[], options: ReadOptions): Source[] {
  const goesByOneName = new Set(surveys.flatMap((survey) => survey.people()[0]?.rank ?? [])).size < 2;
  const rosters = goesByOneName ? [] : surveys.filter(({ listsPeople }) => listsPeople);
  const listed = new ListedRefs(
    rosters.flatMap((survey) => survey.people().flatMap((each) => survey.textsUnder(each))),
  );
  // A number is one reference, whether or not the format of its cell shows it with zeros.
  const person = Object.fromEntries(surveys.flatMap(({ formatted }) => [...formatted]));
  const values = Object.keys(person).length > 0 && { values: { person } };
  return surveys.map((survey) => {
    const [first, ...others] = survey.people();
    const isKnown = (each: Candidate) => survey.textsUnder(each).some((text) => listed.has(text));
    const known = goesByOneName || survey.listsPeople ? first : (survey.people().find(isKnown) ?? first);
    const aliases = !goesByOneName && survey.listsPeople ? others : [];
    return { ...survey.source(known, aliases, options), ...values };
  });
}

/** The error for each misspelt name, with the fields that are then unreadable for everybody. */
export function slipErrors(
  surveys: readonly Survey[],
  options: ReadOptions,
): (NoticeStatement | GapStatement)[] {
  const keysMeantFor = (column: Column) =>
    new Set(
      surveys.flatMap((survey) => {
        const named = survey.candidates.filter(({ cell }) => survey.fieldAt.get(cell.column) === column);
        const columns = [...named, ...survey.slips.filter(({ meant }) => meant === column)];
        return columns.flatMap((each) => survey.textsUnder(each)).map(referenceKey);
      }),
    );
  if (surveys.every(({ slips }) => slips.length === 0)) return [];
  // Unread, these columns would merge two engagements, or let IAR-1 stand in for another rulebook.
  const isDecisive: Partial<Record<Column, boolean>> = {
    engagement: keysMeantFor("engagement").size > 1,
    rulebook:
      !rulebooksOf(options) && [...keysMeantFor("rulebook")].some((id) => id !== referenceKey(IAR1.id)),
  };
  return surveys.flatMap(({ slips, header }) =>
    slips.flatMap(({ cell, meant }) => {
      const message = `Column ${columnLetters(cell.column)}, "${shortened(cell.text)}", is not read, and looks like a slip for "${meant}", which is missing. Correct its name.`;
      const place = cellPlace(header.place, cell.column);
      const detail = `a column's name on ${placeName(place)} seems to be misspelt`;
      const fields: readonly Field[] = isDecisive[meant] ? FIELDS : spoiltBy([meant]);
      return [
        notice("error", "unused_column", message, place),
        ...fields.map((field) => ({ type: "gap", field, detail }) as const),
      ];
    }),
  );
}
