import { Readable } from "node:stream";
import { assess, parseRegisters } from "@attest/register";
import { checkFile, checkFiles, checkRegister } from "@attest/register/files";
import { cautionsOf } from "@attest/register/report";
import { type Attester, defineRestricted, defineRulebook } from "@attest/rulebook";
import { describe, expect, test } from "vitest";
import { IN_ORDER } from "../cli/files.js";
import { POLICY } from "../downloads/firm.js";
import { checked, codes, statuses } from "../sources/firm.js";

const rulebook = defineRulebook(POLICY);
const restricted = defineRestricted([{ name: "Alder Foods" }]);
const person = (ref: string, ...filed: string[]): Attester => ({
  ref,
  role: "staff",
  cycleOpenedOn: null,
  returns: filed.map((filedOn) => ({ filedOn, coversTo: null, declared: "none" })),
  holdings: [],
  rosterEvents: [],
});
const check = async (attesters: Attester[], options = {}) =>
  checked(
    await checkRegister({ engagementRef: "Firm", attesters }, { asAt: "2026-02-14", rulebook, ...options }),
  );

describe("a slip in the options throws", () => {
  const [register] = parseRegisters(IN_ORDER).registers;
  const bytes = Buffer.from(IN_ORDER);

  test.each([
    { ruleBook: rulebook },
    { policy: rulebook },
    { restrictedList: restricted },
    { asat: "2026-01-01" },
  ])("in every function: %#", async (options: object) => {
    expect(() => assess(register!, options)).toThrow("is not an option");
    await expect(checkFile(bytes, options)).rejects.toThrow("is not an option");
    await expect(checkRegister(register!, options)).rejects.toThrow("is not an option");
  });

  test.each([
    { rulebooks: rulebook },
    { layout: { ok: true } },
    { dateOrder: "ymd" },
    { asAt: "14/02/2026" },
  ])("for a value that would be passed over: %#", (options: object) =>
    expect(checkFile(bytes, options)).rejects.toThrow(TypeError),
  );

  test("for several rulebooks, where one is applied", () => {
    expect(() => assess(register!, { rulebooks: [rulebook] })).toThrow('write "rulebook"');
  });

  test.each([{ rulebook }, { rulebooks: [rulebook] }, { restricted }])(
    "for what only the reader was given: %#",
    async (options: object) => {
      const [read] = parseRegisters(IN_ORDER, options).registers;
      expect(() => assess({ ...read! })).toThrow("only to the reader");
      await expect(checkRegister(read!)).rejects.toThrow("only to the reader");
      expect(assess(read!, { rulebook, restricted }).ok).toBe(true);
    },
  );

  test.each([Readable.from([bytes]), new Blob([bytes]).stream()])("for a stream, which is named", (stream) =>
    expect(checkFiles([{ name: "a.txt", bytes: stream as never }])).rejects.toThrow("a.txt is a stream"),
  );
});

test("a check says whether it read any return that its rulebook counts", async () => {
  const ofKind = defineRulebook({ ...POLICY, kinds: ["annual"] });
  const other = {
    ...person("a"),
    returns: [{ filedOn: "2026-01-10", coversTo: null, declared: "none", kind: "other" }],
  };
  expect((await check([person("a"), person("b", "2026-01-10")])).hasReturns).toBe(true);
  expect((await check([person("a")])).hasReturns).toBe(false);
  expect((await check([other], { rulebook: ofKind })).hasReturns).toBe(false);
});

describe("a round that the rulebook passes over", () => {
  const tracked = (trackedFrom: string) => ({
    rulebook: defineRulebook({ ...POLICY, recurring: { ...POLICY.recurring, trackedFrom } }),
  });
  const firm = (filed: string) => [person("a", filed), person("b", filed), person("c")];

  test.each(["2026-01-01", "2026-02-14"])("is found with tracking from %s", async (trackedFrom) => {
    const { roundPassedOver } = await check(firm("2026-01-12"), tracked(trackedFrom));
    expect(roundPassedOver).toEqual({ endsOn: "2025-12-31", trackedFrom, people: 2 });
  });

  test.each([
    ["a round that is tracked", firm("2026-01-12"), "2025-12-31"],
    [
      "returns for a later day",
      [{ ...person("a"), returns: [{ filedOn: "2026-02-12", coversTo: "2026-02-12", declared: "none" }] }],
      "2026-01-01",
    ],
    ["old history", firm("2024-01-12"), "2024-10-01"],
    [
      "joiners' returns",
      firm("2026-01-12").map((each) => ({
        ...each,
        rosterEvents: [{ kind: "joined" as const, on: "2026-01-05" }],
      })),
      "2026-01-01",
    ],
    [
      "a stray return",
      [person("a", "2026-01-12"), ...["b", "c", "d", "e"].map((ref) => person(ref))],
      "2026-01-01",
    ],
  ])("is not found in %s", async (_, attesters, trackedFrom) => {
    expect((await check(attesters, tracked(trackedFrom))).roundPassedOver).toBeNull();
  });
});

describe("an event", () => {
  const signing = defineRulebook({
    ...POLICY,
    id: "SIGN",
    recurring: { trackedFrom: "2026-01-01", events: { "report signed": {} } },
  });
  const team = (name: string) =>
    ["a", "b"].map((ref) => ({
      ...person(ref, "2025-01-10", "2026-01-10"),
      events: [{ name, on: "2026-01-20" }],
    }));

  test("that no rulebook lists is one error, and holds each of its people", async () => {
    const result = await check(team("report singed"), { rulebook: signing });
    expect([codes(result), statuses(result)]).toEqual([
      ["unknown_event"],
      { a: "not_determinable", b: "not_determinable" },
    ]);
    expect(result.diagnostics[0]?.message).toContain('perhaps to "report signed"');
  });

  test("that another rulebook of the run lists is no error", async () => {
    expect(codes(await check(team("Report Signed"), { rulebooks: [rulebook, signing] }))).toEqual([]);
    expect(codes(await check(team("Report Signed")))).toEqual(["unknown_event"]);
  });
});

describe("an event for everybody that the rulebook passes over", () => {
  const issued = (on: string[], amendments: object[] = []) => ({
    rulebook: defineRulebook({
      ...POLICY,
      recurring: { trackedFrom: "2026-01-01", events: { "code issued": { on } } },
      amendments,
    }),
  });
  const firm = [person("a", "2025-06-02"), person("b", "2025-06-01"), person("c")];

  test("is the last one so far, if it was before tracking", async () => {
    const { roundPassedOver } = await check(firm, issued(["2025-06-02", "2024-01-01", "2026-02-15"]));
    expect(roundPassedOver).toEqual({
      event: "code issued",
      endsOn: "2025-06-02",
      trackedFrom: "2026-01-01",
      people: 1,
    });
  });

  test.each([
    ["it has happened again", issued(["2025-06-02", "2026-01-01"])],
    [
      "an amendment has it again",
      issued(["2025-06-02"], [{ from: "2026-02-01", events: { "code issued": { on: ["2026-02-14"] } } }]),
    ],
    ["nobody has filed since", issued(["2025-06-03"])],
  ])("is not found if %s", async (_, options) => {
    expect((await check(firm, options)).roundPassedOver).toBeNull();
  });
});

describe("a return of another rulebook's kind", () => {
  const signing = defineRulebook({ ...POLICY, id: "SIGN", kinds: ["engagement"] });
  const firm = Object.entries({ a: "Engagement", b: "engagement", c: "annual", d: null }).map(
    ([ref, kind]) => ({
      ...person(ref),
      cycleOpenedOn: "2025-06-01",
      returns: [{ filedOn: "2026-01-10", coversTo: null, declared: "none", kind }],
    }),
  );

  test("never passes under a rulebook that lists no kinds", async () => {
    const result = await check(firm, { rulebooks: [rulebook, signing] });
    expect([codes(result), statuses(result)]).toEqual([
      ["kinds_not_listed"],
      { a: "not_determinable", b: "not_determinable", c: "satisfied", d: "satisfied" },
    ]);
  });

  test("is no error under a rulebook that lists its own", async () => {
    const yearly = defineRulebook({ ...POLICY, kinds: ["annual"] });
    const result = await check(firm, { rulebook: yearly, rulebooks: [yearly, signing] });
    expect([codes(result), statuses(result).a]).toEqual([[], "missing"]);
  });
});

test("a check that is dated before tracking begins says that it has not looked", async () => {
  const { trackedFrom } = rulebook.recurring;
  const cautionsOn = async (asAt) => cautionsOf([await check([person("A")], { asAt })]);
  expect(await cautionsOn("2020-01-01")).toEqual([expect.stringContaining(`nothing until ${trackedFrom}`)]);
  expect(await cautionsOn(trackedFrom)).toEqual([]);
});
