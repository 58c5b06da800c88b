import { asModelError, type Model, ModelError } from "../model.js";
import { ADVICE } from "../options.js";

/** Settles as `work` does, or rejects as soon as the signal is aborted, whether or not the work heeds it. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

async function pause(ms: number, signal: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const elapsed = new Promise((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  await unlessAborted(elapsed, signal).finally(() => clearTimeout(timer));
}

const MAX_TRIES = 4;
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
      if (tries === MAX_TRIES)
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

/** Lets `most` calls through, and fails the rest. */
export function withCallLimit(model: Model, most: number): Model {
  let left = most;
  return async (request) => {
    if (left === 0) {
      throw new ModelError("failed", `The limit on calls, ${most}, was reached. ${ADVICE.maxCalls}`);
    }
    left -= 1;
    return model(request);
  };
}
