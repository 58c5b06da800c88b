// Small pieces of wording that several formats share.
import { counted, inFigures } from "@attest/rulebook/internal";
import type { ReadWith } from "../check/outcome.js";
import { baseName } from "../model/layout-sources.js";
import type { SourceLine, SourceSummary } from "../model/register.js";
import type { PersonEntry } from "./row.js";

/** A file's name, and the day of its download if it has one, since each download has a file of that name. */
function shortName(file: string): string {
  return /\d{4}-\d\d-\d\d[/\\][^/\\]+$/.exec(file)?.[0] ?? baseName(file);
}

/** `line 12`, `Returns row 12` in a workbook, or `hr.csv line 12` among several files. Empty for a whole input. */
export function placeOf({ line, sheet, file }: Partial<SourceLine>): string {
  let place = sheet ?? "";
  if (line !== undefined) place = sheet === undefined ? `line ${line}` : `${sheet} row ${line}`;
  return file === undefined ? place : `${shortName(file)} ${place}`.trimEnd();
}

/** A bare number is enough where a register is one table. */
export function briefPlaceOf(place: Partial<SourceLine>): string {
  return (place.sheet ?? place.file) === undefined ? String(place.line ?? "") : placeOf(place);
}

/** `hr.csv line 4; forms.csv line 9, 31`: the places of lines that are in order, with each file or sheet once. */
export function placesOf(lines: readonly SourceLine[]): string {
  return lines.reduce((places, line, at) => {
    const last = lines[at - 1];
    if (!last) return placeOf(line);
    return last.file === line.file && last.sheet === line.sheet
      ? `${places}, ${line.line}`
      : `${places}; ${placeOf(line)}`;
  }, "");
}

/** `ENG-1 (a.txt)`. A file may hold several engagements, and an engagement may have several files. */
export function nameOf({
  source,
  engagementRef,
}: {
  source: string;
  engagementRef?: string | null | undefined;
}): string {
  return engagementRef ? `${engagementRef} (${source})` : source;
}

/** `Ann Lee (00417)`, or the reference alone. */
export function personInWords(ref: string, name: string | null | undefined): string {
  return name && name !== ref ? `${name} (${ref})` : ref;
}

/** `Audit Senior (staff)`: the register's word for a role, and the rulebook's if that is another. */
export function roleInWords({ roleAsWritten, decision: { role } }: PersonEntry): string | null {
  return role && roleAsWritten && roleAsWritten !== role ? `${roleAsWritten} (${role})` : role;
}

/** `Email: a@b.example; Manager: Bo Chan`, without the carried cells that are blank. */
export function detailsInWords({ details }: Pick<PersonEntry, "details">): string {
  const filled = Object.entries(details).filter(([, value]) => value);
  return filled.map(([header, value]) => `${header}: ${value}`).join("; ");
}

export const SETTING_NAMES: Readonly<Record<keyof ReadWith, string>> = {
  dateOrder: "Date order",
  timeZone: "Time zone",
  encoding: "Encoding",
  layoutSha256: "Layout",
  restrictedSha256: "List of restricted entities",
};

/** The name and the value of each setting that was given. */
export function settingsInWords(readWith: ReadWith | undefined): [name: string, value: string][] {
  return (Object.keys(SETTING_NAMES) as (keyof ReadWith)[]).flatMap((key) => {
    const value = readWith?.[key];
    return value ? [[SETTING_NAMES[key], value]] : [];
  });
}

export function sourceNameOf({ file, sheet }: Pick<SourceSummary, "file" | "sheet">): string {
  return sheet === null ? file : `${file}, ${sheet}`;
}

export function rowsInWords({ rows, read, dropped, notUnderstood }: SourceSummary): string {
  return `${counted(rows, "row")}: ${inFigures(read)} read, ${inFigures(dropped)} dropped, ${inFigures(notUnderstood)} not understood.`;
}

export function daysInWords(days: Iterable<string>): string {
  const [first = "", ...later] = [...new Set(days)].sort();
  return later.length > 0 ? `${first} to ${later.at(-1)}, by register` : first;
}

const NAMES_LISTED = 8;

/** The first few of a list, and how many more there are. */
export function someOf(names: readonly string[], between = ", "): string {
  const rest =
    names.length > NAMES_LISTED ? `${between}and ${inFigures(names.length - NAMES_LISTED)} more` : "";
  return names.slice(0, NAMES_LISTED).join(between) + rest;
}
