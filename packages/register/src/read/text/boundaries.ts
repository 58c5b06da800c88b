// An Engagement heading starts the next register, so a section that is written above it joins the register
// before. There it could clear somebody who is on both rosters.
import type { TextPart } from "./outline.js";

type Parts = readonly TextPart[];

const DECIDING: ReadonlySet<TextPart["section"]> = new Set([
  "asAt",
  "rulebook",
  "roster",
  "returns",
  "holdings",
  "rosterChanges",
] as const);

function has(parts: Parts, wanted: TextPart["section"]): boolean {
  return parts.some(({ section }) => section === wanted);
}

/** The sections at a register's end that it has already: in itself, or `above` its Engagement heading. */
function spareAtEnd(parts: Parts, above: Parts, next: Parts): TextPart[] {
  const firsts = new Map([...above, ...parts].reverse().map((part) => [part.section, part]));
  const inNext = new Set(next.map(({ section }) => section));
  const spare: TextPart[] = [];
  for (const part of parts.toReversed()) {
    const { section } = part;
    if (section === "engagement") break;
    if (!DECIDING.has(section)) continue;
    if (firsts.get(section) === part) {
      if (inNext.has(section)) break;
    } else if (!has(spare, section)) spare.push(part);
  }
  return spare;
}

/**
 * For each register, a section at its end that seems to be the next one's: this register has one to spare, and
 * the next has none, or only one that seems in turn to be its successor's.
 */
export function misplacedSections(registers: readonly Parts[]): (TextPart | undefined)[] {
  const spare: Parts[] = [];
  for (let at = 0; at < registers.length - 1; at++) {
    spare.push(spareAtEnd(registers[at] as Parts, spare[at - 1] ?? [], registers[at + 1] as Parts));
  }
  for (let at = spare.length - 1; at >= 0; at--) {
    const own = (registers[at + 1] as Parts).filter((part) => !spare[at + 1]?.includes(part));
    spare[at] = (spare[at] as Parts).filter(({ section }) => !has(own, section));
  }
  return spare.map((parts) => parts.at(-1));
}
