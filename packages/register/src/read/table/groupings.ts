// Engagements in a column of another name, such as "Client", are read as one. Somebody who is on two of them
// then has one set of facts, and a return that was filed for one answers for both.
import { nameKey } from "../../model/name-key.js";
import type { Place } from "../../model/place.js";
import { referenceKey } from "../../model/references.js";
import { type Entry, isOutOfLine } from "./entry.js";
import type { Header } from "./header.js";
import { cellAt, type Row } from "./sheet.js";

interface Sighting {
  text: string;
  place: Place;
}

/** Somebody whose rows have two different values in a column that is not read. */
export interface Split {
  person: string;
  first: Sighting;
  second: Sighting;
}

/** What has been seen under one name, on every sheet. */
interface Grouping {
  byPerson: Map<string, Sighting>;
  split?: Split;
}

interface Watched {
  position: number;
  grouping: Grouping;
  /** Left of the people, a label that is written once stands for the rows below it. */
  fillsDown: boolean;
  above?: string;
}

// An export may have a hundred columns that are not read, and these bound the memory that is spent on them.
const MOST_COLUMNS = 20;
const MOST_PEOPLE = 20_000;

/** Watches the columns that are not read, in those of a file's tables that have no engagement column. */
export class Groupings {
  private readonly byName = new Map<string, Grouping>();
  private header: Header | undefined;
  private watched: Watched[] = [];

  add(row: Row, entry: Entry): void {
    const { header, values, place } = entry;
    if (header !== this.header) this.watch(header);
    if (this.watched.length === 0 || isOutOfLine(entry)) return;
    const { person = "" } = values;
    const key = referenceKey(person);
    for (const watched of this.watched) {
      const { grouping } = watched;
      const text = cellAt(row, watched.position)?.text ?? watched.above;
      if (watched.fillsDown) watched.above = text;
      if (!text || !person || grouping.split) continue;
      const first = grouping.byPerson.get(key);
      if (!first) {
        if (grouping.byPerson.size < MOST_PEOPLE) grouping.byPerson.set(key, { text, place });
      } else if (first.text !== text && referenceKey(first.text) !== referenceKey(text)) {
        grouping.split = { person, first, second: { text, place } };
      }
    }
  }

  /** The first person who has two values under this name, if anybody has. */
  splitUnder(name: string): Split | undefined {
    return this.byName.get(nameKey(name))?.split;
  }

  private watch(header: Header): void {
    const { row, positions, columnAt } = header;
    this.header = header;
    this.watched = [];
    if (positions.has("engagement")) return;
    for (const { text, column: position } of row.cells.filter(({ column }) => !columnAt.has(column))) {
      const name = nameKey(text);
      if (!this.byName.has(name) && this.byName.size < MOST_COLUMNS)
        this.byName.set(name, { byPerson: new Map() });
      const grouping = this.byName.get(name);
      const fillsDown = position < (positions.get("person") ?? 0);
      if (grouping && this.watched.every((each) => each.grouping !== grouping))
        this.watched.push({ position, grouping, fillsDown });
    }
  }
}
