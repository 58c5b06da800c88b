// Sorts the rows of a plain file into registers. Unlike a firm's exports, each engagement has a roster of its own.
import { groupBy } from "@attest/rulebook/internal";
import { shortened } from "../model/characters.js";
import { sharedOut } from "../model/floods.js";
import { MAX_ROSTERLESS, tooManyRosterless } from "../model/limits.js";
import { firstPlace, located, type Origin } from "../model/place.js";
import { likeness, referenceKey } from "../model/references.js";
import { Refusal, refused } from "../model/sheet.js";
import { emptyTable, type ReadSources, type StatedTable } from "../model/stated-sources.js";
import { dayStated, type Fault, type RegisterStatement, type UnreadStatement } from "../model/statement.js";
import { type Entry, factColumns, isListing, listsOf, placeOf, textsIn } from "./entry.js";
import type { TableReader } from "./reader.js";
import type { ScannedSheet } from "./scan.js";

/** What one register of a file states. */
export interface Engagement extends ReadSources {
  name: string | null;
}

function mixed(entry: Entry, [first = "", second = ""]: Iterable<string>): Refusal {
  const message = `This row names no engagement, and the file has several, such as "${shortened(first)}" and "${shortened(second)}". Give every row its engagement, or keep each in a file of its own.`;
  return refused("mixed_registers", message, placeOf(entry, "engagement"));
}

/** Such a row gives at most a date or a rulebook, which the whole file shares. */
function isAboutNobody(entry: Entry): boolean {
  const { person, note } = entry.values;
  return !person && !note && entry.flaws.length === 0 && factColumns(entry).length === 0;
}

/**
 * Gives each row its engagement, under the first spelling of that, and returns them in order of first mention. If
 * there are not several, no row needs one. `written` counts the cells of each sheet that name an engagement.
 */
export function placeOnEngagements(
  sheets: readonly ScannedSheet<TableReader>[],
  written: readonly number[],
): string[] {
  const byKey = new Map<string, string>();
  const bySpelling = new Map<string | undefined, string>();
  for (const { entries } of sheets.flatMap(({ tables }) => tables)) {
    for (const { values } of entries) {
      const name = values.engagement;
      if (!name || bySpelling.has(name)) continue;
      if (!byKey.has(referenceKey(name))) byKey.set(referenceKey(name), name);
      bySpelling.set(name, byKey.get(referenceKey(name)) as string);
    }
  }
  for (const [at, { tables }] of byKey.size > 1 ? sheets.entries() : []) {
    const rows = tables.flatMap(({ entries }) => entries);
    const named = new Set(rows.flatMap(({ values }) => bySpelling.get(values.engagement) ?? []));
    let above: string | undefined;
    for (const { table, entries, columns } of tables) {
      const inherits = named.size === written[at] && columns.positions.has("engagement");
      for (const entry of entries) {
        above = bySpelling.get(entry.values.engagement) ?? (inherits ? above : undefined);
        if (above) table.engagements.set(entry.place.line, above);
        else if (!isAboutNobody(entry)) throw mixed(entry, byKey.values());
      }
    }
  }
  return [...byKey.values()];
}

/** Any line that is no row makes an engagement of its first words, and each would be a failure of its own. */
function checkAreFew(readers: readonly TableReader[], names: readonly string[]): void {
  const withRoster = new Set<string | undefined>();
  for (const { table, entries } of readers)
    for (const entry of entries)
      if (isListing(entry)) withRoster.add(table.engagements.get(entry.place.line));
  for (const { table, entries } of names.length - withRoster.size > MAX_ROSTERLESS ? readers : []) {
    const first = entries.find(
      ({ place, values }) => values.engagement && !withRoster.has(table.engagements.get(place.line)),
    );
    if (first) throw new Refusal(located(tooManyRosterless(), placeOf(first, "engagement")));
  }
}

/** An engagement, while the file's rows are being shared out. */
class Part {
  readonly tables = new Map<StatedTable, StatedTable>();
  readonly entries: Entry[] = [];

  constructor(readonly name: string) {}

  get hasRoster(): boolean {
    return this.entries.some((entry) => entry.values.person && isListing(entry));
  }

  /** Its own share of a table. */
  of(table: StatedTable): StatedTable {
    const own = this.tables.get(table) ?? { ...emptyTable(table), translated: table.translated };
    this.tables.set(table, own);
    return own;
  }

  /** Its first table, which takes what concerns it and stands in none of its rows. */
  get first(): StatedTable {
    return this.tables.values().next().value as StatedTable;
  }
}

/** Finds the engagements whose rosters have a reference. Most files never ask. */
function rosterIndex(parts: readonly Part[]): (ref: string) => readonly Part[] {
  let byKey: Map<string, Part[]> | undefined;
  const index = () => {
    const found = new Map<string, Part[]>();
    for (const part of parts) {
      for (const entry of part.entries) {
        const { person, "also known as": others } = entry.values;
        const refs = person ? [...(isListing(entry) ? [person] : []), ...(others?.split(";") ?? [])] : [];
        for (const key of refs.map(referenceKey)) {
          if (found.get(key)?.at(-1) !== part && !found.get(key)?.push(part)) found.set(key, [part]);
        }
      }
    }
    return found;
  };
  return (ref) => {
    byKey ??= index();
    return byKey.get(referenceKey(ref)) ?? [];
  };
}

/**
 * An engagement with nobody on its roster is a failure. It may also be no engagement at all, but rows of another
 * that have slipped sideways, or whose engagement is mistyped. So its rows count against those whom they name.
 */
function checkRosterless(parts: readonly Part[], listing: (ref: string) => readonly Part[]): void {
  const rosterless = parts.filter(({ hasRoster }) => !hasRoster);
  const lookOf = ({ name }: Part) => likeness(referenceKey(name));
  const others = rosterless.length > 0 ? parts.filter(({ hasRoster }) => hasRoster) : [];
  const byLook = new Map(others.map((each) => [lookOf(each), each]));
  // Somebody may be on every roster, so the first row that they are out of place in stands for the rest.
  const outOfPlace = new Set<string>();
  for (const part of byLook.size > 0 ? rosterless : []) {
    for (const entry of part.entries) {
      const countAgainst = (ref: string, { first }: Part) => {
        const message = `This row names ${ref.trim()}, and is not read: its engagement, "${shortened(part.name)}", has no roster. Correct the engagement, or move the cells under their own names.`;
        const fault: Fault = { code: "unreadable_line", message };
        const fields = listsOf(entry);
        first.mentions.push({ type: "unread", origin: entry.place, fault, refs: [ref], fields });
      };
      const { person } = entry.values;
      const lookAlike = byLook.get(lookOf(part));
      const isNew = !outOfPlace.has(`${part.name}\n${person}`);
      if (person && lookAlike && isNew) countAgainst(person, lookAlike);
      if (lookAlike) outOfPlace.add(`${part.name}\n${person}`);
      for (const text of textsIn(entry)) {
        const listed = text.trim() === person || outOfPlace.has(text) ? [] : listing(text);
        if (listed.length > 0) outOfPlace.add(text);
        for (const each of listed) countAgainst(text, each);
      }
    }
  }
}

/** The file's only as-at date, or its only rulebook, serves for an engagement that gives none. */
function shareOnlyValues(tables: readonly StatedTable[], parts: readonly Part[]): void {
  const keyOf = (each: RegisterStatement) =>
    each.type === "asAt" ? dayStated(each.day) : referenceKey(each.text);
  for (const type of ["asAt", "rulebook"] as const) {
    const field = type === "asAt" ? "as at" : type;
    const stated = tables.flatMap(({ aboutRegister }) => aboutRegister.filter((each) => each.type === type));
    if (new Set(stated.map(keyOf)).size !== 1) continue;
    for (const { entries, first } of parts)
      if (entries.every(({ values }) => !values[field]))
        first.aboutRegister.push(stated[0] as RegisterStatement);
  }
}

/** Each engagement with its own rows, and with what concerns the whole file. */
export function splitByEngagement(
  readers: readonly TableReader[],
  names: readonly string[],
  whole: Omit<ReadSources, "tables">,
): Engagement[] {
  const tables = readers.map((reader) => reader.finish());
  if (names.length > MAX_ROSTERLESS) checkAreFew(readers, names);
  if (names.length < 2) return [{ ...whole, name: names[0] ?? null, tables }];

  const byName = new Map<string | undefined, Part>(names.map((name) => [name, new Part(name)]));
  const parts = [...byName.values()];
  const notices = [...whole.notices];
  const outside: UnreadStatement[] = [];
  for (const { table, entries } of readers) {
    const partAt = (origin: Origin | undefined) => {
      const place = origin && firstPlace(origin);
      return byName.get(
        place?.sheet === table.header.sheet ? table.engagements.get(place?.line ?? 0) : undefined,
      );
    };
    for (const entry of entries) {
      partAt(entry.place)?.entries.push(entry);
      partAt(entry.place)?.of(table);
    }
    const first = partAt(entries[0]?.place)?.of(table);
    if (first) first.omitted = table.omitted;
    for (const each of table.statements) partAt(each.origin)?.of(table).statements.push(each);
    for (const each of table.aboutRegister) partAt(each.origin)?.of(table).aboutRegister.push(each);
    for (const each of table.mentions) (partAt(each.origin)?.of(table).mentions ?? outside).push(each);
    for (const each of table.notices) (partAt(each.place)?.of(table).notices ?? notices).push(each);
  }
  const listing = rosterIndex(parts);
  for (const mention of outside)
    for (const ref of mention.refs)
      for (const part of listing(ref)) part.first.mentions.push({ ...mention, refs: [ref] });
  checkRosterless(parts, listing);
  shareOnlyValues(tables, parts);

  const gaps = notices.filter((each) => each.type === "gap");
  const firstGaps = [...groupBy(gaps, ({ field }) => field).values()].map(([first]) => first);
  const errors = notices.filter((each) => each.type !== "gap");
  const shared = [...sharedOut(errors, parts.length), ...firstGaps];
  return parts.map(({ name, tables }) => ({ ...whole, name, tables: [...tables.values()], notices: shared }));
}
