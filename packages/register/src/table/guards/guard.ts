// Looks at all that the tables' sources did not read, for anything that may change an answer.
import { groupBy } from "@attest/rulebook/internal";
import { type ReadOptions, rulebooksOf } from "../../model/options.js";
import type { NoticeStatement } from "../../model/statement.js";
import type { TableReader } from "../reader.js";
import type { ScannedSheet } from "../scan.js";
import { accountForColumns } from "./beside-returns.js";
import { People } from "./people.js";
import { SamePerson } from "./same-person.js";
import { checkDisposals, checkRoles, unreadColumnsWarning } from "./unread-columns.js";
import { UnreadRows } from "./unread-rows.js";

/** Holds those whose facts are in doubt, and gives what is about nobody in particular. */
export function guard(sheets: readonly ScannedSheet<TableReader>[], options: ReadOptions): NoticeStatement[] {
  const readers = sheets.flatMap(({ tables }) => tables);
  const people = new People(readers);
  const rulebooks = rulebooksOf(options);
  // A plain file stands for one source, whatever tables it has.
  const bySource = groupBy(readers, ({ table }) => (table.isInferred ? null : table.source));
  const warnings = [...bySource.values()].flatMap((ofSource) => {
    const settled = new Set(ofSource.flatMap(({ misspelt }) => misspelt));
    checkRoles(ofSource, rulebooks);
    for (const reader of ofSource) checkDisposals(reader, settled);
    accountForColumns(ofSource, settled, people, options);
    return unreadColumnsWarning(ofSource, settled);
  });
  for (const ofSource of bySource.values())
    for (const ofFile of groupBy(ofSource, ({ table }) => table.summary.file).values())
      new SamePerson(ofFile).check();
  const unreadRows = new UnreadRows(readers, people, options);
  return [...warnings, ...sheets.flatMap((sheet) => unreadRows.check(sheet))];
}
