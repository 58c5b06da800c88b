import { decide, history, nextChange, parseRestricted, parseRulebook } from "@attest/rulebook";
import fc from "fast-check";
import { expect, test } from "vitest";
import { anyCase } from "./arbitraries/index.ts";
import { newTally } from "./coverage.ts";
import { addDays } from "./days.ts";
import { secondDecide, secondHistory } from "./decide.ts";
import { keyOf } from "./matters.ts";
import { comparable } from "./text.ts";

const DEFAULT_RUNS = 1500;
const RUNS = Math.max(DEFAULT_RUNS, Number(process.env.RUNS ?? 0));
const timeout = Math.max(300_000, RUNS * 50);

function optionsOf({ asAt, rulebook, restricted }) {
  const [policy, list] = [parseRulebook(rulebook), parseRestricted(restricted)];
  if (!policy.ok || !list.ok)
    throw new Error(`The case was refused: ${JSON.stringify(policy.problems ?? list.problems)}`);
  return { asAt, rulebook: policy.rulebook, restricted: list.restricted };
}

/**
 * What the page settles of a decision and a history. It does not say which of two spellings is a matter's `about`, nor
 * which of two resolutions on one day is its `closedBy`.
 */
function settled(
  { status, gate, reason, dueOn, graceEndsOn, cycles, findings, matters },
  entries,
  { resolutions },
) {
  const closing = (closedBy) => {
    if (closedBy === null) return null;
    const { closes, on, by } = closedBy;
    const isAlone = resolutions.filter((one) => one.closes === closes && one.on === on).length === 1;
    return isAlone ? { closes, on, by } : { closes, on };
  };
  return {
    status,
    gate,
    reason,
    dueOn,
    graceEndsOn,
    cycles,
    findings,
    matters: matters.map((one) => ({
      ...one,
      about: one.about && comparable(one.about),
      closedBy: closing(one.closedBy),
    })),
    history: entries.map((one) => ({ ...one, closedBy: closing(one.closedBy) })),
  };
}

function wordingsOf({ attester, rulebook, restricted }) {
  const entries = [attester.returns, attester.holdings, attester.concerns].flat();
  return [
    ...entries.flatMap((one) => one?.declared ?? one?.relationship ?? one?.about ?? []),
    ...[rulebook, ...(rulebook.amendments ?? [])].flatMap((one) => Object.keys(one.questions ?? {})),
    ...restricted.map(({ name }) => name),
  ]
    .join(";")
    .normalize("NFKC");
}

let agreed;

/** A tally of the cases on which the two agreed. Two tests share one run, whichever of them asks first. */
function compare() {
  if (agreed) return agreed;
  const tally = newTally();
  fc.assert(
    fc.property(anyCase, (one) => {
      const { attester, asAt, rulebook, restricted } = one;
      const options = optionsOf(one);
      const decision = decide(attester, options);
      const second = secondDecide(attester, asAt, rulebook, restricted);
      const entries = secondHistory(attester, asAt, rulebook);

      expect(settled(decision, history(attester, options), attester)).toEqual(
        settled(second, entries, attester),
      );
      for (const { about } of decision.matters) {
        if (about !== null) expect(wordingsOf(one)).toContain(about.normalize("NFKC"));
      }
      tally.add(one, second, entries);
    }),
    { numRuns: RUNS },
  );
  agreed = tally;
  return agreed;
}

test("decide() and history() agree with the second implementation", { timeout }, () => {
  expect(compare().count("passes gate 2")).toBeGreaterThan(RUNS / 3);
});

test("the cases often meet every option, reason, finding, matter and outcome", { timeout }, () => {
  expect(compare().rare()).toEqual([]);
});

test("nextChange() gives the day that trying every day gives", { timeout }, () => {
  const watched = ({ status, reason, dueOn, findings, matters }) => {
    const needsOwner =
      ["contradicted", "not_determinable"].includes(status) || findings.some(({ review }) => review);
    const open = matters.filter(({ closedBy }) => closedBy === null).map(keyOf);
    return [status, reason, dueOn, needsOwner, ...open].join();
  };
  fc.assert(
    fc.property(anyCase, (one) => {
      const options = optionsOf(one);
      const decisionOn = (asAt) => decide(one.attester, { ...options, asAt });
      const before = watched(decisionOn(one.asAt));
      let expected = null;
      for (let days = 1; days <= 731 && expected === null; days++) {
        const on = addDays(one.asAt, days);
        const decision = decisionOn(on);
        if (watched(decision) !== before) expected = { on, decision };
      }
      expect(nextChange(one.attester, options)).toEqual(expected);
    }),
    { numRuns: Math.ceil(RUNS / 50) },
  );
});
