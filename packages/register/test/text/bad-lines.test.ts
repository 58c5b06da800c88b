import { expect, test } from "vitest";
import { places, read, type Sections, unreadable, wording } from "./register-text.js";

const GOOD = "P-1  filed 2026-01-05  declared: a";
const NAMES = "Ann Lee  partner\nAnn Lee Smith  partner";
const BOTH = (field: string) => `P-1 ${field}, P-2 ${field}`;

/** What is wrong, the diagnostics with their lines and columns, and whose fields become unreadable. */
const CASES: [Sections, string, string][] = [
  [{ roster: "P-1  partner  cycle opened 2025-02-30" }, "invalid_date 2:28", "P-1 cycleOpenedOn"],
  [{ roster: "  P-1  partner  cycle opened" }, "invalid_date 2:3", "P-1 cycleOpenedOn"],
  [{ roster: "P-1  partner  cycle opned" }, "unreadable_line 2:6", "P-1 role"],
  [{ roster: "P-1 partner cycle opned 2025-01-10" }, "unreadable_line 2:5", "P-1 role"],
  [{ roster: "ycle opened -- not recorded" }, "unreadable_line 2:1", "ycle opened role"],
  [{ roster: "P-1" }, "unreadable_line 2:1", "P-1 role"],
  [{ roster: "Ann Lee partner" }, "unreadable_line 2:1", "Ann Lee partner role"],
  [{ roster: "Ann Lee engagement administrator" }, "unreadable_line 2:1", "Ann Lee role"],
  [{ roster: "P-1  partner\ncycle opened 2025-01-10" }, "unreadable_line 3:1", "P-1 role"],
  [{ roster: "P-1  partner\n2025-01-10" }, "unreadable_line 3:1", "P-1 role"],
  [{ roster: "1------\nP-1  partner" }, "unreadable_line 2:1", ""],
  [{ roster: `${"x".repeat(257)}  partner\nP-1  partner` }, "unreadable_line 2:1", ""],
  [
    { roster: "P-1 a cycle opened 2025-01-10P-2 b cycle opened 2025-01-10" },
    "unreadable_line 2:20",
    "P-1 role",
  ],
  [{ roster: "P-1 a cycle opened -- not recordedP-2 senior_manager" }, "unreadable_line 2:20", "P-1 role"],
  [{ roster: "P-1 a cycle opened -- not recordedP-2  partner" }, "unreadable_line 2:20", "P-1 role"],
  [{ roster: "P-1  senior_manager\np-1  Senior Manager" }, "duplicate_person 3:1", "P-1 role"],
  [{ roster: "P-1  tax_partner\nP-1  Tax Partner" }, "duplicate_person 3:1", "P-1 role"],
  [{ roster: "P-1  a\nP-1  b" }, "duplicate_person 3:1", "P-1 role"],
  [{ roster: "P-1  a\nP-1  a  cycle opened 2025-01-10" }, "duplicate_person 3:1", "P-1 role"],

  [{ returns: "P-1  filed 2026-02-30" }, "invalid_date 6:12", "P-1 returns"],
  [{ returns: "P-1  filed 31 February 2026" }, "invalid_date 6:12", "P-1 returns"],
  [{ returns: "P-1  filed -- not recorded on this register" }, "invalid_date 6:12", "P-1 returns"],
  [{ returns: "P-1  filed 2026-01-05 covering the period to soon" }, "invalid_date 6:46", "P-1 returns"],
  [{ returns: "P-1  fled 2026-01-05" }, "unreadable_line 6:6", "P-1 returns"],
  [{ returns: "P-1  not filed 2026-01-05" }, "unreadable_line 6:6", "P-1 returns"],
  [{ returns: "P-1  filed 2026-01-05  declared a" }, "unreadable_line 6:12", "P-1 returns"],
  [{ returns: "P-1 filed 2026-01-05 declred: a" }, "unreadable_line 6:11", "P-1 returns"],
  [
    { returns: "P-1 filed 2026-01-05 covring the period to 2026-01-05" },
    "unreadable_line 6:11",
    "P-1 returns",
  ],
  [
    { returns: "P-1 filed 2026-01-05 covering the period to -- not stated declred: a" },
    "unreadable_line 6:45",
    "P-1 returns",
  ],
  [
    { returns: "P-1 filed 2026-01-05 covering the period to -- not stated  nil" },
    "unreadable_line 6:45",
    "P-1 returns",
  ],
  [{ returns: "P-1 filed 2026-01-05 declared: -- nt stated" }, "unreadable_line 6:32", "P-1 returns"],
  [{ returns: `${GOOD}xP-2 filed 5 Jan 2026` }, "unreadable_line 6:34", BOTH("returns")],
  [{ returns: `${GOOD}x P-2 filed on Jan 5th, 2026` }, "unreadable_line 6:34", BOTH("returns")],
  [{ returns: `${GOOD}x P-2 fled declared: b` }, "unreadable_line 6:34", BOTH("returns")],
  [{ returns: `${GOOD}x covering the period to 20260105` }, "unreadable_line 6:34", "P-1 returns"],
  [{ returns: "P-1 filed 2026-01-05P-2 filed 2026-01-05" }, "unreadable_line 6:11", BOTH("returns")],
  [
    { returns: "P-1 filed 2026-01-05 covering the period to -- not statedP-2 filed 2026-01-05" },
    "unreadable_line 6:45",
    BOTH("returns"),
  ],
  [
    { returns: `${GOOD}\nproperty fund\nand more` },
    "unreadable_line 7:1, unreadable_line 8:1",
    "P-1 returns",
  ],
  [{ returns: `${GOOD}\nproperty fund\n-----` }, "unreadable_line 7:1", "P-1 returns"],
  [{ returns: `${GOOD}\nengagement` }, "unreadable_line 7:1", "P-1 returns"],
  [{ returns: `  ${GOOD}\n  fund` }, "unreadable_line 7:3", "P-1 returns"],
  [{ returns: `${GOOD}\n  P-2 has a loan` }, "unreadable_line 7:7", "P-2 returns"],
  [{ returns: `${GOOD}\n  P-9 filed 2026-01-05` }, "unknown_person 7:3", ""],
  [{ returns: `${GOOD}\nP 2 fled` }, "unreadable_line 7:1", "P-2 returns"],
  [{ returns: `${GOOD}\nP-9 filed 2026-02-30` }, "invalid_date 7:11", ""],
  [{ returns: "see P-2, and not P-10" }, "unreadable_line 6:1", "P-2 returns"],
  [{ returns: "# P-2  filed 2026-01-05" }, "unknown_person 6:1", "P-2 returns"],
  [{ returns: "P-l filed 2026-01-05" }, "unknown_person 6:1", "P-1 returns"],
  [
    { roster: NAMES, returns: "Ann Lee Smith filed 2026-01-05" },
    "unreadable_line 6:1",
    "Ann Lee returns, Ann Lee Smith returns",
  ],
  [{ roster: NAMES, returns: "see Ann Lee Smith" }, "unreadable_line 6:1", "Ann Lee Smith returns"],
  [{ roster: "Al  a\n12  b", returns: "a total of 12" }, "unreadable_line 6:1", ""],
  [
    { roster: "Al  a\nli@x.org  b", returns: "Al filed 2026-01-05 declared: ali@x.org filed 2026-01-05" },
    "unreadable_line 6:31",
    "Al returns, li@x.org returns",
  ],

  [{ holdings: "P-1  a loan" }, "unreadable_line 8:6", "P-1 holdings"],
  [{ holdings: "P-1  -- current" }, "unreadable_line 8:6", "P-1 holdings"],
  [{ holdings: "P-1  a -- disposed 2026-13-01" }, "invalid_date 8:20", "P-1 holdings"],
  [{ holdings: "P-1  a -- disposed -- not recorded" }, "invalid_date 8:20", "P-1 holdings"],
  [{ holdings: "P-1  a -- acquired 2026-13-01, current" }, "invalid_date 8:20", "P-1 holdings"],
  [{ holdings: "P-1  a -- acquired 2026-01-05" }, "unreadable_line 8:1", "P-1 holdings"],
  [{ holdings: "P-1  a -- disposed 2026-01-05 -- sold" }, "unreadable_line 8:11", "P-1 holdings"],
  [{ holdings: "P-1  a -- current – sold" }, "unreadable_line 8:11", "P-1 holdings"],
  [{ holdings: "P-1  a -- current, disposed on 2026-01-05" }, "unreadable_line 8:11", "P-1 holdings"],
  [{ holdings: "P-1  a -- currentP-2  b -- current" }, "unreadable_line 8:6", BOTH("holdings")],
  [{ holdings: "P-1  a -- disposed 2026-01-05 P-2  b -- current" }, "unreadable_line 8:6", BOTH("holdings")],
  [{ holdings: "P-1 Junior  a loan -- current" }, "unreadable_line 8:1", "P-1 holdings"],
  [{ holdings: "P-9 a loan -- current" }, "unknown_person 8:1", ""],
  [{ holdings: "P2  a loan -- current" }, "unknown_person 8:1", "P-2 holdings"],
  [
    { roster: "Zoë Lee  a\nAl  b", holdings: "Zoe Lee a loan -- current" },
    "unreadable_line 8:1",
    "Zoë Lee holdings",
  ],

  [{ changes: "P-1  promoted" }, "unreadable_line 10:6", "P-1 rosterEvents"],
  [{ changes: "P-1  role vacated- 2027-01-05" }, "unreadable_line 10:6", "P-1 rosterEvents"],
  [{ changes: "P-1  role vacated soon -- moved" }, "invalid_date 10:19", "P-1 rosterEvents"],
  [{ changes: "P-1  waived 2026-01-05" }, "unreadable_line 10:1", "P-1 rosterEvents"],
  [{ changes: "P-1  waived -- away until 2026-01-05" }, "unreadable_line 10:1", "P-1 rosterEvents"],
  [
    { changes: "P-1  waived -- not stated -- away until 2026-01-05" },
    "unreadable_line 10:1",
    "P-1 rosterEvents",
  ],
  [{ changes: "P-1  waived soon until 2026-01-05" }, "invalid_date 10:13", "P-1 rosterEvents"],
  [{ changes: "P-1  waived until -- not stated" }, "invalid_date 10:19", "P-1 rosterEvents"],
  [
    { changes: "P-1  role vacated -- movedP-2 joined the engagement 2026-01-05" },
    "unreadable_line 10:19",
    BOTH("rosterEvents"),
  ],
  [
    { changes: "P-1  role vacated -- moved P-9  waived until 2026-01-05" },
    "unreadable_line 10:19",
    "P-1 rosterEvents",
  ],
  [{ changes: "Bo Li role vacated" }, "unknown_person 10:1", ""],
];

test.each(CASES)("%j", (sections, diagnostics, fields) => {
  const register = read(sections);
  expect([places(register), unreadable(register)]).toEqual([diagnostics, fields]);
});

test("each message names the cause and the fix", () => {
  expect(CASES.map(([sections]) => wording(read(sections)).join(" | "))).toMatchSnapshot();
});

test("a bad line is quoted, and is among its person's lines", () => {
  const { diagnostics, factLines } = read({ returns: " • P-1 fled" });
  expect(diagnostics[0]).toMatchObject({ line: 6, column: 8, text: " • P-1 fled" });
  expect(factLines[0]?.slice(1)).toEqual([{ line: 6, text: " • P-1 fled", field: "returns", index: null }]);
});
