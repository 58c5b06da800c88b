import { expect, test } from "vitest";

// A module that throws as it loads fails no test in a file that imports it, so Stryker would not see the fault.
const loaded = await import("@attest/rulebook/authoring").catch((error) => error);

test("@attest/rulebook/authoring loads", () => {
  expect(loaded).toHaveProperty("preset");
});
