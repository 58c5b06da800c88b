import { printable } from "../report/safe-text.js";
import { EXIT, type Io } from "./io.js";
import { errorCode } from "./system-error.js";

/**
 * Stops a command for a reason that the user can mend. {@link runCommand} prints it, and exits 2.
 *
 * @deprecated Only attest's own commands need it. It keeps working.
 *
 * @public
 */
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
 *
 * @example
 * ```ts
 * await runCommand("demo", process, async () => {}); // => 0
 * ```
 *
 * @deprecated Only attest's own commands need it. It keeps working.
 *
 * @public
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
