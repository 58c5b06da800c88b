// Sorts the rows of a plain sheet into registers, and reads what each register says once.
import { shortened } from "../model/characters.js";
import { MAX_ROSTERLESS, tooManyRosterless } from "../model/limits.js";
import { located } from "../model/place.js";
import { referenceKey } from "../model/references.js";
import { Refusal } from "../model/sheet.js";
import { dayStated, type RegisterStatement, type Statement } from "../model/statement.js";
import type { FileDates } from "../read/dates.js";
import { StatementLog } from "../read/statement-log.js";
import { type FieldRow, factColumns, isListing, isOutOfLine, placeOf } from "./row.js";
import { whyInvalid } from "./row-statements.js";
import type { Entry, Table } from "./scan.js";

/** The rows of one register, from every sheet. */
export interface Engagement {
  ref: string | null;
  entries: Entry[];
  /** What has been read from them so far. */
  out: StatementLog;
}

function mixed(entry: Entry, [first, second]: Iterable<Engagement>): Refusal {
  const such = `"${shortened(first?.ref ?? "")}" and "${shortened(second?.ref ?? "")}"`;
  const message = `This row names no engagement, and the file has several, such as ${such}. Give every row its engagement, or keep each in a file of its own.`;
  const place = placeOf(entry, "engagement");
  return new Refusal(located({ code: "mixed_registers", severity: "error", message }, place));
}

/** Such a row gives at most a date or a rulebook, which the whole file shares. */
function isAboutNobody(entry: Entry): boolean {
  const { person, note } = entry.values;
  return !person && !note && entry.flaws.length === 0 && factColumns(entry).length === 0;
}

/** Any line that is no row makes an engagement of its first words, and each would be a failure of its own. */
function checkRosterless(engagements: readonly Engagement[]): void {
  const rosterless = engagements.filter(({ entries }) => !entries.some(isListing));
  const first = rosterless[0]?.entries[0];
  if (!first || rosterless.length <= MAX_ROSTERLESS) return;
  throw new Refusal(located(tooManyRosterless(), placeOf(first, "engagement")));
}

/** The file's engagements, in order of first mention. */
export function groupByEngagement(tables: readonly Table[]): Engagement[] {
  const byKey = new Map<string, Engagement>();
  const bySpelling = new Map<string | undefined, Engagement>();
  for (const { entries } of tables) {
    for (const { values } of entries) {
      const ref = values.engagement;
      if (!ref || bySpelling.has(ref)) continue;
      const engagement = byKey.get(referenceKey(ref)) ?? { ref, entries: [], out: new StatementLog() };
      byKey.set(referenceKey(ref), engagement);
      bySpelling.set(ref, engagement);
    }
  }
  if (byKey.size <= 1) {
    const [only] = byKey.values();
    const entries = ([] as Entry[]).concat(...tables.map((table) => table.entries));
    return [{ ref: only?.ref ?? null, entries, out: new StatementLog() }];
  }

  for (const { entries, engagementCells } of tables) {
    const named = new Set(entries.map(({ values }) => bySpelling.get(values.engagement)));
    named.delete(undefined);
    const isEachWrittenOnce = named.size === engagementCells;
    let above: Engagement | undefined;
    for (const entry of entries) {
      const inherits = isEachWrittenOnce && entry.header.positions.has("engagement");
      const engagement = bySpelling.get(entry.values.engagement) ?? (inherits ? above : undefined);
      if (!engagement && !isAboutNobody(entry)) throw mixed(entry, byKey.values());
      engagement?.entries.push(entry);
      above = engagement;
    }
  }
  const engagements = [...byKey.values()];
  checkRosterless(engagements);
  return engagements;
}

/** The columns that are needed once for an engagement. */
export const ONCE = ["as at", "rulebook"] as const;
type Once = (typeof ONCE)[number];

/** What some rows state in such a column, leaving out a value that repeats the one above. */
export function statedOnce(entries: readonly FieldRow[], column: Once, dates: FileDates): Statement[] {
  const statements: Statement[] = [];
  let previous: string | undefined;
  for (const entry of entries) {
    const text = entry.values[column];
    if (!text || text === previous || isOutOfLine(entry)) continue;
    previous = text;
    const origin = placeOf(entry, column);
    const day = column === "as at" && dates.read(text, origin);
    if (day) statements.push({ type: "asAt", day, origin });
    else if (column === "as at") {
      const fault = { code: "invalid_date", message: whyInvalid(text, entry, dates) } as const;
      statements.push({ type: "unread", origin, fault, refs: [], fields: [] });
    } else {
      // As in a text register, a remark may follow the rulebook's name.
      statements.push({ type: "rulebook", text: (text.split(/\s(?:--|–|—)\s/)[0] as string).trim(), origin });
    }
  }
  return statements;
}

/** The one value that a file has in such a column, if it has just one. Ask once all its dates have been read. */
export function onlyValue(statements: readonly Statement[]): RegisterStatement | undefined {
  const values = statements.filter(
    (each) => each.type === "asAt" || each.type === "rulebook",
  ) as RegisterStatement[];
  const keys = values.map((each) => (each.type === "asAt" ? dayStated(each.day) : referenceKey(each.text)));
  return new Set(keys).size === 1 ? values[0] : undefined;
}

/** The notes that are about the register, and not about a fact on their row. */
export function notesIn(entries: readonly FieldRow[]): Statement[] {
  const notes = new Set<string>();
  for (const { values } of entries)
    if (values.note && !values["roster change"] && !values.closes) notes.add(values.note);
  return [...notes].map((text) => ({ type: "note", text }));
}
