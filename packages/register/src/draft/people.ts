// Which column says whose each row is.

import { referenceKey } from "../model/references.js";
import { quoted } from "../table/header.js";
import { Proposal } from "./proposal.js";
import { Roster } from "./roster.js";
import type { SourcedTable } from "./sourced.js";
import { type ExportTable, headersOf, joinedCells, ranked, type TableColumn } from "./tables.js";

/** A way to refer to people: one column, or the two of a first and a last name. */
export interface Reference {
  kind: "ID" | "address" | "name";
  table: ExportTable;
  columns: TableColumn[];
  cells: string[];
  /** Its different cells, as references are compared. */
  keys: Set<string>;
}

const COMPARED_ROWS = 200;
/** A column tells people apart if it has this share as many values as there are people. */
const NEARLY_ALL = 0.75;

function referenceOf(kind: Reference["kind"], table: ExportTable, columns: TableColumn[]): Reference {
  const cells = joinedCells(columns);
  const keys = new Set(cells.map(referenceKey));
  keys.delete("");
  return { kind, table, columns, cells, keys };
}

/** A column that counts 1, 2, 3 is another number for each person in next week's download. */
function numbersRows({ cells, shape }: TableColumn): boolean {
  return shape === "numbers" && cells.every((cell) => Number(cell) <= 2 * cells.length + 10);
}

const found = new WeakMap<ExportTable, Reference[]>();

/** The columns that may refer to the person whom a row is about: IDs first, then addresses, then names. */
export function referencesIn(table: ExportTable): Reference[] {
  const known = found.get(table);
  if (known) return known;
  const isOwn = (column: TableColumn) => !column.means("somebodyElse") || column.means("name");
  const own = table.columns.filter(
    (column) => isOwn(column) && (column.values.length > 0 || table.rowCount === 0),
  );
  const plain = own.filter((column) => column.is("text", "numbers", "empty"));
  const isCode = ({ texts }: TableColumn) => texts.length > 0 && texts.every((text) => /\d/.test(text));
  const ids = [
    ...ranked("id", plain),
    ...ranked("name", plain).filter(isCode),
    ...ranked("bareId", plain).filter((column) => !numbersRows(column) && column.words !== "code"),
  ];
  const addresses = own.filter(
    (column) => column.is("addresses") || (column.is("empty") && column.means("address")),
  );
  const byTrust = [...new Set([...ranked("address", addresses), ...addresses])].sort(
    (a, b) => Number(a.means("private")) - Number(b.means("private")),
  );
  const names = ranked("name", plain)
    .filter((column) => !isCode(column))
    .map((column) => [column]);
  const [[first], [last]] = [ranked("firstName", plain), ranked("lastName", plain)];
  if (first && last) names.splice(names[0]?.[0]?.words.includes("preferred") ? 0 : 1, 0, [first, last]);
  const references = [
    ...ids.map((column) => referenceOf("ID", table, [column])),
    ...byTrust.map((column) => referenceOf("address", table, [column])),
    ...names.map((columns) => referenceOf("name", table, columns)),
  ];
  found.set(table, references);
  return references;
}

function isBareId({ columns }: Reference): boolean {
  return columns.some((column) => column.means("bareId"));
}

/** The reference to put people on the roster under: the most trusted that everybody has, and nobody shares. */
export function ownReference(table: ExportTable, isRowPerPerson: boolean): Reference | undefined {
  const all = referencesIn(table);
  const references = isRowPerPerson ? all : all.filter((reference) => !isBareId(reference));
  const people = Math.max(...references.map(({ keys }) => keys.size));
  const distinct = references.filter(({ keys }) => keys.size >= NEARLY_ALL * people);
  const isFull = ({ cells }: Reference) => !cells.includes("");
  const firm = distinct.filter(({ kind }) => kind !== "name");
  return firm.find(isFull) ?? firm[0] ?? distinct.find(isFull) ?? distinct[0];
}

function share(keys: ReadonlySet<string>, known: { has(key: string): boolean }): number {
  let count = 0;
  for (const key of keys) if (known.has(key)) count += 1;
  return keys.size === 0 ? 0 : count / keys.size;
}

/** A column of some table, and the column of a roster that has its values. */
interface RosterLink {
  reference: Reference;
  to: Reference;
  share: number;
}

/** The ways in which other systems write a roster's references. */
function formsOf({ kind, cells, columns }: Reference): string[][] {
  if (kind !== "name") return [cells];
  const [first, last] = columns;
  if (first && last) return [cells, last.cells.map((name, row) => `${name}, ${first.cells[row]}`)];
  const turned = (name: string) =>
    name.includes(",") ? name.replace(/^([^,]+), ?(.+)$/, "$2 $1") : name.replace(/^(\S+) (.+)$/, "$2, $1");
  return [cells, cells.map(turned)];
}

/** Whether two links put most rows down to different people. The address is then somebody else's. */
function disagree(a: RosterLink, b: RosterLink): boolean {
  if (a.to.table !== b.to.table) return false;
  const [first = [], second = []] = [a, b].map(({ reference, to }) => {
    const rowOf = new Map(
      formsOf(to).flatMap((cells) => cells.map((cell, row) => [referenceKey(cell), row] as const)),
    );
    return reference.cells
      .slice(0, COMPARED_ROWS)
      .map((cell) => (cell ? rowOf.get(referenceKey(cell)) : undefined));
  });
  const pairs = first.flatMap((row, at) =>
    row === undefined || second[at] === undefined ? [] : [row === second[at]],
  );
  return 2 * pairs.filter(Boolean).length < pairs.length;
}

/** The column of a table whose values the rosters have: an ID or an address if one fits, and else a name. */
export function linkTo(rosters: readonly ExportTable[], table: ExportTable): RosterLink | undefined {
  const named = referencesIn(table);
  // Under a header that says nothing, such as "Custom 1", the values alone may show it. Small numbers cannot.
  const unnamed = table.columns
    .filter((column) => column.is("text") && !column.means("somebodyElse"))
    .filter((column) => !named.some(({ columns }) => columns.includes(column)))
    .map((column) => referenceOf("ID", table, [column]));
  const targets = rosters
    .flatMap(referencesIn)
    .map((to) => ({ to, keys: new Set(formsOf(to).flat().filter(Boolean).map(referenceKey)) }));
  const linksOf = (reference: Reference): RosterLink[] => {
    const filled = reference.cells.filter(Boolean).length / table.rowCount;
    const fitting = targets.filter(({ keys }) => share(reference.keys, keys) > 0);
    const to = fitting.sort((a, b) => share(reference.keys, b.keys) - share(reference.keys, a.keys))[0]?.to;
    const alike = fitting.filter((each) => each.to.kind === to?.kind);
    const has = (key: string) => alike.some(({ keys }) => keys.has(key));
    return to ? [{ reference, to, share: filled * share(reference.keys, { has }) }] : [];
  };
  const bestOf = (links: RosterLink[]) => {
    const most = Math.max(...links.map((link) => link.share));
    // Of those that fit about as well, one that names few people is a column of their managers.
    const near = links.filter((link) => link.share >= Math.max(0.5, most - 0.1));
    const people = Math.max(...near.map(({ reference }) => reference.keys.size));
    return near.find(({ reference }) => reference.keys.size >= NEARLY_ALL * people);
  };
  const [links, guesses] = [named.flatMap(linksOf), unnamed.flatMap(linksOf)];
  const isFirm = ({ to }: RosterLink) => to.kind !== "name";
  const firm = bestOf(links.filter(isFirm)) ?? bestOf(guesses.filter(isFirm));
  const byName = bestOf(links.filter((link) => !isFirm(link)));
  return firm && !(byName && disagree(firm, byName)) ? firm : byName;
}

function askForIds(proposal: Proposal, { columns }: Reference, risk: string): void {
  proposal.ask(
    columns[0],
    "columns.person",
    `People are ${risk}. Can the export include an ID or an address?`,
  );
}

/** Puts a table's people on the roster, with their names and their addresses. */
export function takePeople(proposal: Proposal, person: Reference): void {
  const references = referencesIn(proposal.table);
  const article = person.kind === "name" ? "a" : "an";
  proposal.take("person", person.columns, `It has ${article} ${person.kind} for each person.`);
  if (person.kind === "name")
    askForIds(proposal, person, "told apart only by name, so two with one name would be taken for one");
  else proposal.take("name", references.find(({ kind }) => kind === "name")?.columns, "It holds names.");
  // An address that many people have is a team's, and a private one has no place in a report.
  const isOwn = ({ keys, cells }: Reference) =>
    keys.size >= NEARLY_ALL * new Set(person.cells.filter((_, row) => cells[row])).size;
  const addresses = references
    .filter((each) => each.kind === "address" && each !== person && isOwn(each))
    .flatMap(({ columns }) => columns)
    .filter((column) => !column.means("private"));
  proposal.take("also known as", addresses, "It holds addresses, by which other files may refer to people.");
  if (addresses[0]) proposal.carry(addresses[0]);
}

/** Whose each reference of one kind is, in every form, by its key. One that two people share is nobody's. */
function ownersOf(rosters: readonly SourcedTable[], kind: Reference["kind"]): Map<string, string> {
  const owners = new Map<string, string>();
  for (const roster of rosters) {
    const people = roster.cellsFor("person");
    for (const cells of referencesIn(roster.table).flatMap((each) =>
      each.kind === kind ? formsOf(each) : [],
    )) {
      for (const [row, key] of cells.map(referenceKey).entries()) {
        const person = people[row];
        if (person && key) owners.set(key, (owners.get(key) ?? person) === person ? person : "");
      }
    }
  }
  return owners;
}

/** Takes the column that refers to the roster's people, and sees to it that the roster knows them that way. */
export function takeWhose(proposal: Proposal, rosters: readonly SourcedTable[]): void {
  const tables = rosters.map(({ table }) => table);
  const link = linkTo(tables, proposal.table);
  if (!link) {
    // Where the values show nothing, the best header is one of a sort that the roster has too.
    const kinds = tables.flatMap(referencesIn).map(({ kind }) => kind);
    const named = referencesIn(proposal.table).filter((reference) => !isBareId(reference));
    const guess = named.find(({ kind }) => kinds.includes(kind)) ?? named[0];
    proposal.take("person", guess?.columns, "Its header names a person, though the roster lacks its values.");
    return;
  }
  const { reference, to, share } = link;
  const headers = headersOf(to.columns);
  const why = `The roster has ${Math.round(100 * share)}% of its values, under ${quoted(headers)}.`;
  proposal.take("person", reference.columns, why);
  for (const roster of headers.length === 1 ? rosters : []) {
    if (!(roster instanceof Proposal) || String(roster.source.columns.person) === headers[0]) continue;
    roster.take("also known as", roster.table.named(headers), "Another file refers to people by it.");
  }
  // What the roster holds in two columns, or the other way round, is no reference of theirs, and has to be listed.
  const known = new Roster(rosters);
  const unknown = [...new Set(reference.cells)].filter((cell) => !known.find(cell));
  const owners = ownersOf(unknown.length > 0 ? rosters : [], to.kind);
  proposal.translate("person", unknown, (cell) => owners.get(referenceKey(cell)) || undefined);
  const risk =
    "matched to the roster only by name, which fails for two with one name, or for another spelling";
  if (to.kind === "name") askForIds(proposal, reference, risk);
}
