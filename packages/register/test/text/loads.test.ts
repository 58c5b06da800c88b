import { expect, test } from "vitest";

// A module that throws as it loads fails no test in a file that imports it, so Stryker would not see the fault.
const loaded = await import("@attest/register").catch((error) => error);

test("@attest/register loads", () => {
  expect(loaded).toHaveProperty("parseRegisters");
});
