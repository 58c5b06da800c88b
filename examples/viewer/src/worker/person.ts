// All that the page shows of one person, and the closing of one of their matters.
import { decodeText, type Layout, type Register, type SourceLine } from "@attest/register";
import {
  type Closing,
  type ClosingOptions,
  closingOf,
  exceptionsOf,
  historyOf,
  type PersonEntry,
  resolutionsCsv,
  rowOf,
} from "@attest/register/report";
import type { Matter } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import { baseName } from "../folders.js";
import { placeForResolutions } from "../resolutions.js";
import type { Run } from "./check.js";
import { eventsOf } from "./events.js";
import { bytesOf, resolutionRowsOf } from "./intake.js";

/** Of lines, and of events. */
const SHOWN = 200;

export interface ShownLine extends SourceLine {
  /** Whether it is about this person, names the columns, or is only next to a line of theirs. */
  is: "theirs" | "header" | "neighbour";
}

export type PersonDetail = Awaited<ReturnType<typeof personDetail>>;

function underHeaders(theirs: readonly SourceLine[], headers: readonly SourceLine[]): ShownLine[] {
  const headerOf = ({ file, sheet, line }: SourceLine) =>
    headers.findLast((header) => header.file === file && header.sheet === sheet && header.line < line);
  return theirs.flatMap((row, at): ShownLine[] => {
    const header = headerOf(row);
    const before = theirs[at - 1];
    const isFirstUnder = header && (!before || headerOf(before) !== header);
    return [...(isFirstUnder ? [{ ...header, is: "header" as const }] : []), { ...row, is: "theirs" }];
  });
}

/** Adds the lines around each of theirs, where the file has their lines as they are quoted. */
async function amongNeighbours(theirs: readonly SourceLine[], file: Blob | undefined): Promise<ShownLine[]> {
  const all = file ? decodeText(await bytesOf(file)).split(/\r\n?|\n/) : [];
  if (!theirs.every(({ line, text }) => all[line - 1]?.trim() === text.trim()))
    return underHeaders(theirs, []);
  const numbers = new Set(theirs.map(({ line }) => line));
  return [...new Set(theirs.flatMap(({ line }) => [line - 1, line, line + 1]))]
    .map(
      (line): ShownLine => ({
        line,
        text: all[line - 1] ?? "",
        is: numbers.has(line) ? "theirs" : "neighbour",
      }),
    )
    .filter(({ text }) => text.trim());
}

async function quoted({ request }: Run, register: Register, theirs: readonly SourceLine[]) {
  const source = register.extraction?.source ?? register.source;
  const lines = register.headers
    ? underHeaders(theirs, register.headers)
    : await amongNeighbours(theirs, request.files.find(({ name }) => name === source)?.blob);
  const titleOf = ({ file = source, sheet }: SourceLine) => (sheet ? `${file}, sheet ${sheet}` : file);
  return [...groupBy(lines, titleOf)].map(([title, inFile]) => ({ title, lines: inFile }));
}

/** Only a register that is joined from sources takes its resolutions from a file of their own. */
function placeFor({ options: { layout }, request }: Run, { checked }: PersonEntry) {
  return layout && checked.register.sources && placeForResolutions(layout, request.files);
}

export async function personDetail(run: Run, entry: PersonEntry) {
  const {
    checked,
    decision,
    name,
    alsoKnownAs,
    details,
    roleAsWritten,
    explanation,
    lines,
    comingDue,
    cautions,
  } = rowOf(entry);
  const events = eventsOf(entry);
  const place = placeFor(run, entry);
  return {
    decision,
    explanation,
    name,
    alsoKnownAs,
    details,
    roleAsWritten,
    comingDue,
    cautions,
    engagementRef: checked.register.engagementRef,
    model: checked.register.extraction?.model,
    exceptions: exceptionsOf(entry),
    resolutions: place && { name: baseName(place.name), isNew: !place.file },
    history: historyOf(entry),
    events: events.slice(-SHOWN),
    eventsLeftOut: Math.max(0, events.length - SHOWN),
    quoted: await quoted(run, checked.register, lines.slice(0, SHOWN)),
    linesLeftOut: Math.max(0, lines.length - SHOWN),
  };
}

export type MatterName = Pick<Matter, "code" | "endsOn" | "about">;

export interface Closed {
  closing: Closing;
  /** The file of resolutions with the row added, if the register takes them from one. */
  file?: { name: string; blob: Blob };
  /** The layout with a source for that file, if it had none. */
  layout?: Layout;
}

export async function close(
  run: Run,
  entry: PersonEntry,
  matter: MatterName,
  how: ClosingOptions,
): Promise<Closed> {
  const closing = closingOf(entry, matter, how);
  const place = placeFor(run, entry);
  if (!place) return { closing };
  const earlier = (place.file && resolutionRowsOf(await bytesOf(place.file.blob))) ?? [];
  const blob = new Blob([resolutionsCsv([...earlier.map((cells) => ({ cells })), closing])], {
    type: "text/csv",
  });
  return { closing, file: { name: place.name, blob }, layout: place.layout };
}
