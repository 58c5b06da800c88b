import type { Usage } from "./usage.js";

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
