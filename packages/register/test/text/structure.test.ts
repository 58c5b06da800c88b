import { type Layout, outlineText, parseRegisters } from "@attest/register";
import { describe, expect, test } from "vitest";
import { only, places, read, readClean, type Sections, text, unreadable, wording } from "./register-text.js";

const RETURN = "P-1  filed 2026-01-05";
const WHOLE = text({
  above: "## Engagement\nE-1\n## Register As At\n2026-06-30\n",
  returns: RETURN,
  below: "## Register Notes\nA note.",
});
const headed = (form: (heading: string) => string) =>
  WHOLE.replace(/## (.*)/g, (_, heading) => form(heading));
const facts = (source: string) => ({ ...only(parseRegisters(source)), factLines: [] });

test.each(
  Object.entries({
    underlined: headed((heading) => `${heading}\n---`),
    "in capitals, with a colon": headed((heading) => `${heading.toUpperCase()} :\n======\t `),
    "with an ampersand": headed((heading) => heading.replace(" And ", "&")),
    bold: headed((heading) => `**${heading}**:`),
    numbered: headed((heading) => `### 12. ${heading}`),
    "with Word's underlines": headed((heading) => `${heading}\n———`),
    "under a title": `Independence\n====\nP-1, for the firm\n\n## Spring\n${WHOLE}`,
    "with bare headings, under a bare title": `Independence Register\n\n${headed((heading) => heading)}`,
    "with bare headings, under an underlined title": `Independence\n====\n${headed((heading) => heading)}`,
    "in an e-mail": `From:\tAnn\nSubject:\tRegister – current cycle\n\n${WHOLE}`,
    indented: WHOLE.replace(/^/gm, "  "),
    "double-spaced": WHOLE.replaceAll("\n", "\n\n"),
    CRLF: `\uFEFF${WHOLE.replaceAll("\n", "\r\n")}\r\n\x1A`,
    CR: WHOLE.replaceAll("\n", "\r"),
    "in another order": WHOLE.split(/^(?=## )/m)
      .reverse()
      .join("\n"),
  }),
)("a file %s reads as the clean one", (_, source) => {
  expect(facts(source)).toEqual(facts(WHOLE));
  expect(facts(source)).toMatchObject({
    engagementRef: "E-1",
    asAt: "2026-06-30",
    note: "A note.",
    diagnostics: [],
  });
});

test.each<[string, object]>([
  ["", { source: "register", engagementRef: "register", asAt: null, rulebookId: null, note: null }],
  ["## Engagement\nE-1  -- Acme", { engagementRef: "E-1 -- Acme" }],
  ["## Engagement\nE-1\n-----", { engagementRef: "E-1" }],
  ["## Engagement\n\\none", { engagementRef: "none" }],
  ["## Register As At\n30 June 2026 -- draft\n2026-06-30", { asAt: "2026-06-30" }],
  ["## Register As At\n– not recorded", { asAt: null }],
  ["## Cycle Rulebook\nFIRM - 2 -- a long\n  remark", { rulebookId: "FIRM - 2" }],
  ["## Cycle Rulebook\n-- not stated", { rulebookId: null }],
  ["## Register Notes\nnone", { note: null }],
  [
    "## Register Notes\n\n  One \n\n    Engagement\n  P-1  role vacated\n",
    { note: "One\n\n  Engagement\nP-1  role vacated" },
  ],
  ["## Register Notes\n\\## Returns Filed\n\\\\server\nnone", { note: "## Returns Filed\n\\\\server\nnone" }],
  ["## Prepared By\nP-1, on 2026-06-30\nEngagement\nreview filed 2026-06-30", { note: null }],
])("%j", (below, expected) => {
  expect(readClean({ below })).toMatchObject(expected);
});

const CASES: [Sections, string, string][] = [
  [{ above: `${RETURN}\n` }, "unreadable_line 1:1", "P-1 returns"],
  [{ above: "P-9  partner  cycle opened 2025-01-10\n" }, "unreadable_line 1:1", ""],
  [{ below: "## Prepared By\nP-2 a loan -- current" }, "unreadable_line 12:1", "P-2 holdings"],
  [{ below: "## Engagement\nE-1\nask P-2" }, "unreadable_line 13:1", "P-2 returns"],
  [{ below: "## Engagement\nP-2 role vacated" }, "unreadable_line 12:1", "P-2 rosterEvents"],
  [{ below: "## Cycle Rulebook\nIAR-1\n  FIRM-2" }, "unreadable_line 13:3", ""],
  [{ below: "## Cycle Rulebook\nIAR-1 -- a\nremark" }, "unreadable_line 13:1", ""],
  [{ below: "## Cycle Rulebook\nIAR-1 -- a\n  P-1 is late" }, "unreadable_line 13:3", "P-1 returns"],
  [{ below: "## Register As At\n2026-06-31" }, "invalid_date 12:1", ""],
  [{ below: "## Register As At\n2026-06-30\ndraft" }, "unreadable_line 13:1", ""],
  [{ below: `## Register As At\n${RETURN}` }, "unreadable_line 12:1", "P-1 returns"],
  [{ below: "## Training\nAll done by P-1." }, "warning unknown_section 11:1", ""],
  [{ below: "Training\n-----\nAll done." }, "warning unknown_section 11:1", ""],
  [{ below: "\ntraining\n-----\nP-2 attended" }, "unknown_section 12:1", "P-2 returns"],
  [{ below: "## Tax Team\nP-7  partner  cycle opened 2025-01-10" }, "unknown_section 11:1", ""],
  [{ below: "## Dates\nThe cycle opened late.\nSpring  2026" }, "warning unknown_section 11:1", ""],
  [{ below: "## Cycle Rulebok\nFIRM-2" }, "unknown_section 11:1", ""],
  [{ below: "## Returns Fled" }, "warning unknown_section 11:1", ""],
  [{ above: "## Engagment\nE-1\n" }, "warning unknown_section 1:1", ""],
  [{ above: "# Title\n## Scope\nThe audit.\n" }, "warning unknown_section 2:1", ""],
  [{ above: "## Late Returns\nP-1  is late\n" }, "unreadable_line 2:1", "P-1 returns"],
  [{ below: `## Returns Filed\n${RETURN}` }, "warning repeated_section 11:1", ""],
  [{ below: "## Register Notes\na\n## Register Notes\nb" }, "warning repeated_section 13:1", ""],
  [
    { below: "## Register Notes\n## Roster Changes\nP-2  role vacated" },
    "repeated_section 12:1",
    "P-2 rosterEvents",
  ],
  [{ below: "## Register Notes\n## Attesters On Record\nP-3  partner" }, "repeated_section 12:1", "P-3 role"],
  [
    { below: "## Register Notes\nReturns Filed\n--x-----" },
    "repeated_section 12:1, unreadable_line 13:1",
    "",
  ],
];

test.each(CASES)("%j", (sections, diagnostics, fields) => {
  const register = read(sections);
  expect([places(register), unreadable(register)]).toEqual([diagnostics, fields]);
});

test("each message names the cause and the fix", () => {
  expect(CASES.map(([sections]) => wording(read(sections)).join(" | "))).toMatchSnapshot();
});

test("an absent section is unreadable for everybody, unless the layout excuses it", () => {
  const cut = only(parseRegisters("Attesters On Record\nP-1  partner"));
  expect(places(cut)).toBe("missing_section, missing_section, missing_section");
  expect(unreadable(cut)).toBe("P-1 returns, P-1 holdings, P-1 rosterEvents");
  expect(wording(cut)).toMatchSnapshot();

  const layout: Layout = {
    formatVersion: 1,
    headings: { roster: ["Équipe"], returns: ["In"] },
    absentSections: ["holdings"],
  };
  const excused = only(parseRegisters(`équipe\nP-1  partner\nIN:\n${RETURN}`, { layout }));
  expect(unreadable(excused)).toBe("P-1 rosterEvents");
});

describe("failures", () => {
  test.each([
    ["blank", " \n", "cannot_read"],
    ["a letter", "# Dear all\nPlease file.", "not_a_register"],
    ["nobody", "Engagement\nE-1\nAttesters On Record\nnone", "no_roster"],
    ["two dates", text({ above: "Register As At\n2026-06-30\n2026-07-01\n" }), "mixed_registers 3:1"],
    ["two As At sections", `${WHOLE}\n## Register As At`, "mixed_registers 17:1"],
    ["either order", text({ returns: "P-1 filed 05/01/2026" }), "ambiguous_date 6:11"],
    ["a long line", text({ changes: "é".repeat(32_769) }), "too_large 10:1"],
    [
      "a long wrapped line",
      text({ returns: `${RETURN} declared:${`\n ${"a".repeat(999)}`.repeat(66)}` }),
      "too_large 6:1",
    ],
  ])("%s", (_, source, first) => {
    const { registers, failures } = parseRegisters(source, { name: "a.txt" });
    const diagnostics = failures[0]!.diagnostics.slice(0, 1);
    expect([registers, failures.length, failures[0]?.source, places({ diagnostics })]).toEqual([
      [],
      1,
      "a.txt",
      first,
    ]);
    expect(wording({ diagnostics })).toMatchSnapshot();
  });

  test("a line of exactly 64 KiB is read", () => {
    expect(readClean({ below: `## Register Notes\n${"é".repeat(32_768)}` }).note).toHaveLength(32_768);
  });

  test("the file's other registers go on, each with its own roster", () => {
    const { registers, failures } = parseRegisters(
      `${WHOLE}\n## Engagement\nE-2\n# Title\n${WHOLE.replace("E-1", "E-3")}`,
    );
    expect(registers.map((each) => [each.engagementRef, each.attesters.length, places(each)])).toEqual([
      ["E-1", 2, ""],
      ["E-3", 2, ""],
    ]);
    expect(failures.map(({ engagementRef }) => engagementRef)).toEqual(["E-2"]);
    expect(places(failures[0]!)).not.toContain("unknown_section");
  });

  test("bytes in place of text are the caller's mistake", () => {
    expect(() => parseRegisters(new Uint8Array() as never)).toThrow("pass bytes through decodeText()");
  });
});

test.each([WHOLE, headed((heading) => heading)])("each register may order its sections: %#", (source) => {
  const [engagement, ...rest] = source.split(/\n(?=(?:## )?(?:Register|Attesters|Returns|Holdings|Roster) )/);
  const turned = rest.map((_, at) => [engagement, ...rest.slice(at), ...rest.slice(0, at)].join("\n"));
  const { registers, failures } = parseRegisters(`Title\n\n${turned.join("\n")}`);
  expect(failures).toEqual([]);
  expect(registers.map((each) => ({ ...each, factLines: [] }))).toEqual(Array(6).fill(facts(WHOLE)));
});

test.each([
  ["##  Training", '"Training"'],
  ["\nItem # 1\n---", '"Item # 1"'],
])("the unknown heading %j is quoted as %s", (below, quoted) => {
  expect(read({ below }).diagnostics[0]?.message).toContain(`The section ${quoted} is`);
});

test("the outline gives each part its lines and its register", () => {
  expect(outlineText("Hello\nEngagement\n---\nE-1\nEngagement\n")).toEqual({
    lines: ["Hello", "Engagement", "---", "E-1", "Engagement"],
    parts: [
      { section: "preamble", register: 0, heading: null, first: 1, last: 1 },
      { section: "engagement", register: 0, heading: 2, first: 4, last: 4 },
      { section: "engagement", register: 1, heading: 5, first: 6, last: 5 },
    ],
  });
});
