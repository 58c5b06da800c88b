// What stands between the reader of a layout's sources and their joining.
import type { Field } from "@attest/rulebook";
import type { Source } from "./layout.js";
import type { Origin, Place } from "./place.js";
import type { Failure, ResolutionSheet, SourceSummary } from "./register.js";
import type {
  DateEvidence,
  Failed,
  GapStatement,
  NoticeStatement,
  PersonStatement,
  RegisterStatement,
  StatedDate,
  UnreadStatement,
} from "./statement.js";

/** A file that fits a source, or why it has no bytes. */
export type SourceFile =
  | { ok: true; name: string; bytes: Uint8Array; sha256: string }
  | { ok: false; name: string; failure: Failure };

export type RowStatement = PersonStatement | UnreadStatement;

/** What one source states from one file. */
export interface StatedTable {
  source: Source;
  /** It is a plain sheet's table, whose source was inferred. Its places name no file, and no layout can be mended. */
  isInferred?: boolean;
  header: Place;
  /** Whether a row was understood is known only once it has found its person. */
  summary: Omit<SourceSummary, "read" | "notUnderstood">;
  /** Each row that is kept makes at least one. Those of a row stand together, and have its place as their origin. */
  statements: RowStatement[];
  /** In a flood of bad rows, how many errors were only counted, and how many rows then left no statement. */
  omitted?: { errors: number; rows: number };
  /** Rows that give no fact, and may be about anybody whom a cell names. Each counts only if one does. */
  mentions: UnreadStatement[];
  aboutRegister: RegisterStatement[];
  notices: NoticeStatement[];
  /** In a firm's folder, each filing date of somebody's that gave no return, being dropped or spoilt. */
  uncounted: { ref: string; filedOn: StatedDate; engagement?: string }[];
  /** The engagement of each row that has one, by the row's line. */
  engagements: Map<number, string>;
  /** The `person` cell of each row whose `values` translate it. */
  translated: Map<Origin, string>;
  /** The first rows' cells under each header, which can show that another column holds the references. */
  sample: Map<string, string[]>;
  dates: DateEvidence;
}

/** What some tables state together. */
export interface ReadSources {
  tables: StatedTable[];
  notices: (NoticeStatement | GapStatement)[];
  resolutionSheet?: ResolutionSheet;
}

/** What all of a layout's sources state. If any cannot be read, none is given. */
export type StatedSources =
  (Omit<ReadSources, "notices"> & { ok: true; notices: NoticeStatement[] }) | Failed;

/** The parts of its person's facts that a statement is about. */
export function fieldsStated(statement: RowStatement): readonly Field[] {
  switch (statement.type) {
    case "unread":
      return statement.fields;
    case "identity":
      return [];
    case "roster":
      return [statement.role === null && statement.cycleOpenedOn ? "cycleOpenedOn" : "role"];
    case "datedRole":
      return ["role"];
    case "return":
      return ["returns"];
    case "holding":
      return ["holdings"];
    default:
      return ["rosterEvents"];
  }
}

/** A table with none of its rows. */
export function emptyTable({
  source,
  isInferred,
  header,
  summary,
  dates,
}: Pick<StatedTable, "source" | "isInferred" | "header" | "summary" | "dates">): StatedTable {
  const lists = { statements: [], mentions: [], aboutRegister: [], notices: [], uncounted: [] };
  return {
    source,
    isInferred,
    header,
    summary,
    dates,
    ...lists,
    engagements: new Map(),
    translated: new Map(),
    sample: new Map(),
  };
}
