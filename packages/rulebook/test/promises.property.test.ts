// The promises about boundaries. Each takes readable facts, a role that owes a return, and a recorded cycle.
import { decide } from "@attest/rulebook";
import fc from "fast-check";
import { Temporal } from "temporal-polyfill";
import { expect, test } from "vitest";
import { rulebookFrom } from "./notation.js";

const add = (date, period) => Temporal.PlainDate.from(date).add(period).toString();
const shift = (date, days) => add(date, { days });
const period = (months, days) => fc.record({ months: fc.nat(months), days: fc.nat(days) });
const item = fc.constantFrom("a loan", "Shares in Zoë’s Café Ltd", "a trustee seat");

/** A cycle whose dates are worked out here, and not by the code under test. */
const anyCycle = fc
  .record({
    opened: fc.nat(300_000),
    due: period(24, 400),
    grace: period(2, 30),
    wait: fc.integer({ min: 2, max: 300 }),
  })
  .map(({ opened, due, grace, wait }) => {
    const cycleOpenedOn = shift("1950-01-01", opened);
    const dueOn = add(cycleOpenedOn, due);
    const graceEndsOn = add(dueOn, grace);
    const rulebook = rulebookFrom({ formatVersion: 1, id: "A", roles: { partner: { due } }, grace });
    const person = {
      ref: "P-1",
      role: "partner",
      cycleOpenedOn,
      returns: [],
      holdings: [],
      rosterEvents: [],
    };
    const decideWith = (facts, asAt = shift(graceEndsOn, wait)) =>
      decide({ ...person, ...facts }, { asAt, rulebook });
    return { dueOn, graceEndsOn, decideWith };
  });

test("Due day", () => {
  fc.assert(
    fc.property(anyCycle, ({ dueOn, decideWith }) => {
      expect(decideWith({}, dueOn)).toMatchObject({
        status: "not_yet_due",
        gate: 3,
        reason: "no_return",
        dueOn,
      });
      expect(decideWith({}, shift(dueOn, 1))).toMatchObject({
        status: "missing",
        gate: 3,
        reason: "no_return",
      });
    }),
  );
});

test("Grace window", () => {
  fc.assert(
    fc.property(anyCycle, ({ dueOn, graceEndsOn, decideWith }) => {
      const filed = (filedOn) => decideWith({ returns: [{ filedOn, coversTo: dueOn, declared: "none" }] });
      expect(filed(graceEndsOn)).toMatchObject({ status: "satisfied", graceEndsOn });
      expect(filed(shift(graceEndsOn, 1))).toMatchObject({ status: "stale", reason: "filed_late" });
    }),
  );
});

test("Disposal date", () => {
  fc.assert(
    fc.property(anyCycle, item, fc.nat(200), ({ dueOn, graceEndsOn, decideWith }, relationship, early) => {
      const filedOn = shift(graceEndsOn, -early);
      const disposed = (days) =>
        decideWith({
          returns: [{ filedOn, coversTo: dueOn, declared: relationship }],
          holdings: [{ relationship, disposedOn: shift(filedOn, days) }],
        });
      expect(disposed(-1)).toMatchObject({ status: "contradicted", reason: "declared_after_disposal" });
      expect([disposed(0).status, disposed(1).status]).toEqual(["satisfied", "satisfied"]);
    }),
  );
});

test("Coverage", () => {
  fc.assert(
    fc.property(anyCycle, fc.nat(200), ({ dueOn, graceEndsOn, decideWith }, early) => {
      const filedOn = shift(graceEndsOn, -early);
      const covering = (coversTo) => decideWith({ returns: [{ filedOn, coversTo, declared: [] }] });
      expect(covering(dueOn).status).toBe("satisfied");
      expect(covering(shift(dueOn, -1))).toMatchObject({ status: "stale", reason: "wrong_period" });
    }),
  );
});

test("Refiling", () => {
  const filing = fc.record({
    early: fc.integer({ min: -1, max: 3 }),
    covers: fc.integer({ min: -1, max: 1 }),
  });
  const declarations = fc.array(fc.oneof(item, fc.constant("none")), { minLength: 1, maxLength: 3 });
  const filings = fc.array(filing, { minLength: 5, maxLength: 5 });
  fc.assert(
    fc.property(
      anyCycle,
      item,
      declarations,
      filings,
      ({ dueOn, graceEndsOn, decideWith }, first, later, when) => {
        const returns = [first, "none", ...later].map((declared, index) => ({
          filedOn: shift(graceEndsOn, -when[index].early),
          coversTo: shift(dueOn, when[index].covers),
          declared,
        }));
        expect(decideWith({ returns: returns.slice(0, 2) }).reason).toBe("returns_disagree");
        expect(decideWith({ returns }).reason).toBe("returns_disagree");
      },
    ),
  );
});
