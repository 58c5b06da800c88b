// All that the page shows of one person.
import { decodeText, type Register, type SourceLine } from "@attest/register";
import { exceptionsOf, historyOf, type PersonEntry, type PersonRow, rowOf } from "@attest/register/report";
import { groupBy } from "@attest/rulebook/internal";
import { isClosingUnder, type Row } from "../firm/resolutions.js";
import type { Run } from "./check.js";
import { eventsOf } from "./events.js";
import { resolutionsIn } from "./intake.js";
import { bytesOf } from "./zip.js";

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
    : await amongNeighbours(theirs, request.files.find(({ path }) => path === source)?.blob);
  const titleOf = ({ file = source, sheet }: SourceLine) => (sheet ? `${file}, sheet ${sheet}` : file);
  return [...groupBy(lines, titleOf)].map(([title, inFile]) => ({ title, lines: inFile }));
}

/** Their closings in the page's own file, with any that the check found at fault. */
async function closingsOf({ request }: Run, { checked, decision, lines }: PersonRow): Promise<Row[]> {
  const file = request.files.find(({ kind }) => kind === "resolutions");
  const rows = (file && resolutionsIn(await bytesOf(file.blob))) ?? new Map<number, Row>();
  const theirs = lines.filter((each) => each.file === file?.path).map(({ line }) => line);
  return [...rows]
    .flatMap(([line, row]) => (theirs.includes(line) || row.person === decision.ref ? [row] : []))
    .filter((row) => isClosingUnder(checked.rulebook, row));
}

export async function personDetail(run: Run, entry: PersonEntry) {
  const whole = rowOf(entry);
  const { checked, attester: _, lines, ...row } = whole;
  const events = eventsOf(entry);
  return {
    ...row,
    engagementRef: checked.register.engagementRef,
    model: checked.register.extraction?.model,
    /** Only a register that is joined from sources takes its resolutions from a file of their own. */
    isJoined: checked.register.sources !== undefined,
    closings: await closingsOf(run, whole),
    exceptions: exceptionsOf(entry),
    history: historyOf(entry),
    events: events.slice(-SHOWN),
    eventsLeftOut: Math.max(0, events.length - SHOWN),
    quoted: await quoted(run, checked.register, lines.slice(0, SHOWN)),
    linesLeftOut: Math.max(0, lines.length - SHOWN),
  };
}
