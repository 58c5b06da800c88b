import { spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { dirname } from "node:path";
import { parseLedger } from "@attest/extract/eval";
import { expect, test } from "vitest";
import { BIN, run, start } from "../support/run.js";
import { marked, REGISTER, reportOn, saved, scratch } from "./review.js";

const onPosix = test.skipIf(process.platform === "win32");

async function setUp(periods: number) {
  const file = scratch();
  const ledger = file("ledger.jsonl");
  const reports: string[] = [];
  for (let at = 0; at < periods; at += 1) {
    const register = file(`${at}.txt`, REGISTER.replace("2026-06-30", `2026-07-${10 + at}`));
    reports.push(file(`${at}.csv`, saved(marked(await reportOn(register)))));
  }
  const record = (at: number, path = ledger) => [
    "accept",
    "record",
    reports[at]!,
    "--ledger",
    path,
    "--period",
    `P${at}`,
  ];
  const recorded = () => {
    const result = parseLedger(readFileSync(ledger, "utf8"));
    return result.ok ? result.entries.map(({ period }) => period).sort() : result.problems;
  };
  const leftOver = () => readdirSync(dirname(ledger)).filter((name) => /\.(lock|tmp)$/.test(name));
  return { file, ledger, record, recorded, leftOver };
}

test("runs that overlap each add their period, in one chain", async () => {
  const { record, recorded, leftOver } = await setUp(6);
  const cwd = process.cwd();
  const results = await Promise.all([0, 1, 2, 3, 4, 5].map((at) => run(record(at), { cwd })));
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0, 0, 0]);
  expect([recorded(), leftOver()]).toEqual([["P0", "P1", "P2", "P3", "P4", "P5"], []]);
});

test("of two processes that record one period, one is refused", async () => {
  const { record, recorded } = await setUp(1);
  const exits = await Promise.all([1, 2].map(() => once(start(record(0), {}), "exit")));
  expect([exits.map(([code]) => code).sort(), recorded()]).toEqual([[0, 2], ["P0"]]);
});

test("the lock of a run that crashed is taken over", async () => {
  const { ledger, record, recorded, leftOver } = await setUp(1);
  mkdirSync(`${ledger}.lock`);
  const longAgo = new Date(Date.now() - 60_000);
  utimesSync(`${ledger}.lock`, longAgo, longAgo);
  expect([(await run(record(0))).code, recorded(), leftOver()]).toEqual([0, ["P0"], []]);
});

onPosix("a line that does not fit on the disk leaves the ledger as it was", async () => {
  const { ledger, record, recorded, leftOver } = await setUp(2);
  await run(record(0));
  const before = readFileSync(ledger, "utf8");
  // The limit is in blocks of 512 bytes, and falls within the second line.
  const limited = `ulimit -f ${Math.ceil(before.length / 512)}; exec "$@"`;
  const { status, stderr } = spawnSync("sh", ["-c", limited, "sh", process.execPath, BIN, ...record(1)]);
  expect(String(stderr)).toContain("cannot be written");
  expect(status).not.toBe(0);
  expect([readFileSync(ledger, "utf8"), leftOver()]).toEqual([before, []]);
  expect([(await run(record(1))).code, recorded()]).toEqual([0, ["P0", "P1"]]);
});

onPosix("a link to the ledger stays a link, and the ledger keeps its permissions", async () => {
  const { file, ledger, record, recorded } = await setUp(2);
  await run(record(0));
  chmodSync(ledger, 0o640);
  symlinkSync(ledger, file("link.jsonl"));
  await run(record(1, file("link.jsonl")));
  expect(lstatSync(file("link.jsonl")).isSymbolicLink()).toBe(true);
  expect([recorded(), statSync(ledger).mode & 0o777]).toEqual([["P0", "P1"], 0o640]);
});
