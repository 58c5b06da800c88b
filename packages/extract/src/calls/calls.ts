import {
  asModelError,
  isRejection,
  type Model,
  ModelError,
  type ModelRejection,
  type ModelReply,
  type ModelRequest,
} from "../model.js";
import { ADVICE, type ExtractOptions, limitsOf } from "../options.js";
import { unlessAborted, withCallLimit, withRetries } from "./limits.js";
import { Meter, type Usage } from "./usage.js";

/** Runs at most so many jobs at once, and the rest in the order that they came. */
class Slots {
  #free: number;
  readonly #waiting = new Set<() => void>();

  constructor(count: number) {
    this.#free = count;
  }

  async run<T>(job: () => Promise<T>): Promise<T> {
    if (this.#free > 0) this.#free -= 1;
    else await new Promise<void>((start) => this.#waiting.add(start));
    try {
      return await job();
    } finally {
      this.#handOn();
    }
  }

  #handOn(): void {
    const [next] = this.#waiting;
    if (!next) this.#free += 1;
    else if (this.#waiting.delete(next)) next();
  }
}

/** A longer delay overflows a timer, which then fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const NO_ROOM =
  "Even the smallest request is too long for it. Give the model a larger context on its server, or use another.";

export type ModelQuestion = Pick<ModelRequest, "system" | "prompt" | "schema">;

type CallResult = { ok: true; reply: ModelReply } | { ok: false; rejection: ModelRejection };

/** The only way from the pipeline to a model. After one question has failed, so does every later one. */
export interface Calls {
  /**
   * Throws a {@link ModelError}, whose message is fit to print. A question that `mustFit` is one that any
   * usable server has room for, so it is a failure if this one has not.
   */
  ask(question: ModelQuestion, options: { mustFit: boolean }): Promise<CallResult>;
  usage(): Usage;
}

function refusing(message: string): Model {
  return () => Promise.reject(new ModelError("failed", message));
}

function withTimeout(model: Model, timeoutMs: number): Model {
  const message = `The model gave no reply in ${timeoutMs / 1000} s. Check its server, or ${ADVICE.chunkLines}.`;
  return (request) => {
    const timeout = new AbortController();
    const expire = () => timeout.abort(new ModelError("failed", message));
    const timer = setTimeout(expire, Math.min(timeoutMs, LONGEST_TIMER_MS));
    const signal = AbortSignal.any([request.signal, timeout.signal]);
    const reply = (async () => model({ ...request, signal }))();
    return unlessAborted(reply, signal).finally(() => clearTimeout(timer));
  };
}

/** The gate that private text must pass: without `send`, the caller's model is not so much as called. */
function permitted(options: ExtractOptions, meter: Meter): Model {
  const { maxCalls, timeoutMs } = limitsOf(options);
  if (options.send !== true) {
    return refusing(`The parser cannot read all of this, and nothing was sent to a model. ${ADVICE.send}`);
  }
  if (!options.model) return refusing("The parser cannot read all of this, and no model was given.");
  return withCallLimit(meter.around(withTimeout(options.model, timeoutMs)), maxCalls);
}

export function openCalls(options: ExtractOptions): Calls {
  const { concurrency, maxOutputTokens } = limitsOf(options);
  const meter = new Meter();
  const model = permitted(options, meter);
  const slots = new Slots(concurrency);
  const [noNewCalls, noCalls] = [new AbortController(), new AbortController()];
  const cancelled = options.signal ? [options.signal] : [];

  async function call(question: ModelQuestion, mustFit: boolean): Promise<CallResult> {
    try {
      const request = {
        ...question,
        maxOutputTokens,
        signal: AbortSignal.any([noCalls.signal, ...cancelled]),
      };
      const stop = AbortSignal.any([noNewCalls.signal, ...cancelled]);
      return { ok: true, reply: await withRetries(() => model(request), stop) };
    } catch (thrown) {
      const error = options.signal?.aborted
        ? new ModelError("fatal", "The extraction was cancelled before it was complete.")
        : asModelError(thrown);
      if (isRejection(error) && !(mustFit && error.reason === "too_long"))
        return { ok: false, rejection: error };
      noNewCalls.abort(isRejection(error) ? new ModelError("failed", `${error.message} ${NO_ROOM}`) : error);
      if (error.kind === "fatal") noCalls.abort(error);
      throw noNewCalls.signal.reason;
    }
  }

  return {
    ask: (question, { mustFit }) => slots.run(() => call(question, mustFit)),
    usage: () => meter.usage,
  };
}
