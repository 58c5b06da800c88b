import { decodeText, type SourceLine } from "@attest/register";
import { sourceLinesOf } from "@attest/register/report";
import { type Attester, explain } from "@attest/rulebook";
import { bytesOf } from "./check.js";
import { eventsOf } from "./events.js";
import { hasErrors, type Person } from "./people.js";

const MOST_SHOWN = 200;

export interface ShownLine extends SourceLine {
  /** Whether it is about this person, or only next to a line that is. */
  isTheirs: boolean;
}

export type PersonDetail = Awaited<ReturnType<typeof personDetail>>;

/** Adds the lines around each of theirs, where the file has their lines as they are: a workbook does not. */
async function inContext(theirs: readonly SourceLine[], file: File | undefined): Promise<ShownLine[]> {
  const bytes = file && theirs.every(({ sheet }) => sheet === undefined) && (await bytesOf(file));
  const all = bytes ? decodeText(bytes).split(/\r\n?|\n/) : [];
  if (!theirs.every(({ line, text }) => all[line - 1]?.trim() === text.trim())) {
    return theirs.map((line) => ({ ...line, isTheirs: true }));
  }
  const numbers = new Set(theirs.map(({ line }) => line));
  return [...new Set(theirs.flatMap(({ line }) => [line - 1, line, line + 1]))]
    .map((line) => ({ line, text: all[line - 1] ?? "", isTheirs: numbers.has(line) }))
    .filter(({ text }) => text.trim());
}

export async function personDetail({ checked, index, decision }: Person, file: File | undefined) {
  const { register } = checked;
  const lines = sourceLinesOf(register, index);
  const events = eventsOf(register.attesters[index] as Attester, decision);
  return {
    decision,
    explanation: explain(decision),
    engagementRef: register.engagementRef,
    source: register.extraction?.source ?? register.source,
    hasRegisterErrors: hasErrors(checked),
    model: register.extraction?.model,
    events: events.slice(-MOST_SHOWN),
    eventsLeftOut: Math.max(0, events.length - MOST_SHOWN),
    lines: await inContext(lines.slice(0, MOST_SHOWN), file),
    linesLeftOut: Math.max(0, lines.length - MOST_SHOWN),
  };
}
