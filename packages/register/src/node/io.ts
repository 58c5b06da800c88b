import type { Writable } from "node:stream";

/**
 * Standard output or standard error.
 *
 * @deprecated Only attest's own commands need it. It keeps working.
 *
 * @public
 */
export interface OutputStream extends Writable {
  /** True on a terminal. */
  isTTY?: boolean;
  /** The terminal's width. */
  columns?: number;
}

/**
 * All that a command uses of its process. Pass `process`, or streams of your own to run it inside a test.
 *
 * @deprecated Only attest's own commands need it. It keeps working.
 *
 * @public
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
 *
 * @deprecated Only attest's own commands need it. It keeps working.
 *
 * @public
 */
export const EXIT = { ok: 0, matched: 1, failed: 2 } as const;
