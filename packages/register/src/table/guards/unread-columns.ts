// The columns that are not read, and may overturn a role or a holding. All the others are one warning.
import { findRole, type Rulebook } from "@attest/rulebook";
import { shortened } from "../../model/characters.js";
import { type Place, placeName } from "../../model/place.js";
import { referenceKey } from "../../model/references.js";
import type { Fault, NoticeStatement } from "../../model/statement.js";
import { isYesOrNo, looksLikeDate, looksLikeSerial } from "../cell-kinds.js";
import { cellPlace, type Entry, hasInterest, notice, saysNothing } from "../entry.js";
import type { TableReader } from "../reader.js";
import { isExempt } from "../row-statements.js";
import { means, wordsOf } from "../vocabulary.js";
import { isAboutSomebodyElse, isNamedAsDate } from "./column-kinds.js";

/** Dates that a sheet may have on every row, whatever the row declares. */
const ROUTINE =
  /\b(?:start|birth|dob|time ?stamp|updated|modified|created|entered|recorded|review|approv|check|sent|remind|receiv)/;

/** The rows with a date in a column that has them only beside holdings and declared items, as disposals would be. */
function datedInterests(name: string, column: number, entries: readonly Entry[]): Entry[] {
  const words = wordsOf(name);
  const takesSerials = isNamedAsDate(name);
  const hasDate = ({ unread }: Entry) => {
    const text = unread?.[column];
    return text !== undefined && (looksLikeDate(text) || (takesSerials && looksLikeSerial(text)));
  };
  if (/\b(?:due|deadline)\b/.test(words) || entries.some((entry) => !hasInterest(entry) && hasDate(entry)))
    return [];
  const filled = entries.filter(
    ({ unread }) => !saysNothing(unread?.[column] ?? "") && !isYesOrNo(unread?.[column] ?? ""),
  );
  const dated = filled.filter(hasDate);
  if (means("disposed", words)) return dated;
  // Where every return declares something, the dates may just be those of the returns.
  const isOnEveryRow = entries.every(
    ({ values, unread }) => unread?.[column] || !(values.filed || values.holding),
  );
  return dated.length * 2 >= filled.length && !(isOnEveryRow && ROUTINE.test(words)) ? dated : [];
}

/** Holds whoever's holdings an unread date may overturn. A column whose every cell has an error is `settled`. */
export function checkDisposals(reader: TableReader, settled: Set<string>): void {
  const { entries, columns, header } = reader;
  const unread = [...columns.unreadAt].filter(([, name]) => !reader.misspelt.includes(name));
  for (const [column, name] of unread.length > 0 && entries.some(hasInterest) ? unread : []) {
    const message = `"${shortened(name)}" is not read, and has dates only beside holdings and declared items. Say whether they are disposals. In the layout: read it as "disposed", or ${reader.toIgnore(name)}.`;
    const fault: Fault = { code: "unused_column", message, place: cellPlace(header.place, column) };
    const dated = datedInterests(name, column, entries).filter(({ values }) => values.person);
    for (const entry of dated) {
      const detail = `${placeName(entry.place)} has a date that is not read, which may be a disposal`;
      reader.hold(entry, ["holdings"], fault, detail);
    }
    if (dated.length > 0 && dated.length === entries.filter(({ unread }) => unread?.[column]).length)
      settled.add(name);
  }
}

/** An exempt role must not stand in for one that owes a return. */
export function checkRoles(readers: readonly TableReader[], rulebooks?: readonly Rulebook[]): void {
  if (readers.every(({ columns }) => columns.unreadAt.size === 0)) return;
  const keyOf = ({ table }: TableReader, { place, values }: Entry) =>
    `${table.engagements.get(place.line)}\n${referenceKey(values.person ?? "")}`;
  const exempt = new Map<string, string>();
  for (const reader of readers) {
    for (const entry of reader.entries) {
      const { person, role, "role until": until } = entry.values;
      if (person && role && !until && isExempt(role, rulebooks)) exempt.set(keyOf(reader, entry), role);
    }
  }
  const isOwing = (text: string) =>
    (rulebooks ?? [undefined]).some((each) => findRole(text, each)?.exempt === false);
  for (const reader of exempt.size > 0 ? readers : []) {
    for (const entry of reader.entries) {
      const role = entry.unread && exempt.get(keyOf(reader, entry));
      for (const [column, name] of role ? reader.columns.unreadAt : []) {
        const text = entry.unread?.[column];
        if (!text || !isOwing(text) || isAboutSomebodyElse(name)) continue;
        const message = `The role "${shortened(role as string)}" is exempt, but this row also has "${shortened(text)}" under "${shortened(name)}", which is not. Put the role that counts under "role". In the layout: if the other column does not matter, ${reader.toIgnore(name)}.`;
        const fault: Fault = { code: "unreadable_line", message, place: cellPlace(entry.place, column) };
        const detail = `${placeName(entry.place)} also gives them a role that is not exempt`;
        reader.hold(entry, ["role"], fault, detail);
      }
    }
  }
}

const MAX_NAMED = 20;

/** One warning about the columns of a source that are not read, but for those that are settled. */
export function unreadColumnsWarning(
  readers: readonly TableReader[],
  settled: ReadonlySet<string>,
): NoticeStatement[] {
  const unread = new Map<string, { reader: TableReader; column: number; place: Place }>();
  for (const reader of readers) {
    const { columns, entries, header } = reader;
    const add = (column: number, place: Place) => {
      const name = columns.nameOf(column);
      if (!settled.has(name) && !unread.has(name)) unread.set(name, { reader, column, place });
    };
    for (const column of columns.unreadAt.keys()) add(column, header.place);
    for (const { unread, place } of columns.mayHaveNameless ? entries : [])
      for (const column of Object.keys(unread ?? {})) add(Number(column), place);
  }
  const [first] = unread.values();
  if (!first) return [];
  const names = [...unread].slice(0, MAX_NAMED).map(([name, { reader, column }]) => {
    const why = reader.reasons?.get(column);
    if (!reader.columns.headerAt.has(column)) return `${name} (it has no name)`;
    return `"${shortened(name)}"${why ? ` (${why})` : ""}`;
  });
  const more = unread.size > MAX_NAMED ? ` and ${unread.size - MAX_NAMED} more` : "";
  const { table, header } = first.reader;
  const fix = table.isInferred
    ? 'If one holds facts, give it one of the usual names. In the layout: name each under "columns" or "ignoreColumns".'
    : 'Say what each column is. In the layout: put each under the source\'s "columns", "carry" or "ignore".';
  const message = `Nothing reads ${names.join(", ")}${more}${header.place.file ? ` in ${header.place.file}` : ""}. ${fix}`;
  return [notice("warning", "unused_column", message, cellPlace(first.place, first.column))];
}
