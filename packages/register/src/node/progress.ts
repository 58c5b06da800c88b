import { printable } from "../report/safe-text.js";
import type { Io } from "./command.js";

const CLEAR_LINE = "\r\u001b[K";

/** A line on standard error that says how far a command has got. */
export interface Progress {
  /** Puts this text in the place of the last. */
  show(text: string): void;
  /** Removes the line. Call it before anything else is printed. */
  clear(): void;
}

/** Makes a progress line. It shows only on a terminal, so logs and pipes stay clean. */
export function progressLine({ stderr, env }: Pick<Io, "stderr" | "env">): Progress {
  let isShown = false;
  return {
    show(text) {
      if (!stderr.isTTY || env.TERM === "dumb") return;
      // A line that wraps could not be taken back.
      stderr.write(CLEAR_LINE + printable(text).slice(0, (stderr.columns || 80) - 1));
      isShown = true;
    },
    clear() {
      if (isShown) stderr.write(CLEAR_LINE);
      isShown = false;
    },
  };
}
