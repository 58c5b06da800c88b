import type { Model, ModelReply } from "@attest/extract";
import { describe, expect, test } from "vitest";
import { REPLY_SCHEMA } from "../../src/pipeline/reply.js";
import { PROVIDERS } from "../../src/providers/endpoint.js";
import { EMAIL, EMAIL_STATUSES, emailFacts } from "../support/email.js";
import { outcomeOf } from "../support/outcome.js";
import { type Fault, providerServer, sendError } from "../support/provider-server.js";
import { run } from "../support/run.js";
import { knowing, scriptedModel } from "../support/scripted-model.js";

const KEY = "sk-test-0123456789";
const right = scriptedModel(knowing(emailFacts()));

/** A model that spoils its first so many replies. */
function spoiling(spoil: (text: string) => Partial<ModelReply>, times = 1): Model {
  return async (request) => {
    const reply = await right(request);
    return times-- > 0 ? { ...reply, ...spoil(reply.text) } : reply;
  };
}

async function extract(provider: string, model: Model, fault?: Fault, flags: string[] = []) {
  const { url, received } = await providerServer(model, fault);
  const env = { PROVIDER: provider, BASE_URL: url, MODEL: "m", API_KEY: KEY };
  const { code, stdout, stderr } = await run(["-", "--send", ...flags], { stdin: EMAIL, env });
  expect(stdout + stderr).not.toMatch(/sk-test|127\.0\.0\.1/);
  const { registers, failures } = JSON.parse(stdout);
  const outcome = registers[0] && outcomeOf(registers[0]);
  return { code, stderr, received, ...outcome, failure: failures[0]?.diagnostics[0] };
}

const WRONG: Record<string, (text: string) => Partial<ModelReply>> = {
  "an invented date": (text) => ({ text: text.replace("12 March", "12 June") }),
  "an invented person": (text) => ({ text: text.replace(/Tomas Lindqvist(?=","holding)/, "Nobody Here") }),
  "a wrong line": (text) => ({ text: text.replace("[14,16]", "[15,16]") }),
  "a skipped line": (text) => ({
    text: text.replace(/"holdings":\[.*?\],"changes"/, '"holdings":[],"changes"'),
  }),
  "a reply that is cut off, though it parses": (text) =>
    text.includes("12 March") ? { finish: "length" } : {},
  "a refusal": (text) => (text.includes("12 March") ? { text: "I cannot help.", finish: "refused" } : {}),
  "a malformed reply": (text) => ({ text: text.replace("12 March", '"') }),
};

describe.each(PROVIDERS)("%s", (provider) => {
  const isRight = { code: 0, statuses: EMAIL_STATUSES, errors: [] };
  const fails = (message: string) => ({
    code: 2,
    failure: { code: "extraction_failed", message: expect.stringContaining(message) },
  });

  test("reads the e-mail, and reports its tokens", async () => {
    const result = await extract(provider, right);
    expect(result).toMatchObject(isRight);
    expect(result.stderr).toContain("Tokens: 1,000 in (600 cached), 200 out (50 reasoning).");
    expect(JSON.stringify(result.received[0].body)).not.toMatch(/on its way|temperature/);
  });

  test.each(Object.entries(WRONG))(
    "%s is recovered from once, and marked if it persists",
    async (_, spoil) => {
      const once = await extract(provider, spoiling(spoil));
      expect([once, once.received.length]).toMatchObject([isRight, 3]);
      const always = await extract(provider, spoiling(spoil, 99));
      expect(always.statuses["Tomas Lindqvist"] ?? "not_determinable").toBe("not_determinable");
      expect(always.errors).toContain("unreadable_line 16");
    },
  );

  test("a fenced reply is read", async () => {
    const result = await extract(
      provider,
      spoiling((text) => ({ text: `Here:\n\`\`\`json\n${text}\n\`\`\`` })),
    );
    expect([result, result.received.length]).toMatchObject([isRight, 1]);
  });

  test("an enormous reply, or a prompt that overflows, is asked for in halves", async () => {
    const enormous = await extract(
      provider,
      spoiling((text) => ({ text: text + " ".repeat(9_000_000) })),
    );
    const overflow = await extract(
      provider,
      right,
      (out, _, n) => n === 1 && sendError(out, 400, "prompt is too long"),
    );
    for (const result of [enormous, overflow])
      expect([result, result.received.length]).toMatchObject([isRight, 3]);
  });

  test.each([408, 409, 429, 503])("HTTP %i is tried again, four times at most", async (status) => {
    const busy =
      (times: number): Fault =>
      (out, _, n) =>
        n <= times && sendError(out, status, `busy, ${KEY}`, { "retry-after": "0" });
    expect(await extract(provider, right, busy(3))).toMatchObject(isRight);
    expect(await extract(provider, right, busy(4))).toMatchObject(fails("tried 4 times"));
  });

  test("a long Retry-After is neither ignored nor slept through", async () => {
    const result = await extract(provider, right, (out) =>
      sendError(out, 429, "busy", { "retry-after": "3600" }),
    );
    expect([result, result.received.length]).toMatchObject([fails("3600 s"), 1]);
  });

  test.each([
    [401, "refused the key"],
    [404, "no such model"],
  ])("HTTP %i stops at once, without echoing the key", async (status, why) => {
    const result = await extract(provider, right, (out) => sendError(out, status, `bad ${KEY}`), [
      "--chunk-lines=1",
      "--concurrency=1",
    ]);
    expect([result, result.received.length]).toMatchObject([fails(why), 1]);
  });

  test("a redirect is not followed", async () => {
    const elsewhere = await providerServer(right);
    const result = await extract(provider, right, (out) =>
      sendError(out, 307, "", { location: `${elsewhere.url}/messages` }),
    );
    expect([result, result.received.length, elsewhere.received]).toMatchObject([fails("redirect"), 1, []]);
  });

  test("silence is a failure", async () => {
    expect(await extract(provider, right, () => true, ["--timeout=1"])).toMatchObject(
      fails("no reply in 1 s"),
    );
  });
});

test("each provider gets the key, the schema and the limit in its own way", async () => {
  const [openAi] = (await extract("openai-compatible", right)).received;
  const response_format = { json_schema: { strict: true, schema: REPLY_SCHEMA } };
  expect(openAi).toMatchObject({
    headers: { authorization: `Bearer ${KEY}` },
    body: { max_tokens: 4096, store: false, response_format },
  });
  const [anthropic] = (await extract("anthropic", right)).received;
  const output_config = { format: { type: "json_schema", schema: { required: REPLY_SCHEMA.required } } };
  expect(anthropic).toMatchObject({
    headers: { "x-api-key": KEY },
    body: { max_tokens: 4096, output_config },
  });
});

test("a server that asks for max_completion_tokens is given it", async () => {
  const complain: Fault = (out, { body }) =>
    "max_tokens" in body && sendError(out, 400, "Use 'max_completion_tokens' instead.");
  const { code, received } = await extract("openai-compatible", right, complain);
  expect([code, received.length, received[1].body.max_completion_tokens]).toEqual([0, 2, 4096]);
});

test("the schema is strict, and within Anthropic's limit on nullable properties", () => {
  const text = JSON.stringify(REPLY_SCHEMA, (_, node) => {
    if (node?.type === "object")
      expect([node.required, node.additionalProperties]).toEqual([Object.keys(node.properties), false]);
    return node;
  });
  expect(text).not.toContain("oneOf");
  expect(text.match(/"null"/g)?.length).toBeLessThanOrEqual(16);
});
