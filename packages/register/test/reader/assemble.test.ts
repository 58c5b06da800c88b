import type { Register } from "@attest/register";
import { assemble } from "@attest/register/stages";
import { expect, test } from "vitest";
import { places, unreadable } from "../text/register-text.js";

const FILED = { filedOn: "2026-01-05", coversTo: null, declared: null };
const HELD = { relationship: "a loan", disposedOn: null };
const at = (line: number, sheet?: string) => ({ line, text: `line ${line}`, sheet });
const entry = (ref: string, role: string | null = null, cycleOpenedOn: string | null = null) => ({
  ref,
  role,
  cycleOpenedOn,
});

/** Assembles the statements that `feed` makes, and after them a roster of these references. */
function drafted(refs: string[], feed = (_draft) => {}, name?: string): Register {
  const statements = [];
  const fact = (type) => (ref, values, origin) => statements.push({ ...values, type, ref, origin });
  const draft = {
    addPerson: (values, origin) => statements.push({ ...values, type: "roster", origin, mayRepeat: false }),
    mergePerson: (values, origin) => statements.push({ ...values, type: "roster", origin, mayRepeat: true }),
    addReturn: fact("return"),
    addHolding: fact("holding"),
    addRosterEvent: fact("change"),
    markUnreadable: (ref, field, origin) =>
      statements.push({ type: "unread", origin, fault: null, refs: [ref], fields: [field] }),
    markUnreadableForAll: (field, detail) => statements.push({ type: "gap", field, detail }),
    report: (diagnostic, place) => statements.push({ type: "notice", diagnostic, place }),
    fail: (diagnostic, place) => statements.push({ type: "fatal", diagnostic, place }),
  };
  feed(draft);
  for (const ref of refs) draft.addPerson(entry(ref), at(1));
  const { registers, failures } = assemble({ registers: [{ ok: true, statements }], dates: [] }, { name });
  return registers[0] ?? failures[0];
}

test.each([
  ["a/b\\eng.1.txt", "eng.1"],
  ["a.b/eng", "eng"],
  [".txt", ".txt"],
])("%s names the engagement %s", (name, ref) => {
  expect(drafted(["P-1"], undefined, name)).toMatchObject({ source: name, engagementRef: ref });
});

test("facts may come before their person, who is printed as the roster has them", () => {
  const { attesters, factLines, diagnostics } = drafted(["P-1"], (draft) => {
    draft.addReturn("p-1", FILED, [at(5, "S"), at(6, "S")]);
    draft.addHolding("p-1", HELD, at(7));
    draft.addRosterEvent("p-1", { kind: "joined", on: null }, at(7));
  });
  expect(attesters).toStrictEqual([
    { ...entry("P-1"), returns: [FILED], holdings: [HELD], rosterEvents: [{ kind: "joined", on: null }] },
  ]);
  expect(factLines[0]).toStrictEqual([
    { line: 5, sheet: "S", text: "line 5", field: "returns", index: 0 },
    { line: 6, sheet: "S", text: "line 6", field: "returns", index: 0 },
    { line: 7, text: "line 7", field: "holdings", index: 0 },
    { line: 7, text: "line 7", field: "rosterEvents", index: 0 },
    { line: 1, text: "line 1", field: "roster", index: null },
  ]);
  expect(diagnostics).toEqual([]);
});

test("rows of one person fill each other's blanks, and only a conflict is reported", () => {
  const rows = [entry("P-1"), entry("p-1", "partner"), entry("P-1", null, "2026-01-05"), entry("P-1")];
  const merged = (all: typeof rows) =>
    drafted([], (draft) => {
      for (const [n, row] of all.entries()) draft.mergePerson(row, at(n + 1, "S"));
    });
  expect(merged(rows)).toMatchObject({ attesters: [entry("P-1", "partner", "2026-01-05")], diagnostics: [] });
  expect(merged([...rows, entry("P-1", null, "2026-01-06")]).attesters[0]?.unreadable).toEqual([
    { field: "role", detail: 'row 1 of sheet "S" and row 5 of sheet "S" differ on their cycle date' },
  ]);
});

test("a stranger's facts are each reported, and put in doubt all who look like them", () => {
  const register = drafted(["P-101", "P.101", "P-102"], (draft) => {
    draft.addReturn("p lOI", FILED, [at(2), at(3)]);
    draft.addHolding("p lOI", HELD, at(4));
    draft.addHolding("p lOI", HELD, at(5));
    draft.markUnreadable("P102", "cycleOpenedOn", at(6));
  });
  expect(places(register)).toBe("unknown_person 2:1, unknown_person 4:1, unknown_person 5:1");
  expect(unreadable(register)).toBe(
    "P-101 returns, P-101 holdings, P.101 returns, P.101 holdings, P-102 role",
  );
  expect(register.factLines[0]?.map(({ line, index }) => [line, index])).toEqual([
    [1, null],
    [2, null],
    [4, null],
  ]);
});

test.each([
  ["az-09", "a.z 0~9", true],
  ["oil", "011", true],
  ["Zoë", "Zoe", true],
  ["李·明", "李明", true],
  ...["a", "z", "0", "9", "李"].map((more): [string, string, boolean] => [`P${more}`, "P", false]),
  ["Po", "Pl", false],
  ["Pa", "Pb", false],
  ["P{1", "P:1", true],
])("that %s looks like %s is %s", (stranger, ref, isAlike) => {
  const register = drafted([ref], (draft) => draft.addReturn(stranger, FILED, at(2)));
  expect(register.attesters[0]?.unreadable).toEqual(
    isAlike ? [{ field: "returns", detail: "line 2 has a reference that looks like theirs" }] : undefined,
  );
});

test("a look-alike is suggested before a reference that is fewer slips away", () => {
  const { diagnostics } = drafted(["P-102", "P.I.0.I"], (draft) => draft.addReturn("P-101", FILED, at(2)));
  expect(diagnostics[0]?.message).toContain('The nearest is "P.I.0.I".');
});

test("each of a stranger's fields is reported once, in the order of the file", () => {
  const register = drafted(["P-1"], (draft) => {
    for (let line = 9; line > 6; line--) draft.addReturn("X", FILED, at(line));
    draft.addHolding("Y", HELD, at(3));
    draft.addReturn("Y", FILED, at(2));
  });
  expect(register.diagnostics.map(({ line }) => line)).toEqual([2, 3, 7, 8, 9]);
});

test("a line is cited once for each field that it leaves unreadable", () => {
  const { factLines } = drafted(["P-1"], (draft) => {
    for (const place of [at(2, "A"), at(2, "A"), at(2, "B"), at(3, "B")])
      draft.markUnreadable("P-1", "role", place);
    draft.markUnreadable("P-1", "cycleOpenedOn", at(3, "B"));
    draft.markUnreadable("P-1", "returns", at(3, "B"));
    draft.addReturn("P-1", FILED, at(3, "B"));
  });
  expect(factLines[0]?.map(({ sheet = "", line, field }) => `${sheet}${line} ${field}`).join()).toBe(
    "A2 roster,B2 roster,B3 roster,B3 returns,B3 returns,1 roster",
  );
});

test("two references with one hash are two people", () => {
  const refs = ["costarring", "liquid"];
  const { attesters, diagnostics } = drafted(refs, (draft) => {
    for (const ref of [...refs, "costarring", "liquid", "costarring"]) draft.addReturn(ref, FILED, at(2));
  });
  expect([attesters.map(({ ref, returns }) => `${ref} ${returns.length}`), diagnostics]).toEqual([
    ["costarring 3", "liquid 2"],
    [],
  ]);
});

test("a second entry is cited, and names the first", () => {
  const { factLines, diagnostics } = drafted([], (draft) => {
    draft.addReturn("P-1", FILED, at(1));
    for (const line of [2, 3]) draft.addPerson(entry("P-1"), at(line));
  });
  expect(factLines[0]?.map(({ line, field }) => `${line} ${field}`).join()).toBe(
    "1 returns,2 roster,3 roster",
  );
  expect(diagnostics[0]?.message).toBe(
    "P-1 is already on the roster, on line 2. Remove one of the entries, or give two people different references.",
  );
});

test.each([
  ["Bo Smyth", "Bo Smith"],
  ["Xo Smyth", "Bo Smith"],
  ["Bob Jones", "Bob Lee"],
  ["Zed", "Al Smith"],
  ["B.o.b. Lee", "Bob Lee"],
])("%s is nearest to %s", (ref, nearest) => {
  const { diagnostics } = drafted(["Al Smith", "Bo Smiths", "Bo Smith", "Bob Lee"], (draft) =>
    draft.addReturn(ref, FILED, at(2)),
  );
  expect(diagnostics[0]?.message).toBe(
    `"${ref}" is not on the roster. The nearest is "${nearest}". Correct the reference, or add the person to the roster.`,
  );
});

test("20 diagnostics suggest, 1,000 are kept, and the rest still have their effects", () => {
  const register = drafted(["P-1"], (draft) => {
    for (let n = 0; n < 1004; n++) draft.addReturn(`X${n}`, FILED, at(n + 2));
    draft.addReturn("P1", FILED, at(2000));
  });
  expect(register.diagnostics.filter(({ message }) => message.includes("nearest"))).toHaveLength(20);
  expect(register.diagnostics[20]?.message).toBe(
    '"X20" is not on the roster. Correct the reference, or add the person to the roster.',
  );
  expect([register.diagnostics.length, register.diagnosticsOmitted, unreadable(register)]).toEqual([
    1000,
    5,
    "P-1 returns",
  ]);
});

test("a field keeps its first three reasons, each once", () => {
  const { attesters } = drafted(["P-1"], (draft) => {
    for (const line of [2, 2, 3, 4, 5]) draft.markUnreadable("P-1", "returns", at(line));
    draft.markUnreadableForAll("holdings", "first");
    draft.markUnreadableForAll("holdings", "second");
  });
  const lines = [2, 3, 4].map((line) => `line ${line} was not understood`);
  expect(attesters[0]?.unreadable?.map(({ detail }) => detail)).toEqual([...lines, "first"]);
});

test("a failure gives its first cause, and then the rest in the file's order", () => {
  const error = { code: "unreadable_line", severity: "error", message: "m" } as const;
  const failure = drafted(["P-1"], (draft) => {
    draft.report(error);
    for (const place of [at(9, "A"), at(1, "B"), { ...at(2, "A"), column: 4 }]) draft.report(error, place);
    draft.fail({ ...error, code: "too_large" }, { line: 7, text: "x".repeat(301) });
    draft.fail({ ...error, code: "mixed_registers" });
  });
  expect(places(failure)).toBe(
    "too_large 7:1, unreadable_line 2:4, unreadable_line 9:1, unreadable_line 1:1, unreadable_line",
  );
  expect(failure.diagnostics[0]).toStrictEqual({
    ...error,
    code: "too_large",
    line: 7,
    column: 1,
    text: `${"x".repeat(299)}…`,
  });
  expect(failure.diagnostics[1]?.sheet).toBe("A");
});

test("a register with nobody on its roster is a failure", () => {
  const diagnostics = [
    {
      code: "no_roster",
      severity: "error",
      message: "Nobody is on the roster. List each person with their role.",
    },
  ];
  expect(drafted([])).toEqual({ source: "register", engagementRef: null, diagnostics });
});
