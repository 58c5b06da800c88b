/**
 * A section of a text register.
 *
 * @public
 */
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

/**
 * A column of a spreadsheet register.
 *
 * @public
 */
export type Column =
  | "engagement"
  | "as at"
  | "rulebook"
  | "person"
  | "role"
  | "cycle opened"
  | "filed"
  | "covers to"
  | "declared"
  | "holding"
  | "acquired"
  | "disposed"
  | "roster change"
  | "change date"
  | "until"
  | "note";

/**
 * A firm's own names for headings and columns. They are added to the usual ones.
 *
 * @public
 */
export interface Layout {
  /** The version of this file format. */
  formatVersion: 1;
  /** More headings for each section. */
  headings?: Partial<Record<Section, string[]>>;
  /** More names for each column. */
  columns?: Partial<Record<Column, string[]>>;
  /** The sections that the firm's registers never have, so that their absence is no error. */
  absentSections?: ("returns" | "holdings" | "rosterChanges")[];
}
