import { type Report, STATUSES } from "@attest/register/report";
import { expect, test } from "vitest";
import { SAMPLES } from "./files.js";
import { run } from "./run.js";

const { code, stdout } = await run(["check", SAMPLES, "--format", "json"]);
const report: Report = JSON.parse(stdout);

test("there are at least six samples, and all read with no diagnostic", () => {
  expect(code).toBe(0);
  expect(report.registers.length).toBeGreaterThanOrEqual(6);
  expect(report.registers.flatMap(({ diagnostics }) => diagnostics)).toEqual([]);
});

test.each(STATUSES)("somebody is %s", (status) => {
  expect(report.counts[status]).toBeGreaterThan(0);
});

test.each([
  ["the filing inside grace", "P-1101", "satisfied", "filed_in_grace", "filed 2026-05-12"],
  ["the disposal after filing", "P-1102", "satisfied", "declares_interest", "disposed 2026-06-01"],
  ["the leaver", "P-1103", "not_required", "role_vacated", "role vacated 2026-02-10"],
])("%s is no alarm", async (_, ref, status, why, fact) => {
  const person = report.registers.flatMap(({ people }) => people).find((person) => person.ref === ref);
  expect(person?.status).toBe(status);
  const account = (await run(["explain", SAMPLES, ref])).stdout;
  expect(account).toContain(why);
  expect(account).toContain(fact);
  expect((await run(["check", SAMPLES])).stdout).not.toContain(ref);
});
