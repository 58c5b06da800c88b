import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkFile } from "@attest/register/files";
import { buildReport } from "@attest/register/report";
import { expect, test } from "vitest";
import { EMAIL, emailFacts, example } from "../support/email.js";
import { providerServer, sendError } from "../support/provider-server.js";
import { run, scratchFolder } from "../support/run.js";
import { knowing, scriptedModel } from "../support/scripted-model.js";

const FILE = example("prose/email.txt");

async function serving(model = scriptedModel(knowing(emailFacts()))) {
  const { url, received } = await providerServer(model);
  return { received, env: { BASE_URL: url, MODEL: "my-model" } };
}

test("what it prints is checked, and the report says that a model read it", async () => {
  const { stdout, code } = await run([FILE, "--send"], await serving());
  const report = JSON.stringify(buildReport(await checkFile(Buffer.from(stdout), { name: "stdin" })));
  expect(code).toBe(0);
  for (const text of ["my-model", "contradicted", "Many thanks."]) expect(report).toContain(text);
});

test("without --send nothing leaves, even for loopback, and the file is a failure", async () => {
  const { env, received } = await serving();
  const { code, stdout, stderr } = await run([FILE], { env });
  expect([code, JSON.parse(stdout).failures.length, received]).toEqual([2, 1, []]);
  expect(stderr).toContain("--send");
});

test("--dry-run prints what --send then sends, and bounds the calls of the worst model", async () => {
  const { env, received } = await serving(
    Object.assign(async () => ({ text: "?", finish: "stop" as const }), { requests: [] }),
  );
  const { code, stdout } = await run([FILE, "--dry-run"], { env });
  expect([code, received]).toEqual([0, []]);
  expect(stdout).toContain(`1 request would go to ${env.BASE_URL}/chat/completions`);
  await run([FILE, "--send"], { env });
  for (const { content } of received[0]!.body.messages) expect(stdout).toContain(content);
  expect(stdout).toContain(`at most ${received.length - 1} calls`);
});

test("a table needs no model, and --as-at dates it", async () => {
  const { code, stdout } = await run(["-", "--as-at=2026-06-30"], {
    stdin: "person,role,filed\nP-1,senior_manager,\n",
  });
  expect([code, JSON.parse(stdout).registers[0].asAt]).toEqual([0, "2026-06-30"]);
});

test("settings come from .env, under the environment and the flags", async () => {
  const { env, received } = await serving();
  const cwd = scratchFolder();
  writeFileSync(
    join(cwd, ".env"),
    `\uFEFFBASE_URL=${env.BASE_URL}\r\nMODEL=file\r\nAPI_KEY="from-file" # remark\r\n`,
  );
  await run([FILE, "--send"], { cwd, env: { MODEL: "env" } });
  await run([FILE, "--send", "--model=flag"], { cwd, env: { MODEL: "env" } });
  expect(received.map(({ body, headers }) => `${body.model} ${headers.authorization}`)).toEqual([
    "env Bearer from-file",
    "flag Bearer from-file",
  ]);
});

test("a refused key stops the run, and every file is listed as a failure", async () => {
  const { url, received } = await providerServer(scriptedModel(), (out) => sendError(out, 401, "no"));
  const { stdout } = await run([example("prose"), "--send"], { env: { BASE_URL: url, MODEL: "m" } });
  expect([JSON.parse(stdout).failures.length, received.length]).toEqual([2, 1]);
});

test("a price file gives the cost, with cached tokens at their own price", async () => {
  const prices = join(scratchFolder(), "prices.json");
  const perMillionTokens = { "my-model": { input: 10, cachedInput: 1, output: 50 } };
  writeFileSync(prices, JSON.stringify({ formatVersion: 1, currency: "EUR", perMillionTokens }));
  // 400 × 10 + 600 × 1 + 200 × 50 millionths.
  expect((await run([FILE, "--send", "--prices", prices], await serving())).stderr).toContain(
    "Cost: 0.0146 EUR.",
  );
});

test.each([
  ["--send --dry-run", "cannot be used with"],
  ["--send --replay", "cannot be used with"],
  ["--replay", "needs the --cache"],
  ["--concurrency=0", "at least 1"],
  ["--max-calls=4294967296", "at most 4294967295"],
  ["--api-key=k", "unknown option"],
  ["--send", "No server is set"],
  ["--send --base-url=nonsense", "must begin with http"],
])("%s is refused with its reason", async (flags, why) => {
  const { code, stderr } = await run(["-", ...flags.split(" ")], { stdin: EMAIL });
  expect([code, stderr]).toEqual([2, expect.stringContaining(why)]);
});
