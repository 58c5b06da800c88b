// Accounts for the columns that a source does not name. Beside returns, one that could clear somebody is never ignored.

import { entitiesNamedIn } from "@attest/rulebook/internal";
import { gives } from "../model/layout-sources.js";
import { questionsIn } from "../model/options.js";
import { countValues } from "../table/cell-kinds.js";
import { quoted } from "../table/header.js";
import { quietKind } from "../table/quiet.js";
import { isUnfinishedOrRefusal } from "../table/states.js";
import { choice, ignoring, question, reading } from "./edits.js";
import type { Roster } from "./roster.js";
import type { SourcedTable } from "./sourced.js";
import type { TableColumn } from "./tables.js";
import type { DraftOptions, DraftQuestion, LayoutEdit } from "./types.js";

/** What the firm has said, beside its exports. */
export interface Firm extends DraftOptions {
  rulebooks: NonNullable<DraftOptions["rulebooks"]>;
  roster: Roster;
}

/** What is to be done with a column, or else what is to be asked about it. */
export type Account = { column: TableColumn } & (
  | { is: "ignored" | "watched" | "pinned"; why: string; edits: LayoutEdit[] }
  | { is: "open"; question: DraftQuestion }
);

const QUIET = {
  numbers: "It only numbers the rows.",
  times: "It only times the rows.",
  harmless: "Nothing shows that the rules need it.",
};
/** While nothing names such a column, each check looks at it. */
const WATCHED = {
  filled: "It only numbers or times the rows. Each check sees to it that no return lacks one.",
  "own person":
    "It names each row's own person. Each check sees to it that nobody has filed for somebody else.",
};

export const DOES_NOT_MATTER = "It does not matter, whatever it says";

export function pinWords(header: string, cell: string): string {
  return `A return must have ${quoted(cell)} under ${quoted(header)}. Anybody with something else there goes to review.`;
}

function pinning(header: string, cell: string): LayoutEdit {
  return { path: ["rows", header], set: { keep: [cell], drop: [] } };
}

function openQuestion(
  { source }: SourcedTable,
  column: TableColumn,
  cells: readonly string[],
  firm: Firm,
): DraftQuestion {
  const { header } = column;
  const values = countValues(cells).map(({ value }) => value);
  const unanswered = column.is("answers") ? questionsIn(firm).filter((name) => !source.answers?.[name]) : [];
  const message = `What is ${quoted(header)}? The returns have ${quoted(values)} there. Until you say, a check holds back the returns that it could overturn.`;
  return question(header, "ignore", message, [
    ...unanswered.map((name) =>
      choice(`It answers the rulebook's question "${name}"`, { path: ["answers", name], set: header }),
    ),
    ...(values.length > 5 ? [] : values).map((value) =>
      choice(`Only ${quoted(value)} is in order`, pinning(header, value)),
    ),
    ...(column.means("kind") ? [choice("It is the kind of return", ...reading(source, "kind", header))] : []),
    choice("It holds what people declare", ...reading(source, "declared", header, true)),
    choice(DOES_NOT_MATTER, ignoring(header)),
  ]);
}

/** Ignores each of some columns that is quiet, pins each in which the returns agree, and asks about the rest. */
export function accountFor(sourced: SourcedTable, columns: readonly TableColumn[], firm: Firm): Account[] {
  const { source } = sourced;
  const ignored = (column: TableColumn, why: string) =>
    ({ column, is: "ignored", why, edits: [ignoring(column.header)] }) satisfies Account;
  if (!gives(source, "filed")) return columns.map((column) => ignored(column, QUIET.harmless));

  const [returns, people] = [sourced.returnRows(), sourced.cellsFor("person")];
  const filings = sourced.filings();
  return columns.map((column): Account => {
    const { header, shape } = column;
    const cells = returns.map((row) => column.cells[row] as string);
    const quiet = quietKind({
      header,
      cells,
      isOwn: (cell, at) => firm.roster.isOwn(cell, people[returns[at] as number] ?? ""),
      filedAt: (at) => (filings.length === 1 && filings[0]?.cells[returns[at] as number]) || "",
    });
    if (quiet === "own person" || quiet === "filled")
      return { column, is: "watched", why: WATCHED[quiet], edits: [] };
    if (quiet) return ignored(column, QUIET[quiet]);

    const [cell = "", another] = countValues(cells).map(({ value }) => value);
    // One row agrees with itself, whatever somebody has written in it.
    const isAgreed = another === undefined && (cells.length > 1 || shape === "answers" || cell === "");
    if (
      !isAgreed ||
      column.means("note") ||
      isUnfinishedOrRefusal(cell, header) ||
      (firm.restricted && entitiesNamedIn(cell, firm.restricted).length > 0)
    )
      return { column, is: "open", question: openQuestion(sourced, column, cells, firm) };
    return { column, is: "pinned", why: pinWords(header, cell), edits: [pinning(header, cell)] };
  });
}
