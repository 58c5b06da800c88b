import { defineRulebook, rulebookHash, VERSION } from "@attest/rulebook";
import { PGlite } from "@electric-sql/pglite";
import { expect, onTestFinished, test } from "vitest";
import { openService, POLICY } from "../service.mjs";

const person = (ref, role) => ({
  ref,
  role,
  cycleOpenedOn: null,
  returns: [],
  holdings: [],
  rosterEvents: [],
});
const inShort = (rows) => rows.map(({ ref, status }) => `${ref} ${status}`);

test("the nightly job decides only for those who need it, and an old decision is explained as it stood", async () => {
  const db = new PGlite();
  onTestFinished(() => db.close());
  const service = await openService(db);
  expect(await service.record(person("A", "analyst"), "2026-04-01")).toMatchObject({
    decideAgainOn: "2026-05-01",
  });
  expect(await service.record(person("B", "clerk"), "2026-04-01")).toMatchObject({
    decideAgainOn: "2027-04-01",
  });
  await service.record(person("C", "intern"), "2026-04-01");

  expect(await service.nightly("2026-04-30")).toEqual([]);
  expect(inShort(await service.nightly("2026-05-01"))).toEqual(["A missing"]);
  const { worklist, forOwner } = await service.worklist();
  expect([inShort(worklist), inShort(forOwner)]).toEqual([["A missing"], ["C not_determinable"]]);

  const changed = await openService(db, defineRulebook({ ...POLICY, version: "2026.2", grace: {} }));
  expect(await changed.nightly("2026-05-02")).toHaveLength(3);
  expect(await changed.explainAsAt("A", "2026-03-31")).toBeNull();
  expect(await changed.explainAsAt("A", "2026-04-15")).toMatchObject({
    summary: "The return for the period to 2026-03-31 is not due until 2026-04-30.",
    rulebookVersion: "2026.1",
    rulebookSha256: await rulebookHash(POLICY),
    attestVersion: VERSION,
  });
});
