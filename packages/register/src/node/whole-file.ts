import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { CommandError } from "./command.js";
import { causeOf } from "./system-error.js";

export type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

const INTERRUPTIONS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Until the returned function is called, an interruption removes the file, and then takes its usual course. */
function removeIfInterrupted(path: string): () => void {
  const stopWatching = () => {
    for (const signal of INTERRUPTIONS) process.off(signal, remove);
  };
  const remove = (signal: NodeJS.Signals) => {
    rmSync(path, { force: true });
    stopWatching();
    process.kill(process.pid, signal);
  };
  for (const signal of INTERRUPTIONS) process.on(signal, remove);
  return stopWatching;
}

async function fill(file: number, chunks: Chunks): Promise<void> {
  for await (const chunk of chunks) {
    writeFileSync(file, chunk);
    // A signal is heard only between turns of the event loop.
    await new Promise(setImmediate);
  }
}

/** Writes a hidden draft beside the file and renames it, so that the file is never seen half written. */
async function replace(path: string, chunks: Chunks, mode?: number): Promise<void> {
  const draft = join(dirname(path), `.${basename(path).slice(0, 40)}.${process.pid}-${Date.now()}.tmp`);
  const file = openSync(draft, "wx", mode);
  const stopWatching = removeIfInterrupted(draft);
  try {
    try {
      if (mode !== undefined) fchmodSync(file, mode);
      await fill(file, chunks);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(draft, path);
  } finally {
    stopWatching();
    rmSync(draft, { force: true });
  }
}

async function write(path: string, chunks: Chunks): Promise<void> {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (!existing) return replace(path, chunks);
  if (existing.isFile()) {
    // A rename would get round a file's being read-only, and would put a file in the place of a link.
    accessSync(path, constants.W_OK);
    return replace(realpathSync(path), chunks, existing.mode & 0o777);
  }
  // A pipe or a device, such as /dev/null, must be written to and not replaced.
  const file = openSync(path, "w");
  await fill(file, chunks).finally(() => closeSync(file));
}

export async function writeWholeFile(path: string, chunks: Chunks): Promise<void> {
  try {
    await write(path, chunks);
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new CommandError(`${path} cannot be written: ${causeOf(error)}.`);
  }
}
