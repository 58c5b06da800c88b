import type { LanguageModel } from "ai";
import type { Model, ModelReply, TokenUsage } from "../model.js";
import { toModelError } from "./errors.js";

/** A language model of the AI SDK, as a provider makes it. The name of a model is not one. */
export type AiSdkModel = Exclude<LanguageModel, string>;

type Result = Awaited<ReturnType<AiSdkModel["doGenerate"]>>;

function finishOf({ finishReason }: Result): ModelReply["finish"] {
  const reason = typeof finishReason === "string" ? finishReason : finishReason.unified;
  if (reason === "length") return "length";
  return reason === "content-filter" || reason === "error" ? "refused" : "stop";
}

/** Version 2 of the SDK's interface gives plain counts, and version 3 gives their parts. */
function usageOf({ usage }: Result): TokenUsage {
  const { inputTokens: input, outputTokens: output } = usage;
  if (typeof input !== "object" || typeof output !== "object") return usage as TokenUsage;
  return {
    inputTokens: input.total,
    cachedInputTokens: input.cacheRead,
    cacheWriteTokens: input.cacheWrite,
    outputTokens: output.total,
    reasoningTokens: output.reasoning,
  };
}

function textOf({ content }: Result): string {
  return content.map((part) => (part.type === "text" ? part.text : "")).join("");
}

/**
 * Makes a model of the AI SDK into a {@link @attest/extract#Model}.
 *
 * @remarks
 * It calls the provider directly, so the SDK adds no retry, no telemetry and no logging. You own the
 * provider's `fetch`: give it one with `redirect: "error"`, or a redirect resends the text and the key. An
 * `openai-compatible` provider sends the schema only if made with `supportsStructuredOutputs: true`.
 *
 * @throws TypeError for the name of a model, which the SDK would send to a hosted gateway.
 *
 * @example
 * ```ts
 * const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
 * const local = createOpenAICompatible({
 *   name: "local",
 *   baseURL: "http://127.0.0.1:8080/v1",
 *   supportsStructuredOutputs: true,
 *   fetch: (url, init) => fetch(url, { ...init, redirect: "error" }),
 * });
 * typeof fromAiSdk(local("my-model")); // => "function"
 * ```
 */
export function fromAiSdk(languageModel: AiSdkModel): Model {
  if (typeof languageModel?.doGenerate !== "function") {
    throw new TypeError(
      'fromAiSdk takes a model made by a provider, such as anthropic("…"). A name alone would send the register to a hosted gateway.',
    );
  }
  return async ({ system, prompt, schema, maxOutputTokens, signal }) => {
    try {
      const result = await languageModel.doGenerate({
        prompt: [
          { role: "system", content: system },
          { role: "user", content: [{ type: "text", text: prompt }] },
        ],
        responseFormat: { type: "json", name: "register_facts", schema },
        maxOutputTokens,
        abortSignal: signal,
      });
      return { text: textOf(result), finish: finishOf(result), usage: usageOf(result) };
    } catch (error) {
      signal.throwIfAborted();
      throw toModelError(error);
    }
  };
}
