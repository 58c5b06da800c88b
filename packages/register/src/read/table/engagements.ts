import { shortened } from "../../model/characters.js";
import { MOST_ROSTERLESS, tooManyRosterless } from "../../model/limits.js";
import { located } from "../../model/place.js";
import { referenceKey } from "../../model/references.js";
import { type Entry, factColumns, isListing, placeOf } from "./entry.js";
import type { Table } from "./scan.js";
import { Refusal } from "./sheet.js";

/** The rows of one register, from every sheet. */
export interface Engagement {
  ref: string | null;
  entries: Entry[];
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

/** Any stray line makes an engagement of its first words, and each would be a failure of its own. */
function checkRosterless(engagements: readonly Engagement[]): void {
  const rosterless = engagements.filter(({ entries }) => !entries.some(isListing));
  const first = rosterless[0]?.entries[0];
  if (!first || rosterless.length <= MOST_ROSTERLESS) return;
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
      const engagement = byKey.get(referenceKey(ref)) ?? { ref, entries: [] };
      byKey.set(referenceKey(ref), engagement);
      bySpelling.set(ref, engagement);
    }
  }
  if (byKey.size <= 1) {
    const [only] = byKey.values();
    const entries = ([] as Entry[]).concat(...tables.map((table) => table.entries));
    return [{ ref: only?.ref ?? null, entries }];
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
