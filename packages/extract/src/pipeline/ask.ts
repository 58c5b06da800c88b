import type { Calls, ModelQuestion } from "../calls/calls.js";
import type { ModelRejection } from "../model.js";
import { Passage } from "./passage/passage.js";
import type { Task } from "./plan.js";
import { INSTRUCTIONS, promptFor } from "./prompt.js";
import { REPLY_SCHEMA } from "./reply.js";
import type { Line } from "./select.js";
import { type Verification, type VerifiedClaim, verify } from "./verify.js";

const NEIGHBOURS = 3;
/** With the instructions and a reply, about what fits the 4,096 tokens that Ollama allows by default. */
const MAX_CHARACTERS = 4000;

/** The lines of one call. */
export interface Chunk {
  /** Those that the reply must account for. */
  own: Line[];
  /** All that the model sees and may cite, in order: its own, and their context. */
  shown: Line[];
}

/** Cuts the open lines into runs that each fit one call. A long line goes alone, and whole. */
export function cut(open: readonly Line[], mostLines: number): Line[][] {
  const runs: Line[][] = [];
  let size = 0;
  for (const line of open) {
    const run = runs.at(-1);
    size += line.text.length;
    if (run && run.length < mostLines && size <= MAX_CHARACTERS) run.push(line);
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

/** What came of asking about every open line. */
export interface VerifiedReplies {
  passage: Passage;
  /** In the order of the lines, whatever the order of the replies. */
  facts: VerifiedClaim[];
  /** The lines that failed even alone, and why. */
  failed: Map<number, string>;
}

function questionFor(chunk: Chunk): ModelQuestion {
  return { system: INSTRUCTIONS, prompt: promptFor(chunk), schema: REPLY_SCHEMA };
}

/** Halving n lines down to single ones asks 2n - 1 questions in all. */
export function mostRecoveryCalls({ own }: Chunk): number {
  return 2 * own.length - 2;
}

/** Waits for all before it fails, so that a reply which is paid for still reaches the cache. */
async function whenAllEnd<T>(work: Promise<T[]>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return (await Promise.all(work)).flat();
}

function rejected({ message }: ModelRejection): Verification {
  return { ok: false, why: `its server gave no reply. ${message.replace(/\.$/, "")}` };
}

/** Step 2. Asks about each run of lines, and about each half of one whose reply does not pass. */
export async function ask(task: Task, chunkLines: number, calls: Calls): Promise<VerifiedReplies> {
  const passage = new Passage(task.lines);
  const withContext = contextFrom(task.lines);
  const failed = new Map<number, string>();

  async function read(own: Line[]): Promise<VerifiedClaim[]> {
    const chunk = withContext(own);
    const question = questionFor(chunk);
    const isAlone = own.length === 1;
    const result = await calls.ask(question, {
      mustFit: isAlone && question.prompt.length <= MAX_CHARACTERS,
    });
    const verification = result.ok ? verify(result.reply, chunk, passage) : rejected(result.rejection);
    if (verification.ok) return verification.facts;
    if (isAlone) {
      for (const { line } of own) failed.set(line, verification.why);
      return [];
    }
    const half = Math.ceil(own.length / 2);
    const [first, second] = [own.slice(0, half), own.slice(half)];
    // One half after the other, so that a server with no room for anything is found out in a few calls.
    const isTooLong = !result.ok && result.rejection.reason === "too_long";
    return isTooLong
      ? [...(await read(first)), ...(await read(second))]
      : whenAllEnd([read(first), read(second)]);
  }

  return { passage, facts: await whenAllEnd(cut(task.open, chunkLines).map(read)), failed };
}
