import { summarizeFacts } from "@attest/rulebook";
import { expect, test } from "vitest";
import { attesterOf } from "./notation.js";

const summary = (facts) => summarizeFacts(attesterOf(facts), { asAt: "2026-06-30" });

test("what is absent is null", () => {
  expect(summary('no opening date; holds "a" disposed 2026-01-01')).toEqual({
    movement: null,
    cycleOpenedOn: null,
    latestReturn: null,
    earlierReturn: null,
    disposedOn: null,
  });
});

test("the latest return is the one filed last by the day, whichever gate decides", () => {
  expect(
    summary("vacated 2026-05-01; filed 2026-03-01; filed 2026-04-02; filed 2026-07-01; filed 2026-04-01"),
  ).toMatchObject({
    movement: "role_vacated",
    cycleOpenedOn: "2025-11-03",
    latestReturn: { filedOn: "2026-04-02", coversTo: null, declared: "none" },
    earlierReturn: { filedOn: "2026-04-01" },
  });
});

test("the earlier return is the latest that differs", () => {
  const facts =
    'filed 2026-01-01 declaring "b"; filed 2026-02-01 declaring "c"; filed 2026-03-01 declaring "A."';
  expect(summary(`${facts}; filed 2026-04-01 declaring "a"`).earlierReturn.declared).toBe("c");
});

test("the disposal is the earliest among the declared items", () => {
  const holdings =
    'holds "a"; holds "a" disposed 2026-03-01; holds "z; B" disposed 2026-02-01; holds "c" disposed 2026-01-01';
  expect(summary(`filed 2026-04-01 declaring "a; b"; ${holdings}`).disposedOn).toBe("2026-02-01");
});

test("a bad day is the caller's bug", () => {
  expect(() => summarizeFacts(attesterOf("nothing filed"), {})).toThrow(/^asAt: is absent/);
});
