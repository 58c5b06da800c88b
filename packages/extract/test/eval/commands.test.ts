import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Label } from "@attest/extract/eval";
import { describe, expect, test } from "vitest";
import { marked, REGISTER, reportOn, saved } from "../acceptance/review.js";
import { example } from "../support/email.js";
import { providerServer } from "../support/provider-server.js";
import { run, scratchFolder } from "../support/run.js";
import { readCleanLine, scriptedModel } from "../support/scripted-model.js";
import { decidingModel } from "./deciding-model.js";

/** A folder that holds a corpus `c` of two registers. */
async function setUp() {
  const cwd = scratchFolder();
  const command = (line: string) => run(line.split(" "), { cwd });
  await command("corpus c --seed 1 --count 2");
  const read = (name: string) => readFileSync(join(cwd, name), "utf8");
  const write = (name: string, content: string | Buffer) => writeFileSync(join(cwd, name), content);
  return { cwd, command, read, write };
}

async function served(model = decidingModel()) {
  const { url, received } = await providerServer(model);
  return { flags: `--base-url ${url} --model script`, received };
}

const refused = (message: RegExp) => ({ code: 2, stdout: "", stderr: expect.stringMatching(message) });

describe("corpus", () => {
  test("writes the same corpus again, but never over another", async () => {
    const { cwd, command, read } = await setUp();
    const labels = read("c/labels.jsonl");
    expect(readdirSync(join(cwd, "c"))).toEqual(["labels.jsonl", "register-0001.txt", "register-0002.txt"]);
    expect((await command("corpus c --seed 1 --count 2")).code).toBe(0);
    expect(await command("corpus c --seed 2 --count 2")).toMatchObject(refused(/Name a new folder/));
    expect(read("c/labels.jsonl")).toBe(labels);
  });

  test.each([
    ["d --seed 1 --count 2 --quota 5", /quota of 5/],
    ["d --seed 1 --count 0", /at least 1/],
    ["d --seed 1 --count 999999", /at most 1,000,000/],
    ["c/labels.jsonl --seed 1 --count 1", /cannot be written/],
  ])("refuses %s", async (args, message) => {
    const { cwd, command } = await setUp();
    expect(await command(`corpus ${args}`)).toMatchObject(refused(message));
    expect(existsSync(join(cwd, "d"))).toBe(false);
  });
});

describe("draft-labels", () => {
  test("gives facts only where the flat values cannot hold what decides, and its draft can be graded", async () => {
    const { command, read, write } = await setUp();
    write("a.txt", REGISTER.replace("filed 2026-06-05", "filed 2026-07-05"));
    write("scan.txt", "nothing to see");
    expect((await command("draft-labels a.txt scan.txt --output a.jsonl")).stderr).toContain(
      "scan.txt was not read",
    );
    const { attesters }: Label = JSON.parse(read("a.jsonl"));
    expect(attesters.filter(({ facts }) => facts).map(({ person_ref }) => person_ref)).toEqual(["P-3"]);
    expect((await command("eval a.txt --labels a.jsonl --profile parser")).stdout).toMatch(
      /^parser +(\d)\/\1 /m,
    );
  });

  test("never replaces labels", async () => {
    const { command, read } = await setUp();
    const labels = read("c/labels.jsonl");
    expect(await command("draft-labels c --output c/labels.jsonl")).toMatchObject(
      refused(/is there already/),
    );
    expect(read("c/labels.jsonl")).toBe(labels);
  });
});

describe("eval", () => {
  test("needs no key, and reads labels as PowerShell saves them", async () => {
    const { command, read, write } = await setUp();
    write("saved.jsonl", Buffer.from(`\uFEFF${read("c/labels.jsonl").replaceAll("\n", "\r\n")}`, "utf16le"));
    const result = await command("eval c --labels saved.jsonl --profile parser --profile box-tick --details");
    expect(result).toMatchObject({
      code: 0,
      stderr: "",
      stdout: expect.stringMatching(/^box-tick .*\nparser +14\/14 /m),
    });
    expect(result.stdout).toMatch(/box-tick: first mistakes\n {2}register-0001/);
  });

  test("sends nothing until the leave, the labels, the files, the old scorecard and the output are all good", async () => {
    const { cwd, command, read, write } = await setUp();
    const { flags, received } = await served();
    const sending = `eval c --profile model ${flags} --send`;
    await command("corpus other --seed 2 --count 2");
    await command("eval other --output other.json");
    write("wrong.jsonl", read("c/labels.jsonl").replace(/"due_on":"\d{4}/, '"due_on":"1999'));

    expect(await command(`eval c --profile model ${flags}`)).toMatchObject(refused(/--send/));
    expect(await command(`${sending} --labels wrong.jsonl`)).toMatchObject(
      refused(/line 1: attesters\[\d\].due_on/),
    );
    expect(await command(`${sending} --against other.json`)).toMatchObject(refused(/another corpus/));
    expect(await command(`${sending} --output nowhere/card.json`)).toMatchObject(
      refused(/cannot be written/),
    );
    expect(await command(`${sending} --output c/labels.jsonl`)).toMatchObject(refused(/replace the input/));
    expect((await command(`eval c --profile model ${flags} --dry-run`)).stdout).toContain(
      "| Attesters On Record",
    );
    rmSync(join(cwd, "c/register-0002.txt"));
    expect(await command(sending)).toMatchObject(refused(/register-0002 is labelled, but no file/));
    expect(received).toEqual([]);
  });

  test("--against exits 1 when a model does worse than before", async () => {
    const { command } = await setUp();
    const forgetful = scriptedModel((line, above) =>
      line.text.includes("cycle opened 2") ? {} : readCleanLine(line, above),
    );
    const [good, bad] = [await served(), await served(forgetful)];
    await command(`eval c --profile model ${good.flags} --send --output old.json`);
    expect((await command(`eval c --profile model ${good.flags} --send --against old.json`)).code).toBe(0);
    expect(await command(`eval c --profile model ${bad.flags} --send --against old.json`)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("model: Unanswered, from 0/14"),
    });
  });

  test("profiles share no cache, and a replay has the same scores with nothing measured", async () => {
    const { command } = await setUp();
    const { flags, received } = await served();
    const grade = async (how: string) =>
      JSON.parse(
        (await command(`eval c --profile model model-decides ${flags} --cache k --format json ${how}`))
          .stdout,
      );
    const { profiles, model, sha256 } = await grade("--send");
    expect({ model, prompt: sha256.prompt.length }).toEqual({ model: "script", prompt: 64 });
    expect(profiles[1].usage.calls).toBe(profiles[0].usage.calls + 2);
    expect((await grade("--replay")).profiles).toEqual(
      profiles.map((score: object) => ({ ...score, usage: null })),
    );
    expect(received).toHaveLength(profiles[0].usage.calls + profiles[1].usage.calls);
  });

  test("--max-calls bounds the whole run, and running out is a failure and not a score", async () => {
    const { command } = await setUp();
    const { flags, received } = await served();
    const result = await command(`eval c --profile model model-decides ${flags} --send --max-calls 2`);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("--max-calls") });
    expect(received).toHaveLength(2);
  });
});

test("a period that a model read is recorded with its scorecard and its replay", async () => {
  const { cwd, command, read, write } = await setUp();
  const { flags } = await served();
  write("odd.txt", read("c/register-0002.txt").replace("Attesters On Record", "Our Team"));
  write("q1.json", (await command(`odd.txt ${flags} --send --cache k`)).stdout);
  write("replay.json", (await command(`odd.txt ${flags} --replay --cache k`)).stdout);
  write("q1.csv", saved(marked(await reportOn(join(cwd, "q1.json")))));
  await command(`eval c --profile box-tick model ${flags} --send --output card.json`);
  await command("eval c --output parser.json");
  const record = (ledger: string, evidence: string) =>
    command(`accept record q1.csv --period Q1 --registers q1.json --ledger ${ledger} ${evidence}`);

  expect(await record("a", "--scorecard parser.json --replayed replay.json")).toMatchObject(
    refused(/does not grade script/),
  );
  expect(await record("a", "--scorecard card.json --replayed ./q1.json")).toMatchObject(
    refused(/cannot be their replay/),
  );
  expect((await record("a", "--scorecard card.json --replayed replay.json")).stdout).toContain(
    "replay is identical",
  );
  expect(JSON.parse(read("a")).model).toMatchObject({
    name: "script",
    scorecard: { sha256: JSON.parse(read("card.json")).sha256 },
  });
  expect(read("a")).not.toContain(JSON.parse(read("c/labels.jsonl").split("\n")[0]!).attesters[0].person_ref);
  await record("b", "--scorecard card.json --replayed odd.txt");
  expect((await command("accept status --ledger b")).stdout).toContain("replay differs");
});

test("eval replaces its own earlier result, and no other file", async () => {
  const cwd = scratchFolder();
  await run(["corpus", "c", "--seed=1", "--count=1"], { cwd });
  const grade = (output: string) => run(["eval", "c", "--output", output], { cwd });
  for (const output of ["a.json", "a.txt"]) {
    expect([(await grade(output)).code, (await grade(output)).code]).toEqual([0, 0]);
  }
  const report = '{\n  "formatVersion": 1,\n  "toolVersion": "0.1.0",\n  "registers": []\n}';
  writeFileSync(join(cwd, "b.json"), report);
  expect(await grade("b.json")).toMatchObject({ code: 2, stderr: expect.stringContaining("would replace") });
  expect(readFileSync(join(cwd, "b.json"), "utf8")).toBe(report);
});

test("a firm's folder is labelled and graded under the one of its rulebooks that is named", async () => {
  const [firm, labels] = [example("audit-firm"), join(scratchFolder(), "labels.jsonl")];
  expect((await run(["draft-labels", firm])).stderr).toContain("--under: TV-IND or TV-SIGN");
  await run(["draft-labels", firm, "--under=TV-IND", "--output", labels]);
  const { stdout } = await run(["eval", firm, "--under=TV-IND", "--labels", labels, "--format=json"]);
  const { people, statusCorrect, mistakes } = JSON.parse(stdout).profiles[1];
  expect([people > 0, statusCorrect, mistakes]).toEqual([true, people, []]);
});
