// The table of restricted entities. A row that is misread would clear whoever holds its entity, so any problem
// refuses the whole list.
import {
  type IsoDate,
  type Problem,
  parseRestricted,
  type RestrictedEntity,
  type RestrictedResult,
} from "@attest/rulebook";
import { isSlipFor, nameKey, shortened } from "../model/characters.js";
import type { DateOrder, ReadOptions } from "../model/options.js";
import { type Cell, Refusal, type Row, type Sheet } from "../model/sheet.js";
import { spelledDate, whyNotADate } from "../read/date-spellings.js";
import { sheetsOf } from "./read-sheets.js";

type Key = keyof RestrictedEntity;

/** The headers of each key. Where a table has two for `name`, the later gives aliases. */
const HEADERS: Record<Key, readonly string[]> = {
  name: [
    "name",
    "entity",
    "entity name",
    "restricted entity",
    "issuer",
    "issuer name",
    "company",
    "company name",
    "legal name",
    "security",
    "security name",
    "client",
    "client name",
  ],
  aliases: [
    "aliases",
    "alias",
    "also known as",
    "other names",
    "former names",
    "former name",
    "trading name",
  ],
  symbols: ["symbols", "symbol", "ticker", "tickers", "ticker symbol", "isin", "cusip", "sedol"],
  from: ["from", "restricted from", "restricted since"],
  until: ["until", "restricted until", "restricted to"],
};
const KEYS = new Map(
  Object.entries(HEADERS).flatMap(([key, headers]) => headers.map((header) => [nameKey(header), key as Key])),
);

function keyOf(header: string): Key | undefined {
  const name = nameKey(header);
  if (KEYS.has(name)) return KEYS.get(name);
  // One more name or symbol to look for clears nobody, so these are taken loosely, and even when misspelt.
  if (/ticker|symbol/.test(name) || isSlipFor(name, "symbols") || isSlipFor(name, "ticker")) return "symbols";
  return /alias|affiliate|subsidiar|^aka$/.test(name) || isSlipFor(name, "aliases") ? "aliases" : undefined;
}

const NOTHING = /^(?:n\/a|none|-+)$/i;

/** Whether these headers are a restricted list's, and could be no export's: a column of names is not enough. */
export function isRestrictedHeader(headers: readonly string[]): boolean {
  const names = headers.map(nameKey);
  const keys = headers.map(keyOf);
  const isAboutPeople = names.some((name) =>
    /person|employee|staff|email|role|jobtitle|quantity|acquired|filed/.test(name),
  );
  const isTelling =
    keys.includes("symbols") || names.some((name) => /^(?:restricted|entity|issuer|alias)/.test(name));
  return keys.includes("name") && isTelling && !isAboutPeople;
}

function scoreAsHeader({ cells }: Row): number {
  const keys = new Set(cells.map(({ text }) => keyOf(text)));
  keys.delete(undefined);
  return keys.has("name") ? keys.size : 0;
}

/** A row under a header, with its cells by key. */
interface EntityRow {
  place: string;
  cells: Partial<Record<Key, Cell[]>>;
  flaw: string | undefined;
}

function flawOf({ cells, delimited }: Row, header: Row): string | undefined {
  if (delimited?.hasStrayQuote)
    return "has a quotation mark that is not closed where its cell ends: close it";
  if (delimited && (cells.at(-1)?.column ?? 0) > (header.delimited?.width ?? 0)) {
    return "has more cells than the header: put quotation marks round any text that holds the separator";
  }
  if (delimited?.isUnfinished && delimited.width < (header.delimited?.width ?? 0)) {
    return "stops short, so the file may have lost its end: save it again, or complete the line";
  }
  const broken = cells.find(({ isBroken }) => isBroken);
  return broken && `holds ${shortened(broken.text)}: mend the formula, or type the value`;
}

function rowsOf(sheet: Sheet): Row[] {
  const rows: Row[] = [];
  sheet.rows.forEach((row) => {
    rows.push(row);
  });
  return rows;
}

/** The first of the rows near the top that names the most keys. */
function headerOf(rows: readonly Row[]): Row | undefined {
  const scores = rows.slice(0, 40).map(scoreAsHeader);
  return scores.some(Boolean) ? rows[scores.indexOf(Math.max(...scores))] : undefined;
}

function entityRows(sheet: Sheet, problems: Problem[]): EntityRow[] {
  const rows = rowsOf(sheet);
  const header = headerOf(rows);
  if (!header) {
    const message = 'has no header "name" or "Entity": put one above the names, or remove what is no list';
    if (rows.length > 0)
      problems.push({ path: sheet.name === undefined ? "" : `sheet "${sheet.name}"`, message });
    return [];
  }
  const keyAt = new Map(header.cells.map(({ column, text }) => [column, keyOf(text)]));
  return rows.slice(rows.indexOf(header) + 1).map((row) => {
    const cells: EntityRow["cells"] = {};
    for (const cell of row.cells) {
      const key = keyAt.get(cell.column);
      if (key && !NOTHING.test(cell.text)) cells[key] = [...(cells[key] ?? []), cell];
    }
    const place = sheet.name === undefined ? `line ${row.line}` : `sheet "${sheet.name}", row ${row.line}`;
    return { place, cells, flaw: flawOf(row, header) };
  });
}

/** The one order of day and month that the list's dates show, if they show one. */
function orderShown(rows: readonly EntityRow[]): DateOrder | undefined {
  const shown = new Set<DateOrder>();
  for (const { text } of rows.flatMap(({ cells }) => [...(cells.from ?? []), ...(cells.until ?? [])])) {
    const date = spelledDate(text);
    if (date && typeof date === "object" && !date.hasShortYear && !date.dmy !== !date.mdy)
      shown.add(date.dmy ? "dmy" : "mdy");
  }
  return shown.size === 1 ? [...shown][0] : undefined;
}

function dayIn(
  { text, day }: Cell,
  order: DateOrder | undefined,
): { ok: true; day: IsoDate } | { ok: false; why: string } {
  const date = day ?? spelledDate(text);
  if (typeof date === "string") return { ok: true, day: date };
  if (!date || !(date.dmy ?? date.mdy)) return { ok: false, why: whyNotADate(text) };
  const read = order ? date[order] : date.dmy === date.mdy && !date.hasShortYear && date.dmy;
  if (read) return { ok: true, day: read };
  const cause = order ? `is not a real day in the order ${order}` : "could be day first or month first";
  return { ok: false, why: `"${shortened(text)}" ${cause}. Write it as yyyy-mm-dd.` };
}

function entityOf(
  { place, cells }: EntityRow,
  order: DateOrder | undefined,
  problems: Problem[],
): RestrictedEntity {
  const [name, ...otherNames] = cells.name ?? [];
  const entity: { -readonly [K in keyof RestrictedEntity]: RestrictedEntity[K] } = { name: name?.text ?? "" };
  const listed = (from: readonly Cell[], between: RegExp) =>
    from
      .flatMap(({ text }) => text.split(between))
      .map((text) => text.trim())
      .filter(Boolean);
  const aliases = listed([...otherNames, ...(cells.aliases ?? [])], /[;\n]/);
  // A name may hold a comma, and a symbol never does.
  const symbols = listed(cells.symbols ?? [], /[;,\n]/);
  if (aliases.length > 0) entity.aliases = aliases;
  if (symbols.length > 0) entity.symbols = symbols;
  if (name?.text.includes(";"))
    problems.push({
      path: `${place}, name`,
      message: 'holds several names: keep one, and put the others under "aliases"',
    });
  for (const key of ["from", "until"] as const) {
    const [cell, twin] = cells[key] ?? [];
    const read = cell && dayIn(cell, order);
    if (twin) problems.push({ path: `${place}, ${key}`, message: "is given in two columns: keep one" });
    else if (read?.ok) entity[key] = read.day;
    else if (read) problems.push({ path: `${place}, ${key}`, message: read.why });
  }
  return entity;
}

function restrictedIn(sheets: readonly Sheet[], dateOrder: DateOrder | undefined): RestrictedResult {
  const problems: Problem[] = [];
  const rows = sheets.flatMap((sheet) => entityRows(sheet, problems));
  for (const { place, flaw } of rows) if (flaw) problems.push({ path: place, message: flaw });
  const sound = rows.filter(({ flaw }) => !flaw);
  const order = orderShown(sound) ?? dateOrder;
  const result = parseRestricted(sound.map((row) => entityOf(row, order, problems)));
  for (const problem of result.ok ? [] : result.problems) {
    const path = problem.path.replace(
      /^\[(\d+)\]\.(\w+).*/,
      (_, at, key) => `${sound[Number(at)]?.place}, ${key}`,
    );
    problems.push({ ...problem, path });
  }
  if (rows.length === 0 && problems.length === 0)
    problems.push({ path: "", message: "lists no entity: check that it was saved in full" });
  return problems.length > 0 ? { ok: false, problems } : result;
}

export function restrictedFrom(
  bytes: Uint8Array,
  options: Pick<ReadOptions, "dateOrder" | "encoding">,
): RestrictedResult {
  try {
    return restrictedIn(sheetsOf(bytes, options, scoreAsHeader), options.dateOrder);
  } catch (error) {
    if (error instanceof Refusal)
      return { ok: false, problems: [{ path: "", message: error.diagnostic.message }] };
    throw error;
  }
}

export function holdsRestrictedList(bytes: Uint8Array): boolean {
  try {
    return sheetsOf(bytes, {}, scoreAsHeader).some((sheet) =>
      isRestrictedHeader(headerOf(rowsOf(sheet))?.cells.map(({ text }) => text) ?? []),
    );
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
