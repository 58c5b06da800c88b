import { IAR1 } from "@attest/rulebook";
import { testRulebook } from "@attest/rulebook/authoring";
import { describe, expect, test } from "vitest";
import { PLACEHOLDERS } from "../../src/facts/items.js";
import { rulebookWith, YEARLY } from "./rulebook-with.js";

const defaults = { role: "engagement_lead", cycleOpenedOn: "2025-11-03", asAt: "2026-06-30" };

function run(rows: object[], rulebook = IAR1) {
  const cases = rows.map((row) => ({ name: "A case", expect: { status: "missing" }, ...row }));
  return testRulebook(rulebook, { formatVersion: 1, defaults, cases });
}

test("one wrong case fails the table, and gives each difference", () => {
  const wrong = { status: "stale", reason: "filed_late", dueOn: null, needsOwnerReview: true };
  const { passed, results } = run([{}, { name: "Wrong", expect: wrong }]);
  expect(passed).toBe(false);
  expect(results).toMatchObject([
    { name: "A case", passed: true, differences: [] },
    { name: "Wrong", passed: false, decision: { ref: "Wrong", status: "missing" } },
  ]);
  expect(results[1].differences).toEqual([
    { key: "status", expected: "stale", got: "missing" },
    { key: "reason", expected: "filed_late", got: "no_return" },
    { key: "dueOn", expected: null, got: "2026-05-02" },
    { key: "needsOwnerReview", expected: true, got: false },
  ]);
});

test.each([
  [{ role: null }, "role_unknown"],
  [{ cycleOpenedOn: null }, "cycle_not_recorded"],
  [{ returns: [{ filedOn: "2026-05-01", coversTo: "2026-05-02" }] }, "in_order"],
  [
    { returns: [{ filedOn: "2026-05-01", coversTo: "2026-05-02", declared: null }] },
    "declaration_not_stated",
  ],
  [{ rosterEvents: [{ kind: "role_vacated" }] }, "role_vacated"],
])("%j is read as %s", (facts, reason) => {
  expect(run([facts]).results[0].decision.reason).toBe(reason);
});

test("a return with no declaration declares nothing, whatever the rulebook's wordings", () => {
  const row = { role: "staff", returns: [{ filedOn: "2025-12-01", coversTo: "2025-12-03" }] };
  const { decision } = run([row], rulebookWith({ nilDeclarations: [] })).results[0];
  expect([decision.status, decision.findings.map(({ code }) => code)]).toEqual(["satisfied", ["cycle_old"]]);
});

test("a table needs no defaults", () => {
  const cases = [{ ...defaults, name: "A case", expect: { status: "missing" } }];
  expect(testRulebook(IAR1, { formatVersion: 1, cases }).passed).toBe(true);
});

test("a table with no cases is no pass", () => {
  const problem = '{"path":"cases","message":"write a list of at least one case","code":"invalid"}';
  expect(() => run([])).toThrow(new TypeError(`cases has problems, which parseCases() lists: ${problem}`));
});

test("a role is reached only by a case that uses its rule", () => {
  const rows = [
    { role: "Quality Reviewer" },
    { role: "engagement_administrator" },
    { role: "senior_manager", rosterEvents: [{ kind: "role_vacated" }] },
  ];
  expect(run(rows).unreachedRoles).toEqual(["engagement_lead", "senior_manager", "specialist_advisor"]);
});

describe("expected findings and matters", () => {
  const facts = {
    returns: [{ filedOn: "2026-05-20", coversTo: "2026-05-02" }],
    holdings: [{ relationship: "a loan" }, { relationship: "a bond" }, { relationship: "shares" }],
    resolutions: [{ closes: "undeclared_holding", about: "shares", on: "2026-06-01", by: "Ethics" }],
  };
  const differences = (expected: object) =>
    run([{ ...facts, expect: { status: "stale", ...expected } }]).results[0].differences;
  const [late, undeclared] = [{ code: "filed_late" }, { code: "undeclared_holding" }];

  test.each([
    { findings: ["undeclared_holding"] },
    { openMatters: [undeclared, late, undeclared] },
    { openMatters: [undeclared, { ...undeclared, about: "A Bond." }, { ...late, endsOn: "2026-05-02" }] },
  ])("%j passes", (expected) => {
    expect(differences(expected)).toEqual([]);
  });

  test.each([
    [[late, undeclared]],
    [[late, late, undeclared]],
    [[late, undeclared, undeclared, undeclared]],
    [[late, undeclared, { ...undeclared, about: "shares" }]],
    [[{ ...late, endsOn: "2026-05-03" }, undeclared, undeclared]],
    [[{ ...late, about: "a loan" }, undeclared, undeclared]],
  ])("the open matters %j fail", (openMatters) => {
    expect(differences({ openMatters })).toMatchObject([{ key: "openMatters" }]);
  });

  test("a difference gives both lists as text", () => {
    expect(differences({ findings: ["filed_late", "extended"], openMatters: [] })).toEqual([
      { key: "findings", expected: "extended, filed_late", got: "undeclared_holding" },
      {
        key: "openMatters",
        expected: "none",
        got: 'filed_late ending 2026-05-02, undeclared_holding about "a bond", undeclared_holding about "a loan"',
      },
    ]);
  });
});

test("a case's own restricted entities replace those of the defaults", () => {
  const row = { name: "A case", holdings: [{ relationship: "Corvane" }], expect: { status: "missing" } };
  const table = {
    formatVersion: 1,
    defaults: { ...defaults, restricted: [{ name: "Corvane" }] },
    cases: [row, { ...row, restricted: [] }],
  };
  const found = testRulebook(IAR1, table).results.map(({ decision }) =>
    decision.findings.map(({ code }) => code),
  );
  expect(found).toEqual([["restricted_interest"], []]);
});

test("an amendment is reached only by a case whose decision it changes", () => {
  const amendments = [
    { from: "2026-01-01", grace: { days: 3 } },
    { from: "2025-06-01", grace: { days: 2 } },
    { from: "2025-01-01", grace: { days: 1 } },
  ];
  expect(run([{ role: "staff" }], rulebookWith({ amendments })).unreachedAmendments).toEqual([
    "2025-01-01",
    "2026-01-01",
  ]);
  expect(run([{}])).not.toHaveProperty("unreachedAmendments");
});

test("an event is reached only by a case in which it calls for a return", () => {
  const rulebook = rulebookWith({
    recurring: { trackedFrom: "2025-01-01", events: { "Report signed": {}, "code issued": {} } },
    amendments: [{ from: "2027-01-01", events: { "code issued": {}, "role changed": {} } }],
  });
  const events = [
    { name: "report-signed", on: "2026-02-27" },
    { name: "code issued", on: "2024-12-31" },
  ];
  expect(run([{ role: "staff", events }], rulebook).unreachedEvents).toEqual(["code issued", "role changed"]);
  expect(run([{}])).not.toHaveProperty("unreachedEvents");
});

test.each([
  ["concern_raised", { concerns: [{ about: "a gift", on: "2026-01-05" }] }],
  [
    "concern_raised",
    {
      concerns: [{ about: "a gift", on: "2026-01-05" }],
      resolutions: [
        { closes: "concern_raised", about: "a gift", on: "2026-01-06", until: "2026-06-29", by: "Ethics" },
      ],
    },
  ],
  [
    "excused_unchecked",
    { rosterEvents: [{ kind: "role_vacated", on: "2026-01-05" }], unreadable: [{ field: "holdings" }] },
  ],
  [
    "filed_after_leaving",
    {
      rosterEvents: [{ kind: "role_vacated", on: "2026-01-05" }],
      returns: [{ filedOn: "2026-06-01", coversTo: "2026-06-01" }],
    },
  ],
])("a case can expect the matter %s of %j", (code, facts) => {
  const rulebook = rulebookWith({
    recurring: { trackedFrom: "2025-01-01", events: { "report signed": {} } },
  });
  const row = { role: "staff", ...facts, expect: { status: "not_required", openMatters: [{ code }] } };
  expect(run([row], rulebook).results[0].differences).toEqual([]);
});

describe("unreached rows", () => {
  const unreached = (options: object) => run([{ role: null }], rulebookWith(options)).unreachedReasons;
  const forAnybody = [
    "role_vacated",
    "new_joiner",
    "not_yet_joined",
    "waived",
    "unreadable_fact",
    "roster_events_unclear",
  ];
  const usual = [
    ...forAnybody,
    ...["cycle_not_recorded", "period_not_stated", "declaration_not_stated", "no_return", "closed"],
    ...["returns_disagree", "declared_after_disposal", "filed_late", "wrong_period", "in_order"],
  ];
  const recordedOnly = ["new_joiner", "cycle_not_recorded"];
  const fromTheFirstDay = { ...YEARLY, trackedFrom: "1900-01-01" };

  test.each([
    [{}, []],
    [{ recurring: YEARLY }, recordedOnly],
    [{ recurring: fromTheFirstDay }, recordedOnly],
    [{ recurring: { ...fromTheFirstDay, leavers: { due: {} } } }, [...recordedOnly, "role_vacated"]],
    [{ recurring: { ...YEARLY, leavers: { due: {} } } }, recordedOnly],
    [{ periodFromFilingDay: true }, ["period_not_stated"]],
    [{ nilDeclarations: PLACEHOLDERS }, []],
    [{ nilDeclarations: ["", ...PLACEHOLDERS] }, ["declaration_not_stated"]],
    [{ treat: { filed_late: "note", returns_disagree: "review" } }, ["filed_late", "returns_disagree"]],
  ])("under %j leave out %j", (options, unreachable) => {
    expect(unreached(options)).toEqual(usual.filter((reason) => !unreachable.includes(reason)));
  });

  test("include a test that is made a status", () => {
    expect(unreached({ treat: { undeclared_holding: "status" } })).toContain("undeclared_holding");
  });

  test("include `nothing_owed` only where somebody owes returns, and not by the calendar", () => {
    const recurring = { trackedFrom: "2025-01-01", renewal: { months: 12 } };
    expect(unreached({ recurring })).toContain("nothing_owed");
    expect(unreached({ recurring, roles: { clerk: { exempt: true } } })).not.toContain("nothing_owed");
  });

  test("include a blank kind where the rulebook has kinds", () => {
    expect(unreached({ kinds: ["holdings"] })).toContain("kind_not_stated");
  });

  test("leave out `closed` once any cycle is closed", () => {
    const resolutions = [{ closes: "no_return", endsOn: "2025-12-31", on: "2026-03-01", by: "Ethics" }];
    const { results, unreachedReasons } = run(
      [{ role: "staff", asAt: "2027-01-05", resolutions }, { role: "staff" }],
      rulebookWith({ recurring: YEARLY }),
    );
    expect(results[0].decision.reason).toBe("no_return");
    expect(unreachedReasons).not.toContain("closed");
    expect(run([{}]).unreachedReasons).toContain("closed");
  });

  test("stop at the role where everybody is exempt", () => {
    expect(unreached({ roles: { clerk: { exempt: true } } })).toEqual(["role_exempt", ...forAnybody]);
  });
});
