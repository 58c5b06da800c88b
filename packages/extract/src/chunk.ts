import type { Line } from "./select.js";

const NEIGHBOURS = 3;
/** With the instructions and a reply, about what fits the 4,096 tokens that Ollama allows by default. */
const MOST_CHARACTERS = 4000;

/** The lines of one call. */
export interface Chunk {
  /** Those that the reply must account for. */
  own: Line[];
  /** All that the model sees and may cite, in order: its own, and their context. */
  shown: Line[];
}

/** Step 3. Cuts the open lines into runs that each fit one call. A long line goes alone, and whole. */
export function cut(open: readonly Line[], mostLines: number): Line[][] {
  const runs: Line[][] = [];
  let size = 0;
  for (const line of open) {
    const run = runs.at(-1);
    size += line.text.length;
    if (run && run.length < mostLines && size <= MOST_CHARACTERS) run.push(line);
    else {
      runs.push([line]);
      size = line.text.length;
    }
  }
  return runs;
}

function looksLikeHeading({ text, isHeading }: Line): boolean {
  return isHeading || text.startsWith("#") || text.trimEnd().endsWith(":");
}

/** Gives a run its context: its neighbours, its heading, and its paragraph's first line, which may head a table. */
export function contextFrom(lines: readonly Line[]): (own: Line[]) => Chunk {
  const context = new Map<Line, Line[]>();
  let heading: Line[] = [];
  let opening: Line[] = [];
  for (const [at, line] of lines.entries()) {
    if (lines[at - 1]?.line !== line.line - 1) opening = [line];
    if (looksLikeHeading(line)) heading = [line];
    context.set(line, [
      ...heading,
      ...opening,
      ...lines.slice(Math.max(at - NEIGHBOURS, 0), at + NEIGHBOURS + 1),
    ]);
  }
  return (own) => {
    const shown = new Set(own.flatMap((line) => context.get(line) ?? []));
    return { own, shown: [...shown].sort((a, b) => a.line - b.line) };
  };
}
