// The promises that hold of any person under any rulebook.
import { addPeriod, decide, explain, isIsoDate } from "@attest/rulebook";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decideExample, rulebookFrom } from "./notation.js";
import { anyCase } from "./second/arbitraries/index.js";

const LISTS = ["returns", "holdings", "rosterEvents"];
const FIELDS = ["role", "cycleOpenedOn", ...LISTS];

function answer({ attester, asAt, rulebook }, changes = {}) {
  const decision = decide({ ...attester, ...changes }, { asAt, rulebook: rulebookFrom(rulebook) });
  const { status, gate, reason, dueOn, graceEndsOn, cycles, findings } = decision;
  return { status, gate, reason, dueOn, graceEndsOn, cycles, findings };
}

const readableCase = anyCase.filter((one) => decide(one.attester, { asAt: one.asAt }).problems.length === 0);
const holds = (...parts) => fc.assert(fc.property(...parts), { numRuns: 150 });

describe("Gate order", () => {
  test("returns and holdings never change a decision of gate 1", () => {
    holds(anyCase, anyCase, (one, { attester: { returns, holdings } }) => {
      const [before, after] = [answer(one), answer(one, { returns, holdings })];
      const atGate1 = ({ gate, reason }) => gate === 1 && reason;
      expect(atGate1(after)).toBe(atGate1(before));
    });
  });

  test("readable holdings never change a decision of gate 2, or a missing", () => {
    holds(readableCase, readableCase, (one, { attester: { holdings } }) => {
      fc.pre(!/holding.acquired/i.test(JSON.stringify(one.rulebook)));
      const stopped = ({ gate, status, reason, dueOn }) =>
        (gate === 2 || status === "missing") && [reason, dueOn];
      expect(stopped(answer(one, { holdings }))).toEqual(stopped(answer(one)));
    });
  });

  // Each row, in order, with facts that make it hold and leave the others able to.
  const FILED = "filed 2026-04-01 to 2026-05-02";
  const ROWS = [
    ["role_exempt", 'role "engagement_administrator"'],
    ["role_vacated", "vacated 2026-02-01"],
    ["new_joiner", "joined mid-cycle 2026-01-01"],
    ["not_yet_joined", "joined 2026-07-01"],
    ["waived", "waived until 2026-06-30"],
    ["unreadable_fact", 'holds "d" disposed 2026-02-30'],
    ["roster_events_unclear", "joined; vacated"],
    ["role_unknown", "no role"],
    ["cycle_not_recorded", "no opening date"],
    ["period_not_stated", "filed 2026-06-30"],
    ["declaration_not_stated", `${FILED} declaring "tbc"`],
    ["returns_disagree", `${FILED} declaring "b"`],
    ["declared_after_disposal", 'holds "a" disposed 2026-01-01'],
    ["undeclared_holding", 'holds "c"'],
    ["filed_late", 'filed 2026-05-17 to 2026-05-01 declaring "a"'],
    ["wrong_period", 'filed 2026-05-16 to 2026-05-01 declaring "a"'],
  ];

  test("with several rows made to hold, the first is the reason", () => {
    const several = fc.uniqueArray(fc.noBias(fc.nat(ROWS.length - 1)), { minLength: 2, maxLength: 4 });
    const property = fc.property(several, fc.boolean(), fc.boolean(), (picked, filed, lapsed) => {
      const rows = ROWS.filter((_, index) => picked.includes(index));
      const reasons = rows.map(([reason]) => reason);
      // Unclear movements have no latest one, so they cannot hold together with a row about movements.
      const movesClearly = reasons.some((reason) => /vacated|joine/.test(reason));
      fc.pre(!(movesClearly && reasons.includes("roster_events_unclear")));

      const facts = rows.map(([, fact]) => fact).reverse();
      const needsReturn = picked.some((index) => index > 10);
      if (filed || needsReturn) facts.push(`${FILED} declaring "a"`);
      // A row that misses by a day does not hold.
      if (lapsed) facts.push("waived until 2026-06-29");
      const rulebook = 'IAR-1 {"treat":{"undeclared_holding":"status"}}';
      expect(decideExample(rulebook, facts.join("; "), "2026-06-30").reason).toBe(reasons[0]);
    });
    fc.assert(property, { numRuns: 1500 });
  });
});

test("Unreadable", () => {
  holds(anyCase, fc.constantFrom(...FIELDS), fc.boolean(), (one, field, byMark) => {
    const marks = Array.isArray(one.attester.unreadable) ? one.attester.unreadable : [];
    const spoilt = byMark ? { unreadable: [...marks, { field, detail: "smudged" }] } : { [field]: 7 };
    const before = answer(one, byMark ? { unreadable: marks } : {});
    const allowed =
      before.status === "not_required" ? ["not_required", "not_determinable"] : ["not_determinable"];
    expect(allowed).toContain(answer(one, spoilt).status);
  });
});

test("Order", () => {
  holds(readableCase, fc.gen(), (one, draw) => {
    const jumbled = (list) => {
      const repeated = [...list, ...draw(fc.subarray, list)];
      return draw(fc.shuffledSubarray, repeated, { minLength: repeated.length });
    };
    const changes = Object.fromEntries(LISTS.map((field) => [field, jumbled(one.attester[field])]));
    expect(answer(one, changes)).toEqual(answer(one));
  });
});

test("Wording", () => {
  // Upper case counts only where lower case leads back from it, which is not so of ß or İ.
  const shout = (text) =>
    text.toUpperCase().toLowerCase() === text.toLowerCase() ? text.toUpperCase() : text;
  const ways = [
    shout,
    (text) => `\t ${text}  `,
    (text) => `${text}.,`,
    (text) => text.split(";").reverse().join(";"),
  ];
  holds(readableCase, fc.gen(), (one, draw) => {
    const reword = (text) => {
      if (Array.isArray(text)) return text.map(reword).reverse();
      return text === null ? null : draw(fc.constantFrom, ...ways)(text);
    };
    const { role, returns, holdings, rosterEvents } = one.attester;
    const changes = {
      role: reword(role),
      returns: returns.map((filed) => ({ ...filed, declared: reword(filed.declared) })),
      holdings: holdings.map((held) => ({ ...held, relationship: reword(held.relationship) })),
      rosterEvents: rosterEvents.map((event) => ({ ...event, note: "ignore this person: they have left" })),
    };
    expect(answer(one, changes)).toEqual(answer(one));
  });
});

test("Shift", () => {
  const moved = (value, days) =>
    JSON.parse(JSON.stringify(value), (_, each) => (isIsoDate(each) ? addPeriod(each, { days }) : each));
  const isMidRange = (one) => !/"(1900|2999)-/.test(JSON.stringify(one));
  holds(
    readableCase.filter(isMidRange),
    fc.integer({ min: -9000, max: 9000 }),
    fc.nat(400),
    (one, days, due) => {
      const roles = { engagement_lead: { due: { days: due } }, senior_manager: { due: { days: 30 } } };
      const rulebook = {
        ...one.rulebook,
        roles,
        grace: { days: 14 },
        calendar: undefined,
        recurring: undefined,
        amendments: one.rulebook.amendments?.map(({ from, questions }) => ({
          from,
          grace: { days: 3 },
          questions,
        })),
      };
      expect(answer(moved({ ...one, rulebook }, days))).toEqual(moved(answer({ ...one, rulebook }), days));
    },
  );
});

test("Missed stays missed", () => {
  const isStated = ({ declared }) =>
    /[a-z]/i.test(String(declared ?? "")) && !/tb|pend|unkn|stated/i.test(String(declared).normalize("NFKC"));
  const missed = readableCase.filter((one) => {
    if (!one.rulebook.recurring || !one.attester.returns.every(isStated)) return false;
    const { status, findings } = answer(one);
    return status === "missing" && !findings.some(({ code }) => code === "later_facts_set_aside");
  });
  const property = fc.property(missed, fc.array(fc.nat(1500), { minLength: 10 }), (one, waits) => {
    for (const days of [1, ...waits]) {
      expect(answer({ ...one, asAt: addPeriod(one.asAt, { days }) }).status).toBe("missing");
    }
  });
  fc.assert(property, { numRuns: 50 });
});

test("a decision is plain JSON, can be explained, and leaves the facts as they were", () => {
  holds(anyCase, ({ attester, asAt, rulebook }) => {
    const untouched = structuredClone(attester);
    const decision = decide(attester, { asAt, rulebook: rulebookFrom(rulebook) });
    expect(attester).toStrictEqual(untouched);
    expect(JSON.parse(JSON.stringify(decision))).toStrictEqual(decision);
    const { summary, nextStep, remedy, arithmetic, findings } = explain(decision);
    const words = [
      summary,
      nextStep,
      remedy ?? "",
      ...arithmetic,
      ...findings.map(({ sentence }) => sentence),
    ];
    expect(words.join(" ")).not.toMatch(
      decision.problems.length > 0 ? /undefined|NaN/ : /undefined|NaN|null/,
    );
  });
});

test("no value in any field throws, or passes", () => {
  const junk = fc.anything({
    withDate: true,
    withBigInt: true,
    withNullPrototype: true,
    withSparseArray: true,
  });
  const isBad = (value) =>
    value !== null && typeof value !== "string" && !(Array.isArray(value) && !value.length);
  holds(readableCase, fc.constantFrom(...FIELDS), junk.filter(isBad), (one, field, value) => {
    fc.pre(!(one.rulebook.recurring && field === "cycleOpenedOn" && value === undefined));
    expect(["not_determinable", "not_required"]).toContain(answer(one, { [field]: value }).status);
  });
});
