import type { Model, TokenUsage } from "../model.js";

/** What some calls used. A count of tokens is `null` if any reply did not report it: unknown is not zero. */
export interface Usage {
  /** How many calls were made, with those that failed and were tried again. */
  calls: number;
  /** The time that the calls took, added up, in milliseconds. */
  latencyMs: number;
  /** All of the input, with what was read from or written to the provider's cache. */
  inputTokens: number | null;
  /** The part of the input that was read from the provider's cache. */
  cachedInputTokens: number | null;
  /** The part of the input that was written to the provider's cache. */
  cacheWriteTokens: number | null;
  /** All of the output, with the reasoning. */
  outputTokens: number | null;
  /** The part of the output that was reasoning. It can be most of the bill. */
  reasoningTokens: number | null;
}

type Tokens = Pick<Usage, keyof TokenUsage>;

function everyCount(value: number | null): Tokens {
  return {
    inputTokens: value,
    cachedInputTokens: value,
    cacheWriteTokens: value,
    outputTokens: value,
    reasoningTokens: value,
  };
}

/** Adds up the usage of every call that passes through it. */
export class Meter {
  #calls = 0;
  #replies = 0;
  #latencyMs = 0;
  readonly #tokens = everyCount(0);

  get usage(): Usage {
    const tokens = this.#calls > 0 && this.#replies === 0 ? everyCount(null) : this.#tokens;
    return { calls: this.#calls, latencyMs: Math.round(this.#latencyMs), ...tokens };
  }

  around(model: Model): Model {
    return async (request) => {
      const start = performance.now();
      this.#calls += 1;
      try {
        const reply = await model(request);
        this.#add(reply?.usage);
        return reply;
      } finally {
        this.#latencyMs += performance.now() - start;
      }
    };
  }

  #add(reported: TokenUsage | undefined): void {
    this.#replies += 1;
    for (const name of Object.keys(this.#tokens) as (keyof Tokens)[]) {
      const sum = (this.#tokens[name] ?? Number.NaN) + (reported?.[name] ?? Number.NaN);
      this.#tokens[name] = Number.isFinite(sum) ? sum : null;
    }
  }
}

/** What a million tokens cost. The provider's cache is priced as other input unless it is given. */
export interface Price {
  input: number;
  output: number;
  cachedInput?: number | undefined;
  cacheWrite?: number | undefined;
}

/** The cost, or `null` if a count that it rests on was not reported. */
export function costOf(usage: Usage, price: Price): number | null {
  // Cached tokens are among the input tokens already, so they add only the difference in price.
  const terms: [tokens: number | null, rate: number][] = [
    [usage.inputTokens, price.input],
    [usage.outputTokens, price.output],
    [usage.cachedInputTokens, (price.cachedInput ?? price.input) - price.input],
    [usage.cacheWriteTokens, (price.cacheWrite ?? price.input) - price.input],
  ];
  if (terms.some(([tokens, rate]) => tokens === null && rate !== 0)) return null;
  return terms.reduce((sum, [tokens, rate]) => sum + (tokens ?? 0) * rate, 0) / 1e6;
}
