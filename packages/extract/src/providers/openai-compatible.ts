import { createOpenAICompatible, type OpenAICompatibleProviderSettings } from "@ai-sdk/openai-compatible";
import { fromAiSdk } from "../ai-sdk/from-ai-sdk.js";
import { asModelError, isRejection, type Model, ModelError } from "../model.js";
import { type Endpoint, guardedFetch } from "./endpoint.js";

/** Servers differ: OpenAI's newer models refuse `max_tokens`, and Ollama silently ignores its successor. */
interface Dialect {
  limitName: "max_tokens" | "max_completion_tokens";
  knowsStore: boolean;
}

/** The client's own conversion gives zero for a count that was not reported. */
const convertUsage: OpenAICompatibleProviderSettings["convertUsage"] = (usage) => ({
  inputTokens: {
    total: usage?.prompt_tokens ?? undefined,
    noCache: undefined,
    cacheRead: usage?.prompt_tokens_details?.cached_tokens ?? undefined,
    cacheWrite: undefined,
  },
  outputTokens: {
    total: usage?.completion_tokens ?? undefined,
    text: undefined,
    reasoning: usage?.completion_tokens_details?.reasoning_tokens ?? undefined,
  },
});

function speaking({ limitName, knowsStore }: Dialect, { baseUrl, model, apiKey }: Endpoint): Model {
  const provider = createOpenAICompatible({
    name: "attest",
    baseURL: baseUrl,
    ...(apiKey && { apiKey }),
    supportsStructuredOutputs: true,
    fetch: guardedFetch,
    convertUsage,
    transformRequestBody: ({ max_tokens: limit, ...body }) => ({
      ...body,
      [limitName]: limit,
      ...(knowsStore && { store: false }),
    }),
  });
  return fromAiSdk(provider(model));
}

/** The dialect that a server's complaint asks for, if it is another. */
function corrected(dialect: Dialect, { message }: ModelError): Dialect | null {
  if (!/HTTP 4(00|22)/.test(message)) return null;
  if (dialect.limitName === "max_tokens" && message.includes("max_completion_tokens")) {
    return { ...dialect, limitName: "max_completion_tokens" };
  }
  return dialect.knowsStore && /\bstore\b/.test(message) ? { ...dialect, knowsStore: false } : null;
}

export function openAiCompatibleModel(endpoint: Endpoint): Model {
  const isOpenAi = /(^|\.)api\.openai\.com$/.test(new URL(endpoint.baseUrl).hostname);
  let dialect: Dialect = { limitName: isOpenAi ? "max_completion_tokens" : "max_tokens", knowsStore: true };
  return async (request) => {
    const tried = dialect;
    try {
      return await speaking(tried, endpoint)(request);
    } catch (thrown) {
      const error = asModelError(thrown);
      const next = isRejection(error) ? null : corrected(tried, error);
      if (!next) throw error;
      if (dialect === tried) dialect = next;
      // The second try is left to the caller, so that it counts against the budget.
      throw new ModelError("transient", error.message, 0);
    }
  };
}
