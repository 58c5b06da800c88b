import type { SourceLine } from "../model/register.js";

/** `1 register`, `1,200 registers`. `toLocaleString` would load ICU's number data, which slows start-up. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${inFigures(count)} ${count === 1 ? one : many}`;
}

export function inFigures(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function omittedInWords(count: number): string {
  return `${counted(count, "more diagnostic is", "more diagnostics are")} not listed. Mend these, and check again.`;
}

/** `line 12`, or `Returns row 12` in a workbook. Empty where the whole file is meant. */
export function placeOf({ line, sheet }: Partial<SourceLine>): string {
  if (line === undefined) return sheet ?? "";
  return sheet === undefined ? `line ${line}` : `${sheet} row ${line}`;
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

const MOST_NAMED = 8;

/** The first few of a list, and how many more there are. */
export function someOf(names: readonly string[]): string {
  const rest = names.length > MOST_NAMED ? `, and ${inFigures(names.length - MOST_NAMED)} more` : "";
  return names.slice(0, MOST_NAMED).join(", ") + rest;
}
