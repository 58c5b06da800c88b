import { costOf } from "../calls/cost.js";
import type { Usage } from "../calls/usage.js";
import type { Cache } from "../store/cache.js";
import type { Tariff } from "./prices.js";

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function tokens(count: number | null): string {
  return count?.toLocaleString("en") ?? "unknown";
}

function tokenLine(usage: Usage): string {
  const written = usage.cacheWriteTokens ? `, ${tokens(usage.cacheWriteTokens)} written to the cache` : "";
  const input = `${tokens(usage.inputTokens)} in (${tokens(usage.cachedInputTokens)} cached${written})`;
  return `Tokens: ${input}, ${tokens(usage.outputTokens)} out (${tokens(usage.reasoningTokens)} reasoning).`;
}

function costLine(usage: Usage, { price, currency }: Tariff): string {
  const cost = costOf(usage, price);
  if (cost === null)
    return "Cost: unknown, because the provider did not report every count that has a price.";
  return `Cost: ${cost.toFixed(4)} ${currency}.`;
}

/** What a run spent, as lines for standard error. */
export function summaryOf(usage: Usage, cache: Cache | undefined, tariff: Tariff | undefined): string[] {
  const latency =
    usage.calls > 0 ? `, with a mean latency of ${Math.round(usage.latencyMs / usage.calls)} ms` : "";
  const hits = cache ? `; ${counted(cache.hits, "request")} answered from the cache` : "";
  return [
    ...[...(cache?.damaged ?? [])]
      .sort()
      .map((path) => `The cache entry ${path} is damaged, and was not used.`),
    `${counted(usage.calls, "call")} to the model${latency}${hits}.`,
    ...(usage.calls > 0 ? [tokenLine(usage)] : []),
    ...(tariff ? [costLine(usage, tariff)] : []),
  ];
}
