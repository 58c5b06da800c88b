import { extractRegister } from "@attest/extract";
import { fromAiSdk } from "@attest/extract/ai-sdk";
import { MockLanguageModelV3 } from "ai/test";
import { expect, test } from "vitest";
import { EMAIL, emailFacts } from "../support/email.js";

test("the name of a model is refused, because it would go to a hosted gateway", () => {
  expect(() => fromAiSdk("openai/some-model" as never)).toThrow(TypeError);
});

test("any model of the SDK can read, and usage that it does not report is unknown", async () => {
  const model = new MockLanguageModelV3({
    doGenerate: {
      content: [
        { type: "reasoning", text: "Let me see." },
        { type: "text", text: JSON.stringify({ ...emailFacts(), dismissed: [1, 2, 5, 21] }) },
      ],
      finishReason: { unified: "stop", raw: "stop" },
      usage: { inputTokens: { total: 7 }, outputTokens: {} },
      warnings: [],
    } as never,
  });
  const result = await extractRegister(EMAIL, { model: fromAiSdk(model), send: true });
  expect(result).toMatchObject({
    ok: true,
    diagnostics: [],
    usage: { calls: 1, inputTokens: 7, outputTokens: null },
  });
});

test("a model that throws, runs out of calls or is cancelled gives a failure", async () => {
  const model = () => Promise.reject(new Error("out of memory"));
  const why = async (options: object) =>
    (await extractRegister(EMAIL, { model, send: true, ...options })).diagnostics[0]?.message;
  expect(await why({})).toContain("out of memory");
  expect(await why({ maxCalls: 0 })).toContain("limit on calls");
  expect(await why({ signal: AbortSignal.abort() })).toContain("cancelled");
});
