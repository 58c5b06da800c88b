import type { Rulebook } from "@attest/rulebook";
import type { Layout, SourceField } from "../model/layout.js";

/**
 * What a source does with a column: it gives a field, or is named under one of the source's other keys.
 *
 * @public
 */
export type ColumnUse = SourceField | "rows" | "periods" | "answers" | "carry" | "ignore";

/**
 * A cell's text, and how many rows have it. Texts that differ only in case or white space are counted as one.
 *
 * @public
 */
export interface ValueCount {
  /** The text as it is first written, or `""` for a blank cell. */
  value: string;
  /** How many rows have it. */
  count: number;
}

/**
 * Something that the draft was unsure of, and that somebody who knows the files must settle.
 *
 * @public
 */
export interface DraftQuestion {
  /** The header of the column that it is about, or `null`. */
  column: string | null;
  /** The question, in words that need no knowledge of a layout's format. */
  message: string;
  /** The key that answers it, in the table's source or else in the layout, such as `columns.filed`. */
  key: string | null;
}

/**
 * A column, and what the draft took it for.
 *
 * @public
 */
export interface DraftedColumn {
  /** The column's header. */
  header: string;
  /** What the layout does with it. The list is empty if the column is left out. */
  uses: ColumnUse[];
  /** Why, as a sentence. */
  why: string;
  /** Its 50 commonest values, the commonest first. Those of a column of roles are all listed. */
  values: ValueCount[];
  /** How many different values it has, a blank included. */
  distinct: number;
}

/**
 * How many of a table's people are on the roster.
 *
 * @public
 */
export interface PeopleMatch {
  /** How many different people the table refers to. */
  total: number;
  /** How many of them are on the roster. */
  matched: number;
  /** The first 20 who are not, each with the reference on the roster that it looks like, if there is one. */
  unmatched: { reference: string; looksLike: string | null }[];
}

/**
 * A CSV file or a sheet of a workbook, as one source reads it.
 *
 * @public
 */
export interface DraftedTable {
  /** The file's name, as it was given. */
  file: string;
  /** The sheet's name, or `null` for CSV. */
  sheet: string | null;
  /** The index of its source in the layout's `sources`, or `null` if the draft left it out. */
  source: number | null;
  /** What it was taken for, such as "the roster". */
  takenFor: string;
  /** The line or row of its header, counted from 1. */
  headerLine: number;
  /** How many rows are below the header. */
  rowCount: number;
  /** The columns that have a header, from left to right. */
  columns: DraftedColumn[];
  /** The first five rows, with a cell for each of `columns`. */
  firstRows: string[][];
  /** How many of its people are on the roster, or `null` if it has no column of people. */
  people: PeopleMatch | null;
  /** What is still to be settled about it. */
  questions: DraftQuestion[];
}

/**
 * A layout that was worked out from a firm's exports, with the reasons for it.
 *
 * @public
 */
export interface LayoutDraft {
  /** The layout. It has no `sources` if no file could be made one. */
  layout: Layout;
  /** Every table that was found, in the order of the files. One that two sources read is here twice. */
  tables: DraftedTable[];
  /** The files that hold no export, or could not be read, each with the reason as a sentence. */
  passedOver: { file: string; why: string }[];
  /** Every role that the sources give, the commonest first. The rulebook must know each one. */
  roles: ValueCount[];
  /** What is still to be settled about the layout as a whole. */
  questions: DraftQuestion[];
}

/**
 * How to draft a layout.
 *
 * @public
 */
export interface DraftOptions {
  /** A layout to go on from. Its sources are kept as they are, and only a file that fits none is drafted. */
  layout?: Layout;
  /** The firm's rulebooks. The draft takes from them the names of the form's questions and of the kinds of return. */
  rulebooks?: readonly Rulebook[];
  /** The encoding of the CSV files, such as `shift_jis`, if they are not in Unicode or Windows-1252. */
  encoding?: string;
}
