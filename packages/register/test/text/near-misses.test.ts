import { parseRegisters } from "@attest/register";
import { expect, test } from "vitest";
import { only, places, read, readClean, type Sections, text, unreadable } from "./register-text.js";

// Lines that are one step from another reading.

const DAY = "2026-01-05";
const GOOD = `P-1  filed ${DAY}  declared: a`;
const BOTH = (field: string) => `P-1 ${field}, P-2 ${field}`;
const LONG = "x".repeat(256);

/** The codes of the diagnostics, and whose fields become unreadable. */
test.each<[Sections, string, string]>([
  [{ returns: "none yet" }, "unreadable_line", ""],
  [{ returns: "P-1 none" }, "unreadable_line", "P-1 returns"],
  [{ returns: "P-1 ---" }, "unreadable_line", "P-1 returns"],
  [{ returns: "---P-1" }, "unreadable_line", "P-1 returns"],
  [{ returns: `P-1 filedon ${DAY}` }, "unreadable_line", "P-1 returns"],
  [{ returns: `P-1 filed ${DAY} or thereabouts` }, "invalid_date", "P-1 returns"],
  [{ returns: "P-1 filed 2026-02-30 10:00" }, "invalid_date", "P-1 returns"],
  [{ returns: "P-1 filed -- not  stated: lost" }, "invalid_date", "P-1 returns"],
  [{ returns: `P-1 filed ${DAY} and not again since` }, "unreadable_line", "P-1 returns"],
  [{ returns: `P-1 filed ${DAY} a b c d` }, "invalid_date", "P-1 returns"],
  [{ returns: `P-1 filed ${DAY}${"0".repeat(80)}:` }, "invalid_date", "P-1 returns"],
  [{ returns: `${GOOD} P-2 filed 5 Jan. 2026` }, "unreadable_line", BOTH("returns")],
  [{ returns: `${GOOD} P-2 filed 05JAN2026` }, "unreadable_line", BOTH("returns")],
  [{ returns: `${GOOD} P-2 filed Monday, 5 January 2026` }, "unreadable_line", BOTH("returns")],
  [{ returns: `${GOOD}\n  P-9 filed Mon 5 Jan 2026` }, "unknown_person", ""],
  [{ returns: `${GOOD} P-2 filed:${DAY}` }, "unreadable_line", BOTH("returns")],
  [{ returns: `${GOOD}\nP-9 fled` }, "unreadable_line", "P-1 returns"],
  [{ returns: `${GOOD}\nP2 fled` }, "unreadable_line", "P-2 returns"],
  [{ returns: `${GOOD}\nfund\nP-2 fled\nmore` }, Array(3).fill("unreadable_line").join(), BOTH("returns")],
  [{ returns: `${GOOD}\n(filed ${DAY})` }, "unreadable_line", "P-1 returns"],
  [{ returns: `${GOOD}\n?? filed ${DAY}` }, "unreadable_line", "P-1 returns"],
  [{ returns: `${LONG} filed ${DAY}` }, "unknown_person", ""],
  [{ returns: `${LONG}x filed ${DAY}` }, "unreadable_line", ""],
  [{ returns: `李 filed ${DAY}` }, "unknown_person", ""],
  [{ returns: "see P-1P-2" }, "unreadable_line", "P-2 returns"],
  [{ returns: "see P-2é" }, "unreadable_line", ""],
  [{ roster: "Anna  a\nBella  b", returns: "see Joanna and Isabella" }, "unreadable_line", "Bella returns"],
  [{ roster: "Anna  a\nBo  b", returns: "see Anna" }, "unreadable_line", "Anna returns"],
  [{ roster: "1a2  a\nab1  b", returns: "see x1a2 xab1" }, "unreadable_line", "ab1 returns"],
  [
    { roster: "7  a\n123  b\n12a  c\na12  d", returns: "see 7 123 12a a12" },
    "unreadable_line",
    "123 returns, 12a returns, a12 returns",
  ],
  [{ roster: "Ann Lee  a\nLee  b", returns: "see Ann Lee" }, "unreadable_line", "Ann Lee returns"],
  [
    { roster: "Ann Lee Smith  a\nAnn Lee  b", returns: "see Ann Lee Smith" },
    "unreadable_line",
    "Ann Lee Smith returns",
  ],
  [{ roster: "Ann Lee Smith  a\nAnn Lee  b", returns: "see Ann Lee" }, "unreadable_line", "Ann Lee returns"],

  [{ holdings: "P-9a a loan -- current" }, "unknown_person", ""],
  [{ holdings: "li@example.com a loan -- current" }, "unknown_person", ""],
  [{ holdings: "Bo Li 2 loans -- current" }, "unreadable_line", ""],
  [{ holdings: "P-1 x  a loan -- current" }, "unreadable_line", "P-1 holdings"],
  [{ holdings: `P-1  a -- current, disposed  on  ${DAY}` }, "unreadable_line", "P-1 holdings"],
  [{ holdings: `P-1  a -- current, disposed: ${DAY}` }, "unreadable_line", "P-1 holdings"],
  [{ holdings: `P-1  a -- disposedof ${DAY}` }, "unreadable_line", "P-1 holdings"],
  [{ holdings: `P-1  a -- acquiredby gift, disposed ${DAY}` }, "unreadable_line", "P-1 holdings"],
  [{ holdings: "P-1  a -- disposed --not  stated" }, "invalid_date", "P-1 holdings"],
  [{ holdings: "P-1  a -- disposed – not stated" }, "invalid_date", "P-1 holdings"],
  [{ holdings: `P-1  a -- acquired ${DAY}, disposed soon` }, "invalid_date", "P-1 holdings"],
  [{ holdings: `P-1  a -- disposed ${DAY}, was current` }, "invalid_date", "P-1 holdings"],

  [{ holdings: `P-1  a -- acquired ${DAY},  current  -- b` }, "unreadable_line", "P-1 holdings"],
  [{ holdings: "P-1  a -- disposed -- not  recorded" }, "invalid_date", "P-1 holdings"],
  [{ holdings: "P-9a" }, "unreadable_line", ""],

  [{ changes: `P-1  waived ${DAY} until` }, "invalid_date", "P-1 rosterEvents"],
  [{ changes: `P-1  not waived until ${DAY}` }, "unreadable_line", "P-1 rosterEvents"],
  [{ changes: "P-1  role vacated -- moved\tP-2 role vacated" }, "unreadable_line", BOTH("rosterEvents")],
  [{ changes: `P-1  role vacated -- ${LONG} P-2 role vacated` }, "unreadable_line", BOTH("rosterEvents")],
  [
    { changes: `P-1  role vacated -- was waived until May P-2 role vacated` },
    "unreadable_line",
    BOTH("rosterEvents"),
  ],

  [
    { changes: `P-1  role vacated -- movedP-2 role vacated on ${DAY}` },
    "unreadable_line",
    BOTH("rosterEvents"),
  ],

  [{ roster: "P-1  partner\n??  partner" }, "unreadable_line", "P-1 role"],
  [{ roster: "P-1  partner\n-x----" }, "unreadable_line", "P-1 role"],
  [{ roster: "P-1  partner\n---x" }, "unreadable_line", "P-1 role"],
  [{ roster: "P-1  tax  partner" }, "unreadable_line", "P-1 role"],
  [{ roster: "P-1 -- not recorded" }, "unreadable_line", "P-1 role"],
  [{ roster: "Ann Lee cycle opened 2026-01-05" }, "unreadable_line", "Ann Lee role"],
  [{ roster: "P-1  a  cycle opened soon  or later" }, "invalid_date", "P-1 cycleOpenedOn"],
  [{ roster: "P-1  a\nP-1  -- not recorded" }, "duplicate_person", "P-1 role"],
  [{ roster: "P-1  tax-partner\nP-1  taxpartner" }, "duplicate_person", "P-1 role"],

  [{ above: "P-1 waived\n" }, "unreadable_line", "P-1 rosterEvents"],
  [{ above: `Ann Lee: P-9  filed ${DAY}\n` }, "unreadable_line", ""],
  [{ above: "P-2 partner cycle opened\n" }, "unreadable_line", "P-2 role"],
  [{ below: "## Cycle Rulebook\nIAR-1 -- a\n  P-9 waived" }, "unreadable_line", ""],
  [{ below: `## Register As At\n${DAY}\n2026-02-30` }, "unreadable_line", ""],
])("%j", (sections, codes, fields) => {
  const register = read(sections);
  expect([register.diagnostics.map(({ code }) => code).join(), unreadable(register)]).toEqual([
    codes,
    fields,
  ]);
});

test.each<[Sections, object]>([
  [
    { roster: "P-1  cycle opened 2026-01-05\nP-2 cycle opened 2026-01-05" },
    { role: null, cycleOpenedOn: DAY },
  ],
  [{ roster: "P-1  -- not recorded" }, { role: null }],
  [{ roster: "P-1 \t partner" }, { ref: "P-1", role: "partner" }],
  [{ roster: "Ann 2nd senior manager" }, { ref: "Ann 2nd", role: "senior manager" }],
  [{ roster: `${"a ".repeat(13)}senior manager` }, { role: "senior manager" }],
  [{ roster: "P-1  partner -- not stated" }, { role: "partner -- not stated" }],
  [{ roster: "李  partner" }, { ref: "李" }],
  [{ roster: "Long----  partner" }, { ref: "Long----" }],
  [{ roster: `${DAY}  partner\nx${DAY} cycle opened ${DAY}` }, { ref: DAY }],
  [{ roster: "-1  partner" }, { ref: "-1" }],
  [{ roster: "1234. A  partner" }, { ref: "1234. A" }],
  [{ roster: "A • B  partner" }, { ref: "A • B" }],
  [{ roster: "o\t  P-1  partner" }, { ref: "P-1" }],
  [{ roster: " \u00A0•  Zo\u00ADë\u2003Lee  partner" }, { ref: "Zoë Lee" }],
  [{ roster: `${LONG}  a`, returns: `${LONG}  filed ${DAY}` }, { returns: [{ filedOn: DAY }] }],
  [{ roster: `${LONG}  a`, holdings: `${LONG}: b -- current` }, { holdings: [{ relationship: "b" }] }],
  [{ returns: `P-1 filed ${DAY}  declared: a` }, { returns: [{ declared: "a" }] }],
  [{ returns: `${GOOD} --` }, { returns: [{ declared: "a --" }] }],
  [{ returns: `${GOOD}\n  b\nP-2  filed ${DAY}\n  declared: c` }, { returns: [{ declared: "a b" }] }],
  [{ returns: `\t${GOOD}\n         b` }, { returns: [{ declared: "a b" }] }],
  [{ returns: `  ${GOOD}\n\tb` }, { returns: [{ declared: "a b" }] }],
  [{ holdings: "P-1  a -- current, not disposed of" }, { holdings: [{ disposedOn: null }] }],
  [{ holdings: "P-1  a -- current, acquired by gift" }, { holdings: [{ disposedOn: null }] }],
  [{ holdings: "P-1  a -- current, 2025– or –2026" }, { holdings: [{ disposedOn: null }] }],
  [{ holdings: "P-1  a -- disposed 2026–01–05" }, { holdings: [{ disposedOn: DAY }] }],
  [{ holdings: `P-1  a -- acquired: ${DAY}, current` }, { holdings: [{ acquiredOn: DAY }] }],
  [{ holdings: "P-1  a -- current, acquired 2020" }, { holdings: [{ disposedOn: null }] }],
  [{ returns: `${GOOD} claim filed May 2019` }, { returns: [{ declared: "a claim filed May 2019" }] }],
  [{ returns: `${GOOD} policy covering fire` }, { returns: [{ declared: "a policy covering fire" }] }],
  [{ roster: "Ann Lee2  a\n12ab partner" }, { ref: "Ann Lee2" }],
  [{ roster: "\x1B[12;31mP-1\x1B[m  a\0" }, { ref: "P-1", role: "a" }],
  [{ changes: "P-1  role vacated 2026–01–05 – moved" }, { rosterEvents: [{ on: DAY }] }],
  [{ changes: "P-1  role vacated – moved" }, { rosterEvents: [{ on: null }] }],
  [{ changes: "P-1  role vacated -- not stated" }, { rosterEvents: [{ on: null }] }],
  [{ changes: "P-1  joined the engagement -- a new role" }, { rosterEvents: [{ kind: "joined" }] }],
  [{ changes: "P-1  role vacated -- P-2 says it was waived" }, { rosterEvents: [{ on: null }] }],
])("%j is read", (sections, attester) => {
  expect(readClean(sections).attesters[0]).toMatchObject(attester);
});

test.each<[Sections, object]>([
  [{ above: "P-9 waived\nP-1 and P-2\nOffice  Leeds\n" }, {}],
  [{ above: `Subject:  filed ${DAY}\n` }, {}],
  [{ below: "## Prepared By\nP-1   administrator" }, {}],
  [{ below: "## Engagement\nAcme waived" }, { engagementRef: "Acme waived" }],
  [{ below: "## Engagement\nP-1" }, { engagementRef: "P-1" }],
  [{ below: "## Engagement\nE-1\nE-1" }, { engagementRef: "E-1" }],
  [{ below: "## Engagement\nnot stated" }, { engagementRef: "register" }],
  [{ below: "## Cycle Rulebook\nA–B – a remark" }, { rulebookId: "A–B" }],
  [{ below: "## Cycle Rulebook\nA—a remark" }, { rulebookId: "A" }],
  [{ below: "## Register Notes\n  a\n b\n\n" }, { note: " a\nb" }],
  [{ below: "## Register Notes\n\\\\## A\n## Prepared By\nb" }, { note: "\\## A" }],
  [{ below: "## Register Notes\nx## A\n\\none\nn\\one" }, { note: "x## A\nnone\nn\\one" }],
])("%j is no error", (sections, register) => {
  expect(readClean(sections)).toMatchObject(register);
});

test("notes that come twice are joined, less those that say nothing", () => {
  const below = ["a", "none", "b"].map((note) => `## Register Notes\n${note}`).join("\n");
  expect(read({ below }).note).toBe("a\n\nb");
});

test("a roster that comes twice may be empty once", () => {
  const register = read({ above: "## Attesters On Record\n", returns: `P-2 filed ${DAY}` });
  expect([places(register), register.attesters[1]?.returns.length]).toEqual([
    "warning repeated_section 2:1",
    1,
  ]);
});

test("a pasted line that names nobody puts nobody in doubt", () => {
  const register = read({ below: "## Register Notes\n## Returns Filed\nlater" });
  expect([places(register), unreadable(register)]).toEqual([
    "repeated_section 12:1, unreadable_line 13:1",
    "",
  ]);
});

test("a heading is not taken for a misspelling of a section that is there", () => {
  const below = "## Cycle Rulebook\nIAR-1\n## Cycle Rulebok\nFIRM-2";
  expect(places(read({ below }))).toBe("warning unknown_section 13:1");
});

test("a fault in a line of full-width letters is placed at its words", () => {
  expect(places(read({ returns: "  Ｐ-1 ｆled" }))).toBe("unreadable_line 6:7");
});

test("a layout with no absent sections excuses none", () => {
  const source = text().replace("## Roster Changes", "");
  expect(places(only(parseRegisters(source, { layout: { formatVersion: 1 } })))).toBe("missing_section");
});

test("a text of more than 128 MiB is refused by name", () => {
  const { registers, failures } = parseRegisters("x".repeat(128 * 1024 * 1024 + 1));
  const message = "The file is over the limit of 128 MiB. Split it into smaller files, by engagement.";
  expect([registers, failures[0]?.diagnostics]).toEqual([
    [],
    [{ code: "too_large", severity: "error", message }],
  ]);
});
