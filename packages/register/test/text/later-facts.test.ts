// Kinds, answers, earlier roles, events, concerns and resolutions, in text and in JSON.
import { formatRegister, parseRegisters } from "@attest/register";
import { formatJsonRegisters, parseJsonRegisters } from "@attest/register/files";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyFact } from "./any-fact.js";
import { only, read, readClean, unreadable } from "./register-text.js";

const FILED = "P-1   filed 2026-01-05";
const first = (sections) => readClean(sections).attesters[0];

describe("a return", () => {
  test.each([
    ["kind: quarterly report", { kind: "quarterly report", declared: null }],
    ["Kind : holdings declared: none", { kind: "holdings", declared: "none" }],
    ["kind: -- not stated   declared: none", { kind: null }],
    ['kind: "a ""b""; declared: c"   declared: d', { kind: 'a "b"; declared: c', declared: "d" }],
    ["kind: “form: 3” declared: d", { kind: "form: 3" }],
    ["answers: complies = yes; gifts=no declared: none", { answers: { complies: "yes", gifts: "no" } }],
    ['answers: a = ; b = ""; c = -- not stated', { answers: { a: null, b: "", c: null } }],
    [
      "covering the period to -- not stated   kind: k\n     answers: q = a\n     declared: x",
      { coversTo: null, kind: "k", answers: { q: "a" }, declared: "x" },
    ],
  ])("reads %j", (rest, expected) => {
    expect(first({ returns: `${FILED}   ${rest}` }).returns).toMatchObject([expected]);
  });

  test("keeps the same words in a declaration as a part of it", () => {
    expect(first({ returns: `${FILED} declared: gifts in kind: wine` }).returns).toEqual([
      { filedOn: "2026-01-05", coversTo: null, declared: "gifts in kind: wine" },
    ]);
  });

  test.each([
    "kind: k answrs: complies = no",
    "kind: k   answers complies = no",
    "kind: k declard: shares",
    "answers: complies no",
    "answers: complies = yes; complies = no",
    "answers: complies = yes gifts = no",
    'answers: complies = "no',
    "answers: complies = yes   kind: k",
    "kind: k P-1 filed 2026-02-01 declared: none",
  ])("is unreadable with %j", (rest) => {
    expect(unreadable(read({ returns: `${FILED}   ${rest}` }))).toBe("P-1 returns");
  });
});

describe("a roster change", () => {
  test("gives earlier roles, in order", () => {
    const changes = `P-1 Earlier role: "until further notice" until 2025-06-30 -- acting
P-1   earlier role -- not recorded until 31 Jan 2025\nP-1 earlier role engagement lead until 2025-09-30`;
    expect(first({ changes })).toMatchObject({
      role: "senior_manager",
      earlierRoles: [
        { role: null, until: "2025-01-31" },
        { role: "until further notice", until: "2025-06-30" },
        { role: "engagement lead", until: "2025-09-30" },
      ],
    });
  });

  test.each([
    ["closed wrong_period on 2026-03-02 by Jo Marsh-Lee", { closes: "wrong_period", by: "Jo Marsh-Lee" }],
    [
      "Closed filed late for the period to 31 Jan 2026 on 2026-03-02 by Jo — was in hospital",
      { closes: "filed_late", endsOn: "2026-01-31", by: "Jo", note: "was in hospital" },
    ],
    [
      'closed declares_interest about "a loan on a car" of kind annual on 2026-03-02 by "Jo -- Risk"',
      { closes: "declares_interest", about: "a loan on a car", kind: "annual", by: "Jo -- Risk" },
    ],
  ])("gives the resolution %j", (line, expected) => {
    expect(first({ changes: `P-1   ${line}` }).resolutions).toEqual([{ on: "2026-03-02", ...expected }]);
  });

  test.each([
    [
      "event report signed on 27 Feb 2026 -- on time",
      { events: [{ name: "report signed", on: "2026-02-27" }] },
    ],
    [
      "Concern: a loan on a car on 2026-02-27",
      { concerns: [{ about: "a loan on a car", on: "2026-02-27" }] },
    ],
    [
      "extension granted until 2026-03-01 of kind annual -- ill",
      { rosterEvents: [{ returnKind: "annual", note: "ill" }] },
    ],
    ["waived until 2026-03-01 -- gifts of kind words", { rosterEvents: [{ note: "gifts of kind words" }] }],
    [
      "closed wrong_period on 2026-03-02 until 13 March 2026 by Jo",
      { resolutions: [{ until: "2026-03-13", by: "Jo" }] },
    ],
  ])("reads %j", (line, expected) => {
    expect(first({ changes: `P-1   ${line}` })).toMatchObject(expected);
  });

  test.each([
    ["P-1 event report signed", "P-1 rosterEvents"],
    ['P-1 event "report signed" on Friday', "P-1 rosterEvents"],
    ["P-1 concern on 2026-02-27", "P-1 rosterEvents"],
    ["P-1 waived until 2026-03-01 of kind", "P-1 rosterEvents"],
    ['P-1 waived until 2026-03-01 of kind "a" and "b"', "P-1 rosterEvents"],
    ["P-1 closed filed_late on 2026-03-02 until March by Jo", "P-1 rosterEvents"],
    ["P-1 role vacated -- movedP-2   concern a loan on 2026-02-27", "P-1 rosterEvents, P-2 rosterEvents"],
    ["P-1 earlier role partner", "P-1 role"],
    ["P-1 earlier role until 2025-06-30", "P-1 role"],
    ["P-1 earlier role partner until June", "P-1 role"],
    ["P1 earlier role partner until 2025-06-30", "P-1 role"],
    ["P-1 earlier role a until 2025-06-30\nP-1 earlier role b until 2025-06-30", "P-1 role"],
    ["P-1 closed lateness on 2026-03-02 by Jo", "P-1 rosterEvents"],
    ["P-1 closed filed_late on 2026-03-02", "P-1 rosterEvents"],
    ["P-1 closed filed_late on 2026-03-02 by ?", "P-1 rosterEvents"],
    ["P-1 closed filed_late on Monday by Jo", "P-1 rosterEvents"],
    ["P-1 closed filed_late for the period to Q1 on 2026-03-02 by Jo", "P-1 rosterEvents"],
    ['P-1 closed filed_late on 2026-03-02 by "Jo" and Al', "P-1 rosterEvents"],
    ["P-1 closed filed_late on 2026-03-02 by JoP-2   role vacated", "P-1 rosterEvents, P-2 rosterEvents"],
    ["P-1 role vacated -- movedP-2   earlier role a until 2025-06-30", "P-1 rosterEvents, P-2 rosterEvents"],
  ])("%j is an error", (changes, fields) => {
    const register = read({ changes });
    expect([unreadable(register), register.attesters.length]).toEqual([fields, 2]);
    expect(register.diagnostics).toMatchObject([{ severity: "error" }]);
  });
});

test("every such fact is written as text and as JSON, and read back as it was", () => {
  const lists = {
    return: "returns",
    rosterEvent: "rosterEvents",
    event: "events",
    concern: "concerns",
    earlierRole: "earlierRoles",
    resolution: "resolutions",
  };
  const facts = fc.record(Object.fromEntries(Object.keys(lists).map((key) => [key, anyFact[key]])));
  fc.assert(
    fc.property(facts, (each) => {
      const own = Object.fromEntries(Object.entries(lists).map(([key, list]) => [list, [each[key]]]));
      const attesters = [
        { ref: "P-1", role: "a", cycleOpenedOn: null, holdings: [], rosterEvents: [], ...own },
      ];
      const result = parseRegisters(
        formatRegister({ engagementRef: "E", asAt: null, rulebookId: null, note: null, attesters }),
      );
      expect(only(result)).toMatchObject({ diagnostics: [] });
      expect(only(result).attesters).toEqual(attesters);
      expect(only(parseJsonRegisters(formatJsonRegisters(result)))).toEqual(only(result));
    }),
  );
});

describe("in JSON", () => {
  const filed = { filedOn: "2026-01-05", coversTo: null, declared: null };
  const closed = { closes: "filed_late", on: "2026-03-02", by: "Jo" };
  const readJson = (own) => {
    const attester = {
      ref: "P-1",
      role: "a",
      cycleOpenedOn: null,
      returns: [],
      holdings: [],
      rosterEvents: [],
      ...own,
    };
    return only(
      parseJsonRegisters(JSON.stringify({ formatVersion: 1, attesters: [attester] }).replace("again", "q")),
    );
  };

  test("null means none", () => {
    const own = { earlierRoles: null, resolutions: null, returns: [{ ...filed, kind: null, answers: null }] };
    expect(readJson(own).diagnostics).toEqual([]);
  });

  test.each([
    [{ earlierRoles: [{ role: "b" }] }, "role"],
    [{ earlierRoles: "partner" }, "role"],
    [{ earlier_roles: [{ role: "b", until: "2025-01-01" }] }, "role"],
    [{ returns: [{ ...filed, kind: 3 }] }, "returns"],
    [{ returns: [{ ...filed, answers: ["yes"] }] }, "returns"],
    [{ returns: [{ ...filed, answers: { q: true } }] }, "returns"],
    [{ returns: [{ ...filed, answers: { q: "no", again: "yes" } }] }, "returns"],
    [{ resolutions: [{ ...closed, closes: "late" }] }, "rosterEvents"],
    [{ resolutions: [{ ...closed, untill: "2026-03-13" }] }, "rosterEvents"],
    [{ rosterEvents: [{ kind: "waived", on: null, until: "2026-03-13", return_kind: "a" }] }, "rosterEvents"],
    [{ events: [{ name: "-", on: "2026-03-13" }] }, "rosterEvents"],
    [{ event: [{ name: "signed", on: "2026-03-13" }] }, "rosterEvents"],
    [{ concerns: [{ about: "a loan" }] }, "rosterEvents"],
    [{ Concerns: [{ about: "a loan", on: "2026-03-13" }] }, "rosterEvents"],
    [{ resolutions: [{ ...closed, by: " " }] }, "rosterEvents"],
  ])("%j makes %s unreadable", (own, field) => {
    const register = readJson(own);
    expect([unreadable(register), register.diagnostics.length]).toEqual([`P-1 ${field}`, 1]);
  });
});
