// From sheets to registers. CSV and workbooks differ only in how they come by their sheets.

import { RegisterDraft } from "../../assemble/draft.js";
import { refusal, toParseResult } from "../../assemble/results.js";
import type { ReadOptions } from "../../model/options.js";
import { placeName } from "../../model/place.js";
import { referenceKey } from "../../model/references.js";
import type { ParseResult } from "../../model/register.js";
import { withDates } from "../dates.js";
import { type ColumnNames, columnNames } from "./columns.js";
import { type Engagement, groupByEngagement } from "./engagements.js";
import type { Entry } from "./entry.js";
import { Groupings } from "./groupings.js";
import { checkOutside, type RegistersOf } from "./outside.js";
import { fileParticulars, readParticulars } from "./particulars.js";
import { readPeople } from "./people.js";
import { checkIsRegister } from "./required.js";
import { scanSheet } from "./scan.js";
import { Refusal, type Sheet } from "./sheet.js";
import { checkStrays } from "./strays.js";
import { type FileDiagnostic, unusedColumns } from "./unused.js";

/** Each register repeats what concerns the whole file, so a file of many registers shares out this number. */
const MOST_REPEATED = 100_000;

function noteOf(entries: readonly Entry[]): string | null {
  const noted = entries.filter(({ values }) => values.note && !values["roster change"]);
  const notes = noted.map(({ values }) => values.note);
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
  const doubted = new Map(found.flatMap(({ fields = [], place }) => fields.map((field) => [field, place])));
  for (const draft of drafts) {
    for (const { diagnostic, place } of shown) draft.report(diagnostic, place);
    for (const [field, place] of doubted) {
      draft.markUnreadableForAll(field, `a column's name on ${placeName(place)} seems to be misspelt`);
    }
  }
}

function readTables(sheets: readonly Sheet[], names: ColumnNames, options: ReadOptions): ParseResult {
  const groupings = new Groupings();
  const tables = sheets.map((sheet) => scanSheet(sheet, names, groupings));
  checkIsRegister(tables);
  const engagements = groupByEngagement(tables);
  const headers = tables.flatMap((table) => table.headers);
  const unused = unusedColumns(headers, engagements, names, groupings, options.rulebook);

  return withDates(options, (dates) => {
    const particulars = fileParticulars(tables, dates);
    const drafts = engagements.map(({ ref, entries }) => {
      const draft = new RegisterDraft(options);
      draft.engagementRef = ref;
      draft.note = noteOf(entries);
      readParticulars(entries, particulars, draft, dates);
      readPeople(entries, draft, dates);
      return draft;
    });
    const registersOf = rosterIndex(engagements, drafts);
    checkStrays(engagements, drafts, registersOf);
    const outside = tables.flatMap((table) => checkOutside(table, registersOf, options.rulebook));
    reportToAll([...unused, ...outside], drafts);
    return toParseResult(drafts.map((draft) => draft.finish()));
  });
}

export function registersIn(sheetsOf: (names: ColumnNames) => Sheet[], options: ReadOptions): ParseResult {
  const names = columnNames(options.layout);
  try {
    return readTables(sheetsOf(names), names, options);
  } catch (error) {
    if (error instanceof Refusal) return refusal(options, error.diagnostic);
    throw error;
  }
}
