import type { IsoDate } from "@attest/rulebook";
import type { Column, SourceField } from "./fields.js";
import type { DateOrder } from "./options.js";

export type { Column, SourceField };

/** A section of a text register. */
export type Section =
  | "engagement"
  | "asAt"
  | "rulebook"
  | "roster"
  | "returns"
  | "holdings"
  | "rosterChanges"
  | "notes"
  | "preparedBy";

export const SECTIONS: readonly Section[] = [
  "engagement",
  "asAt",
  "rulebook",
  "roster",
  "returns",
  "holdings",
  "rosterChanges",
  "notes",
  "preparedBy",
];

/** Which rows of a source count, by their cell under one header. A cell that is in neither list is an error. */
export interface RowFilter {
  /** The cells whose rows are read, or `"rest"` for all that are not dropped. `""` is a blank cell. */
  keep: string[] | "rest";
  /** The cells whose rows are passed over, or `"rest"` for all that are not kept. */
  drop: string[] | "rest";
}

/**
 * One of a firm's exports, and what each of its columns is. Headers and cells are compared without regard to
 * case and white space.
 */
export interface Source {
  /** The file's name without its folder, in any case, where `*` is any text. */
  file: string;
  /** The sheet of a workbook. By default, the first. */
  sheet?: string;
  /** Whether the file may be absent. */
  optional?: boolean;
  /**
   * Whether more than one file may fit. All of them are then read. In a firm's folder it also says whether a return
   * that only an earlier download has still counts.
   */
  several?: boolean;
  /** In a firm's folder, `"left"` says that somebody whom a later download lacks left on the day of that download. */
  absent?: "left";
  /** Each field's header. `person`, `name`, `also known as` and `declared` may have several. */
  columns: Partial<Record<SourceField, string | string[]>>;
  /** For a header that the source names, its other wordings. */
  alsoHeaded?: Record<string, string[]>;
  /** The fields that have one value on every row. */
  fixed?: Partial<Record<SourceField, string>>;
  /** For a field, what a cell stands for, or `null` for nothing. Other cells stand for themselves. */
  values?: Partial<Record<SourceField, Record<string, string | null>>>;
  /** For a header, the cells whose rows are kept and dropped. */
  rows?: Record<string, RowFilter>;
  /** For a grid, each header that holds filing dates, with the day that those returns cover to. */
  periods?: Record<string, IsoDate>;
  /** Each question of the rulebook, with the header of its answers. */
  answers?: Record<string, string>;
  /** More cells that mean nothing, in any column. */
  blank?: string[];
  /** The order of dates such as `05/01/2026` in this source. */
  dateOrder?: DateOrder;
  /** The zone, such as `UTC`, of this source's time stamps that name none. */
  stampedIn?: string;
  /** The encoding of this source, if it is CSV, such as `shift_jis`. */
  encoding?: string;
  /** The headers of the columns to copy to the reports. */
  carry?: string[];
  /** The headers of the columns to pass over, or `"rest"` for all that the source does not name. */
  ignore?: string[] | "rest";
}

/** How a firm keeps its records: its own names for headings and columns, and the exports that it joins. */
export interface Layout {
  /** The version of this file format. */
  formatVersion: 1;
  /** More headings for each section of a text register. */
  headings?: Partial<Record<Section, string[]>>;
  /** More names for each column of a plain sheet. */
  columns?: Partial<Record<Column, string[]>>;
  /** The sections that the firm's registers never have, so that their absence is no error. */
  absentSections?: ("returns" | "holdings" | "rosterChanges")[];
  /** The headers of a plain sheet's columns that do not matter. */
  ignoreColumns?: string[];
  /** The name of the firm's own register, which the sources make. By default, that of the roster's file. */
  engagement?: string;
  /** The zone, such as `America/New_York`, in which a timestamp that gives its own offset falls on a day. */
  timeZone?: string;
  /** The order of dates such as `05/01/2026`, unless a source or the check gives another. */
  dateOrder?: DateOrder;
  /** The encoding of text and CSV files that are not Unicode, unless a source or the check gives another. */
  encoding?: string;
  /** The exports that are joined into one register. */
  sources?: Source[];
}
