import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { extractRegisters, type Model } from "@attest/extract";
import { formatRegister, parseRegisters } from "@attest/register";
import { formatJsonRegisters } from "@attest/register/files";
import { expect, test } from "vitest";
import { providerServer } from "../support/provider-server.js";
import { run, scratchFolder, start } from "../support/run.js";
import { scriptedModel } from "../support/scripted-model.js";

const attesters = Array.from({ length: 2000 }, (_, n) => ({
  ref: `P-${n}`,
  role: "senior_manager",
  cycleOpenedOn: "2025-04-01",
  returns: [
    { filedOn: "2026-03-02", coversTo: n % 3 ? "2026-04-30" : null, declared: `a loan of ${n}; a bond` },
  ],
  holdings: n % 5 ? [] : [{ relationship: "a bond", disposedOn: n % 2 ? "2026-01-01" : null }],
  rosterEvents:
    n % 7
      ? []
      : [{ kind: n % 2 ? ("role_vacated" as const) : ("joined_mid_cycle" as const), on: "2026-02-01" }],
}));
const CLEAN = formatRegister({ engagementRef: "ENG-1", asAt: null, rulebookId: null, note: null, attesters });
/** Without its headings, none of it is the parser's. */
const TEXT = CLEAN.split("\n")
  .filter((line) => line.startsWith("P-"))
  .join("\n");
const LONGEST_REPLY = 5000;

/** Reads rightly, answers out of turn, and cuts off a long reply. */
function cuttingOff() {
  const right = scriptedModel();
  const seen = { calls: 0, cutOff: 0, running: 0, mostAtOnce: 0 };
  const model: Model = async (request) => {
    seen.calls += 1;
    seen.mostAtOnce = Math.max(seen.mostAtOnce, ++seen.running);
    const reply = await right(request);
    for (let turn = request.prompt.length % 5; turn >= 0; turn -= 1) await new Promise(setImmediate);
    seen.running -= 1;
    if (reply.text.length <= LONGEST_REPLY) return reply;
    seen.cutOff += 1;
    return { text: reply.text.slice(0, LONGEST_REPLY), finish: "length" };
  };
  return { model, seen };
}

test("2,000 people arrive whole from a model that cuts off long replies, the same at any concurrency and after a kill", async () => {
  const folder = scratchFolder();
  const file = join(folder, "large.txt");
  writeFileSync(file, TEXT);

  const { model, seen } = cuttingOff();
  const whole = await extractRegisters(TEXT, {
    model,
    send: true,
    name: file,
    modelName: "m",
    chunkLines: 100,
    concurrency: 9,
  });
  expect(whole.registers[0]?.diagnostics.slice(0, 3)).toEqual([]);
  expect(whole.registers[0]?.attesters).toEqual(parseRegisters(CLEAN).registers[0]?.attesters);
  expect([seen.mostAtOnce, seen.cutOff > 20]).toEqual([9, true]);

  const halfway = Math.floor(seen.calls / 2);
  const { url, received } = await providerServer(
    cuttingOff().model,
    (_, __, count) => count === halfway && child.kill("SIGKILL"),
  );
  const env = { BASE_URL: url, MODEL: "m" };
  const args = [file, "--send", "--cache", join(folder, "cache"), "--chunk-lines=100"];
  const child = start([...args, "--concurrency=1"], env);
  expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
  const resumed = await run([...args, "--concurrency=4"], { env });

  const prompts = received.map(({ body }) => body.messages[1].content);
  expect(prompts.filter((prompt, at) => prompts.indexOf(prompt) < at)).toEqual([prompts[halfway - 1]]);
  // A failure of `toBe` would print megabytes.
  expect(resumed.stdout === formatJsonRegisters(whole)).toBe(true);
});
