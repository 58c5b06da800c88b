import { once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Model } from "@attest/extract";
import { expect, test } from "vitest";
import { emailFacts, example } from "../support/email.js";
import { type Fault, providerServer, sendError } from "../support/provider-server.js";
import { run, scratchFolder, start } from "../support/run.js";
import { knowing, scriptedModel } from "../support/scripted-model.js";

const FILE = example("prose/email.txt");
const right = scriptedModel(knowing(emailFacts()));

async function setUp(model: Model = right, fault?: Fault) {
  const { url, received } = await providerServer(model, fault);
  const home = scratchFolder();
  const env = { BASE_URL: url, MODEL: "m", API_KEY: "sk-test-0123456789", XDG_STATE_HOME: home };
  const cache = join(home, "cache");
  const entries = () =>
    readdirSync(cache)
      .filter((name) => name.endsWith(".json"))
      .map((name) => join(cache, name));
  return { env, cache, received, entries };
}

test("--replay gives the same bytes with no call, failed replies included, from private files with no secret", async () => {
  const { env, cache, received, entries } = await setUp(async (request) =>
    /^16\|/m.test(request.prompt)
      ? { text: `${env.API_KEY} at ${env.BASE_URL}`, finish: "stop" }
      : right(request),
  );
  const first = await run([FILE, "--send", "--cache", cache], { env });
  const calls = received.length;
  const again = await run([FILE, "--replay", "--cache", cache], { env: { MODEL: "m" } });
  expect(first.stdout).toContain("unreadable_line");
  expect([again.stdout, received.length]).toEqual([first.stdout, calls]);
  for (const path of entries()) expect(readFileSync(path, "utf8")).not.toMatch(/sk-test|127\.0\.0\.1/);
  if (process.platform !== "win32")
    for (const path of [cache, ...entries()]) expect(statSync(path).mode & 0o077).toBe(0);
  expect((await run([FILE, "--replay", "--cache", cache, "--model=another"], { env })).code).toBe(2);
});

test("a damaged entry is reported, not trusted, and not written over", async () => {
  const { env, cache, entries } = await setUp();
  const first = await run([FILE, "--send", "--cache", cache], { env });
  const [path] = entries() as [string];
  const damaged = readFileSync(path, "utf8").replace("12 March", "13 March");
  writeFileSync(path, damaged);
  const replay = () => run([FILE, "--replay", "--cache", cache], { env });
  expect(await replay()).toMatchObject({ code: 2, stderr: expect.stringContaining("is damaged") });
  await run([FILE, "--send", "--cache", cache], { env });
  expect([(await replay()).stdout, readFileSync(path, "utf8")]).toEqual([first.stdout, damaged]);
});

test("--max-calls bounds a run of several files, retries included", async () => {
  const { env, received } = await setUp(right, (out) => sendError(out, 500, "busy", { "retry-after": "0" }));
  const { code, stderr } = await run([example("prose"), "--send", "--max-calls=5"], { env });
  expect([code, received.length, stderr]).toEqual([2, 5, expect.stringContaining("--max-calls")]);
});

test("MAX_CALLS_PER_DAY bounds two processes together", async () => {
  const { env, received } = await setUp();
  const exits = [1, 2].map(() =>
    once(start([FILE, "--send", "--chunk-lines=1"], { ...env, MAX_CALLS_PER_DAY: "9" }), "exit"),
  );
  expect([(await Promise.all(exits)).map(([code]) => code), received.length]).toEqual([[2, 2], 9]);
});
