import { decide, IAR1, MATTER_CODES } from "@attest/rulebook";
import { describe, expect, test } from "vitest";
import { attesterOf } from "./notation.js";

const asAt = "2026-06-30";
const inOrder = attesterOf("filed 2026-04-20 to 2026-05-02");
const [filed] = inOrder.returns;
const held = { relationship: "a loan", disposedOn: "2020-01-01" };
const OR_NULL = ", or null if not recorded";
const A_DATE = 'a real day from 1900 to 2999 as "yyyy-mm-dd"';
const A_LIST = "a list";
const notADay = (value) =>
  `pass a day as "yyyy-mm-dd", not ${value}: dayOf(instant, timeZone) gives the day that a moment was at the firm`;
const closing = { closes: "filed_late", on: "2026-06-01", by: "Ethics partner" };
const until = "2025-01-01";

describe("a bad fact never throws and never passes", () => {
  // biome-ignore format: a row for each fault
  test.each([
    [{ ref: undefined }, "ref", "is absent: pass text"],
    [{ role: undefined }, "role", `is absent: pass text${OR_NULL}`],
    [{ role: 7 }, "role", `pass text${OR_NULL}, not 7`],
    [{ role: ["engagement_administrator"] }, "role", `pass text${OR_NULL}, not a list`],
    [{ role: () => {} }, "role", `pass text${OR_NULL}, not an object`],
    [{ role: Symbol("x") }, "role", `pass text${OR_NULL}, not Symbol(x)`],
    [{ role: Object.create(null) }, "role", `pass text${OR_NULL}, not an object`],
    [{ cycleOpenedOn: undefined }, "cycleOpenedOn", `is absent: pass ${A_DATE}${OR_NULL}`],
    [{ cycleOpenedOn: new Date(0) }, "cycleOpenedOn", notADay("a Date"), "timestamp"],
    [{ cycleOpenedOn: "2025-02-30" }, "cycleOpenedOn", `pass ${A_DATE}${OR_NULL}, not "2025-02-30"`],
    [{ cycleOpenedOn: "2025-02-30T09:00" }, "cycleOpenedOn", `pass ${A_DATE}${OR_NULL}, not "2025-02-30T09:00"`],
    [{ cycleOpenedOn: "2025-02-03x 1" }, "cycleOpenedOn", `pass ${A_DATE}${OR_NULL}, not "2025-02-03x 1"`],
    [{ cycleOpenedOn: "x2025-02-03" }, "cycleOpenedOn", `pass ${A_DATE}${OR_NULL}, not "x2025-02-03"`],
    [{ cycleOpenedOn: "x".repeat(60) }, "cycleOpenedOn", `pass ${A_DATE}${OR_NULL}, not "${"x".repeat(60)}"`],
    [{ cycleOpenedOn: "x".repeat(61) }, "cycleOpenedOn", `pass ${A_DATE}${OR_NULL}, not "${"x".repeat(60)}…"`],
    [{ returns: null }, "returns", `pass ${A_LIST}, not null`],
    [{ returns: [filed, null] }, "returns[1]", "pass an object, not null"],
    [{ returns: new Array(1) }, "returns[0]", "is absent: pass an object"],
    [{ returns: [{ ...filed, filedOn: "2026-01-05T10:00:00Z" }] }, "returns[0].filedOn", notADay('"2026-01-05T10:00:00Z"'), "timestamp"],
    [{ returns: [{ ...filed, filedOn: "2026-01-05 10:00" }] }, "returns[0].filedOn", notADay('"2026-01-05 10:00"'), "timestamp"],
    [{ returns: [{ ...filed, filedOn: null }] }, "returns[0].filedOn", `pass ${A_DATE}, not null`],
    [{ returns: [{ ...filed, coversTo: "" }] }, "returns[0].coversTo", `pass ${A_DATE}${OR_NULL}, not ""`],
    [{ returns: [{ ...filed, declared: undefined }] }, "returns[0].declared", `is absent: pass text or a list of texts${OR_NULL}`],
    [{ returns: [{ ...filed, declared: ["a", 1] }] }, "returns[0].declared", `pass text or a list of texts${OR_NULL}, not a list`],
    [{ returns: [{ ...filed, declared: new Array(1) }] }, "returns[0].declared", `pass text or a list of texts${OR_NULL}, not a list`],
    [{ holdings: {} }, "holdings", `pass ${A_LIST}, not an object`],
    [{ holdings: [{ ...held, relationship: " - " }] }, "holdings[0].relationship", 'pass text that names what is held, not " - "'],
    [{ holdings: [{ ...held, relationship: 7 }] }, "holdings[0].relationship", "pass text that names what is held, not 7"],
    [{ holdings: [{ relationship: "a loan" }] }, "holdings[0].disposedOn", `is absent: pass ${A_DATE}${OR_NULL}`],
    [{ holdings: [{ ...held, acquiredOn: false }] }, "holdings[0].acquiredOn", `pass ${A_DATE}${OR_NULL}, not false`],
    [{ rosterEvents: undefined }, "rosterEvents", `is absent: pass ${A_LIST}`],
    [{ rosterEvents: [{ kind: "left", on: null }] }, "rosterEvents[0].kind", 'pass one of role_vacated, joined_mid_cycle, joined, extended, waived, not "left"'],
    [{ rosterEvents: [{ kind: "role_vacated" }] }, "rosterEvents[0].on", `is absent: pass ${A_DATE}${OR_NULL}`],
    [{ rosterEvents: [{ kind: "waived", on: null }] }, "rosterEvents[0].until", `is absent: pass ${A_DATE}`],
    [{ unreadable: [{ field: "returns", detail: "smudged" }, { field: "returns", detail: "torn" }] }, "returns", "smudged", "marked_unreadable"],
    [{ unreadable: [{ field: "holdings", detail: 7 }] }, "holdings", "is marked unreadable", "marked_unreadable"],
    [{ unreadable: [{ field: "role", detail: "" }] }, "role", "is marked unreadable", "marked_unreadable"],
    [{ returns: [{ ...filed, kind: 7 }] }, "returns[0].kind", `pass text${OR_NULL}, not 7`],
    [{ returns: [{ ...filed, answers: ["yes"] }] }, "returns[0].answers", "pass an object that has each answer under its question, not a list"],
    [{ returns: [{ ...filed, answers: { complies: true } }] }, "returns[0].answers.complies", `pass text${OR_NULL}, not true`],
    [{ earlierRoles: "clerk" }, "earlierRoles", `pass ${A_LIST}, not "clerk"`],
    [{ earlierRoles: [{ until }] }, "earlierRoles[0].role", `is absent: pass text${OR_NULL}`],
    [{ earlierRoles: [{ role: "a", until: null }] }, "earlierRoles[0].until", `pass ${A_DATE}, not null`],
    [{ earlierRoles: [{ role: "a", until }, { role: "b", until: "2024-01-01" }, { role: null, until }] }, "earlierRoles", `has two different roles until ${until}: correct one of them`, "conflict"],
    [{ resolutions: {} }, "resolutions", `pass ${A_LIST}, not an object`],
    [{ resolutions: [{ ...closing, closes: "cycle_old" }] }, "resolutions[0].closes", `pass one of ${MATTER_CODES.join(", ")}, not "cycle_old"`],
    [{ resolutions: [{ ...closing, on: null }] }, "resolutions[0].on", `pass ${A_DATE}, not null`],
    [{ resolutions: [{ ...closing, endsOn: "Q1" }] }, "resolutions[0].endsOn", `pass ${A_DATE}${OR_NULL}, not "Q1"`],
    [{ resolutions: [{ ...closing, about: 7 }] }, "resolutions[0].about", `pass text${OR_NULL}, not 7`],
    [{ resolutions: [{ ...closing, kind: 7 }] }, "resolutions[0].kind", `pass text${OR_NULL}, not 7`],
    [{ resolutions: [{ ...closing, by: " - " }] }, "resolutions[0].by", 'pass text that says who closed it, not " - "'],
    [{ resolutions: [{ ...closing, by: null }] }, "resolutions[0].by", "pass text that says who closed it, not null"],
  ])("case %#", (fault, path, message, code = message.startsWith("is absent") ? "absent" : "invalid") => {
    expect(decide({ ...inOrder, ...fault }, { asAt })).toMatchObject({
      status: "not_determinable",
      reason: "unreadable_fact",
      problems: [{ path, message, code }],
    });
  });

  test.each([["returns"], [["returns"]], [[{ field: "role" }, { field: "ref" }]], [new Array(1)], [false]])(
    "`unreadable: %j` makes every field unreadable, so that even an exempt role does not pass",
    (unreadable) => {
      const fields = ["role", "cycleOpenedOn", "returns", "holdings", "rosterEvents"];
      const decision = decide({ ...inOrder, role: "engagement_administrator", unreadable }, { asAt });
      expect(decision).toMatchObject({ status: "not_determinable", role: null });
      expect(decision.problems).toEqual([
        {
          path: "unreadable",
          message: `pass a list of { field, detail }, with one of ${fields.join(", ")}`,
          code: "invalid",
        },
        ...fields.map((path) => ({ path, message: "is marked unreadable", code: "marked_unreadable" })),
      ]);
    },
  );

  test("every problem is listed, each under its own path", () => {
    const { problems, ref } = decide(
      { returns: [{}], holdings: 1, role: null, cycleOpenedOn: null },
      { asAt },
    );
    const ofReturn = ["filedOn", "coversTo", "declared"].map((key) => `returns[0].${key}`);
    expect(problems.map(({ path }) => path)).toEqual(["ref", ...ofReturn, "holdings", "rosterEvents"]);
    expect(ref).toBe("");
  });

  test("a date in an unreadable field is not called implausible", () => {
    const returns = [{ ...filed, coversTo: "2062-05-02", declared: 7 }];
    expect(decide({ ...inOrder, returns }, { asAt }).findings).toEqual([]);
  });
});

test.each([
  { unreadable: null },
  { unreadable: [] },
  { earlierRoles: null, resolutions: null, returns: [{ ...filed, kind: null, answers: null }] },
  { returns: [{ ...filed, kind: "any", answers: { a: null, b: undefined, c: "" } }] },
  {
    earlierRoles: [
      { role: "Some-Clerk", until },
      { role: "some clerk", until },
    ],
  },
  { resolutions: [{ ...closing, by: "№", endsOn: "2062-01-01", about: null, kind: null, note: 7 }] },
  { extra: new Date(0) },
  { rosterEvents: [{ kind: "extended", on: null, until: "2020-01-01", note: 7 }] },
  { rosterEvents: [{ kind: "joined", on: null, until: "never" }] },
  { holdings: [held, { relationship: "None", disposedOn: null }] },
])("%j is readable", (facts) => {
  expect(decide({ ...inOrder, ...facts }, { asAt })).toMatchObject({
    status: "satisfied",
    problems: [],
    findings: [],
  });
});

test("a numeric key serves as a reference", () => {
  expect(decide({ ...inOrder, ref: 17 }, { asAt })).toMatchObject({ ref: "17", status: "satisfied" });
});

test.each([
  [inOrder, undefined, `asAt: is absent: pass ${A_DATE}`],
  [inOrder, { asAt: "2026-06-30T00:00Z" }, `asAt: ${notADay('"2026-06-30T00:00Z"')}`],
  [null, { asAt }, "attester: pass an object, not null"],
  [[inOrder], { asAt }, "attester: pass an object, not a list"],
  ...[{ ...IAR1 }, JSON.parse(JSON.stringify(IAR1)), { ok: true, rulebook: IAR1 }, "IAR-1", null].map(
    (rulebook) => [inOrder, { asAt, rulebook }, "rulebook is not parsed: pass defineRulebook(data)"],
  ),
])("the caller's bug %# throws", (attester, options, message) => {
  expect(() => decide(attester, options)).toThrow(new TypeError(message));
});

// biome-ignore format: a row for each fault
test.each([
  [{ events: 7 }, "events", "invalid"],
  [{ concerns: 7 }, "concerns", "invalid"],
  [{ resolutions: [{ ...closing, until: 7 }] }, "resolutions[0].until", "invalid"],
  [{ holdings: [{ ...held, acquiredOn: "2020-01-02" }] }, "holdings[0].disposedOn", "conflict"],
])("%j is a problem at %s", (fault, path, code) => {
  expect(decide({ ...inOrder, ...fault }, { asAt }).problems).toMatchObject([{ path, code }]);
});

// biome-ignore format: a row for each place
test.each([
  (day) => ({ cycleOpenedOn: day }),
  (day) => ({ holdings: [{ ...held, acquiredOn: day, disposedOn: null }] }),
  (day) => ({ holdings: [{ ...held, disposedOn: day }] }),
  (day) => ({ rosterEvents: [{ kind: "role_vacated", on: day }] }),
  (day) => ({ resolutions: [{ ...closing, on: day }] }),
  (day) => ({ resolutions: [{ ...closing, until: day }] }),
  (day) => ({ events: [{ name: "signing", on: day }] }),
  (day) => ({ concerns: [{ about: "a gift", on: day }] }),
])("a date in place %# is implausible from day 732", (factsWith) => {
  const found = ["2028-06-30", "2028-07-01"].map((day) => decide({ ...inOrder, ...factsWith(day) }, { asAt }).evidence.implausibleDate);
  expect(found).toEqual([undefined, "2028-07-01"]);
});
