// From sheets to registers. CSV and workbooks differ only in how they come by their sheets.
import type { Column } from "../layout.js";
import type { ReadOptions } from "../options.js";
import { shortened } from "../reader/characters.js";
import { type DateReader, withDates } from "../reader/dates.js";
import { RegisterDraft } from "../reader/draft.js";
import { placeName } from "../reader/place.js";
import { referenceKey } from "../reader/references.js";
import { refusal, toParseResult } from "../reader/results.js";
import type { ParseResult } from "../register.js";
import { type ColumnNames, columnNames, fieldsOf } from "./columns.js";
import { type Engagement, groupByEngagement } from "./engagements.js";
import { type Entry, factColumns, placeOf } from "./entry.js";
import { RowReader } from "./facts.js";
import { type FileDiagnostic, unusedColumns } from "./header.js";
import { checkOutside, type RegistersOf } from "./outside.js";
import { fileParticulars, readParticulars } from "./particulars.js";
import { checkIsRegister } from "./required.js";
import { scanSheet, type Table } from "./scan.js";
import { Refusal, type Sheet } from "./sheet.js";

/** Each register repeats what concerns the whole file, so a file of many registers shares out this number. */
const MOST_REPEATED = 100_000;

/** A row that names nobody may be the rest of the one above, so it counts against that one's person. */
function rejectNameless(
  entry: Entry,
  columns: Column[],
  above: Entry | undefined,
  draft: RegisterDraft,
): void {
  const message = `This row has "${columns[0]}" and no "person". Say whose it is.`;
  if (!entry.flaws)
    draft.report({ code: "unreadable_line", severity: "error", message }, placeOf(entry, "person"));
  if (!above?.values.person || above.header !== entry.header) return;
  for (const field of fieldsOf(columns)) draft.markUnreadable(above.values.person, field, entry.place);
}

function readEntries(entries: readonly Entry[], draft: RegisterDraft, dates: DateReader): void {
  let above: Entry | undefined;
  for (const entry of entries) {
    for (const { message, column } of entry.flaws ?? []) {
      draft.report({ code: "unreadable_line", severity: "error", message }, placeOf(entry, column));
    }
    if (entry.values.person) {
      new RowReader(entry, entry.values.person, draft, dates).read();
      above = entry;
      continue;
    }
    const columns = factColumns(entry);
    if (columns.length > 0) rejectNameless(entry, columns, above, draft);
  }
}

/** Somebody who is named and no more would otherwise drop out of the register unseen. */
function checkBareNames(entries: readonly Entry[], draft: RegisterDraft): void {
  for (const entry of entries) {
    const { person, role } = entry.values;
    if (!person || role || draft.isOnRoster(person) || factColumns(entry).length > 0) continue;
    const message = `"${shortened(person)}" is not on the roster. Give them a role, or remove the row.`;
    draft.report({ code: "unknown_person", severity: "error", message }, placeOf(entry, "person"));
  }
}

function noteOf(entries: readonly Entry[]): string | null {
  const notes = entries.flatMap(({ values }) => (values.note && !values["roster change"] ? values.note : []));
  return [...new Set(notes)].join("\n") || null;
}

/** Finds who is on which roster only if it is asked, which most files never do. */
function rosterIndex(engagements: readonly Engagement[], drafts: readonly RegisterDraft[]): RegistersOf {
  let index: Map<string, RegisterDraft[]> | undefined;
  const build = () => {
    const built = new Map<string, RegisterDraft[]>();
    for (const [at, draft] of drafts.entries()) {
      for (const { values } of engagements[at]?.entries ?? []) {
        if (!values.person || !draft.isOnRoster(values.person)) continue;
        const listing = built.get(referenceKey(values.person)) ?? [];
        if (listing.at(-1) !== draft) listing.push(draft);
        built.set(referenceKey(values.person), listing);
      }
    }
    return built;
  };
  return (ref) => {
    index ??= build();
    return index.get(referenceKey(ref)) ?? [];
  };
}

function reportToAll(found: readonly FileDiagnostic[], drafts: readonly RegisterDraft[]): void {
  const isGrave = ({ diagnostic }: FileDiagnostic) => diagnostic.severity === "error";
  const gravestFirst = [...found.filter(isGrave), ...found.filter((each) => !isGrave(each))];
  const shown = gravestFirst.slice(0, Math.max(20, MOST_REPEATED / drafts.length));
  const doubted = new Map(found.map(({ field, place }) => [field, place]));
  for (const draft of drafts) {
    for (const { diagnostic, place } of shown) draft.report(diagnostic, place);
    for (const [field, place] of doubted) {
      if (field)
        draft.markUnreadableForAll(field, `a column's name on ${placeName(place)} seems to be misspelt`);
    }
  }
}

function readTables(tables: readonly Table[], names: ColumnNames, options: ReadOptions): ParseResult {
  checkIsRegister(tables);
  const engagements = groupByEngagement(tables);
  const allEntries = tables.flatMap(({ entries }) => entries);
  const unused = tables.flatMap(({ headers }) => headers.flatMap((header) => unusedColumns(header, names)));

  return withDates(options, (dates) => {
    const particulars = fileParticulars(allEntries, dates);
    const drafts = engagements.map(({ ref, entries }) => {
      const draft = new RegisterDraft(options);
      draft.engagementRef = ref;
      draft.note = noteOf(entries);
      readParticulars(entries, particulars, draft, dates);
      readEntries(entries, draft, dates);
      checkBareNames(entries, draft);
      return draft;
    });
    const registersOf = rosterIndex(engagements, drafts);
    const outside = tables.flatMap((table) => checkOutside(table, registersOf, options.rulebook));
    reportToAll([...unused, ...outside], drafts);
    return toParseResult(drafts.map((draft) => draft.finish()));
  });
}

export function registersIn(sheetsOf: (names: ColumnNames) => Sheet[], options: ReadOptions): ParseResult {
  const names = columnNames(options.layout);
  try {
    return readTables(
      sheetsOf(names).map((sheet) => scanSheet(sheet, names)),
      names,
      options,
    );
  } catch (error) {
    if (error instanceof Refusal) return refusal(options, error.diagnostic);
    throw error;
  }
}
