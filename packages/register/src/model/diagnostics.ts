/** What kind of thing was wrong. A code never changes its meaning, and later releases may add codes. */
export type DiagnosticCode =
  | "unreadable_line"
  | "invalid_date"
  | "unknown_person"
  | "duplicate_person"
  | "ambiguous_person"
  | "missing_section"
  | "unknown_section"
  | "repeated_section"
  | "unused_column"
  | "filed_after_as_at"
  | "rulebook_mismatch"
  | "unknown_role"
  | "no_effect"
  | "repeated_register"
  | "unused_sheet"
  | "ambiguous_source"
  | "absent_person"
  | "moved_joining"
  | "lost_return"
  | "bad_download"
  | "unknown_event"
  | "kinds_not_listed"
  | "line_dismissed"
  | "no_roster"
  | "no_as_at"
  | "missing_column"
  | "missing_source"
  | "mixed_registers"
  | "ambiguous_date"
  | "unknown_rulebook"
  | "not_a_register"
  | "cannot_read"
  | "too_large"
  | "extraction_failed";

/** Something that was wrong with a register, and where. */
export interface Diagnostic {
  /** What kind of thing it was. */
  code: DiagnosticCode;
  /** Any `error` sends the register to owner review. */
  severity: "error" | "warning";
  /** The cause and the fix, for a person to read. */
  message: string;
  /** The line or row, counted from 1. It is absent if the diagnostic is about the whole file. */
  line?: number;
  /** The character or cell in it, counted from 1. */
  column?: number;
  /** The line on which the offending text ends, if that is known. */
  endLine?: number;
  /** The position just after the offending text, on `endLine`, counted from 1. */
  endColumn?: number;
  /** The file, where a register is made from several. */
  file?: string;
  /** The sheet, in a workbook. */
  sheet?: string;
  /** The offending line, cut short if it is long. */
  text?: string;
  /** For `unknown_person`, the reference that fits nobody, if the error is about one alone. */
  ref?: string;
  /** For an `unused_column` error about columns beside returns, what a layout has yet to account for. */
  unexplained?: {
    /** The place of the table's source in the layout's `sources`, counted from 0, or `null` for a plain sheet. */
    source: number | null;
    /** Each column that holds somebody's returns back. */
    columns: UnexplainedColumn[];
  };
}

/** A column beside returns that nothing reads, and whose cells may say that some of them do not count. */
export interface UnexplainedColumn {
  /** Its header. One that has none is called by its letter, as in `column F`, and a layout can name it so. */
  header: string;
  /** Its 20 commonest cells beside returns, the commonest first. A blank is `""`. */
  values: { value: string; count: number }[];
}

export function isError({ severity }: Diagnostic): boolean {
  return severity === "error";
}

export function error(code: DiagnosticCode, message: string): Diagnostic {
  return { code, severity: "error", message };
}
