import { CommandError, readJsonFile } from "@attest/register/internal";
import { counted, inFigures, readShape } from "@attest/rulebook/internal";
import { costOf, type Price, type Usage } from "../calls/usage.js";
import type { Cache } from "../store/cache.js";
import { pricesSchema } from "./prices.schema.js";

interface Pricing {
  currency: string;
  price: Price;
}

export async function loadPricing(path: string, model: string): Promise<Pricing> {
  const result = readShape(pricesSchema(), await readJsonFile(path, "price file"));
  if (!result.ok) {
    throw new CommandError(`The price file ${path} is not as it should be.`, [
      ...result.problems.map((problem) => `${problem.path || "The file"} ${problem.message}.`),
      'For example: { "formatVersion": 1, "currency": "USD", "perMillionTokens": { "my-model": { "input": 1, "output": 5 } } }',
    ]);
  }
  const { currency, perMillionTokens } = result.value;
  const price = new Map(Object.entries(perMillionTokens)).get(model);
  if (price) return { currency, price };
  throw new CommandError(
    `The price file ${path} has no price for "${model}". Add it under perMillionTokens.`,
  );
}

function tokens(count: number | null): string {
  return count === null ? "unknown" : inFigures(count);
}

function tokenLine(usage: Usage): string {
  const written = usage.cacheWriteTokens ? `, ${tokens(usage.cacheWriteTokens)} written to the cache` : "";
  const input = `${tokens(usage.inputTokens)} in (${tokens(usage.cachedInputTokens)} cached${written})`;
  return `Tokens: ${input}, ${tokens(usage.outputTokens)} out (${tokens(usage.reasoningTokens)} reasoning).`;
}

function costLine(usage: Usage, { price, currency }: Pricing): string {
  const cost = costOf(usage, price);
  if (cost === null)
    return "Cost: unknown, because the provider did not report every count that has a price.";
  return `Cost: ${cost.toFixed(4)} ${currency}.`;
}

/** What a run spent, as lines for standard error. */
export function summaryOf(usage: Usage, cache: Cache | undefined, pricing: Pricing | undefined): string[] {
  const latency =
    usage.calls > 0 ? `, with a mean latency of ${Math.round(usage.latencyMs / usage.calls)} ms` : "";
  const hits = cache ? `; ${counted(cache.hits, "request")} answered from the cache` : "";
  return [
    ...[...(cache?.damaged ?? [])]
      .sort()
      .map((path) => `The cache entry ${path} is damaged, and was not used.`),
    `${counted(usage.calls, "call")} to the model${latency}${hits}.`,
    ...(usage.calls > 0 ? [tokenLine(usage)] : []),
    ...(pricing ? [costLine(usage, pricing)] : []),
  ];
}
