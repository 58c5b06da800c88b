// What can be settled about a plain sheet's columns only once all its rows have been seen.
import { MATTER_CODES } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import { nameKey } from "../model/characters.js";
import type { Column } from "../model/layout.js";
import type { Cell } from "../model/sheet.js";
import { ListedRefs } from "../read/listed-refs.js";
import { isYesOrNo, looksLikeDate, looksLikeSerial } from "./cell-kinds.js";
import { type ColumnNames, DATE_COLUMNS, type Header } from "./columns.js";
import { isBareValue, isListing, readCell, saysNothing } from "./row.js";
import { type Entry, isOutstanding, readPlainCell, type Table } from "./scan.js";

/** The rows under each header of a file. */
export type RowsByHeader = ReadonlyMap<Header, readonly Entry[]>;

interface HeldCell {
  entry: Entry;
  cell: Cell;
}

const OF_A_RESOLUTION: readonly Column[] = ["period", "about", "closed on", "closed by"];

function isDate({ cell }: HeldCell): boolean {
  return looksLikeDate(cell.text) || looksLikeSerial(cell.text);
}

/** Whether the cells under a tentative name are those of its field. A column with none fits. */
function fits(column: Column, all: readonly HeldCell[], { positions, tentativeAt }: Header): boolean {
  const cells = all.filter(
    ({ cell }) => !cell.isBroken && !saysNothing(cell.text, column) && !isOutstanding(cell, column),
  );
  const some = (test: (held: HeldCell) => boolean) => cells.length === 0 || cells.some(test);
  if (OF_A_RESOLUTION.includes(column)) return positions.has("closes");
  switch (column) {
    case "filed":
      // The file cannot be checked without it, so one cell that is no date must not lose the others.
      return some(isDate);
    case "declared":
      return (
        positions.has("filed") &&
        some(
          ({ cell: { text }, entry }) =>
            Boolean(entry.values.filed) && !isYesOrNo(text) && !isBareValue(text),
        )
      );
    case "closes":
      return some(({ cell }) => MATTER_CODES.some((code) => nameKey(code) === nameKey(cell.text)));
    case "event":
    case "concern":
      return [...tentativeAt.values()].includes(`${column} date`);
    case "event date":
      return positions.has("event");
    case "concern date":
      return positions.has("concern");
    case "in post":
      return some(({ cell }) => isYesOrNo(cell.text));
    case "kind":
      return positions.has("filed") || positions.has("closes") || positions.has("until");
    default:
      return !DATE_COLUMNS.has(column) || cells.every(isDate);
  }
}

function startReading(header: Header, position: number, column: Column): void {
  header.positions.set(column, position);
  header.columnAt.set(position, column);
  header.unreadAt.delete(position);
}

/** Reads each column that has a tentative name and cells that fit it. Those that others depend on come first. */
function readTentative(header: Header, entries: readonly Entry[]): void {
  const held = groupBy(
    entries.flatMap((entry) => entry.held?.map((cell) => ({ entry, cell })) ?? []),
    ({ cell }) => cell.column,
  );
  const isFirst = ([, column]: [number, Column]) => Number(column === "filed" || column === "closes");
  for (const [position, column] of [...header.tentativeAt].sort((a, b) => isFirst(b) - isFirst(a))) {
    const cells = held.get(position) ?? [];
    if (header.positions.has(column) || !fits(column, cells, header)) continue;
    startReading(header, position, column);
    for (const { entry, cell } of cells) {
      // A tracker may have a `Period` of its own beside the columns of its resolutions.
      if (column !== "period" || entry.values.closes) readPlainCell(entry, column, cell);
    }
  }
  for (const entry of entries) if (entry.held) entry.held = undefined;
}

/** The columns of a header that name its people, other than the one that is read. */
export function otherPersonColumns({ unreadAt, twinAt }: Header, names: ColumnNames): number[] {
  return [...unreadAt].flatMap(([at, name]) =>
    names.meaningOf(name)?.column === "person" && !twinAt.has(at) ? at : [],
  );
}

/**
 * Where one table goes by `Name` and another by `Email`, a table that has both joins them. Its other column gives
 * its people's other references or, if the roster knows them only by that one, says who they are.
 */
function joinByOtherReferences(rows: RowsByHeader, names: ColumnNames): void {
  const personName = ({ row, positions }: Header) =>
    nameKey(row.cells.find(({ column }) => column === positions.get("person"))?.text ?? "");
  if (new Set([...rows.keys()].map(personName).filter(Boolean)).size < 2) return;

  const known: string[] = [];
  const withoutRoster = [...rows].filter(([, entries]) => !entries.some(isListing));
  for (const [header, entries] of rows) {
    const listings = entries.filter(isListing);
    for (const { values } of listings) if (values.person) known.push(values.person);
    for (const at of listings.length > 0 ? otherPersonColumns(header, names) : []) {
      header.otherReferences.add(at);
      for (const entry of listings) {
        const text = entry.unread?.[at];
        if (!text || !entry.values.person) continue;
        readCell(entry, "also known as", { column: at, text });
        known.push(text);
      }
    }
  }
  const roster = new ListedRefs(known);
  for (const [header, entries] of withoutRoster) {
    if (entries.some(({ values }) => roster.has(values.person ?? ""))) continue;
    const at = otherPersonColumns(header, names).find((each) =>
      entries.some(({ unread }) => roster.has(unread?.[each] ?? "")),
    );
    if (at === undefined) continue;
    startReading(header, at, "person");
    for (const entry of entries) {
      const text = entry.unread?.[at];
      if (!text) continue;
      entry.values.person = undefined;
      readCell(entry, "person", { column: at, text });
    }
  }
}

/** A number is one reference, whether or not the format of its cell shows it with zeros. */
function restoreZeros(tables: readonly Table[]): void {
  const formatted = new Map(tables.flatMap((table) => [...table.formatted]));
  if (formatted.size === 0) return;
  for (const { entries } of tables) {
    for (const { values } of entries) values.person &&= formatted.get(values.person) ?? values.person;
  }
}

export function settleColumns(tables: readonly Table[], names: ColumnNames): RowsByHeader {
  const rows = new Map(tables.flatMap(({ headers }) => headers.map((header) => [header, [] as Entry[]])));
  for (const { entries } of tables) for (const entry of entries) rows.get(entry.header)?.push(entry);
  for (const [header, entries] of rows) if (header.tentativeAt.size > 0) readTentative(header, entries);
  restoreZeros(tables);
  joinByOtherReferences(rows, names);
  return rows;
}
