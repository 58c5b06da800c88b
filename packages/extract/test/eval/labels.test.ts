import { parseLabels } from "@attest/extract/eval";
import { generateCorpus } from "@attest/register/testing";
import { expect, test } from "vitest";
import { IN_ORDER, label, person } from "./people.js";

function problems(...lines: unknown[]): string[] {
  const result = parseLabels(
    lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\r\n"),
  );
  return result.ok ? [] : result.problems.map(({ line, path, message }) => `${line} ${path} ${message}`);
}

test("generated labels pass, with their extra keys and with blank lines between them", () => {
  expect(problems(...generateCorpus({ seed: 1, count: 30 }).flatMap((it) => [it.label, " "]))).toEqual([]);
});

test.each(Object.keys(person("P-1")))("a person needs %s", (key) => {
  expect(problems(label([person("P-1", { [key]: undefined })]))).toEqual([
    `1 attesters[0].${key} is missing`,
  ]);
});

test.each(Object.keys(label([])))("a register needs %s", (key) => {
  expect(problems(label([person("P-1")], { [key]: undefined }))).toEqual([`1 ${key} is missing`]);
});

test.each([
  [
    "a status that is not the rulebook's",
    [person("P-1", { status: "satisfied" })],
    /status is satisfied .* gives missing/,
  ],
  [
    "a due date a day out",
    [person("P-1", { due_on: "2026-05-03" })],
    /due_on is 2026-05-03 .* gives 2026-05-02/,
  ],
  ["a person twice", [person("Ann Lee"), person("ann  lee")], /attesters\[1\].person_ref repeats/],
  ["an impossible date", [person("P-1", { cycle_opened_on: "2025-02-30" })], /must be a real date/],
  ["nobody", [], /at least one person/],
])("%s is refused", (_, people, message) => {
  expect(problems(label(people))).toEqual([expect.stringMatching(message)]);
});

test("every bad line is reported, by its number", () => {
  const good = label([person("P-1", IN_ORDER)]);
  expect(problems(good, "", "{ oops", good, { ...good, register_id: "b", rulebook_id: "FIRM" })).toEqual([
    expect.stringMatching(/^3 .*not JSON/),
    expect.stringMatching(/^4 .*register of line 1 again/),
    expect.stringMatching(/^5 rulebook_id .*Use the rulebook/),
  ]);
  expect(problems("")).toHaveLength(1);
});

test("the record of a register that was not checked is one problem, with its fix", () => {
  expect(problems({ register_id: "scan", engagement_ref: null, not_checked: true })).toEqual([
    expect.stringContaining("Write its label by hand"),
  ]);
});

test("a waiver needs facts, and the label is then checked against those", () => {
  const rosterEvents = [{ kind: "waived" as const, on: null, until: "2026-12-31" }];
  const facts = {
    ref: "P-1",
    role: "engagement_lead",
    cycleOpenedOn: "2025-11-03",
    returns: [],
    holdings: [],
    rosterEvents,
  };
  expect(problems(label([person("P-1", { status: "not_required" })]))[0]).toContain('add "facts"');
  expect(problems(label([person("P-1", { status: "not_required", facts })]))).toEqual([]);
  expect(problems(label([person("P-1", { facts })]))[0]).toContain(
    "on their facts the rulebook gives not_required",
  );
  expect(problems(label([person("P-1", { facts: { ...facts, returns: "none" as never } })]))[0]).toContain(
    "facts.returns",
  );
});
