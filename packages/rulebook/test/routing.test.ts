import { isOnWorklist, needsOwnerReview } from "@attest/rulebook";
import { expect, test } from "vitest";

const calm = { status: "satisfied", findings: [{ code: "extended", review: false }] };

test.each([
  ["not_required", false, false],
  ["not_determinable", false, true],
  ["missing", true, false],
  ["contradicted", true, true],
  ["stale", true, false],
  ["not_yet_due", false, false],
  ["satisfied", false, false],
])("%s: on the worklist %s, for the owner %s", (status, chased, reviewed) => {
  expect(isOnWorklist(status)).toBe(chased);
  expect(isOnWorklist({ ...calm, status })).toBe(chased);
  expect(needsOwnerReview({ ...calm, status })).toBe(reviewed);
  expect(needsOwnerReview([calm, { status, findings: [] }])).toBe(reviewed);
});

test("one finding marked for review sends the register to its owner", () => {
  const findings = [...calm.findings, { code: "cycle_old", review: true }];
  expect(needsOwnerReview([calm, { ...calm, findings }])).toBe(true);
});
