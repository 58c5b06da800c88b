// The promises about change through the years. Each starts from a stored case, moved to a day of its own.
import { readFileSync } from "node:fs";
import {
  addPeriod,
  decide,
  defineRulebook,
  explain,
  history,
  MATTER_CODES,
  needsOwnerReview,
  nextChange,
  parseAttester,
} from "@attest/rulebook";
import { comparable } from "@attest/rulebook/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lostMatters } from "../bench/every-case/nothing-unseen.js";
import { optionsOf } from "./answer.js";

const rows = ["rulebooks", "over-time", "events"]
  .flatMap((set) =>
    readFileSync(new URL(`fixtures/${set}.jsonl`, import.meta.url), "utf8")
      .trim()
      .split("\n"),
  )
  .map((line) => JSON.parse(line))
  .filter(({ rulebook }) => rulebook);
const shift = (date, days) => addPeriod(date, { days });
const near = (days) => fc.noBias(fc.integer({ min: -days, max: days }));

function anyCase(admits = (_) => true) {
  const admitted = rows.filter((row) => parseAttester(row.attester).ok && admits(row));
  return fc
    .tuple(fc.noBias(fc.constantFrom(...admitted)), near(200))
    .map(([{ expected: _, ...row }, days]) => ({ ...row, asAt: shift(row.asAt, days) }));
}

const nameOf = ({ code, endsOn, about }) => `${code} ${endsOn} ${about && comparable(about)}`;
const openIn = ({ matters }) => matters.filter(({ closedBy }) => !closedBy).map(nameOf);

const answerOn = (asAt, attester, options) => {
  const decision = decide(attester, { ...options, asAt });
  return JSON.stringify([
    decision.status,
    decision.reason,
    decision.dueOn,
    needsOwnerReview(decision),
    openIn(decision),
  ]);
};

function withResolution({ attester, rulebook }, resolution) {
  const added = { by: "Added", kind: rulebook.kinds?.[0], ...resolution };
  return { ...attester, resolutions: [...(attester.resolutions ?? []), added] };
}

/** What may befall somebody, from a day. */
const BEFALLS = {
  "a later return": (attester, on, { rulebook, covers, declared }) => ({
    returns: [
      ...attester.returns,
      { filedOn: on, coversTo: shift(on, covers), declared, kind: rulebook.kinds?.[0] },
    ],
  }),
  "a leaving": (attester, on) => ({ rosterEvents: [...attester.rosterEvents, { kind: "role_vacated", on }] }),
  "a waiver": (attester, on, { lasts }) => ({
    rosterEvents: [...attester.rosterEvents, { kind: "waived", on, until: shift(on, lasts) }],
  }),
  // Where a change of role is recorded for a later day already, another would rewrite their past.
  "a move to an exempt role": ({ role, earlierRoles }, on, { asAt }) =>
    earlierRoles?.some(({ until }) => until >= asAt)
      ? {}
      : { role: "clerk", earlierRoles: [...(earlierRoles ?? []), { role, until: shift(on, -1) }] },
};

test("Nothing open goes unseen", () => {
  const befalls = fc.record({
    what: fc.constantFrom(...Object.keys(BEFALLS)),
    after: fc.integer({ min: 1, max: 120 }),
    covers: near(120),
    declared: fc.constantFrom("none", "a loan from a client bank"),
    lasts: fc.nat(400),
  });
  let kept = 0;
  fc.assert(
    fc.property(
      anyCase(({ rulebook }) => rulebook.recurring),
      fc.array(befalls, { maxLength: 3 }),
      fc.nat(500),
      (row, changes, days) => {
        let { attester } = row;
        for (const { what, after, ...how } of changes)
          attester = { ...attester, ...BEFALLS[what](attester, shift(row.asAt, after), { ...row, ...how }) };
        const options = optionsOf(row);
        const later = { ...options, asAt: shift(row.asAt, days) };
        const [before, after] = [decide(row.attester, options), decide(attester, later)];
        const start = [row.rulebook.recurring.trackedFrom, attester.cycleOpenedOn ?? ""].sort()[1];
        expect(
          lostMatters({ before, after, attester, history: () => history(attester, later), start }),
        ).toEqual([]);
        kept += openIn(before).filter((name) => openIn(after).includes(name)).length;
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 1500) },
  );
  expect(kept).toBeGreaterThan(1000);
});

test("The past stands", () => {
  const rule = fc.oneof(
    fc.constant({ exempt: true }),
    fc.record({
      due: fc.record({ days: fc.nat(90) }),
      periodsEnd: fc.constantFrom(undefined, ["02-29", "08-15"]),
    }),
  );
  const due = fc.record({ due: fc.record({ days: fc.nat(40) }) });
  const change = fc.record(
    { grace: fc.record({ days: fc.nat(30) }), joiners: due, leavers: due },
    { requiredKeys: [] },
  );
  const unextended = ({ rulebook, attester }) =>
    rulebook.recurring?.periodsEnd && !attester.rosterEvents.some(({ kind }) => kind === "extended");
  fc.assert(
    fc.property(anyCase(unextended), near(300), change, rule, (row, days, amendment, role) => {
      const from = shift(row.asAt, days - 200);
      const { roles, amendments = [] } = row.rulebook;
      fc.pre(amendments.every((other) => other.from !== from));
      const everyRole = Object.fromEntries(Object.keys(roles).map((name) => [name, role]));
      const rulebook = defineRulebook({
        ...row.rulebook,
        amendments: [...amendments, { ...amendment, from, roles: everyRole }],
      });
      const before = history(row.attester, optionsOf(row));
      const after = history(row.attester, { ...optionsOf(row), rulebook });
      for (const { kind, event, endsOn, dueOn, graceEndsOn } of before.filter(
        (cycle) => cycle.endsOn < from,
      )) {
        // Moving the next period end can change which returns answer a period, and so whether a waiver drops it.
        const same = after.find(
          (cycle) => cycle.kind === kind && cycle.event === event && cycle.endsOn === endsOn,
        );
        if (same || (after.length > 0 && !row.attester.rosterEvents.some((each) => each.kind === "waived"))) {
          expect(same).toMatchObject({ dueOn, graceEndsOn });
        }
      }
    }),
    { numRuns: 400 },
  );
});

test("Closing is narrow", () => {
  const withoutClosing = (entries) => entries.map(({ closedBy: _, ...rest }) => rest);
  fc.assert(
    fc.property(
      anyCase(),
      fc.nat(),
      fc.constantFrom(...MATTER_CODES),
      near(60),
      (row, pick, otherCode, days) => {
        const options = optionsOf(row);
        const before = decide(row.attester, options);
        const { code = otherCode, endsOn, about } = before.matters[pick % (before.matters.length + 1)] ?? {};
        const attester = withResolution(row, { closes: code, endsOn, about, on: shift(row.asAt, days - 40) });
        const after = decide(attester, options);

        expect(withoutClosing(after.matters)).toEqual(withoutClosing(before.matters));
        after.matters.forEach((matter, index) => {
          const isNamed =
            matter.code === code &&
            [null, endsOn].includes(matter.endsOn) &&
            (matter.about === null || comparable(matter.about) === comparable(about ?? ""));
          if (!isNamed) expect(matter).toEqual(before.matters[index]);
        });
        expect(withoutClosing(history(attester, options))).toEqual(
          withoutClosing(history(row.attester, options)),
        );
        expect(after.gate === 2).toBe(before.gate === 2);
      },
    ),
    { numRuns: 400 },
  );
});

test("No closing ahead", () => {
  fc.assert(
    fc.property(anyCase(), fc.nat(30), (row, days) => {
      const options = optionsOf(row);
      decide(row.attester, options).matters.forEach(({ code, endsOn, about, since, closedBy }, index) => {
        if (since === null || since > row.asAt) return;
        const closedOn = (on) =>
          decide(withResolution(row, { closes: code, endsOn, about, on }), options).matters[index].closedBy;
        expect(closedOn(shift(since, -1 - days))).toEqual(closedBy);
        expect(closedOn(since).on).toBe(since);
      });
    }),
    { numRuns: 300 },
  );
});

test("Other kinds", () => {
  const declared = fc.constantFrom(null, "tbc", "none", "CVE; a loan from a client bank");
  fc.assert(
    fc.property(
      anyCase(({ rulebook }) => rulebook.kinds),
      near(900),
      fc.option(near(900)),
      declared,
      (row, filed, covers, declared) => {
        const coversTo = covers === null ? null : shift(row.asAt, covers);
        const other = { filedOn: shift(row.asAt, filed), coversTo, declared, kind: "gifts and hospitality" };
        const attester = { ...row.attester, returns: [...row.attester.returns, other] };
        const options = optionsOf(row);
        for (const ask of [decide, history, nextChange])
          expect(ask(attester, options)).toEqual(ask(row.attester, options));
      },
    ),
    { numRuns: 200 },
  );
});

/** The same return filed again and again, which `nextChange` passes over wherever that can change nothing. */
const repeats = fc.record({
  pick: fc.nat(),
  count: fc.constantFrom(0, 5, 40),
  every: fc.constantFrom(1, 3, 20),
  coversFurther: fc.constantFrom(0, 1, 1, -1),
});

function withRepeats(attester, { pick, count, every, coversFurther }) {
  const filed = attester.returns[pick % attester.returns.length];
  const again = Array.from({ length: filed ? count : 0 }, (_, index) => ({
    ...filed,
    filedOn: shift(filed.filedOn, every * (index + 1)),
    coversTo: filed.coversTo && shift(filed.coversTo, coversFurther * every * (index + 1)),
  }));
  return { ...attester, returns: [...attester.returns, ...again] };
}

test("Next change", () => {
  // A note that is made a review changes the need of owner review as it comes and goes.
  const notes = fc.subarray(
    ["still_in_grace", "later_facts_set_aside", "left_while_overdue", "overdue_before_waiver", "extended"],
    { maxLength: 2 },
  );
  fc.assert(
    fc.property(
      anyCase(),
      notes,
      fc.constantFrom(0, 0, 300, 750),
      repeats,
      (given, reviewed, earlier, repeat) => {
        const row = { ...given, attester: withRepeats(given.attester, repeat) };
        const treat = {
          ...row.rulebook.treat,
          ...Object.fromEntries(reviewed.map((code) => [code, "review"])),
        };
        const asAt = shift(row.asAt, -earlier);
        const options = optionsOf({ ...row, asAt, rulebook: { ...row.rulebook, treat } });
        const today = answerOn(asAt, row.attester, options);
        let days = 1;
        while (days <= 731 && answerOn(shift(asAt, days), row.attester, options) === today) days++;
        const on = shift(asAt, days);
        expect(nextChange(row.attester, options)).toEqual(
          days > 731 ? null : { on, decision: decide(row.attester, { ...options, asAt: on }) },
        );
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 200) },
  );
});

test("every decision is put into whole sentences, and nobody with a finding for review has nothing to do", () => {
  fc.assert(
    fc.property(anyCase(), (row) => {
      const decision = decide(row.attester, optionsOf(row));
      const { summary, nextStep, remedy, findings, cycles, matters } = explain(
        JSON.parse(JSON.stringify(decision)),
      );
      const sentences = [
        summary,
        nextStep,
        remedy ?? "None.",
        ...[...findings, ...cycles, ...matters].map(({ sentence }) => sentence),
      ];
      for (const sentence of sentences) expect(sentence).toMatch(/^(?!.*(?:undefined|null|no words))\S.*\.$/);
      if (needsOwnerReview(decision)) expect(nextStep).not.toContain("Nothing to do");
    }),
    { numRuns: 400 },
  );
});
