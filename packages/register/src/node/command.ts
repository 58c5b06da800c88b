import type { Writable } from "node:stream";
import { printable } from "../report/safe-text.js";

/** Standard output or standard error. */
export interface OutputStream extends Writable {
  /** True on a terminal. */
  isTTY?: boolean;
  /** The terminal's width. */
  columns?: number;
}

/**
 * All that a command uses of its process. Pass `process`, or streams of your own to run it inside a test.
 */
export interface Io {
  /** Read only if `-` is given as a file. */
  readonly stdin: AsyncIterable<Uint8Array | string>;
  /** For results. */
  readonly stdout: OutputStream;
  /** For everything else. */
  readonly stderr: OutputStream;
  /** The environment. */
  readonly env: Record<string, string | undefined>;
  /** A command sets this to one of {@link EXIT}. If it does not, all went well. */
  exitCode?: number | string | undefined;
}

/**
 * The exit codes: `ok` whatever the statuses, `matched` for what the user asked to fail on, and `failed` for
 * bad usage or something that could not be checked. `failed` outranks `matched`.
 */
export const EXIT = { ok: 0, matched: 1, failed: 2 } as const;

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder. Check the path",
  ENOTDIR: "part of its path is not a folder. Check the path",
  EISDIR: "it is a folder. Name a file",
  EACCES: "permission is denied. Check who may use it",
  EPERM: "permission is denied. Check who may use it, and close it if it is open in another program",
  EBUSY: "another program has it open. Close it there",
  ELOOP: "it is a link that leads back to itself. Mend or remove the link",
  ENAMETOOLONG: "its name is too long. Check the path",
  ENOSPC: "the disk is full. Free some space",
  EROFS: "the disk is read-only. Choose another place",
};

export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : undefined;
}

/** Why the system refused, and the fix, to end a sentence with. */
export function causeOf(error: unknown): string {
  return CAUSES[errorCode(error) ?? ""] ?? (error instanceof Error ? error.message : String(error));
}

/** Stops a command for a reason that the user can mend. {@link runCommand} prints it, and exits 2. */
export class CommandError extends Error {
  /** Printed under the message, each on its own line. */
  readonly details: readonly string[];

  /**
   * @param message - The cause and the fix, in whole sentences.
   * @param details - Each problem, where there are several.
   */
  constructor(message: string, details: readonly string[] = []) {
    super(message);
    this.details = details;
  }
}

function exitCodeAfter(error: unknown, name: string, io: Io): number {
  // Commander has printed its help or its complaint already.
  if (errorCode(error)?.startsWith("commander.")) {
    return (error as { exitCode: number }).exitCode === 0 ? EXIT.ok : EXIT.failed;
  }
  const lines =
    error instanceof CommandError
      ? [error.message, ...error.details.map((detail) => `  ${detail}`)]
      : [`Stopped by an unexpected error, so the results are incomplete: ${error}`];
  io.stderr.write(`${name}: ${lines.map(printable).join("\n")}\n`);
  return EXIT.failed;
}

/**
 * Runs a command so that whatever goes wrong, the user sees a sentence and never a stack trace.
 *
 * @param name - The command's name, which begins each complaint.
 * @param io - Its streams.
 * @param work - The command. It may set `io.exitCode`, or throw a {@link CommandError} or one of commander's.
 * @returns The exit code.
 */
export async function runCommand(name: string, io: Io, work: () => Promise<unknown>): Promise<number> {
  // A write that fails tells its own callback. Without a listener it would also crash the process.
  for (const stream of [io.stdout, io.stderr]) stream.on("error", () => {});
  io.exitCode = EXIT.ok;
  try {
    await work();
    return Number(io.exitCode);
  } catch (error) {
    return exitCodeAfter(error, name, io);
  }
}
