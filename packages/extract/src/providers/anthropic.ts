import { createAnthropic } from "@ai-sdk/anthropic";
import { type AiSdkModel, fromAiSdk } from "../ai-sdk/from-ai-sdk.js";
import type { Model } from "../model.js";
import { type Endpoint, guardedFetch } from "./endpoint.js";

/** For a name that it does not know, the client would send the schema as a tool that the model must call. */
const providerOptions = { anthropic: { structuredOutputMode: "outputFormat" } };

export function anthropicModel({ baseUrl, model, apiKey }: Endpoint): Model {
  // Given no address or no key, the client would take one from variables of its own in the environment.
  const client = createAnthropic({ baseURL: baseUrl, apiKey: apiKey ?? "", fetch: guardedFetch })(model);
  const doGenerate: typeof client.doGenerate = (call) => client.doGenerate({ ...call, providerOptions });
  return fromAiSdk({ doGenerate } as AiSdkModel);
}
