// Writing a file whole or not at all, and stopping at once when the user says so.
import { accessSync, constants, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { open, unlink, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { CommandError, causeOf } from "./command.js";

export type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** A report holds people's declarations. A file that is replaced keeps the permissions that it was given. */
const OWNER_ONLY = 0o600;

const INTERRUPTIONS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** While the work lasts, an interruption removes the file, and then takes its usual course. */
async function withTemporary<Result>(file: string, work: () => Promise<Result>): Promise<Result> {
  const tidy = () => {
    rmSync(file, { force: true });
    for (const signal of INTERRUPTIONS) process.off(signal, stop);
  };
  const stop = (signal: NodeJS.Signals) => {
    tidy();
    process.kill(process.pid, signal);
  };
  for (const signal of INTERRUPTIONS) process.on(signal, stop);
  return work().finally(tidy);
}

/**
 * Node hears a signal that it listens for only between tasks, and making a report can be one long task. So the
 * chunks go first to a file that has no name: nothing needs to listen, and however the process ends, the system
 * removes it. It is then copied to a hidden file, which is renamed so that it is never seen half written.
 */
async function replace(path: string, chunks: Chunks, mode = OWNER_ONLY): Promise<void> {
  const hidden = join(dirname(path), `.${basename(path).slice(0, 40)}.${process.pid}-${Date.now()}`);
  const nameless = await withTemporary(`${hidden}.new`, async () => {
    const file = await open(`${hidden}.new`, "wx+", OWNER_ONLY);
    await unlink(`${hidden}.new`);
    return file;
  });
  try {
    for await (const chunk of chunks) writeFileSync(nameless.fd, chunk);
    await withTemporary(`${hidden}.tmp`, async () => {
      const copy = await open(`${hidden}.tmp`, "wx", OWNER_ONLY);
      try {
        await writeFile(copy, nameless.createReadStream({ start: 0, highWaterMark: 2 ** 20 }));
        if (mode !== OWNER_ONLY) await copy.chmod(mode);
        await copy.sync();
      } finally {
        await copy.close();
      }
      renameSync(`${hidden}.tmp`, path);
    });
  } finally {
    await nameless.close();
  }
}

async function write(path: string, chunks: Chunks): Promise<void> {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (!existing) return replace(path, chunks);
  // A pipe or a device, such as /dev/null, must be written to and not replaced.
  if (!existing.isFile()) return writeFile(path, chunks);
  // A rename would get round a file's being read-only, and would put a file in the place of a link.
  accessSync(path, constants.W_OK);
  return replace(realpathSync(path), chunks, existing.mode & 0o777);
}

export async function writeWholeFile(path: string, chunks: Chunks): Promise<void> {
  try {
    await write(path, chunks);
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new CommandError(`${path} cannot be written: ${causeOf(error)}.`);
  }
}
