// Rows that stand outside any table are not read. One that seems to be somebody's must not pass unnoticed.
import { findRole, type Rulebook } from "@attest/rulebook";
import type { RegisterDraft } from "../../assemble/draft.js";
import type { Diagnostic } from "../../model/diagnostics.js";
import { DATE_COLUMNS, fieldsOf } from "./columns.js";
import { factColumns, readEntry } from "./entry.js";
import type { PlacedRow, Table } from "./scan.js";
import type { FileDiagnostic } from "./unused.js";

/** The template's sheet of advice, which is no part of the register. */
export const GUIDE_SHEET = "How to fill in";

/** The registers that have somebody on their roster. */
export type RegistersOf = (ref: string) => readonly RegisterDraft[];

const MOST_NAME_WORDS = 5;

/** Whom a row might be about: what any cell says, or what its first cell starts with. */
function possibleRefs({ row }: PlacedRow): string[] {
  const texts = row.cells.map(({ text }) => text);
  const words = (texts[0] as string).split(/[\s,;:|]+/, MOST_NAME_WORDS);
  return [...new Set([...texts, ...words.map((_, last) => words.slice(0, last + 1).join(" "))])];
}

function checkUnread(rows: readonly PlacedRow[], cause: string, registersOf: RegistersOf): void {
  for (const unread of rows) {
    for (const ref of possibleRefs(unread)) {
      for (const draft of registersOf(ref)) {
        const message = `This row names ${ref}, and is not read: ${cause}`;
        draft.report({ code: "unknown_section", severity: "error", message }, unread.place);
        draft.markUnreadable(ref, "returns", unread.place);
      }
    }
  }
}

/** A title may name whoever prepared the register. A row that fits the header is one that a sort put there. */
function checkAboveHeader(
  { above, headers: [header] }: Table,
  registersOf: RegistersOf,
  rulebook?: Rulebook,
): FileDiagnostic[] {
  if (!header) return [];
  const message = "This row stands above the header, and is not read. Move it below the header.";
  const diagnostic: Diagnostic = { code: "unreadable_line", severity: "error", message };
  return above.flatMap(({ row, place }) => {
    const entry = readEntry({ line: row.line, cells: row.cells }, place, {
      ...header,
      unnamed: new Map(),
      misspeltAt: new Map(),
    });
    const { person = "", role } = entry.values;
    const columns = factColumns(entry);
    const isFact = columns.some((column) =>
      DATE_COLUMNS.has(column) ? /\d/.test(entry.values[column] ?? "") : column !== "role",
    );
    const drafts = isFact ? registersOf(person) : [];
    for (const draft of drafts) {
      draft.report(diagnostic, place);
      for (const field of fieldsOf(columns)) draft.markUnreadable(person, field, place);
    }
    const isListing = drafts.length === 0 && person && role && findRole(role, rulebook);
    return isListing ? { diagnostic, place } : [];
  });
}

function warning(message: string, { place }: PlacedRow): FileDiagnostic {
  return { diagnostic: { code: "unknown_section", severity: "warning", message }, place };
}

/** Reports the rows that name somebody to their registers, and returns what concerns the whole file. */
export function checkOutside(table: Table, registersOf: RegistersOf, rulebook?: Rulebook): FileDiagnostic[] {
  const { name, headers, above, remarks } = table;
  if (headers.length === 0) {
    const cause =
      'its sheet has no header. If it holds facts, add a row that names its columns, among them "person".';
    checkUnread(above, cause, registersOf);
    const [first] = above;
    return first && name !== GUIDE_SHEET
      ? [warning(`Sheet "${name}" is not read: ${cause.replace("its sheet", "it")}`, first)]
      : [];
  }
  const fix =
    'If it holds a fact, give it columns like the other rows; if not, move it to the "note" column.';
  checkUnread(remarks, `it is one sentence. ${fix}`, registersOf);
  return [
    ...checkAboveHeader(table, registersOf, rulebook),
    ...remarks.map((remark) => warning(`This row is taken for a footer, and is not read. ${fix}`, remark)),
  ];
}
