import type { ReadOptions } from "@attest/register";
import { checkOptions as checkReadOptions } from "@attest/register/stages";
import type { Model } from "./model.js";

/** The model, the permission to send text to it, and the limits of its use. */
export interface ExtractOptions extends ReadOptions {
  /** Reads what the parser cannot. Without one, a text that needs a model is a failure. */
  model?: Model;
  /** Nothing is given to the model unless this is `true`, wherever the model runs. */
  send?: boolean;
  /** What reports call the model. By default, `unnamed model`. */
  modelName?: string;
  /** How many calls may run at once. By default, 4. It changes nothing in the result. */
  concurrency?: number;
  /** The most lines that one call is asked to account for. By default, 20. */
  chunkLines?: number;
  /** The longest reply that is wanted, with any reasoning. By default, 4,096 tokens. */
  maxOutputTokens?: number;
  /** The most calls to make, with retries. Needing more is a failure. By default there is no limit. */
  maxCalls?: number;
  /** How long to wait for one reply, in milliseconds. By default, five minutes. */
  timeoutMs?: number;
  /** Abort it to stop the extraction, which is then a failure. */
  signal?: AbortSignal;
}

/** The advice that names a setting, as code has it. The command puts its own flags and variables in their place. */
export const ADVICE = {
  send: "Allow it with the option send: true.",
  maxCalls: "Raise it with the option maxCalls.",
  chunkLines: "lower the option chunkLines",
  maxOutputTokens: "a higher maxOutputTokens",
  rulebook: "Use the rulebook that the labels were made under",
  key: "Check the key.",
  address: "the provider's base URL",
  modelAndAddress: "Check the model's name and base URL.",
  protocol: "Check that it is the right client for the base URL.",
};

const DEFAULT_LIMITS = {
  concurrency: 4,
  chunkLines: 20,
  maxOutputTokens: 4096,
  maxCalls: Number.POSITIVE_INFINITY,
  timeoutMs: 300_000,
};

export function checkOptions(options: ExtractOptions): void {
  checkReadOptions(options, ["model", "send", "modelName", "signal", ...Object.keys(DEFAULT_LIMITS)]);
}

type Limits = typeof DEFAULT_LIMITS;

/** A limit that makes no sense is the caller's bug, so it throws. */
export function limitsOf(options: Partial<Limits>): Limits {
  const limits = { ...DEFAULT_LIMITS };
  for (const name of Object.keys(limits) as (keyof Limits)[]) {
    const value = options[name] ?? limits[name];
    const least = name === "maxCalls" ? 0 : 1;
    if (value !== limits[name] && !(Number.isInteger(value) && value >= least)) {
      throw new TypeError(`${name} must be a whole number of at least ${least}. It is ${value}.`);
    }
    limits[name] = value;
  }
  return limits;
}
