import { formatRegister, parseRegisters, type RegisterFacts } from "@attest/register";
import type { Attester } from "@attest/rulebook";
import { expect, test } from "vitest";
import { only, places, read, unreadable } from "./register-text.js";

const NOBODY = { role: null, cycleOpenedOn: null, returns: [], holdings: [], rosterEvents: [] };
const DAY = "2026-01-05";

function facts(people: Partial<Attester>[], more: Partial<RegisterFacts> = {}): RegisterFacts {
  const attesters = people.map((person) => ({ ref: "P-1", ...NOBODY, ...person }));
  return { engagementRef: "E-1", asAt: null, rulebookId: null, note: null, attesters, ...more };
}

const readBack = (register: RegisterFacts) => only(parseRegisters(formatRegister(register)));

const FULL = facts(
  [
    {
      role: "senior_manager",
      cycleOpenedOn: DAY,
      returns: [
        { filedOn: DAY, coversTo: DAY, declared: "a; b" },
        { filedOn: DAY, coversTo: null, declared: null },
        { filedOn: DAY, coversTo: null, declared: "" },
      ],
      holdings: [
        { relationship: "a", disposedOn: null },
        { relationship: "b", disposedOn: DAY, acquiredOn: DAY },
      ],
    },
    {
      ref: "Ann Lee",
      rosterEvents: [
        { kind: "role_vacated", on: null },
        { kind: "joined", on: DAY },
        { kind: "joined_mid_cycle", on: DAY },
        { kind: "extended", on: DAY, until: DAY },
        { kind: "waived", on: null, until: DAY, note: "on leave" },
      ],
    },
  ],
  { asAt: DAY, rulebookId: "IAR-1", note: "One\n\nTwo" },
);

test("the clean form of a full register, and of an empty one", () => {
  expect(formatRegister(FULL)).toMatchSnapshot();
  expect(formatRegister(facts([{}]))).toMatchSnapshot();
});

test.each([
  FULL,
  ...["- A", "1.", "# A", "Engagement", "none", "x".repeat(256)].map((ref) =>
    facts([{ ref, holdings: [{ relationship: "a", disposedOn: null }] }, {}]),
  ),
  ...["none", "Returns Filed", "1. A", "A -- B", "\\A", "not stated", "P-1 waived", "# A"].map((name) =>
    facts([{}], { engagementRef: name, rulebookId: name }),
  ),
  ...[
    "none",
    "## Returns Filed",
    "Engagement\n-----",
    "Engagement\n-x------",
    "**A**",
    "\\# A",
    "\\A",
    "- # A",
  ].map((note) => facts([{}], { note })),
])("reads back as it was: %#", (register) => {
  expect(readBack(register)).toMatchObject({ ...register, diagnostics: [] });
});

test.each([
  [[], "no interests to report"],
  [["a", "b"], "a; b"],
  [" a\n\tb ", "a b"],
])("the declaration %j is written as %j", (declared, written) => {
  const { attesters } = readBack(facts([{ returns: [{ filedOn: DAY, coversTo: null, declared }] }]));
  expect(attesters[0]?.returns[0]?.declared).toBe(written);
});

test.each(["role", "cycleOpenedOn", "returns", "holdings", "rosterEvents"] as const)(
  "unreadable %s stays so",
  (field) => {
    const person = { role: "engagement_administrator", unreadable: [{ field, detail: "why" }] };
    expect(unreadable(readBack(facts([person, { ref: "P-2" }])))).toBe(`P-1 ${field}`);
  },
);

test.each<[Partial<Attester>[], string]>([
  [[{ cycleOpenedOn: "5 Jan 2026" }], "P-1 cycleOpenedOn"],
  [[{ rosterEvents: [{ kind: "left" as never, on: null }] }], "P-1 rosterEvents"],
  [[{}, { ref: "p-1" }], "P-1 role"],
  [
    [
      {
        unreadable: [
          { field: "returns", detail: "a" },
          { field: "holdings", detail: "b" },
        ],
      },
    ],
    "P-1 returns, P-1 holdings",
  ],
  [[{ returns: [{ filedOn: DAY, coversTo: null, declared: "a\nP-1 filed 2026-01-06" }] }], "P-1 returns"],
])("what the format cannot hold reads back as unreadable: %j", (people, fields) => {
  expect(unreadable(readBack(facts(people)))).toBe(fields);
});

test("a name is escaped only where it must be", () => {
  const written = (engagementRef: string) => formatRegister(facts([{}], { engagementRef })).split("\n")[2];
  expect(["Zoë & Co (UK) 2-1", "A", "-A", "A:", " "].map(written)).toEqual([
    "Zoë & Co (UK) 2-1",
    "A",
    "\\-A",
    "\\A:",
    "none",
  ]);
});

test("one long reference does not widen every line", () => {
  expect(formatRegister(facts([{}, { ref: "x".repeat(40) }]))).toContain(`\n${"P-1".padEnd(35)}-- not`);
});

test("a register with an error reads back with one, and one with a warning with none", () => {
  const above = "## Register As At\n2026-06-30\n";
  expect(places(readBack(read({ above, returns: "P-9 filed 2026-01-05" })))).toBe("unreadable_line 8:1");
  expect(places(readBack(read({ above, below: "## Training" })))).toBe("");
});
