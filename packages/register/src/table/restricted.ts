// The table of restricted entities. A row that is misread would clear whoever holds its entity, so any problem
// refuses the whole list.
import {
  type IsoDate,
  type Problem,
  parseRestricted,
  type RestrictedEntity,
  type RestrictedResult,
} from "@attest/rulebook";
import { LEGAL_FORMS } from "@attest/rulebook/internal";
import { isSlipFor, nameKey, shortened } from "../model/characters.js";
import type { DateOrder, ReadOptions } from "../model/options.js";
import { allRows, type Cell, cellAt, type Row, type Sheet, unlessRefused } from "../model/sheet.js";
import { spelledDate, whyNotADate } from "../read/date-spellings.js";
import { isYesOrNo, looksLikeDate, orderShown } from "./cell-kinds.js";
import { saysNothing } from "./entry.js";
import { namelessColumn } from "./header.js";
import { isHarmless } from "./quiet.js";
import { sheetsOf } from "./read-sheets.js";
import { bestTableOn, type FoundTable } from "./scan.js";
import { wordsOf } from "./vocabulary.js";

type Key = keyof RestrictedEntity;

/** What the headers of each key are. Where a table has two for `name`, the later gives aliases. */
const HEADERS: Record<Key, RegExp> = {
  name: /^(?:name|(?:restricted )?(?:entity|issuer|company|security|client)(?: name)?|legal name)$/,
  // One more name or symbol to look for clears nobody, so these are taken loosely.
  symbols: /ticker|symbol|^(?:stock|trading|exchange) code|^(?:isin|cusip|sedol|ric)s?\b/,
  aliases:
    /alias|affiliate|subsidiar|^(?:aka|dba|also known as|formerly|trading as|brands?|(?:ultimate )?parent(?: company)?|group)$|^(?:other|former|previous|trading|trade|short|brand|group|related|associated|connected) (?:names?|compan(?:y|ies)|entit(?:y|ies)|part(?:y|ies))$/,
  from: /^(?:date )?(?:(?:restricted|restriction|effective|valid) )?(?:from|since|start|added|effective|restricted)(?: on| date)?$/,
  until:
    /^(?:date )?(?:(?:restricted|restriction|effective|valid) )?(?:until|to|end|removed|lifted|expiry|expires)(?: on| date)?$/,
};
/** Columns that hold neither another name to look for, nor a day on which a restriction begins or ends. */
const REMARKS =
  /\b(?:notes?|comments?|remarks?|reasons?|basis|type|category|sector|industry|status|exchange|market|currency|jurisdiction|domicile|relationship|services?|partner|manager|lead|contact|by|year end|reviewed|lei|cik|id|code|number|no|ref|reference)$/;
/** These would pass for remarks, but name companies as often as people. */
const OF_A_GROUP = /\b(?:(?:owned|controlled|acquired) by|legal entity)\b/;

function keyOf(header: string): Key | undefined {
  const words = wordsOf(header);
  const key = (Object.keys(HEADERS) as Key[]).find((each) => HEADERS[each].test(words));
  const isSlip = (...names: string[]) => names.some((name) => isSlipFor(nameKey(header), name));
  return key ?? (isSlip("symbols", "ticker") ? "symbols" : isSlip("aliases") ? "aliases" : undefined);
}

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

/** A problem for each column that is not read, and may hold names or dates. */
function unexplained({ header, rows }: FoundTable, where: string): Problem[] {
  const columns = new Set(
    rows.filter((row) => !flawOf(row, header)).flatMap(({ cells }) => cells.map(({ column }) => column)),
  );
  return [...columns].flatMap((column) => {
    const name = cellAt(header, column)?.text ?? namelessColumn(column);
    const cells = rows.map((row) => cellAt(row, column)?.text ?? "");
    const filled = cells.filter((text) => /[\p{L}\d]/u.test(text) && !saysNothing(text) && !isYesOrNo(text));
    const [example] = filled.filter((text) => /\p{L}/u.test(text) || looksLikeDate(text));
    const isOneLabel = rows.length > 2 && new Set(cells).size === 1 && !looksLikeDate(example ?? "");
    const isRemark = (REMARKS.test(wordsOf(name)) || isHarmless(name)) && !OF_A_GROUP.test(wordsOf(name));
    if (!example || isOneLabel || keyOf(name) || isRemark) return [];
    const message = `is not read, and may hold names or dates, such as "${shortened(example)}": head it "aliases", "symbols", "from" or "until", or "note" if it is none of those`;
    return { path: `${where}"${shortened(name)}"`, message };
  });
}

function entityRows(sheet: Sheet, problems: Problem[]): EntityRow[] {
  const table = bestTableOn(sheet, scoreAsHeader);
  const where = sheet.name === undefined ? "" : `sheet "${sheet.name}"`;
  if (!table) {
    const message = 'has no header "name" or "Entity": put one above the names, or remove what is no list';
    if (allRows(sheet).length > 0) problems.push({ path: where, message });
    return [];
  }
  const { header } = table;
  // A company may be called "Total", or start with a word that a footer does.
  const textOf = ({ cells }: Row) => cells.map(({ text }) => text).join();
  const rows = table.below.filter((row) => textOf(row) !== textOf(header));
  problems.push(...unexplained({ ...table, rows }, where && `${where}, `));
  const keyAt = new Map(header.cells.map(({ column, text }) => [column, keyOf(text)]));
  return rows.map((row) => {
    const cells: EntityRow["cells"] = {};
    for (const cell of row.cells) {
      const key = keyAt.get(cell.column);
      if (key && !saysNothing(cell.text)) cells[key] = [...(cells[key] ?? []), cell];
    }
    const place = where ? `${where}, row ${row.line}` : `line ${row.line}`;
    return { place, cells, flaw: flawOf(row, header) };
  });
}

/** The names in a cell. A comma parts two of them, unless all that follows it is a legal form, as in "Corvane, Inc.". */
function namesIn({ text }: Cell): string[] {
  const isLegalForm = (piece: string) =>
    LEGAL_FORMS.has(nameKey(piece)) ||
    wordsOf(piece)
      .split(" ")
      .every((word) => LEGAL_FORMS.has(word) || word === "the");
  const names: string[] = [];
  for (const line of text.split(/[;|\r\n]/)) {
    for (const [at, piece] of line.split(/[,，、]/).entries())
      names.push(at > 0 && isLegalForm(piece) ? `${names.pop()},${piece}` : piece);
  }
  return names.map((name) => name.trim()).filter(Boolean);
}

function dayIn({ text, day }: Cell, order: DateOrder | undefined): IsoDate | { why: string } {
  const date = day ?? spelledDate(text);
  if (typeof date === "string") return date;
  if (!date || !(date.dmy ?? date.mdy)) return { why: whyNotADate(text) };
  const read = order ? date[order] : date.dmy === date.mdy && !date.hasShortYear && date.dmy;
  const cause = order ? `is not a real day in the order ${order}` : "could be day first or month first";
  return read || { why: `"${shortened(text)}" ${cause}. Write it as yyyy-mm-dd.` };
}

function entityOf(
  { place, cells }: EntityRow,
  order: DateOrder | undefined,
  problems: Problem[],
): RestrictedEntity {
  const [name, ...otherNames] = cells.name ?? [];
  const entity: { -readonly [K in keyof RestrictedEntity]: RestrictedEntity[K] } = { name: name?.text ?? "" };
  const aliases = [...otherNames.map(({ text }) => text), ...(cells.aliases ?? []).flatMap(namesIn)];
  const symbols = (cells.symbols ?? []).flatMap(({ text }) => text.split(/\s*[;,|\r\n]\s*/)).filter(Boolean);
  if (aliases.length > 0) entity.aliases = aliases;
  if (symbols.length > 0) entity.symbols = symbols;
  const refuse = (key: Key, message: string) => problems.push({ path: `${place}, ${key}`, message });
  if (name?.text.includes(";"))
    refuse("name", 'holds several names: keep one, and put the others under "aliases"');
  for (const key of ["from", "until"] as const) {
    const [cell, twin] = cells[key] ?? [];
    const read = cell && dayIn(cell, order);
    if (twin) refuse(key, "is given in two columns: keep one");
    else if (typeof read === "string") entity[key] = read;
    else if (read) refuse(key, read.why);
  }
  return entity;
}

function restrictedIn(sheets: readonly Sheet[], dateOrder: DateOrder | undefined): RestrictedResult {
  const problems: Problem[] = [];
  const rows = sheets.flatMap((sheet) => entityRows(sheet, problems));
  for (const { place, flaw } of rows) if (flaw) problems.push({ path: place, message: flaw });
  const sound = rows.filter(({ flaw }) => !flaw);
  const dates = sound.flatMap(({ cells }) => [...(cells.from ?? []), ...(cells.until ?? [])]);
  const order = orderShown(dates.map(({ text }) => text)) ?? dateOrder;
  const result = parseRestricted(sound.map((row) => entityOf(row, order, problems)));
  const placed = (_: string, at: string, key: string) => `${sound[Number(at)]?.place}, ${key}`;
  for (const problem of result.ok ? [] : result.problems)
    problems.push({ ...problem, path: problem.path.replace(/^\[(\d+)\]\.(\w+).*/, placed) });
  if (rows.length === 0 && problems.length === 0)
    problems.push({ path: "", message: "lists no entity: check that it was saved in full" });
  return problems.length > 0 ? { ok: false, problems } : result;
}

export function restrictedFrom(bytes: Uint8Array, options: ReadOptions): RestrictedResult {
  return unlessRefused(
    () =>
      restrictedIn(sheetsOf(bytes, options, scoreAsHeader), options.dateOrder ?? options.layout?.dateOrder),
    ({ message }) => ({ ok: false, problems: [{ path: "", message }] }),
  );
}

export function holdsRestrictedList(bytes: Uint8Array): boolean {
  const isList = (sheet: Sheet) =>
    isRestrictedHeader(bestTableOn(sheet, scoreAsHeader)?.header.cells.map(({ text }) => text) ?? []);
  return unlessRefused(
    () => sheetsOf(bytes, {}, scoreAsHeader).some(isList),
    () => false,
  );
}
