import { decide, parseRulebook } from "@attest/rulebook";
import fc from "fast-check";
import { expect, test } from "vitest";
import { anyCase } from "./arbitraries/index.ts";
import { secondDecide } from "./decide.ts";
import { FINDINGS } from "./gates.ts";

const DEFAULT_RUNS = 2500;
const RUNS = Math.max(DEFAULT_RUNS, Number(process.env.RUNS ?? 0));

const OUTCOMES = {
  not_required: ["role_exempt", "role_vacated", "new_joiner", "not_yet_joined", "waived"],
  not_determinable: [
    "unreadable_fact",
    "roster_events_unclear",
    "role_unknown",
    "cycle_not_recorded",
    "period_not_stated",
    "declaration_not_stated",
  ],
  missing: ["no_return"],
  contradicted: ["returns_disagree", "declared_after_disposal", "undeclared_holding"],
  stale: ["filed_late", "wrong_period"],
  not_yet_due: ["no_return", "wrong_period"],
  satisfied: ["in_order"],
};

function productDecide(attester, asAt, json) {
  const parsed = parseRulebook(json);
  if (!parsed.rulebook) throw new Error(`The rulebook was refused: ${JSON.stringify(parsed)}`);
  const decision = decide(attester, { asAt, rulebook: parsed.rulebook });
  const { status, gate, reason, dueOn, graceEndsOn, cycles, findings } = decision;
  return { status, gate, reason, dueOn, graceEndsOn, cycles, findings };
}

let agreed;

/** The decisions on which the two agreed. Both tests share one run, whichever of them asks first. */
function compare() {
  if (agreed) return agreed;
  const decisions = [];
  fc.assert(
    fc.property(anyCase, ({ attester, asAt, rulebook }) => {
      const second = secondDecide(attester, asAt, rulebook);
      expect(productDecide(attester, asAt, rulebook)).toEqual(second);
      decisions.push(second);
    }),
    { numRuns: RUNS },
  );
  agreed = decisions;
  return agreed;
}

const timeout = Math.max(120_000, RUNS * 20);

test("decide() agrees with the second implementation", { timeout }, () => {
  expect(compare().length).toBe(RUNS);
});

test("the default run reaches every status, reason, finding and kind of cycle", { timeout }, () => {
  const decisions = compare().slice(0, DEFAULT_RUNS);
  const seen = (read) => new Set(decisions.flatMap(read));
  const outcomes = Object.entries(OUTCOMES).flatMap(([status, reasons]) =>
    reasons.map((reason) => `${status} ${reason}`),
  );

  expect(seen(({ status, reason }) => `${status} ${reason}`)).toEqual(new Set(outcomes));
  expect(seen(({ findings }) => findings.map(({ code }) => code))).toEqual(new Set(FINDINGS));
  expect(seen(({ cycles }) => cycles.map(({ kind }) => kind))).toEqual(
    new Set(["recorded", "joining", "period", "leaving"]),
  );
  expect(decisions.filter(({ cycles }) => cycles.length > 0).length).toBeGreaterThan(DEFAULT_RUNS / 2);
});
