import { asModelError, ModelError } from "../model.js";
import { pause } from "./abort.js";

const MOST_TRIES = 4;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 120_000;

/** Tries again after a transient error, when the provider says to or else after a wait that doubles. */
export async function withRetries<T>(call: () => Promise<T>, signal: AbortSignal): Promise<T> {
  for (let tries = 1; ; tries += 1) {
    signal.throwIfAborted();
    try {
      return await call();
    } catch (thrown) {
      const error = asModelError(thrown);
      if (error.kind !== "transient") throw error;
      if (tries === MOST_TRIES)
        throw new ModelError("failed", `${error.message} It was tried ${tries} times.`);
      const waitMs = error.retryAfterMs ?? FIRST_WAIT_MS * 2 ** (tries - 1);
      if (waitMs > LONGEST_WAIT_MS) {
        const wait = `It asks for a wait of ${Math.ceil(waitMs / 1000)} s: run the command again after that.`;
        throw new ModelError("failed", `${error.message} ${wait}`);
      }
      await pause(waitMs, signal);
    }
  }
}
