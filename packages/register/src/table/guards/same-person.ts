// Rows with one reference are read as one person's, so a return on any of them counts for all. This finds the
// signs that they are two people's, or are about two engagements.
import { comparableRole, groupBy } from "@attest/rulebook/internal";
import { nameKey, shortened } from "../../model/characters.js";
import { FIELD_RECORDS } from "../../model/fields.js";
import { placeName } from "../../model/place.js";
import { referenceKey, wordsKey } from "../../model/references.js";
import type { Fault } from "../../model/statement.js";
import { isEmail, styleOf } from "../cell-kinds.js";
import { type Entry, factColumns, isNoReference } from "../entry.js";
import { isHarmless } from "../quiet.js";
import type { TableReader } from "../reader.js";
import type { SourceColumns } from "../source-columns.js";
import { type ColumnKind, kindOfColumn } from "./column-kinds.js";

/** A sign that two rows are not one person's. The second is the one that is reported. */
interface Sign {
  rows: [Entry, Entry];
  /** The cause and the fix. */
  message: string;
}

interface WatchedColumn {
  position: number;
  name: string;
  key: string;
  kind: ColumnKind;
  /** Where a label is written once for a run of rows, what it is on each of them. */
  labels?: ReadonlyMap<Entry, string>;
}

/** Enough cells to show what a column holds. */
const SAMPLE_CELLS = 200;
const OF_A_LISTING = ["role", "cycle opened", "joined", "covers to", "in post"];
const GIVE_REFERENCES = "If these are two people, give them different references";
const AS_ENGAGEMENT = `If these are two engagements, have that column read as "engagement". ${GIVE_REFERENCES}`;
const FIXES: Partial<Record<ColumnKind, string>> = {
  reference: 'If these are two people, have that column read as "person"',
  start: `If they left and came back, have that column read as "joined". ${GIVE_REFERENCES}`,
  group: AS_ENGAGEMENT,
  unknown: AS_ENGAGEMENT,
};

function isName(ref: string): boolean {
  return ["name", "word"].includes(styleOf(ref));
}

function sampleOf(entries: readonly Entry[], position: number): string[] {
  const cells: string[] = [];
  for (const { unread } of entries) {
    const text = unread?.[position];
    if (text && cells.push(text) === SAMPLE_CELLS) break;
  }
  return cells;
}

/** Left of the people, a label stands for the rows below it, if some of those rows list somebody with none. */
function labelsIn(entries: readonly Entry[], position: number): Map<Entry, string> | undefined {
  const labels = new Map<Entry, string>();
  const people = new Set<string | undefined>();
  const written = new Set<string>();
  let above: string | undefined;
  let coversOthers = false;
  for (const entry of entries) {
    const { person, role } = entry.values;
    const text = entry.unread?.[position];
    if (text && written.has(text)) return undefined;
    if (text) written.add(text);
    above = text ?? above;
    if (above && role) labels.set(entry, above);
    coversOthers ||= Boolean(above && role && !text && !people.has(person));
    people.add(person);
  }
  return coversOthers ? labels : undefined;
}

function watchedIn({ columns, entries }: TableReader): WatchedColumn[] {
  return [...columns.unreadAt].flatMap(([position, name]) => {
    const sample = sampleOf(entries, position);
    const kind = kindOfColumn(name, sample);
    if (kind === "harmless" || sample.length === 0) return [];
    const mayBeLabels = kind !== "reference" && position < (columns.positions.get("person") ?? 0);
    const labels = mayBeLabels ? labelsIn(entries, position) : undefined;
    return { position, name, key: nameKey(name), kind, labels };
  });
}

function textUnder({ position, labels }: WatchedColumn, entry: Entry): string | undefined {
  const text = entry.unread?.[position] ?? labels?.get(entry);
  return text && !isNoReference(text) ? text : undefined;
}

/** Two addresses differ by their domains too, and two names not by the order of their words. */
function isOther(a: string, b: string): boolean {
  return /[@\d]/.test(a) ? referenceKey(a) !== referenceKey(b) : wordsKey(a) !== wordsKey(b);
}

/** Whether a row says no more of its person than their role and cycle, their joining, and a period that they owe. */
function onlyLists(entry: Entry): boolean {
  return (
    Boolean(entry.values.role) &&
    !entry.hasFiled &&
    factColumns(entry).every((column) => OF_A_LISTING.includes(column))
  );
}

/** Whether a row has a name beside its reference. Two people with one reference then show by their names. */
function isNamed({ values: { name, person = "" } }: Entry): boolean {
  return name !== undefined && wordsKey(name) !== wordsKey(person);
}

/** Looks through the tables that one source has read from one file. */
export class SamePerson {
  private readonly tables: Map<SourceColumns, { reader: TableReader; watched: WatchedColumn[] }>;

  constructor(readers: readonly TableReader[]) {
    this.tables = new Map(readers.map((reader) => [reader.columns, { reader, watched: watchedIn(reader) }]));
  }

  /** Makes the role unreadable of anybody whose rows show a sign that they are not one person's. */
  check(): void {
    const byPerson = new Map<string, Entry[]>();
    for (const { reader, watched } of this.tables.values()) {
      const { entries, columns, table } = reader;
      const mayShow = watched.length > 0 || columns.positions.has("role");
      for (const entry of mayShow ? entries : []) {
        if (!entry.values.person || entry.flaws.length > 0) continue;
        const engagement = table.engagements.get(entry.place.line);
        const key = (engagement ? `${referenceKey(engagement)}\n` : "") + referenceKey(entry.values.person);
        if (!byPerson.get(key)?.push(entry)) byPerson.set(key, [entry]);
      }
    }
    for (const rows of byPerson.values()) {
      const sign =
        rows.length > 1 &&
        (this.differing(rows) ?? otherReferences(rows) ?? inTwoTables(rows) ?? this.repeated(rows));
      if (!sign) continue;
      const [first, second] = sign.rows;
      const detail = `${placeName(first.place)} and ${placeName(second.place)} may be about two people or two engagements`;
      const fault: Fault = { code: "duplicate_person", message: sign.message };
      this.readerOf(second).hold(second, ["role"], fault, detail);
    }
  }

  private readerOf({ columns }: Entry): TableReader {
    return this.tables.get(columns)?.reader as TableReader;
  }

  private columnsOf({ columns }: Entry): WatchedColumn[] {
    return this.tables.get(columns)?.watched ?? [];
  }

  /** Which period and kind of return a row is about, as far as it says. */
  private periodOf(entry: Entry, withEnd = true): string {
    const periods = this.columnsOf(entry).filter(({ kind }) => kind === "period");
    const { "covers to": coversTo, kind } = entry.values;
    return [withEnd && coversTo, kind, ...periods.map((column) => textUnder(column, entry))]
      .filter(Boolean)
      .join("\n");
  }

  /** Two rows differ in a column that tells people or engagements apart. */
  private differing(rows: readonly Entry[]): Sign | undefined {
    const seen = new Map<string, { entry: Entry; text: string }>();
    for (const entry of rows) {
      // On a row that is only a holding, a name or a client is that of what is held.
      const isHolding = entry.values.holding && !entry.values.filed;
      for (const column of this.columnsOf(entry)) {
        const { key, kind, name } = column;
        const first = seen.get(key);
        if (first && first.text === entry.unread?.[column.position]) continue;
        const text = textUnder(column, entry);
        if (!text || kind === "period" || (isHolding && (kind !== "reference" || key === "name"))) continue;
        // A form that is filed under an ID may be typed in another name, or from another office, each time.
        const isOnForm =
          entry.hasFiled && !isName(nameOn(entry)) && (kind === "reference" || isHarmless(name));
        if (!entry.values.role && (kind === "start" || isOnForm)) continue;
        if (!first) seen.set(key, { entry, text });
        else if (isOther(first.text, text)) {
          if (kind === "unknown" && !this.couldHideMiss(first.entry, entry)) continue;
          const message = `${nameOn(entry)} has "${shortened(text)}" under "${shortened(name)}" here, and "${shortened(first.text)}" on ${placeName(first.entry.place)}. ${FIXES[kind]}. In the layout: if it does not matter, ${this.readerOf(entry).toIgnore(name)}.`;
          return { rows: [first.entry, entry], message };
        }
      }
    }
    return undefined;
  }

  /** Whether two rows of one table each list somebody, and one has a return where the other has nothing. */
  private couldHideMiss(a: Entry, b: Entry): boolean {
    const [bare, other] = onlyLists(a) ? [a, b] : [b, a];
    const period = this.periodOf(bare);
    const isSamePeriod =
      period === "" || period === this.periodOf(other) || period === this.periodOf(other, false);
    return (
      isSameTable(a.columns, b.columns) &&
      onlyLists(bare) &&
      Boolean(other.values.role && other.hasFiled) &&
      isSamePeriod
    );
  }

  /** A row repeats the role on an earlier row of its table, and adds nothing; or owes a period that another has filed. */
  private repeated(rows: readonly Entry[]): Sign | undefined {
    const withRole = rows.filter(({ values }) => values.role);
    if (withRole.length < 2 || !withRole.some(onlyLists) || rows.every(isNamed)) return undefined;
    const withRoles = rows.filter(({ values }) => values.role);
    for (const listings of groupBy(withRoles, ({ columns }) => columns).values()) {
      const first = listings[0] as Entry;
      const said = new Set<string>();
      const owed = new Map<string, Entry>();
      for (const entry of listings) {
        const known = said.size;
        for (const each of this.pointsOf(entry)) said.add(each);
        const { "covers to": coversTo } = entry.values;
        const isBare = onlyLists(entry);
        const other = isBare
          ? said.size === known && first
          : entry.hasFiled && owed.get(this.periodOf(entry));
        if (other) {
          const message = `${nameOn(entry)} is listed here and on ${placeName(other.place)}, and one of the rows adds nothing to the other. ${GIVE_REFERENCES}. If not, remove that row.`;
          return { rows: [other, entry], message };
        }
        if (isBare && coversTo) owed.set(this.periodOf(entry), entry);
      }
    }
    return undefined;
  }

  /** What a row that only lists somebody could add to their other rows. */
  private pointsOf(entry: Entry): string[] {
    const { role = "", joined, "cycle opened": cycle, "also known as": others } = entry.values;
    const points = [
      `role ${comparableRole(role)}`,
      cycle && "cycle",
      joined && `joined ${joined}`,
      others && `also ${others}`,
    ];
    const period = this.periodOf(entry);
    // A row that has not been filed may name its period, and leave `covers to` blank.
    const named = this.periodOf(entry, false);
    return [...points, period && `period ${period}`, named && `period ${named}`].filter(Boolean) as string[];
  }
}

/** Two rows list one name, and have no other reference in common; or they list one ID under two names. */
function otherReferences(rows: readonly Entry[]): Sign | undefined {
  const othersOn = (entry: Entry) =>
    [
      ...(entry.values["also known as"]?.split(";") ?? []),
      ...Object.values(entry.details ?? {}).filter(isEmail),
    ]
      .filter((other) => isName(nameOn(entry)) || styleOf(other.trim()) === "name")
      .map(referenceKey);
  const [first, ...rest] = rows.filter((entry) => entry.values.role && othersOn(entry).length > 0);
  const known = first ? othersOn(first) : [];
  const other = rest.find(
    (entry) =>
      othersOn(entry).some((ref) => !known.includes(ref)) &&
      known.some((ref) => !othersOn(entry).includes(ref)),
  );
  if (!first || !other) return undefined;
  const differing = (one: Entry, another: Entry) =>
    shortened(othersOn(one).find((ref) => !othersOn(another).includes(ref)) ?? "");
  const message = `${nameOn(other)} is also "${differing(other, first)}" here, and "${differing(first, other)}" on ${placeName(first.place)}. ${GIVE_REFERENCES}. If not, write the same on both rows.`;
  return { rows: [first, other], message };
}

function nameOn({ values }: Entry): string {
  return values.person as string;
}

/** Equal for headers that give the same facts, whatever they call them and whatever else they have. */
function factsUnder({ positions }: SourceColumns): string {
  return [...positions.keys()]
    .filter((column) => FIELD_RECORDS[column].spoils)
    .sort()
    .join();
}

function isSameTable(a: SourceColumns, b: SourceColumns): boolean {
  return a === b || factsUnder(a) === factsUnder(b);
}

/**
 * Somebody has a role in two tables with the same header, and a return in only one. Each table is a sheet, or a block
 * under a title of its own, as where there is one for each client.
 */
function inTwoTables(rows: readonly Entry[]): Sign | undefined {
  const [{ place, block }] = rows as [Entry];
  if (rows.every((entry) => entry.place.sheet === place.sheet && entry.block === block)) return undefined;
  const filed = new Map<string, Entry>();
  const unfiled = new Map<string, Entry>();
  for (const inTable of groupBy(rows, (entry) => `${entry.block} ${entry.place.sheet}`).values()) {
    const listing = inTable.find(({ values }) => values.role);
    if (!listing) continue;
    const facts = factsUnder(listing.columns);
    (inTable.some(({ hasFiled }) => hasFiled) ? filed : unfiled).set(facts, listing);
    const [withReturn, without] = [filed.get(facts), unfiled.get(facts)];
    if (!withReturn || !without) continue;
    const table = withReturn.place.sheet === without.place.sheet ? "table" : "sheet";
    const message = `${nameOn(without)} has a role and no return on this ${table}, and both on ${placeName(withReturn.place)}. If each ${table} is an engagement, give them an "engagement" column. ${GIVE_REFERENCES}. If not, keep the role on one ${table}.`;
    return { rows: [withReturn, without], message };
  }
  return undefined;
}
