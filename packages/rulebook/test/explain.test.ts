import { decide, explain, FINDING_CODES, labelOf, REASONS } from "@attest/rulebook";
import { expect, test } from "vitest";
import { GATES } from "../src/gates/rows.js";
import { attesterOf, decideExample } from "./notation.js";

const OK = "filed 2026-04-20 to 2026-05-02";
const MOVERS = 'Quarterly {"joiners":{"due":{"days":1}},"leavers":{"due":{"months":1}}}';
const YEARLY = 'IAR-1 {"grace":{},"roles":{"engagement_lead":{"due":{"on":["01-31","05-02","10-01"]}}}}';
const ROLLING =
  'IAR-1 {"grace":{"months":2,"days":1},"calendar":{"rollForward":true,"holidays":["2025-12-25"]}}';
const EXEMPTED =
  'Quarterly {"amendments":[{"from":"2026-08-15","roles":{"engagement_lead":{"exempt":true}}}]}';
const ASKING = 'Quarterly {"questions":{"complies":["yes"]}}';
const STRICT = 'IAR-1 {"treat":{"undeclared_holding":"status"}}';
const STRICT_QUARTERLY = 'Quarterly {"treat":{"undeclared_holding":"status"}}';
const EARLY = 'Quarterly {"signEarly":{"months":1}}';
const KINDS = 'Quarterly {"kinds":["k"]}';
const BEFORE_SIGNING =
  'Occasional {"grace":{},"periodFromFilingDay":true,"events":{"Report signed":{"due":{},"lookBack":{"days":30}}}}';
const RENEWING = 'Occasional {"renewal":{"months":6},"maxAge":{"days":45}}';
const BY_FILING_DAY = 'Quarterly {"periodFromFilingDay":true}';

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
  ["IAR-1", 'was "Intern" until 2026-07-01'],
  ["IAR-1", 'role "Boss"; was "senior manager" until 2026-07-01'],
  ['IAR-1 {"kinds":["confirmation"]}', OK],
  ["IAR-1", "closed `no_return` ending 2026-05-02 on 2026-06-01"],
  ["IAR-1", "waived 2026-06-01 until 2026-07-31"],
  [EXEMPTED, "nothing filed", "2026-09-01"],
  [EXEMPTED, "closed `no_return` ending 2026-03-31 on 2026-08-20", "2026-09-01"],
  ["IAR-1", "filed 2025-11-02 to 2026-05-02"],
  ["Quarterly", "filed 2026-03-31 to 2026-03-31; filed 2026-03-31 to 2026-06-30"],
  ["Quarterly", 'filed 2026-04-09 to 2026-04-09 declaring "shares"; filed 2026-04-10 to 2026-04-10'],
  [ASKING, 'filed 2026-04-10 to 2026-03-31 answering "Complies" with "No"; filed 2026-04-11 to 2026-03-31'],
  ["IAR-1", 'holds "cash; Corvane bonds"; restricted "Corvane plc"', "2026-05-01"],
  ["IAR-1", `${OK} declaring "Corvane shares"; holds "Corvane shares"; restricted "Corvane plc"`],
  [STRICT, `${OK}; holds "c; a; b"; holds "d; e; f; g"; closed \`undeclared_holding\` about "b" on 2026-06-01`],
  ["IAR-1", `${OK}; holds "c; a; b"; closed \`undeclared_holding\` about "b" on 2026-06-01`],
  ["IAR-1", `${OK} declaring "a; b"; holds "a; b" disposed 2026-04-01; holds "a" disposed 2026-04-02`],
  ["IAR-1", `${OK} declaring "a"; ${OK} declaring "a"; filed 2026-04-01 declaring "b"; filed 2026-04-02`],
  ["Quarterly", "filed 2026-05-06 to 2026-03-31; closed `filed_late` ending 2026-03-31 on 2026-06-01; filed 2026-06-30 to 2026-06-30"],
  [MOVERS, "joined 2026-03-31; filed 2026-04-10 to 2026-03-31"],
  [BY_FILING_DAY, "filed 2026-03-28", "2026-04-10"],
  [BY_FILING_DAY, "filed 2026-02-01"],
  [BY_FILING_DAY, "filed 2026-04-10; filed 2026-06-20; filed 2026-06-28; filed 2026-06-10", "2026-08-01"],
  [BY_FILING_DAY, "filed 2026-06-28"],
  [BY_FILING_DAY, "filed 2026-05-10"],
  [BY_FILING_DAY, "filed 2026-09-29", "2026-10-01"],
  [BY_FILING_DAY, "filed 2026-09-30", "2026-10-01"],
  ["Quarterly", "filed 2026-03-31 to 2026-06-30"],
  ["Quarterly", "filed 2026-03-30 to 2026-06-30"],
  ["Quarterly", "filed 2026-06-30 to 2026-06-30"],
  ["Quarterly", "filed 2026-04-10 to 2026-03-31; filed 2026-06-30 to 2026-03-31", "2026-08-01"],
  ["Quarterly", "filed 2026-04-10 to 2026-03-31; filed 2026-06-29 to 2026-03-31", "2026-08-01"],
  ["Quarterly", "filed 2026-07-10 to 2026-03-31", "2026-08-01"],
  ["Quarterly", "filed 2025-12-30"],
  [MOVERS, "vacated 2026-02-10; filed 2026-02-10 to 2026-02-09"],
  [MOVERS, "vacated 2026-02-10; filed 2026-02-09 to 2026-02-09"],
  [MOVERS, "joined 2026-03-01; filed 2026-03-02 to 2026-03-02"],
  ["Quarterly", "filed 2026-01-11 to 2026-03-31"],
  ['Quarterly {"signEarly":{"months":6}}', "filed 2025-12-31 to 2026-03-31"],
  [EARLY, "filed 2026-02-27 to 2026-03-31", "2026-04-10"],
  [EARLY, "filed 2026-02-27 to 2026-03-31; filed 2026-05-02 to 2026-03-31"],
  [EARLY, "filed 2026-02-27 to 2026-03-31; filed 2026-05-20 to 2026-03-31"],
  [EARLY, "filed 2026-02-27 to 2026-03-31; filed 2026-04-20 to 2026-03-31"],
  ["Quarterly", "filed 2026-03-30 to 2026-03-31; closed `wrong_period` ending 2026-03-31 on 2026-04-01"],
  ["Quarterly", "filed 2026-03-30 to 2026-03-31; filed 2026-08-10 to 2026-06-30; filed 2026-06-29 to 2026-06-30", "2026-08-20"],
  [KINDS, "extended 2026-04-20 until 2026-07-15; extended until 2026-06-01"],
  [KINDS, "extended 2026-04-20 until 2026-05-15", "2026-04-25"],
  [KINDS, 'extended 2026-04-20 until 2026-05-15; filed 2026-05-10 to 2026-03-31 of kind "k"'],
  [KINDS, 'extended 2026-04-20 until 2026-05-15; filed 2026-04-30 to 2026-03-31 of kind "k"'],
  [KINDS, 'extended 2026-04-20 until 2026-04-30; extended 2026-04-20 until 2026-07-15 of kind "other"; extended 2026-05-21 until 2026-07-15', "2026-05-20"],
  ['IAR-1 {"kinds":["k"]}', 'extended until 2026-07-15; filed 2026-04-20 to 2026-05-01 of kind "k"'],
  ["Quarterly", "extended 2026-07-20 until 2026-09-01; extended 2026-10-20 until 2026-12-01", "2026-10-20"],
  ["Quarterly", "extended 2026-04-20 until 2026-05-01; extended 2026-07-20 until 2026-09-01", "2026-07-20"],
  ['Quarterly {"maxAge":{"days":10}}', "filed 2026-04-20 to 2026-03-31"],
  ["IAR-1", 'role "engagement administrator"; was "engagement lead" until 2026-05-02'],
  ["IAR-1", 'role "engagement administrator"; was "engagement lead" until 2026-05-01'],
  ["Occasional", "nothing filed"],
  ["Occasional", 'event "Signing" on 2026-09-01'],
  ["Occasional", 'event "signing" on 2026-03-01; filed 2026-03-05 to 2026-02-28'],
  ["Occasional", 'event "signing" on 2026-03-01; event "signing" on 2026-04-01'],
  ["Occasional", 'event "signing" on 2026-03-01; filed 2026-05-01 to 2026-05-01'],
  ["Occasional", 'event "signing" on 2026-03-01; waived 2026-03-20 until 2026-06-10'],
  [BEFORE_SIGNING, 'event "report signed" on 2026-07-01'],
  [BEFORE_SIGNING, 'event "report signed" on 2026-06-30'],
  [BEFORE_SIGNING, 'event "report signed" on 2026-05-01; filed 2026-03-01'],
  [RENEWING, "nothing filed", "2026-01-10"],
  [RENEWING, "filed 2026-01-20 to 2026-01-20", "2026-08-10"],
  [RENEWING, "closed `no_return` ending 2026-01-01 on 2026-03-01", "2026-08-10"],
  [RENEWING, "filed 2026-01-20 to 2026-01-20; waived 2026-07-01 until 2026-07-31", "2026-08-10"],
  [RENEWING, "filed 2026-01-20 to 2025-11-01"],
  [RENEWING, 'filed 2026-01-20 to 2026-01-10 declaring "a"; holds "a" disposed 2026-01-09'],
  ["Quarterly", "closed `no_return` ending 2026-03-31 on 2026-05-02 until 2026-05-08"],
  ["Quarterly", "closed `no_return` ending 2026-03-31 on 2026-05-02 until 2026-06-30"],
  ["Occasional", 'concern "a gift" on 2026-02-01; concern "a trade" on 2026-03-01; closed `concern_raised` about "a trade" on 2026-03-02 until 2026-03-13; closed `concern_raised` about "a trade" on 2026-03-03 until 2026-03-10'],
  ['Occasional {"disposeWithin":{"days":30}}', 'holds "Corvane" acquired 2026-02-01; restricted "Corvane plc"'],
  ["Occasional", 'holds "Corvane shares"; restricted "Corvane Energy plc"'],
  ["Quarterly", 'filed 2026-04-10 to 2026-03-31 declaring "tbc"; vacated 2026-04-15; filed 2026-08-01 to 2026-04-15', "2026-08-01"],
  [STRICT_QUARTERLY, 'filed 2026-04-10 to 2026-03-31; filed 2026-07-10 to 2026-06-30; holds "old" disposed 2026-05-01; holds "new" acquired 2026-05-01', "2026-07-20"],
];

const decisions = () =>
  examples.map(([rulebook, facts, asAt = "2026-06-30"]) => decideExample(rulebook, facts, asAt));

function inWords(decision, index) {
  const { summary, nextStep, remedy, arithmetic, findings, cycles, matters } = explain(
    JSON.parse(JSON.stringify(decision)),
  );
  const lines = [
    `${examples[index].join(" | ")} => ${decision.status} ${decision.reason}`,
    `summary: ${summary}`,
    `next: ${nextStep}`,
    ...(remedy === null ? [] : [`remedy: ${remedy}`]),
    ...arithmetic.map((step) => `dates: ${step}`),
    ...findings.map(({ code, review, sentence }) => `${code}${review ? " (review)" : ""}: ${sentence}`),
    ...cycles.slice(0, 3).map(({ sentence }) => `cycle: ${sentence}`),
    ...matters
      .slice(0, 3)
      .map(({ code, sentence, closure }) => `matter ${code}: ${sentence} [${closure ?? "open"}]`),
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

test("a decision that was stored without matters is explained from its evidence", () => {
  const inShort = ({ summary, nextStep, remedy, findings }) => [summary, nextStep, remedy, findings];
  const examples = [
    "filed 2026-05-17 to 2026-05-01",
    `filed 2026-04-01 declaring "a"; ${OK}`,
    `${OK} declaring "a; b"; holds "a; c" disposed 2026-04-01; holds "d"`,
  ];
  for (const decision of examples.map((facts) => decideExample("IAR-1", facts, "2026-06-30"))) {
    const { matters: _, ...stored } = { ...decision, evidence: { ...decision.evidence, grounds: undefined } };
    expect(inShort(explain(stored))).toEqual(inShort(explain(decision)));
    expect(explain(stored).matters).toEqual([]);
  }
  const { matters: _, ...leaver } = decideExample("IAR-1", "vacated 2026-06-01", "2026-06-30");
  expect(explain(leaver).findings[0].sentence).toBe("A return was already overdue when they left.");
});

test("a stored matter that does not say which return raised it is explained from the governing return", () => {
  const facts =
    'filed 2026-04-20 to 2026-05-01 declaring "a; b"; holds "a; c" disposed 2026-04-01; holds "d"';
  const decision = decideExample("IAR-1", facts, "2026-06-30");
  const grounds = decision.evidence.grounds.map((all) =>
    all.flatMap(({ disposedOn }) => (disposedOn ? { disposedOn } : [])),
  );
  expect(explain({ ...decision, evidence: { ...decision.evidence, grounds } })).toEqual(explain(decision));
});

test("every finding and matter has a label and a step of its own", async () => {
  const steps = FINDING_CODES.map((code) => {
    const decision = decideExample("IAR-1", OK, "2026-06-30");
    const { nextStep } = explain({ ...decision, findings: [{ code, review: true, sentence: "Found." }] });
    return `${code}: ${labelOf(code)}: ${nextStep}\n`;
  });
  await expect(steps.join("")).toMatchFileSnapshot("fixtures/steps.txt");
  expect(["no_return", "constructor"].map(labelOf)).toEqual(["No return", "constructor"]);
});

test("a closure says who, when and why", () => {
  const resolutions = [
    { closes: "no_return", endsOn: "2026-05-02", on: "2026-06-01", by: "R. Okafor", note: " Ill " },
  ];
  const closureOf = (note) =>
    explain(
      decide(
        { ...attesterOf("nothing filed"), resolutions: [{ ...resolutions[0], note }] },
        { asAt: "2026-06-30" },
      ),
    ).matters[0].closure;
  expect([" Ill ", " "].map(closureOf)).toEqual([
    'Closed by R. Okafor on 2026-06-01: "Ill".',
    "Closed by R. Okafor on 2026-06-01.",
  ]);
});

test("an earlier role that is not given is said to be so", () => {
  const attester = { ...attesterOf(OK), earlierRoles: [{ role: null, until: "2026-07-01" }] };
  expect(explain(decide(attester, { asAt: "2026-06-30" })).summary).toBe(
    "The register gives no role for the time until 2026-07-01.",
  );
});

test.each(["from_a_later_release", "constructor"])(
  "the unknown code %s is named, and never throws",
  (code) => {
    const known = decideExample("IAR-1", "nothing filed", "2026-06-30");
    const newer = {
      ...known,
      reason: code,
      arithmetic: { ...known.arithmetic, kind: code },
      cycles: [{ ...known.cycles[0], kind: code, reason: code }],
      findings: [{ code, review: true }],
      matters: [{ ...known.matters[0], code: `${code}_2` }],
    };
    expect(explain(newer)).toMatchObject({
      summary: `Their status is missing. This version of attest has no words for the reason "${code}".`,
      nextStep: "Have the owner look at their file.",
      remedy: null,
      arithmetic: explain(known).arithmetic,
      findings: [
        { code, review: true, sentence: `This version of attest has no words for the finding "${code}".` },
      ],
      cycles: [
        { sentence: "A return for the cycle to 2026-05-02 was due on 2026-05-02. Its status is missing." },
      ],
      matters: [{ sentence: `This version of attest has no words for the matter "${code}_2".` }],
    });
  },
);

test("a finding of the firm's own is shown with its sentence, and can send somebody for review", () => {
  const own = { code: "training_overdue", review: true, sentence: "Their training is overdue." };
  const { findings, nextStep } = explain({ ...decideExample("IAR-1", OK, "2026-06-30"), findings: [own] });
  expect([findings, nextStep]).toEqual([[own], "Have the owner look at their file."]);
});

const explained = (rulebook, facts, asAt = "2026-06-30") => explain(decideExample(rulebook, facts, asAt));
const LATE_Q1 = "filed 2026-05-06 to 2026-03-31";
const CLOSED_Q1 = "ending 2026-03-31 on 2026-06-01";
const EVENTS_TOO = 'Quarterly {"events":{"signing":{}}}';
const NOTING = (more) => `Quarterly {"treat":{"filed_late":"note"},${more}}`;

// biome-ignore format: a row for each case
test.each([
  ["Quarterly", `${LATE_Q1}; closed \`filed_late\` ${CLOSED_Q1}`, ["It was filed late. Closed by Ethics partner on 2026-06-01.", "It has not been filed."]],
  ['Quarterly {"treat":{"wrong_period":"note"}}', `filed 2026-03-30 to 2026-03-31; closed \`wrong_period\` ${CLOSED_Q1}`, ["It was filed.", "It has not been filed."]],
  [NOTING('"signEarly":{}'), `${LATE_Q1}; filed 2026-06-30 to 2026-06-30`, ["It was filed late.", "It was filed."]],
  [NOTING('"signEarly":{}'), `${LATE_Q1} declaring "a"; holds "a" disposed 2025-01-01`, ["It was filed, but declares a holding that had been disposed of.", "It has not been filed."]],
  [NOTING('"joiners":{"due":{"days":1}}'), "joined 2026-03-31; filed 2026-04-10 to 2026-03-31", ["It was filed late.", "It was filed.", "It has not been filed."]],
  [NOTING('"joiners":{"due":{"days":1}}'), `joined 2026-03-31; ${LATE_Q1}`, ["It was filed late.", "It was filed late.", "It has not been filed."]],
  [NOTING('"joiners":{"due":{"days":30}}'), `joined 2026-03-31; filed 2026-04-01 to 2026-03-30; ${LATE_Q1}`, ["It was filed.", "It was filed late.", "It has not been filed."]],
  [NOTING('"events":{"a":{"due":{}},"b":{}}'), 'event "a" on 2026-04-01; event "b" on 2026-04-01; filed 2026-04-10 to 2026-04-01', ["It was filed.", "It was filed late.", "It was filed.", "It has not been filed."]],
  ['Quarterly {"joiners":{"due":{"days":1}}}', `joined 2026-03-31; filed 2026-04-01 to 2026-03-30; closed \`no_return\` ${CLOSED_Q1}`, ["It was filed.", "It was not filed. Closed by Ethics partner on 2026-06-01.", "It has not been filed."]],
  ['Quarterly {"joiners":{"due":{"days":1}}}', `joined 2026-03-31; filed 2026-04-20 to 2026-03-30; closed \`no_return\` ${CLOSED_Q1}`, ["It was filed late.", "It was not filed. Closed by Ethics partner on 2026-06-01.", "It has not been filed."]],
])("each cycle has its own standing, under %s: %s", (rulebook, facts, standings) => {
  const { cycles } = explained(rulebook, facts);
  expect(cycles.map(({ sentence }) => sentence.replace(/^.*?\. /, ""))).toEqual(standings);
});

// biome-ignore format: a row for each case
test.each([
  [EVENTS_TOO, 'event "signing" on 2026-04-10', "Ask them for what is missing, starting with a return that covers to 2026-03-31."],
  ['Occasional {"renewal":{"months":2}}', "nothing filed", "Ask them for what is missing, starting with a new return."],
  ['Occasional {"joiners":{"due":{},"lookBack":{"days":45}}}', "joined 2026-03-01", "Ask them for a return that covers to 2026-03-01."],
  ["IAR-1", `${OK}; concern "a" on 2026-01-01`, "Have the owner look into the concern, and record what was decided."],
])("the next step under %s, for %s", (rulebook, facts, nextStep) => {
  expect(explained(rulebook, facts).nextStep).toBe(nextStep);
});

test("each concern has a sentence", () => {
  const { findings } = explained("IAR-1", `${OK}; concern "a" on 2026-01-01; concern "b" on 2026-01-02`);
  expect(findings[0].sentence).toBe(
    'A concern was raised on 2026-01-01: "a". A concern was raised on 2026-01-02: "b".',
  );
});

test("an excuse that could not be checked says which fact is unreadable", () => {
  const attester = {
    ...attesterOf("vacated 2026-06-01"),
    unreadable: [{ field: "returns", detail: "smudged" }],
  };
  expect(explain(decide(attester, { asAt: "2026-06-30" })).matters).toMatchObject([
    {
      since: null,
      sentence:
        "They are excused, but their record could not be checked. Some of their facts could not be read (returns: smudged).",
    },
  ]);
});

test("a problem with the earlier roles is named in the register's words", () => {
  const decision = decide({ ...attesterOf(OK), earlierRoles: 7 }, { asAt: "2026-06-30" });
  expect(explain(decision).summary).toContain("(earlier roles: pass a list, not 7)");
});

test.each([
  ["Ill.", 'Closed by A on 2026-06-01: "Ill."'],
  ['Said "Ill." twice', 'Closed by A on 2026-06-01: "Said "Ill." twice".'],
])("a closure with the note %j ends in one full stop", (note, closure) => {
  const resolutions = [{ closes: "no_return", endsOn: "2026-05-02", on: "2026-06-01", by: "A", note }];
  const decision = decide({ ...attesterOf("nothing filed"), resolutions }, { asAt: "2026-06-30" });
  expect(explain(decision).matters[0].closure).toBe(closure);
});

test("a remedy names what the governing return leaves out, though an earlier return left it out too", () => {
  const facts = 'filed 2026-07-20 to 2026-03-31; filed 2026-07-10 to 2026-06-30; holds "a"';
  expect(explained(STRICT_QUARTERLY, facts, "2026-07-25").remedy).toMatch(
    /^A correction that adds "a" to that return/,
  );
});

// biome-ignore format: a row for each case
test.each([
  ["Quarterly", "filed 2026-02-15 to 2026-02-15", { mayBeFor: "2026-03-31", countedFor: null }],
  ["Quarterly", "filed 2026-02-14 to 2026-02-14", undefined],
  ["Quarterly", "filed 2026-04-10 to 2026-03-31; filed 2026-05-16 to 2026-05-16", undefined, "2026-08-10"],
  ["Quarterly", "filed 2026-04-10 to 2026-03-31; filed 2026-05-17 to 2026-05-17", { mayBeFor: "2026-06-30", countedFor: "2026-03-31" }, "2026-08-10"],
  ["Quarterly", "filed 2026-06-20 to 2026-06-20", { mayBeFor: "2026-06-30", countedFor: "2026-03-31" }],
  ["Quarterly", "filed 2026-06-20 to 2026-06-20", { mayBeFor: "2026-06-30", countedFor: "2026-03-31" }, "2026-08-10"],
  ['Quarterly {"treat":{"filed_late":"note"}}', "filed 2026-06-20 to 2026-06-20; vacated 2026-06-25; joined 2026-06-26", undefined],
  [MOVERS, "joined 2026-02-10; filed 2026-02-10 to 2026-02-10; filed 2026-03-30 to 2026-03-30", { mayBeFor: "2026-03-31", countedFor: null }],
  ['Quarterly {"joiners":{"due":{},"lookBack":{"days":5}}}', "joined 2026-04-10; filed 2026-04-12 to 2026-03-01", { mayBeFor: "2026-04-10", countedFor: null }],
])("a return that may be meant for another cycle, under %s: %s", (rulebook, facts, expected, asAt = "2026-06-30") => {
  expect(decideExample(rulebook, facts, asAt).evidence.countedElsewhere).toEqual(expected && expect.objectContaining(expected));
});

test("a stored decision that lacks some evidence is still explained", () => {
  const extended = decideExample("IAR-1", "extended until 2026-07-15", "2026-06-30");
  expect(explain({ ...extended, evidence: {} }).findings[0].sentence).toBe("An extension moved a due date.");

  const concerned = decideExample("IAR-1", 'vacated 2026-01-01; concern "a" on 2026-01-01', "2026-06-30");
  const { grounds: _, ...evidence } = concerned.evidence;
  expect(explain({ ...concerned, evidence })).toEqual(explain(concerned));

  const { matters: _matters, ...missed } = decideExample("IAR-1", "nothing filed", "2026-06-30");
  expect(explain(missed).summary).toBe(
    "No return has been filed for the cycle that opened on 2025-11-03. It was due on 2026-05-02.",
  );
});

test("a lapsed closure is said only of its own cycle", () => {
  const facts = "joined 2026-03-30; closed `no_return` ending 2026-03-31 on 2026-05-02 until 2026-05-08";
  expect(explained(MOVERS, facts).summary).not.toContain("closed only until");
});

test("a withdrawal is dated by the return that made it", () => {
  const declaring = (day) => `filed ${day} to ${day} declaring "a"`;
  const facts = `${declaring("2026-04-09")}; filed 2026-04-10 to 2026-04-10; ${declaring("2026-07-09")}; filed 2026-07-10 to 2026-07-10`;
  expect(explained("Quarterly", facts, "2026-07-20").matters[0].sentence).toContain(
    "but the one filed 2026-04-10",
  );
});
