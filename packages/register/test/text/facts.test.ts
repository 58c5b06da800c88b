import { parseRulebook } from "@attest/rulebook";
import { describe, expect, test } from "vitest";
import { readClean } from "./register-text.js";

const DAY = "2026-01-05";
const LATER = "2026-03-31";

describe("the roster", () => {
  test.each([
    ["P-1   senior_manager   cycle opened 2026-01-05", "P-1", "senior_manager", DAY],
    ["P-1 Senior Manager CYCLE  OPENED: 5 Jan 2026", "P-1", "Senior Manager", DAY],
    ["P-1\tsenior-manager\tcycle opened\t20260105", "P-1", "senior-manager", DAY],
    ["P-1\u00A0senior_manager\u00A0cycle\u00A0opened\u00A02026-01-05\u200B", "P-1", "senior_manager", DAY],
    ["Ｐ－１\u3000ｓｅｎｉｏｒ_manager cycle opened ２０２６-01-05", "P-1", "senior_manager", DAY],
    ["Zoe\u0308 Lee  partner", "Zoë Lee", "partner", null],
    ["li@example.com tax partner", "li@example.com", "tax partner", null],
    ["Ann Lee Smith senior manager   cycle opened 2026-01-05", "Ann Lee Smith", "senior manager", DAY],
    ["Ann Lee -- not recorded cycle opened – not stated", "Ann Lee", null, null],
    ["P-1   cycle opened -- not recorded on this register", "P-1", null, null],
    ["P-1   Senior  Manager", "P-1", "Senior  Manager", null],
    ["P-1  marketing 7 1", "P-1", "marketing 7 1", null],
    ["P-1 engagement_administrator", "P-1", "engagement_administrator", null],
    [`${"x".repeat(256)}  partner`, "x".repeat(256), "partner", null],
  ])("%s", (roster, ref, role, cycleOpenedOn) => {
    const lists = { returns: [], holdings: [], rosterEvents: [] };
    expect(readClean({ roster }).attesters).toStrictEqual([{ ref, role, cycleOpenedOn, ...lists }]);
  });

  test.each(["- ", "*  ", "+ ", "– ", "•", "•\t", "\uF0B7\t", "o\t", "1. ", "12)  ", "   ", "\t"])(
    "after %j",
    (bullet) => {
      expect(readClean({ roster: `${bullet}P-1  partner` }).attesters[0]?.ref).toBe("P-1");
    },
  );

  test("the longest role of the given rulebook ends a name", () => {
    const due = { due: { days: 1 } };
    const parsed = parseRulebook({
      formatVersion: 1,
      id: "F",
      grace: {},
      roles: { partner: due, tax_partner: due },
    });
    const { attesters } = readClean({ roster: "Ann Lee tax partner" }, parsed.ok ? parsed : {});
    expect(attesters[0]).toMatchObject({ ref: "Ann Lee", role: "tax partner" });
  });
});

describe("returns", () => {
  test.each([
    ["P-1   filed 2026-01-05   covering the period to 2026-03-31   declared: a; b", LATER, "a; b"],
    ["p-1 FILED ON 5 Jan 2026 Covering  the  period  to: March 31, 2026 Declared : a  \tb", LATER, "a b"],
    ["P-1: filed: 2026-01-05, covering the period to 2026-03-31", LATER, null],
    ["P-1, filed 2026-01-05 09:30", null, null],
    ["P-1 filed 2026-01-05 covering the period to -- not stated on the return declared: nil", null, "nil"],
    ["P-1 filed 2026-01-05 declared: —not  recorded", null, null],
    ["P-1 filed 2026-01-05 declared: - not stated here", null, null],
    ["P-1 filed 2026-01-05 declared:", null, ""],
    ["\x1B[1;31mP-\u200D1\x1B[0m filed 2026-01-05 declared: 👩‍🔬\0", null, "👩‍🔬"],
    ["P-1 filed 2026-01-05 declared: --", null, "--"],
    ["P-1 filed 2026-01-05 declared: a loan -- not stated why", null, "a loan -- not stated why"],
    ["P-1 filed 2026-01-05 declared: a claim filed 2019 by P-2", null, "a claim filed 2019 by P-2"],
    ["P-1 filed 2026-01-05 declared: units in\n  a fund\n\n\t- class B", null, "units in a fund - class B"],
    [
      "P-1 filed 2026-01-05 declared: a loan from the\n  engagement\n  -----",
      null,
      "a loan from the engagement",
    ],
    ["P-1 filed 2026-01-05 declared: a loan from\n  Acme Bank\n-----", null, "a loan from Acme Bank"],
    ["    P-1 filed 2026-01-05\n \tdeclared: a loan", null, "a loan"],
    ["P-1 filed 2026-01-05\n----------", null, null],
  ])("%s", (returns, coversTo, declared) => {
    expect(readClean({ returns }).attesters[0]?.returns).toStrictEqual([
      { filedOn: DAY, coversTo, declared },
    ]);
  });

  test("a deeper line that starts with somebody is a return of its own, and each knows its lines", () => {
    const returns = "P-2 filed 2026-01-05 declared: a\n  P-2 filed 2026-01-06 declared: b\n    and c";
    expect(readClean({ returns }).factLines[1]).toStrictEqual([
      { line: 3, text: "P-2   engagement_lead   cycle opened 2025-06-02", field: "roster", index: null },
      { line: 6, text: "P-2 filed 2026-01-05 declared: a", field: "returns", index: 0 },
      { line: 7, text: "  P-2 filed 2026-01-06 declared: b", field: "returns", index: 1 },
      { line: 8, text: "    and c", field: "returns", index: 1 },
    ]);
  });

  test("a gap tells apart two names of which one opens the other", () => {
    const roster = "Ann Lee  partner\nAnn Lee Smith  partner\nZoë O’Neill  partner";
    const returns = "ann lee smith  filed 2026-01-05\nZOË O'NEILL filed 2026-01-05";
    expect(readClean({ roster, returns }).attesters.map(({ returns }) => returns.length)).toEqual([0, 1, 1]);
  });
});

describe("holdings", () => {
  test.each([
    ["P-1   a loan -- current, no disposal recorded", { disposedOn: null }],
    ["P-1 a loan – Disposed On 5 January 2026.", { disposedOn: DAY }],
    ["P-1:  a  loan—disposed: 2026-01-05", { disposedOn: DAY }],
    ["P-1  a loan -- acquired Jan 5, 2026, current", { disposedOn: null, acquiredOn: DAY }],
    ["P-1  a loan --acquired on 2026-01-05;disposed 2026-03-31", { disposedOn: LATER, acquiredOn: DAY }],
    ["P-1  a -- class B -- current", { relationship: "a -- class B", disposedOn: null }],
    ["P-1  a – current account -- current", { relationship: "a – current account", disposedOn: null }],
    ["P-1  a -- acquired by gift -- current", { relationship: "a -- acquired by gift", disposedOn: null }],
  ])("%s", (holdings, holding) => {
    expect(readClean({ holdings }).attesters[0]?.holdings).toStrictEqual([
      { relationship: "a loan", ...holding },
    ]);
  });
});

describe("roster changes", () => {
  test.each([
    ["role vacated 2026-01-05 -- moved", { kind: "role_vacated", on: DAY }],
    ["Role  Vacated on 5 Jan 2026 - moved", { kind: "role_vacated", on: DAY }],
    ["role vacated", { kind: "role_vacated", on: null }],
    ["role vacated—inside the new-joiner window", { kind: "role_vacated", on: null }],
    ["role vacated -- P-2 joined the engagement in her place", { kind: "role_vacated", on: null }],
    ["role vacated -- her deputy joined the engagement 2026-01-05", { kind: "role_vacated", on: null }],
    ["joined the engagement: 2026-01-05", { kind: "joined", on: DAY }],
    ["joined the engagement 2026-01-05 -- not inside the new-joiner window", { kind: "joined", on: DAY }],
    [
      "joined the engagement 2026-01-05 – Inside  the  new joiner  window",
      { kind: "joined_mid_cycle", on: DAY },
    ],
    ["joined the engagement -- inside the new‑joiner window, so", { kind: "joined_mid_cycle", on: null }],
    [
      "joined the engagement -- not recorded -- inside the new-joiner window",
      { kind: "joined_mid_cycle", on: null },
    ],
    ["extension granted 2026-01-05 until 2026-03-31", { kind: "extended", on: DAY, until: LATER }],
    ["extension granted -- not stated until 2026-03-31", { kind: "extended", on: null, until: LATER }],
    [
      "waived until 2026-03-31 -- role  extension",
      { kind: "waived", on: null, until: LATER, note: "role extension" },
    ],
    ["on leave from 2026-01-05 UNTIL 2026-03-31 --", { kind: "waived", on: DAY, until: LATER }],
    ["on leave until 2026-03-31", { kind: "waived", on: null, until: LATER }],
  ])("%s", (change, event) => {
    expect(readClean({ changes: `P-1 ${change}` }).attesters[0]?.rosterEvents).toStrictEqual([event]);
  });
});

test.each([
  "",
  "None.",
  "nil",
  "N/A",
  "-",
  "- none",
  "=====",
  "no returns on file for this register",
  "No  returns  on  file",
  "no holdings or relationships recorded on this register",
  "no holdings or relationships recorded",
  "no roster changes recorded in this cycle",
  "no roster changes recorded",
])("%j says that a section is empty", (nothing) => {
  const { factLines } = readClean({ returns: nothing, holdings: nothing, changes: nothing });
  expect(factLines.flat()).toHaveLength(2);
});
