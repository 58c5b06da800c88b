import { type Attester, addPeriod, type Decision, decide, defineRulebook } from "@attest/rulebook";
import fc from "fast-check";
import { expect, test } from "vitest";
import { codes } from "../sources/firm.js";
import { FORM, form, one, POLICY, STAFF, staff } from "./firm.js";

const DOWNLOADS = 16;
const RULEBOOK = defineRulebook(POLICY);
/** So many days from a download. They are five weeks apart. */
const day = (download: number, days = 0) => addPeriod("2024-09-02", { days: download * 35 + days });

const title = fc.constantFrom("Senior", "Manager", "Clerk");
const download = fc.integer({ min: 0, max: DOWNLOADS - 1 });
const before = fc.integer({ min: 1, max: 30 });
const life = fc.record({
  /** The downloads at which they first appear, change title, leave, and come back. */
  steps: fc.tuple(download, download, download, download).map((steps) => steps.sort((a, b) => a - b)),
  isOld: fc.boolean(),
  titles: fc.tuple(title, title, title),
  does: fc.constantFrom("stay", "leave", "come back"),
  early: before,
  /** How many downloads still list them once they have left. */
  lingers: fc.integer({ min: 1, max: 3 }),
  filings: fc.uniqueArray(fc.integer({ min: 1, max: 35 * (DOWNLOADS - 1) }), { maxLength: 4 }),
});
type Life = typeof life extends fc.Arbitrary<infer Value> ? Value : never;

/** Somebody's true facts, and their row in each download. Each change falls on the day that the downloads imply. */
function lived(
  ref: string,
  { steps, isOld, titles, does, early, lingers, filings }: Life,
  isActiveOnly: boolean,
) {
  const [start, move, leave, back] = steps.map((step, at) => (at === 0 && isOld ? 0 : step + 2 * at)) as [
    number,
    number,
    number,
    number,
  ];
  const joined = isOld ? "2019-05-06" : day(start, -early);
  const left = does === "stay" || leave >= DOWNLOADS ? null : day(leave, isActiveOnly ? 0 : -early);
  const rejoined = left && does === "come back" && back < DOWNLOADS ? day(back, -early) : null;
  const [first, second, third] = [titles[0], titles[move < DOWNLOADS ? 1 : 0], titles[2]];
  const moved = first === "Clerk" ? day(move - 1) : day(move, -1);
  const facts: Attester = {
    ref,
    role: rejoined ? third : second,
    cycleOpenedOn: null,
    earlierRoles: [
      ...(first === second ? [] : [{ role: first, until: moved }]),
      ...(rejoined && second !== third ? [{ role: second, until: left! }] : []),
    ],
    rosterEvents: [
      { kind: "joined", on: joined },
      ...(left ? [{ kind: "role_vacated" as const, on: left }] : []),
      ...(rejoined ? [{ kind: "joined" as const, on: rejoined }] : []),
    ],
    returns: filings.map((days) => ({ filedOn: day(0, days), coversTo: null, declared: "none" })),
    holdings: [],
  };
  const rowAt = (at: number) => {
    if (rejoined && at >= back) return `${ref},${third},${rejoined},`;
    if (at < start || (left && at >= leave + (isActiveOnly ? 0 : lingers))) return [];
    return `${ref},${at < move ? first : second},${joined},${left && at >= leave ? left : ""}`;
  };
  return { facts, rowAt };
}

const outcome = ({ ref, status, reason, dueOn, cycles, findings, matters }: Decision) => ({
  ref,
  status,
  reason,
  dueOn,
  cycles,
  findings,
  matters,
});
const byRef = (decisions: Decision[]) => decisions.map(outcome).sort((a, b) => a.ref.localeCompare(b.ref));

test("downloads in which HR forgets leavers and old titles, and the form is reset, give the decisions of the full facts", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(life, { minLength: 5, maxLength: 5 }),
      fc.boolean(),
      fc.uniqueArray(download, { maxLength: 3 }),
      fc.integer({ min: 0, max: 600 }),
      async (lives, isActiveOnly, resets, days) => {
        const always = { ...lives[0]!, isOld: true, does: "stay" as const };
        const people = [always, ...lives].map((each, at) => lived(`p${at}`, each, isActiveOnly));
        const files: Record<string, string> = {};
        for (let at = 0; at < DOWNLOADS; at++) {
          const since = day(Math.max(0, ...resets.filter((reset) => reset < at)));
          const filed = people.flatMap(({ facts }) =>
            facts.returns.flatMap(({ filedOn }) =>
              since < filedOn && filedOn <= day(at) ? `${facts.ref},${filedOn}` : [],
            ),
          );
          files[`${day(at)}/staff.csv`] = staff(...people.flatMap(({ rowAt }) => rowAt(at)));
          files[`${day(at)}/form.csv`] = form(...filed);
        }
        const asAt = day(0, days);
        const result = await one(files, [{ ...STAFF, ...(isActiveOnly && { absent: "left" }) }, FORM], {
          asAt,
        });
        expect(codes(result)).toEqual([]);
        expect(byRef(result.decisions)).toEqual(
          byRef(people.map(({ facts }) => decide(facts, { asAt, rulebook: RULEBOOK }))),
        );
      },
    ),
    { numRuns: 60 },
  ));
