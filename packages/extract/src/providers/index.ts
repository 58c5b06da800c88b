import type { Model } from "../model.js";
import type { Endpoint } from "./endpoint.js";
import { withRedaction } from "./redact.js";

/** Loads only the client that is needed. */
export async function providerModel(endpoint: Endpoint): Promise<Model> {
  const model =
    endpoint.provider === "anthropic"
      ? (await import("./anthropic.js")).anthropicModel(endpoint)
      : (await import("./openai-compatible.js")).openAiCompatibleModel(endpoint);
  return withRedaction(model, endpoint);
}
