// The columns of a plain sheet that are not read, and what may be lost with them.
import { type Field, IAR1, type Rulebook } from "@attest/rulebook";
import { shortened } from "../../model/characters.js";
import type { Diagnostic } from "../../model/diagnostics.js";
import type { Column } from "../../model/layout.js";
import { nameKey } from "../../model/name-key.js";
import { type Place, placeName } from "../../model/place.js";
import { referenceKey } from "../../model/references.js";
import { FIELDS } from "../../model/statement.js";
import { type ColumnNames, fieldsOf, type Header } from "./columns.js";
import type { Engagement } from "./engagements.js";
import { isOutOfLine } from "./row.js";
import type { Entry } from "./scan.js";
import { type Cell, cellAt, columnLetters, type Row } from "./sheet.js";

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
const MAX_COLUMNS = 20;
const MAX_PEOPLE = 20_000;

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
        if (grouping.byPerson.size < MAX_PEOPLE) grouping.byPerson.set(key, { text, place });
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
      if (!this.byName.has(name) && this.byName.size < MAX_COLUMNS)
        this.byName.set(name, { byPerson: new Map() });
      const grouping = this.byName.get(name);
      const fillsDown = position < (positions.get("person") ?? 0);
      if (grouping && this.watched.every((each) => each.grouping !== grouping))
        this.watched.push({ position, grouping, fillsDown });
    }
  }
}

/** What is said of every register in a file, and the fields that are then unreadable for everybody. */
export interface FileNotice {
  diagnostic: Diagnostic;
  place: Place;
  fields?: readonly Field[];
}

function unused(severity: Diagnostic["severity"], message: string): Diagnostic {
  return { code: "unused_column", severity, message };
}

function textsMeantFor(column: Column, headers: readonly Header[]): string[] {
  const misspelt = headers.flatMap(({ misspeltAt }) => [...misspeltAt.values()]);
  return misspelt.flatMap(({ meant, texts }) => (meant === column ? [...texts] : []));
}

/** Unread, these columns would merge two engagements, or let IAR-1 stand in for another rulebook. */
function decisiveColumns(
  headers: readonly Header[],
  engagements: readonly Engagement[],
  rulebook?: Rulebook,
): Column[] {
  const refs = [...textsMeantFor("engagement", headers), ...engagements.flatMap(({ ref }) => ref ?? [])];
  const isOther = (id: string) => referenceKey(id) !== referenceKey(IAR1.id);
  const columns: Column[] = [];
  if (new Set(refs.map(referenceKey)).size > 1) columns.push("engagement");
  if (!rulebook && textsMeantFor("rulebook", headers).some(isOther)) columns.push("rulebook");
  return columns;
}

function mergedAcross({ person, first, second }: Split): string {
  const [one, other] = [first, second].map(
    ({ text, place }) => `"${shortened(text)}" on ${placeName(place)}`,
  );
  return `${shortened(person)} is under both ${one} and ${other}, and those rows were merged, so a return on either counts for both. If these are different engagements, rename the column "engagement", or name it in a layout, and check again.`;
}

function unusedNamed(
  { text, column: position }: Cell,
  header: Header,
  names: ColumnNames,
  decisive: readonly Column[],
  groupings: Groupings,
): FileNotice {
  const place = { ...header.place, column: position };
  const notRead = `Column ${columnLetters(position)}, "${shortened(text)}", is not read`;
  const known = names(text)?.column;
  if (known) {
    const read = columnLetters(header.positions.get(known) as number);
    const message = `${notRead}, because column ${read} gives "${known}". If it is the one that counts, rename the other.`;
    return { diagnostic: unused("warning", message), place };
  }
  const meant = header.misspeltAt.get(position)?.meant;
  if (!meant) {
    const split = groupings.splitUnder(text);
    const advice = split
      ? mergedAcross(split)
      : "If it holds facts, give it one of the usual names, or name it in a layout.";
    return { diagnostic: unused("warning", `${notRead}. ${advice}`), place };
  }
  const message = `${notRead}, and looks like a slip for "${meant}", which is missing. Correct its name.`;
  const fields = decisive.includes(meant) ? FIELDS : fieldsOf([meant]);
  return { diagnostic: unused("error", message), place, fields };
}

function unusedNameless([position, place]: [number, Place]): FileNotice {
  const message = `Column ${columnLetters(position)} has no name, and is not read. If it holds facts, name it in the header.`;
  return { diagnostic: unused("warning", message), place };
}

export function unusedColumns(
  headers: readonly Header[],
  engagements: readonly Engagement[],
  names: ColumnNames,
  groupings: Groupings,
  rulebook?: Rulebook,
): FileNotice[] {
  const decisive = decisiveColumns(headers, engagements, rulebook);
  return headers.flatMap((header) => [
    ...header.row.cells
      .filter(({ column }) => !header.columnAt.has(column))
      .map((cell) => unusedNamed(cell, header, names, decisive, groupings)),
    ...[...header.unnamed].map(unusedNameless),
  ]);
}
