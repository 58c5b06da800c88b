import { OversizeResponse } from "../ai-sdk/errors.js";
import type { Model } from "../model.js";
import { withRedaction } from "./redact.js";

export const PROVIDERS = ["openai-compatible", "anthropic"] as const;

export type Provider = (typeof PROVIDERS)[number];

/** Where calls go. */
export interface Endpoint {
  provider: Provider;
  baseUrl: string;
  model: string;
  apiKey: string | undefined;
}

/** Many times the longest reply of any model, and little enough to hold in memory. */
const MAX_RESPONSE_BYTES = 8 * 1024 * 1024;

function sizeLimit(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(bytes, stream) {
      size += bytes.length;
      if (size > MAX_RESPONSE_BYTES) throw new OversizeResponse();
      stream.enqueue(bytes);
    },
  });
}

/** Follows no redirect, which would resend the text and the key, and reads no endless response. */
export const guardedFetch: typeof fetch = async (url, init) => {
  const response = await fetch(url, { ...init, redirect: "error" });
  return new Response(response.body?.pipeThrough(sizeLimit()), response);
};

/** Loads only the client that is needed. */
export async function providerModel(endpoint: Endpoint): Promise<Model> {
  const model =
    endpoint.provider === "anthropic"
      ? (await import("./anthropic.js")).anthropicModel(endpoint)
      : (await import("./openai-compatible.js")).openAiCompatibleModel(endpoint);
  return withRedaction(model, endpoint);
}
