import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { extractRegister, type Model, ModelRejection } from "@attest/extract";
import { describe, expect, test } from "vitest";
import { PROVIDERS } from "../../src/providers/endpoint.js";
import { EMAIL, EMAIL_STATUSES, emailFacts, example } from "../support/email.js";
import { outcomeOf } from "../support/outcome.js";
import { type Fault, providerServer, sendBody, sendError } from "../support/provider-server.js";
import { run, scratchFolder } from "../support/run.js";
import { knowing, scriptedModel } from "../support/scripted-model.js";

const right = scriptedModel(knowing(emailFacts()));
const RIGHT = { statuses: EMAIL_STATUSES, errors: [] };

const NO_ROOM = "request (1150 tokens) exceeds the available context size (512 tokens), try increasing it";
const overflow: Fault = (out) =>
  sendBody(out, 400, { error: { code: 400, message: NO_ROOM, type: "exceed_context_size_error" } });
const filtered: Fault = (out) =>
  sendBody(out, 400, {
    error: { message: "The response was filtered.", type: null, param: "prompt", code: "content_filter" },
  });
const serverError =
  (message: string): Fault =>
  (out) =>
    sendBody(out, 500, { error: { code: 500, message, type: "server_error" } });

/** A server whose fault can be mended, and a cache for the runs against it. */
async function setUp(fault: Fault | undefined, provider = "openai-compatible") {
  const server = { fault };
  const { url, received } = await providerServer(right, (...call) => server.fault?.(...call) ?? false);
  const cache = scratchFolder();
  const env = { PROVIDER: provider, BASE_URL: url, MODEL: "m", API_KEY: "sk-test-0123456789" };
  async function extract(...args: string[]) {
    const before = received.length;
    const result = await run([...args, "--cache", cache], { env, stdin: EMAIL });
    const [register] = JSON.parse(result.stdout).registers;
    return { ...result, calls: received.length - before, ...(register && outcomeOf(register)) };
  }
  return { server, cache, extract };
}

describe.each(PROVIDERS)("%s", (provider) => {
  test("a context with room for nothing fails in a few calls, in the server's words, until it is mended", async () => {
    const { server, extract } = await setUp(overflow, provider);
    const failed = await extract("-", "--send");
    expect(failed).toMatchObject({ code: 2, calls: 5, stderr: expect.stringContaining(NO_ROOM) });
    expect(failed.stdout).toContain("a larger context");
    expect(failed.stdout).not.toMatch(/output.?tokens/i);
    server.fault = undefined;
    expect(await extract("-", "--send")).toMatchObject({ code: 0, calls: 1, ...RIGHT });
  });

  test("retry-after-ms is taken before Retry-After", async () => {
    const asking = async (headers: object) => {
      const { extract } = await setUp(
        (out, _, n) => n === 1 && sendError(out, 429, "busy", headers),
        provider,
      );
      return extract("-", "--send");
    };
    expect(await asking({ "retry-after-ms": "1.5", "retry-after": "3600" })).toMatchObject({
      calls: 2,
      ...RIGHT,
    });
    expect((await asking({ "retry-after-ms": "600000" })).stderr).toContain("wait of 600 s");
    expect((await asking({ "retry-after-ms": "soon", "retry-after": "3600" })).stderr).toContain("3600 s");
  });

  test.each([
    [
      "a region",
      { error: { message: "Country, region, or territory not supported" } },
      "territory not supported",
    ],
    ["a firewall", "<html>\n<h1>Blocked by policy</h1></html>", "Blocked by policy"],
    ["a key's rights", { error: { message: "sk-te******6789 may not use m" } }, "[removed] may not use m"],
  ])("HTTP 403 for %s says what the server said, and stops the run", async (_, body, said) => {
    const { extract } = await setUp((out) => sendBody(out, 403, body), provider);
    const { calls, stdout, stderr } = await extract(example("prose"), "--send", "--concurrency=1");
    expect([calls, stderr]).toEqual([1, expect.stringContaining(said)]);
    expect(stdout + stderr).not.toMatch(/API_KEY|refused the key|6789/);
  });
});

test.each([
  ["openai-compatible", 429, { error: { message: "Over your quota.", code: "insufficient_quota" } }],
  ["openai-compatible", 402, { error: { message: "Insufficient credits." } }],
  ["anthropic", 400, { type: "error", error: { type: "x", message: "Your credit balance is too low." } }],
  [
    "anthropic",
    400,
    { type: "error", error: { type: "x", message: "You have reached your specified API usage limits." } },
  ],
])("a spent account at %s (HTTP %i) costs one call for all files", async (provider, status, body) => {
  const { extract } = await setUp((out) => sendBody(out, status, body), provider);
  const { code, calls, stdout, stderr } = await extract("-", example("prose"), "--send", "--concurrency=1");
  expect([code, calls, stderr]).toEqual([2, 1, expect.stringContaining(body.error.message)]);
  expect(JSON.parse(stdout).failures.length).toBeGreaterThan(1);
});

describe.each([
  [
    "llama.cpp's error for bad output",
    serverError("Failed to parse input at pos 22: all are satisfied"),
    "pos 22",
  ],
  [
    "its later wording",
    serverError("The model produced output that does not match the expected peg-native format"),
    "peg-native format",
  ],
  ["Azure's content filter", filtered, "was filtered"],
])("%s", (_, fault, said) => {
  test("halves the lines, and is replayed", async () => {
    const { extract } = await setUp((out, call, n) => n === 1 && fault(out, call, n));
    const first = await extract("-", "--send");
    expect(first).toMatchObject({ code: 0, calls: 3, ...RIGHT });
    expect(await extract("-", "--replay")).toMatchObject({ calls: 0, stdout: first.stdout });
  });

  test("marks a line that it always meets, is replayed, and is not taken for a reply", async () => {
    const { server, extract } = await setUp(
      (out, call, n) => /^16\|/m.test(call.body.messages.at(-1).content) && fault(out, call, n),
    );
    const first = await extract("-", "--send");
    expect(first.errors).toContain("unreadable_line 16");
    expect(first.statuses["Tomas Lindqvist"]).toBe("not_determinable");
    expect(first.stdout).toContain(said);
    expect(first.stdout).not.toContain("all are satisfied");
    expect((await extract("-", "--replay")).stdout).toBe(first.stdout);
    server.fault = undefined;
    expect(await extract("-", "--send")).toMatchObject({ calls: 1, ...RIGHT });
    expect(await extract("-", "--replay")).toMatchObject({ calls: 0, ...RIGHT });
  });
});

test.each([
  [
    "anthropic",
    400,
    { type: "error", error: { type: "x", message: "input and max_tokens exceed context limit" } },
  ],
  [
    "openai-compatible",
    400,
    [{ error: { message: "The input (9000) exceeds the maximum number of tokens allowed." } }],
  ],
  ["openai-compatible", 400, { error: { message: "Reduce the input.", code: "context_length_exceeded" } }],
  ["openai-compatible", 429, { error: { message: "Request too large for m.", code: "rate_limit_exceeded" } }],
  ["openai-compatible", 200, { error: { message: "Over the maximum context length." } }],
])("a request that is too long for %s (HTTP %i, %j) is halved", async (provider, status, body) => {
  const { extract } = await setUp((out, _, n) => n === 1 && sendBody(out, status, body), provider);
  expect(await extract("-", "--send")).toMatchObject({ code: 0, calls: 3, ...RIGHT });
});

describe.each(PROVIDERS)("under HTTP 200 from %s", (provider) => {
  const message = "The upstream is down for sk-test-0123456789";
  test.each([{ error: { message } }, { error: message }])("the error %j is shown", async (body) => {
    const { extract } = await setUp((out) => sendBody(out, 200, body), provider);
    const { code, stderr } = await extract("-", "--send");
    expect([code, stderr]).toEqual([2, expect.stringContaining("The upstream is down for [removed]")]);
  });
});

test("a server's error that release 0.1.0 cached is replayed, and is asked about again when sending", async () => {
  const { cache, extract } = await setUp(undefined);
  cpSync(new URL("fixtures/cached-overflow", import.meta.url), cache, { recursive: true });
  const stored = () => readdirSync(cache).map((name) => readFileSync(join(cache, name), "utf8"));
  const before = stored();
  expect((await extract("-", "--replay")).stdout).toContain("a higher --max-output-tokens");
  const mended = await extract("-", "--send");
  expect(mended).toMatchObject({ code: 0, calls: 1, ...RIGHT });
  expect(mended.stderr).not.toContain("damaged");
  expect((await extract("-", "--replay")).stdout).toBe(mended.stdout);
  expect(stored()).toEqual(expect.arrayContaining(before));
});

test("one line that is too long for any context is unreadable, and the rest is read", async () => {
  const model: Model = async (request) => {
    if (request.prompt.length > 5000) throw new ModelRejection("too_long", "No room.");
    return right(request);
  };
  const text = EMAIL.replace("Many thanks.", `Many thanks.\none\ntwo\nthree\n\n${"word ".repeat(2000)}`);
  const result = await extractRegister(text, { model, send: true, chunkLines: 15 });
  expect(result.ok && result.register.attesters.length).toBe(Object.keys(EMAIL_STATUSES).length);
  expect(result.diagnostics.at(-1)).toMatchObject({
    code: "unreadable_line",
    message: expect.stringContaining("No room"),
  });
});

test("the library's advice names its options, and the command's names its flags", async () => {
  const { diagnostics } = await extractRegister(EMAIL, { model: right, send: true, maxCalls: 0 });
  expect(diagnostics[0]?.message).toContain("the option maxCalls");
  const { extract } = await setUp(undefined);
  expect((await extract("-", "--send", "--max-calls=0")).stderr).toContain("with --max-calls");
});
