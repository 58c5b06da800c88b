import { INSTRUCTIONS, promptFor } from "./ask/prompt.js";
import { REPLY_SCHEMA } from "./ask/reply.js";
import type { Calls, Question } from "./calls/calls.js";
import { type Chunk, contextFrom, cut } from "./chunk.js";
import type { Task } from "./parse-first.js";
import { Passage } from "./passage/passage.js";
import type { Line } from "./select.js";
import { type Verified, verify } from "./verify.js";

/** What came of asking about every open line. */
export interface Reading {
  passage: Passage;
  /** In the order of the lines, whatever the order of the replies. */
  facts: Verified[];
  /** The lines that failed even alone, and why. */
  failed: Map<number, string>;
}

export function questionFor(chunk: Chunk): Question {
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

/** Steps 4 and 6. Asks about each run of lines, and about each half of one whose reply does not pass. */
export async function readLines(task: Task, chunkLines: number, calls: Calls): Promise<Reading> {
  const passage = new Passage(task.lines);
  const withContext = contextFrom(task.lines);
  const failed = new Map<number, string>();

  async function read(own: Line[]): Promise<Verified[]> {
    const chunk = withContext(own);
    const verdict = verify(await calls.ask(questionFor(chunk)), chunk, passage);
    if (verdict.ok) return verdict.facts;
    const half = Math.ceil(own.length / 2);
    if (own.length > 1) return whenAllEnd([read(own.slice(0, half)), read(own.slice(half))]);
    for (const { line } of own) failed.set(line, verdict.why);
    return [];
  }

  return { passage, facts: await whenAllEnd(cut(task.open, chunkLines).map(read)), failed };
}
