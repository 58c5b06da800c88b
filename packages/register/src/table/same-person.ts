// Rows with one reference are read as one person's, so a return on any of them counts for all. This finds the
// signs that they are two people's, or are about two engagements.
import { comparableRole, groupBy } from "@attest/rulebook/internal";
import { nameKey, shortened } from "../model/characters.js";
import { placeName } from "../model/place.js";
import { referenceKey } from "../model/references.js";
import { dayStated } from "../model/statement.js";
import type { FileDates } from "../read/dates.js";
import type { StatementLog } from "../read/statement-log.js";
import { type ColumnKind, isNamedAsBody, kindOfColumn } from "./cell-kinds.js";
import { type ColumnNames, FIELD_OF, type Header } from "./columns.js";
import { factColumns, hasInterest, isNoReference } from "./row.js";
import type { Entry } from "./scan.js";
import type { RowsByHeader } from "./settle-columns.js";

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
  /** For a column of unknown kind, whether its labels sort people into groups. */
  groupsPeople: boolean;
  /** Where a label is written once for a run of rows, what it is on each of them. */
  labels?: ReadonlyMap<Entry, string>;
}

/** Enough cells to show what a column holds. */
const SAMPLE_CELLS = 200;
const OF_A_LISTING = ["role", "cycle opened", "joined", "covers to"];
const GIVE_REFERENCES = "If these are two people, give them different references";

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

/**
 * Whether two people share a label, and one period has two labels. With one for each period they only follow time,
 * unless they are those of companies.
 */
function sortsPeople(name: string, position: number, entries: readonly Entry[]): boolean {
  const personOf = new Map<string, string>();
  const labelOf = new Map<string | undefined, string>();
  let isShared = false;
  let isMixed = isNamedAsBody(name);
  for (const { unread, values } of entries) {
    const label = unread?.[position];
    if (!label || !values.person || isNoReference(label)) continue;
    const person = referenceKey(values.person);
    isShared ||= (personOf.get(label) ?? person) !== person;
    isMixed ||= (labelOf.get(values["covers to"]) ?? label) !== label;
    if (isShared && isMixed) return true;
    personOf.set(label, person);
    labelOf.set(values["covers to"], label);
  }
  return false;
}

function watchedIn(header: Header, entries: readonly Entry[], names: ColumnNames): WatchedColumn[] {
  return [...header.unreadAt].flatMap(([position, name]) => {
    const meaning = names.meaningOf(name);
    const isOwnField =
      meaning && !meaning.isTentative && meaning.column !== "person" && meaning.column !== "engagement";
    if (isOwnField || header.twinAt.has(position)) return [];
    const kind = meaning?.column === "person" ? "reference" : kindOfColumn(name, sampleOf(entries, position));
    if (kind === "harmless") return [];
    const mayBeLabels = kind !== "reference" && position < (header.positions.get("person") ?? 0);
    return {
      position,
      name,
      key: nameKey(name),
      kind,
      groupsPeople: kind === "unknown" && sortsPeople(name, position, entries),
      labels: mayBeLabels ? labelsIn(entries, position) : undefined,
    };
  });
}

function textUnder({ position, labels }: WatchedColumn, entry: Entry): string | undefined {
  const text = entry.unread?.[position] ?? labels?.get(entry);
  return text && !isNoReference(text) ? text : undefined;
}

/** Equal for `Sam Reed` and `REED, Sam`. */
function wordsKey(text: string): string {
  return referenceKey(text)
    .split(/[\s,]+/)
    .sort()
    .join(" ");
}

/** Whether a row says no more of its person than their role and cycle, their joining, and a period that they owe. */
function onlyLists(entry: Entry): boolean {
  const { role, filed } = entry.values;
  return Boolean(role) && !filed && factColumns(entry).every((column) => OF_A_LISTING.includes(column));
}

/** Whether a row gives a role, and at most a return of nothing. On any other, a label may be about its fact. */
function isPlainListing(entry: Entry): boolean {
  const { role, "roster change": change, closes } = entry.values;
  return Boolean(role) && !change && !closes && !hasInterest(entry);
}

/** What is known of the columns that are not read, for the rows of any of a file's registers. */
export class SamePerson {
  private readonly watched = new Map<Header, WatchedColumn[]>();

  constructor(
    private readonly rows: RowsByHeader,
    private readonly names: ColumnNames,
    private readonly dates: FileDates,
  ) {}

  /** Makes somebody's role unreadable at the first sign that their rows are not one person's. */
  check(rows: readonly Entry[], out: StatementLog): void {
    const sound = rows.filter(({ flaws }) => flaws.length === 0);
    if (sound.length < 2) return;
    const sign =
      this.differing(sound) ?? inTwoTables(sound) ?? this.repeated(sound) ?? this.joinedTwice(sound);
    if (!sign) return;
    const [first, second] = sign.rows;
    const fault = { code: "duplicate_person", message: sign.message } as const;
    const detail = `${placeName(first.place)} and ${placeName(second.place)} may be about two people or two engagements`;
    out.push({
      type: "unread",
      origin: second.place,
      fault,
      refs: [nameOn(second)],
      fields: ["role"],
      detail,
    });
  }

  private columnsOf({ header }: Entry): WatchedColumn[] {
    const columns = this.watched.get(header) ?? watchedIn(header, this.rows.get(header) ?? [], this.names);
    this.watched.set(header, columns);
    return columns;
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
        if (!first) seen.set(key, { entry, text });
        else if (first.text !== text && wordsKey(first.text) !== wordsKey(text)) {
          const isGrouped = column.groupsPeople && isPlainListing(first.entry) && isPlainListing(entry);
          if (kind === "unknown" && !isGrouped && !this.couldHideMiss(first.entry, entry)) continue;
          const fix =
            kind === "reference"
              ? 'If these are two people, name that column "person", here or in a layout'
              : `If these are two engagements, name that column "engagement", here or in a layout. ${GIVE_REFERENCES}`;
          const message = `${nameOn(entry)} has "${shortened(text)}" under "${shortened(name)}" here, and "${shortened(first.text)}" on ${placeName(first.entry.place)}. ${fix}. If it does not matter, list the column under "ignoreColumns" in a layout.`;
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
      isSameTable(a.header, b.header) &&
      onlyLists(bare) &&
      Boolean(other.values.role && other.values.filed) &&
      isSamePeriod
    );
  }

  /** A row repeats the role on an earlier row of its table, and adds nothing; or owes a period that another has filed. */
  private repeated(rows: readonly Entry[]): Sign | undefined {
    if (!rows.some(onlyLists)) return undefined;
    for (const listings of groupBy(
      rows.filter(({ values }) => values.role),
      ({ header }) => header,
    ).values()) {
      const first = listings[0] as Entry;
      const said = new Set<string>();
      const owed = new Map<string, Entry>();
      for (const entry of listings) {
        const known = said.size;
        for (const each of this.pointsOf(entry)) said.add(each);
        const { filed, "covers to": coversTo } = entry.values;
        const isBare = onlyLists(entry);
        const other = isBare ? said.size === known && first : filed && owed.get(this.periodOf(entry));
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

  /** Two dates under `joined` with no leaving between them. Ask only once the file's dates have been read. */
  private joinedTwice(rows: readonly Entry[]): Sign | undefined {
    if (!rows.some(({ values }) => values.joined)) return undefined;
    const dayIn = ({ place }: Entry, text?: string) =>
      text ? dayStated(this.dates.read(text, place)) : null;
    const joinings = rows.flatMap((entry) => {
      const day = dayIn(entry, entry.values.joined);
      return day ? { entry, day } : [];
    });
    const leavings = rows.flatMap((entry) => {
      const { left, "roster change": change = "", "change date": changedOn } = entry.values;
      return dayIn(entry, left ?? (/vacated/i.test(change) ? changedOn : undefined)) ?? [];
    });
    joinings.sort((a, b) => Number(a.day > b.day) - Number(a.day < b.day));
    for (const [at, { entry, day }] of joinings.entries()) {
      const before = joinings[at - 1];
      if (!before || before.day === day || leavings.some((left) => left >= before.day && left <= day))
        continue;
      const message = `${nameOn(entry)} joined on ${day} here, and on ${before.day} on ${placeName(before.entry.place)}, and did not leave in between. ${GIVE_REFERENCES}. If not, give the day that they left.`;
      return { rows: [before.entry, entry], message };
    }
    return undefined;
  }
}

function nameOn({ values }: Entry): string {
  return values.person as string;
}

/** Equal for headers that give the same facts, whatever they call them and whatever else they have. */
function factsUnder({ positions }: Header): string {
  return [...positions.keys()]
    .filter((column) => FIELD_OF[column])
    .sort()
    .join();
}

function isSameTable(a: Header, b: Header): boolean {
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
    const facts = factsUnder(listing.header);
    (inTable.some(({ values }) => values.filed) ? filed : unfiled).set(facts, listing);
    const [withReturn, without] = [filed.get(facts), unfiled.get(facts)];
    if (!withReturn || !without) continue;
    const table = withReturn.place.sheet === without.place.sheet ? "table" : "sheet";
    const message = `${nameOn(without)} has a role and no return on this ${table}, and both on ${placeName(withReturn.place)}. If each ${table} is an engagement, give them an "engagement" column. ${GIVE_REFERENCES}. If not, keep the role on one ${table}.`;
    return { rows: [withReturn, without], message };
  }
  return undefined;
}
