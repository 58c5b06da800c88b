import { OversizeResponse } from "../ai-sdk/errors.js";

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
const MOST_RESPONSE_BYTES = 8 * 1024 * 1024;

function sizeLimit(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(bytes, stream) {
      size += bytes.length;
      if (size > MOST_RESPONSE_BYTES) throw new OversizeResponse();
      stream.enqueue(bytes);
    },
  });
}

/** Follows no redirect, which would resend the text and the key, and reads no endless response. */
export const guardedFetch: typeof fetch = async (url, init) => {
  const response = await fetch(url, { ...init, redirect: "error" });
  return new Response(response.body?.pipeThrough(sizeLimit()), response);
};
