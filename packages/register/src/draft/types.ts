import type { Restricted, Rulebook } from "@attest/rulebook";
import type { Layout, SourceField } from "../model/layout.js";

/** What a source does with a column: it gives a field, or is named under one of the source's other keys. */
export type ColumnUse = SourceField | "rows" | "periods" | "answers" | "carry" | "ignore";

/** A cell's text, and how many rows have it. Texts that differ only in case or white space are counted as one. */
export interface ValueCount {
  /** The text as it is first written, or `""` for a blank cell. */
  value: string;
  /** How many rows have it. */
  count: number;
}

/**
 * One change to a layout, which {@link editLayout} makes at `path`. It sets a value, adds to a list or an object,
 * removes the key, or sets the text that the user has typed.
 */
export type LayoutEdit = { path: (string | number)[] } & (
  | { set: unknown }
  | { add: string[] | Record<string, string | null> }
  | { unset: true }
  | { typed: true }
);

/** One answer to a question. */
export interface DraftChoice {
  /** The answer, in words that need no knowledge of a layout's format. */
  label: string;
  /** What it changes in the draft's layout. With none, the layout is right as it is. */
  edits: LayoutEdit[];
  /** What the user must type to complete it. A date is `yyyy-mm-dd`. */
  input?: "date" | "text" | "timeZone";
}

/** A change to the given layout that a changed export calls for. The draft proposes it, and does not make it. */
export interface DraftMend {
  /** The file that shows the need for it. */
  file: string;
  /** What has changed, and what the mend does. */
  message: string;
  /** What it changes in the draft's layout. */
  edits: LayoutEdit[];
}

/** Something that the draft was unsure of, and that somebody who knows the files must settle. */
export interface DraftQuestion {
  /** The header of the column that it is about, or `null`. */
  column: string | null;
  /** The question, in words that need no knowledge of a layout's format. */
  message: string;
  /** The key that answers it, in the table's source or else in the layout, such as `columns.filed`. */
  key: string | null;
  /** The answers that a layout can hold. There are none if only another export can answer it. */
  choices: DraftChoice[];
}

/** A column, and what the draft took it for. */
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

/** How many of a table's people are on the roster. */
export interface PeopleMatch {
  /** How many different people the table refers to. */
  total: number;
  /** How many of them are on the roster. */
  matched: number;
  /** The first 20 who are not, each with the reference on the roster that it looks like, if there is one. */
  unmatched: { reference: string; looksLike: string | null }[];
}

/** A CSV file or a sheet of a workbook, as one source reads it. */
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
  /** Each column in which a return may have only one cell, with the ways to undo that. None needs an answer. */
  pins: DraftQuestion[];
  /** What is still to be settled about it. */
  questions: DraftQuestion[];
}

/** A layout that was worked out from a firm's exports, with the reasons for it. */
export interface LayoutDraft {
  /** The layout. It has no `sources` if no file could be made one. */
  layout: Layout;
  /** Each export's latest table, in the order of the files. One that two sources read is here twice. */
  tables: DraftedTable[];
  /** The files that hold no export, or could not be read, each with the reason as a sentence. */
  passedOver: { file: string; why: string }[];
  /** Every role that the sources give, the commonest first. The rulebook must know each one. */
  roles: ValueCount[];
  /** Everybody on the roster, in any download. */
  roster: { reference: string; name: string | null }[];
  /** What would bring the given layout's sources up to date. The questions take these as made. */
  mends: DraftMend[];
  /** What is still to be settled about the layout as a whole, or about an earlier download. */
  questions: DraftQuestion[];
}

/** How to draft a layout. */
export interface DraftOptions {
  /** A layout to go on from. Its sources are kept as they are, and only a file that fits none is drafted. */
  layout?: Layout;
  /** The firm's rulebooks. The draft takes from them the names of questions, events and kinds of return. */
  rulebooks?: readonly Rulebook[];
  /** The firm's restricted entities. A cell that names one is never pinned. */
  restricted?: Restricted;
  /** The encoding of the CSV files, such as `shift_jis`, if they are not in Unicode or Windows-1252. */
  encoding?: string;
}
