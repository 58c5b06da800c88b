import { decide, explain, FINDING_CODES, REASONS } from "@attest/rulebook";
import { expect, test } from "vitest";
import { GATES } from "../src/gates/rows.js";
import { attesterOf, decideExample } from "./notation.js";

const OK = "filed 2026-04-20 to 2026-05-02";
const MOVERS = 'Quarterly {"joiners":{"due":{"days":1}},"leavers":{"due":{"months":1}}}';
const YEARLY = 'IAR-1 {"grace":{},"roles":{"engagement_lead":{"due":{"on":["01-31","05-02","10-01"]}}}}';
const ROLLING =
  'IAR-1 {"grace":{"months":2,"days":1},"calendar":{"rollForward":true,"holidays":["2025-12-25"]}}';

// biome-ignore format: a row for each example
const examples = [
  ["IAR-1", 'role "Engagement Administrator"'],
  ["IAR-1", "vacated 2026-06-01"],
  ["IAR-1", "vacated"],
  ["IAR-1", "joined mid-cycle 2025-06-01"],
  ["IAR-1", "joined 2026-08-01; joined 2026-07-01"],
  ["IAR-1", "waived until 2026-07-01; waived until 2026-08-01; waived until 2026-01-01"],
  ["IAR-1", "filed 2026-02-30"],
  ["IAR-1", "filed a; filed b; filed c"],
  ["IAR-1", "filed a; filed b; filed c; filed d"],
  ["IAR-1", "joined; vacated"],
  ["IAR-1", "no role"],
  ["IAR-1", 'role "Partner"'],
  ["IAR-1", "no opening date"],
  ["IAR-1", "filed 2026-04-20"],
  ["IAR-1", `${OK} declaring "tbc"`],
  ["IAR-1", "nothing filed", "2026-05-02"],
  ["IAR-1", "nothing filed", "2026-05-03"],
  ["IAR-1", "filed 2062-04-20 to 2026-05-02"],
  [YEARLY, "nothing filed"],
  [ROLLING, "extended until 2026-05-20"],
  ["Quarterly", "nothing filed", "2026-08-01"],
  ["Quarterly", "nothing filed", "2028-03-01"],
  ["Quarterly", "nothing filed", "2028-06-01"],
  ["Quarterly", "filed 2026-05-06 to 2026-03-31; filed 2026-08-10 to 2026-06-30; filed 2026-10-10 to 2026-09-30", "2026-11-01"],
  ["Quarterly", 'filed 2026-04-10 to 2026-03-31 declaring "a loan"; holds "a loan" disposed 2025-12-31'],
  ["Quarterly", 'filed 2026-04-09 to 2026-03-31 declaring "a"; filed 2026-04-10 to 2026-03-31; filed 2026-06-30 to 2026-06-30'],
  [MOVERS, "joined 2026-05-01"],
  [MOVERS, "vacated 2026-02-01; filed 2026-02-02 to 2026-02-01"],
  ["IAR-1", `filed 2026-04-01 to 2026-05-02 declaring " A loan ; b"; ${OK}`],
  ["IAR-1", `${OK} declaring "a"; ${OK} declaring "b"`],
  ["IAR-1", `${OK} declaring "A Loan"; holds "A Loan" disposed 2026-04-19`],
  ['IAR-1 {"treat":{"undeclared_holding":"status"}}', `${OK}; holds "a loan"`],
  ["IAR-1", `${OK} declaring "a loan"; holds "bank loan" disposed 2026-04-19`],
  ["IAR-1", "filed 2026-05-17 to 2026-05-01"],
  ["IAR-1", "filed 2026-04-20 to 2026-05-01", "2026-05-01"],
  ["IAR-1", "filed 2026-04-20 to 2026-05-01", "2026-05-10"],
  ['IAR-1 {"periodFromFilingDay":true}', "filed 2025-11-02"],
  ["IAR-1", 'filed 2026-05-10 to 2026-05-02 declaring "a; b; c; d; e"'],
  ["IAR-1", `${OK} declaring "a; b; c; d; e; f; g"`, "2026-12-01"],
];

const decisions = () =>
  examples.map(([rulebook, facts, asAt = "2026-06-30"]) => decideExample(rulebook, facts, asAt));

function inWords(decision, index) {
  const { summary, nextStep, remedy, arithmetic, findings } = explain(JSON.parse(JSON.stringify(decision)));
  const lines = [
    `${examples[index].join(" | ")} => ${decision.status} ${decision.reason}`,
    `summary: ${summary}`,
    `next: ${nextStep}`,
    ...(remedy === null ? [] : [`remedy: ${remedy}`]),
    ...arithmetic.map((step) => `dates: ${step}`),
    ...findings.map(({ code, review, sentence }) => `${code}${review ? " (review)" : ""}: ${sentence}`),
    `evidence: ${JSON.stringify(decision.evidence)}`,
  ];
  return `${lines.join("\n  ")}\n`;
}

test("a stored decision is explained in these words", async () => {
  await expect(decisions().map(inWords).join("\n")).toMatchFileSnapshot("fixtures/explanations.txt");
});

test("the examples reach every row and finding", () => {
  const reached = decisions().flatMap(({ reason, findings }) => [
    reason,
    ...findings.map(({ code }) => code),
  ]);
  const all = [...REASONS, ...FINDING_CODES];
  expect(new Set(reached)).toEqual(new Set(all));
});

test.each([
  ["vacated", ["stopped", "not_reached", "not_reached", "not_reached", "not_reached"]],
  ["nothing filed", ["passed", "passed", "stopped", "not_reached", "not_reached"]],
  [OK, ["passed", "passed", "passed", "passed", "passed"]],
])("the gates walked for %s", (facts, outcomes) => {
  const { gates } = explain(decideExample("IAR-1", facts, "2026-06-30"));
  expect(gates).toEqual(
    GATES.map(({ gate, question }, index) => ({ gate, question, outcome: outcomes[index] })),
  );
});

test("an unreadable field is named in the register's words", () => {
  const unreadable = ["cycleOpenedOn", "rosterEvents"].map((field) => ({ field, detail: "smudged" }));
  const decision = decide({ ...attesterOf(OK), unreadable }, { asAt: "2026-06-30" });
  expect(explain(decision).summary).toContain("(cycle opened: smudged; roster changes: smudged)");
});

test("only an illustrative rulebook has a notice", () => {
  const facts = { ref: "P-1", role: null, cycleOpenedOn: null, returns: [], holdings: [], rosterEvents: [] };
  expect(explain(decide(facts, { asAt: "2026-06-30" })).notice).toBe(
    "Rulebook IAR-1 is illustrative. It is not a standard, advice or anybody's policy.",
  );
  expect(explain(decideExample("Quarterly", OK, "2026-06-30")).notice).toBeNull();
});
