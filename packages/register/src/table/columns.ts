// The names of columns, and what a row of them says about the rows below it.
import type { Field } from "@attest/rulebook";
import { isSlipFor, nameKey } from "../model/characters.js";
import type { Column, SourceField } from "../model/layout.js";
import type { ReadOptions } from "../model/options.js";
import type { Place } from "../model/place.js";
import type { Row } from "../model/sheet.js";

/** Each column's other names, the most trusted first. */
export const SYNONYMS = {
  engagement: [
    ...["engagement ref", "engagement reference", "engagement id", "engagement code", "engagement number"],
    ...["engagement no", "engagement name", "engagements"],
  ],
  "as at": ["as of", "as at date", "as of date", "register as at", "register date"],
  rulebook: ["rulebook id", "cycle rulebook"],
  person: [
    ...[
      "person ref",
      "person reference",
      "person id",
      "attester",
      "staff id",
      "employee id",
      "name",
      "full name",
      "staff name",
    ],
    ...["employee name", "employee", "staff member", "team member", "email", "email address"],
  ],
  role: ["engagement role", "grade", "position", "job title"],
  "cycle opened": ["cycle opened on", "cycle open", "cycle start", "cycle start date", "date cycle opened"],
  filed: [
    "filed on",
    "date filed",
    "filed date",
    "filing date",
    "return filed",
    "return filed on",
    "date submitted",
  ],
  "covers to": [
    "period end",
    "period end date",
    "period to",
    "covered to",
    "covering the period to",
    "return covers to",
  ],
  declared: [
    "declaration",
    "declarations",
    "declared interests",
    "interests declared",
    "declared relationship",
  ],
  holding: ["holdings", "relationship", "holding or relationship"],
  acquired: ["acquired on", "date acquired", "acquired date", "acquisition date"],
  disposed: [
    "disposed on",
    "date disposed",
    "disposed date",
    "disposal date",
    "disposal",
    "relationship disposed on",
  ],
  "roster change": ["roster changes", "roster event", "change"],
  "change date": ["roster change date", "date of change", "changed on"],
  until: ["extended until", "extended to", "waived until"],
  note: ["notes", "register note", "register notes", "comment", "comments", "remark", "remarks"],
} as const satisfies Partial<Record<Column, readonly string[]>>;

/**
 * Names that a sheet may use for something else, as `Left` may hold "No". Such a column is read only if its cells
 * fit its field. The fields that `SYNONYMS` lacks go by their own names in this way too.
 */
export const TENTATIVE_NAMES = {
  filed: ["date signed", "signed on", "signed date", "submitted on", "submission date", "completion time"],
  "covers to": ["period covered", "period ending", "period ended"],
  declared: ["interests"],
  disposed: ["date sold", "sold on", "sale date"],
  "also known as": ["also known as", "aka"],
  joined: ["joined", "joined on", "date joined", "joining date", "hire date", "date hired", "date of hire"],
  left: ["left", "left on", "date left", "leaving date", "date of leaving", "termination date"],
  "role from": ["role from"],
  "role until": ["role until"],
  kind: ["kind", "kind of return", "return kind"],
  closes: ["closes"],
  period: ["period"],
  about: ["about"],
  "closed on": ["closed on"],
  "closed by": ["closed by"],
} as const satisfies Partial<Record<Column, readonly string[]>>;

/** Every column, in the template's order. */
export const COLUMNS = Object.keys({ ...SYNONYMS, ...TENTATIVE_NAMES }) as Column[];
const USUAL_COLUMNS = Object.keys(SYNONYMS) as (keyof typeof SYNONYMS)[];

/** What a cell of a row can give. */
export type RowField = SourceField;

/** The part of a person's facts that each column gives. */
export const FIELD_OF: Partial<Record<RowField, Field>> = {
  role: "role",
  "cycle opened": "cycleOpenedOn",
  filed: "returns",
  "covers to": "returns",
  declared: "returns",
  holding: "holdings",
  acquired: "holdings",
  disposed: "holdings",
  "roster change": "rosterEvents",
  "change date": "rosterEvents",
  until: "rosterEvents",
  joined: "rosterEvents",
  left: "rosterEvents",
  "role until": "role",
  "role from": "role",
  closes: "rosterEvents",
  period: "rosterEvents",
  about: "rosterEvents",
  "closed on": "rosterEvents",
  "closed by": "rosterEvents",
};

export const DATE_COLUMNS: ReadonlySet<RowField> = new Set([
  "as at",
  "cycle opened",
  "filed",
  "covers to",
  "acquired",
  "disposed",
  "change date",
  "until",
  "joined",
  "left",
  "role until",
  "role from",
  "period",
  "closed on",
]);

export function fieldsOf(columns: Iterable<RowField>): Field[] {
  const fields: Field[] = [];
  for (const column of columns) {
    const field = FIELD_OF[column];
    if (field && !fields.includes(field)) fields.push(field);
  }
  return fields;
}

export interface Meaning {
  column: Column;
  /** Of two names for one column, that of lower rank is read. */
  rank: number;
  /** It is read only if its cells fit the column. */
  isTentative: boolean;
}

/** What the names in a header mean, under a layout and the rulebooks of a check. */
export class ColumnNames {
  private readonly meanings = new Map<string, Meaning>();
  private readonly ignored: ReadonlySet<string>;
  private readonly questions: ReadonlyMap<string, string>;
  private readonly hasDigits: boolean;

  /** A usual column's own name outranks the layout's names, which outrank synonyms, and those tentative names. */
  constructor({ layout, rulebook, rulebooks = rulebook ? [rulebook] : [] }: ReadOptions) {
    const terms = rulebooks.flatMap((each) => [each, ...(each.amendments ?? [])]);
    const questions = terms.flatMap((each) => Object.keys(each.questions ?? {}));
    this.questions = new Map(questions.map((question) => [nameKey(question), question]));
    this.ignored = new Set(layout?.ignoreColumns?.map(nameKey));

    const add = (names: Partial<Record<Column, readonly string[]>> = {}, isTentative = false) => {
      for (const column of COLUMNS) {
        for (const key of (names[column] ?? []).map(nameKey)) {
          if (this.meanings.has(key) || this.ignored.has(key) || (isTentative && this.questions.has(key)))
            continue;
          this.meanings.set(key, { column, rank: this.meanings.size, isTentative });
        }
      }
    };
    add(Object.fromEntries(USUAL_COLUMNS.map((column) => [column, [column]])));
    add(layout?.columns);
    add(SYNONYMS);
    add(TENTATIVE_NAMES, true);
    this.hasDigits = [...this.meanings.keys()].some((key) => /\d/.test(key));
  }

  meaningOf(name: string): Meaning | undefined {
    // Every row is asked whether it is a header, and most are settled by a digit, which few names have.
    return this.hasDigits || !/\d/.test(name) ? this.meanings.get(nameKey(name)) : undefined;
  }

  /** The question of a rulebook that a column of this name answers. */
  questionOf(name: string): string | undefined {
    return this.meaningOf(name) ? undefined : this.questions.get(nameKey(name));
  }

  isIgnored(name: string): boolean {
    return this.ignored.has(nameKey(name));
  }
}

/** A header, and the field of each column that is read, counted from 1. */
export interface Columns {
  row: Row;
  columnAt: ReadonlyMap<number, RowField>;
}

/** The row that names the columns of the rows below it. */
export interface Header {
  row: Row;
  place: Place;
  /** Where each column that is read stands. */
  positions: Map<Column, number>;
  columnAt: Map<number, Column>;
  /** The later columns that have the very name of one that is read. */
  twinAt: Map<number, Column>;
  /** The columns with a tentative name for a field that no other gives, the most trusted first. */
  tentativeAt: Map<number, Column>;
  /** The columns that answer a rulebook's questions. */
  questionAt: Map<number, string>;
  /** The names of the columns that are not read, but for those that the layout says to ignore. */
  unreadAt: Map<number, string>;
  /** Those of them that name people, and serve as their other references. */
  otherReferences: Set<number>;
  /** Every position that has a name, known or not. */
  named: Set<number>;
}

export function readHeader(row: Row, place: Place, names: ColumnNames): Header {
  const meanings = row.cells.flatMap(({ text, column: position }) => {
    const meaning = names.meaningOf(text);
    return meaning ? { ...meaning, position } : [];
  });
  const best = new Map<Column, (typeof meanings)[number]>();
  for (const meaning of meanings) {
    if (!meaning.isTentative && meaning.rank < (best.get(meaning.column)?.rank ?? Infinity))
      best.set(meaning.column, meaning);
  }
  const twins = meanings.filter((meaning) => {
    const read = best.get(meaning.column);
    return meaning !== read && meaning.rank === read?.rank;
  });
  const tentative = meanings.filter(({ column }) => !best.has(column)).sort((a, b) => a.rank - b.rank);
  const byPosition = (found: Iterable<(typeof meanings)[number]>) =>
    new Map([...found].map(({ position, column }) => [position, column]));

  const columnAt = byPosition(best.values());
  const questionAt = new Map<number, string>();
  const unreadAt = new Map<number, string>();
  for (const { text, column: position } of row.cells) {
    const question = names.questionOf(text);
    if (question) questionAt.set(position, question);
    else if (!columnAt.has(position) && !names.isIgnored(text)) unreadAt.set(position, text);
  }
  return {
    row,
    place,
    positions: new Map([...columnAt].map(([position, column]) => [column, position])),
    columnAt,
    twinAt: byPosition(twins),
    tentativeAt: byPosition(tentative),
    questionAt,
    unreadAt,
    otherReferences: new Set(),
    named: new Set(row.cells.map(({ column }) => column)),
  };
}

/** The usual column that a header lacks, and that an unknown name in it is one slip from. */
export function slipFor(name: string, { positions }: Header, names: ColumnNames): Column | undefined {
  const key = nameKey(name);
  if (names.meaningOf(name)) return undefined;
  return USUAL_COLUMNS.find((column) => !positions.has(column) && isSlipFor(key, column.replace(" ", "")));
}
