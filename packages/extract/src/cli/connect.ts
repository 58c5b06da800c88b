import { CommandError, type Io } from "@attest/register/internal";
import { withCallLimit } from "../calls/limits.js";
import { costOf, Meter, type Usage } from "../calls/usage.js";
import { asModelError, type Model, ModelError } from "../model.js";
import { type ExtractOptions, limitsOf } from "../options.js";
import { providerModel } from "../providers/endpoint.js";
import { Cache } from "../store/cache.js";
import { withDailyLimit } from "../store/daily-limit.js";
import type { AdapterFlags } from "./adapter-flags.js";
import { endpointOf, type ProviderSettings, readSettings } from "./settings.js";
import { loadPricing, summaryOf } from "./spending.js";

/** A run's way to its model. */
interface Connection {
  /** The model, inside its cache and budgets, with its name, the leave to send, and the limits. */
  options: ExtractOptions;
  /** What was spent. A reply from the cache costs nothing. */
  usage(): Usage;
  /** `null` without a price file, or if the usage is unknown. */
  cost(): number | null;
  /** Lines for standard error. */
  summary(): string[];
}

/** After a refused key, an unknown model or a spent quota, the other files of the run fail without a call. */
function stoppingAtFatal(model: Model): Model {
  let fatal: ModelError | undefined;
  return async (request) => {
    if (fatal) throw fatal;
    return model(request).catch((thrown) => {
      const error = asModelError(thrown);
      if (error.kind === "fatal") fatal = error;
      throw error;
    });
  };
}

async function budgetedModel(flags: AdapterFlags, settings: ProviderSettings, meter: Meter): Promise<Model> {
  const target = endpointOf(settings);
  // Not bad usage: files that the parser reads need no model, and are still printed.
  if (!target.ok) return () => Promise.reject(new ModelError("fatal", target.message));
  const { maxCallsPerDay, callsFolder } = settings;
  const model = meter.around(await providerModel(target.endpoint));
  const daily = maxCallsPerDay === undefined ? model : withDailyLimit(model, maxCallsPerDay, callsFolder);
  return withCallLimit(daily, limitsOf(flags).maxCalls);
}

/** The limits of one file. `--max-calls` is not among them, because it bounds the run, less its cache. */
function fileLimits({ concurrency, chunkLines, maxOutputTokens, timeout }: AdapterFlags): ExtractOptions {
  return limitsOf({ concurrency, chunkLines, maxOutputTokens, timeoutMs: timeout && timeout * 1000 });
}

export async function connect(flags: AdapterFlags, io: Pick<Io, "env">): Promise<Connection> {
  const meter = new Meter();
  const unconnected = {
    options: fileLimits(flags),
    usage: () => meter.usage,
    cost: () => null,
    summary: () => [],
  };
  if (!flags.send && !flags.replay)
    return { ...unconnected, options: { ...unconnected.options, send: false } };

  const settings = readSettings(flags, io.env);
  const { provider, model: modelName = "" } = settings;
  if (flags.replay && !(flags.cache && modelName)) {
    throw new CommandError("--replay needs the --cache and the --model (or MODEL) of the first run.");
  }
  const pricing = flags.prices === undefined ? undefined : await loadPricing(flags.prices, modelName);
  const cache = flags.cache === undefined ? undefined : new Cache(flags.cache, [provider, modelName]);
  const sending = async () => {
    const model = await budgetedModel(flags, settings, meter);
    return cache?.around(model) ?? model;
  };
  return {
    options: {
      ...fileLimits(flags),
      model: stoppingAtFatal(flags.replay && cache ? cache.replay : await sending()),
      modelName,
      send: true,
    },
    usage: () => meter.usage,
    cost: () => (pricing ? costOf(meter.usage, pricing.price) : null),
    summary: () => summaryOf(meter.usage, cache, pricing),
  };
}
