// The columns that are not read, and what is in doubt for want of them.
import { type Field, IAR1, type Rulebook } from "@attest/rulebook";
import { FIELDS } from "../../assemble/person.js";
import { shortened } from "../../model/characters.js";
import type { Diagnostic } from "../../model/diagnostics.js";
import type { Column } from "../../model/layout.js";
import { type Place, placeName } from "../../model/place.js";
import { referenceKey } from "../../model/references.js";
import { type ColumnNames, fieldsOf } from "./columns.js";
import type { Engagement } from "./engagements.js";
import type { Groupings, Split } from "./groupings.js";
import type { Header } from "./header.js";
import { type Cell, columnLetters } from "./sheet.js";

/** What is said of every register in a file, and the fields that are then unreadable for everybody. */
export interface FileDiagnostic {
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
): FileDiagnostic {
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

function unusedNameless([position, place]: [number, Place]): FileDiagnostic {
  const message = `Column ${columnLetters(position)} has no name, and is not read. If it holds facts, name it in the header.`;
  return { diagnostic: unused("warning", message), place };
}

export function unusedColumns(
  headers: readonly Header[],
  engagements: readonly Engagement[],
  names: ColumnNames,
  groupings: Groupings,
  rulebook?: Rulebook,
): FileDiagnostic[] {
  const decisive = decisiveColumns(headers, engagements, rulebook);
  return headers.flatMap((header) => [
    ...header.row.cells
      .filter(({ column }) => !header.columnAt.has(column))
      .map((cell) => unusedNamed(cell, header, names, decisive, groupings)),
    ...[...header.unnamed].map(unusedNameless),
  ]);
}
