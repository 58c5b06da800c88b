import { defineConfig } from "vitest/config";
import base from "./vitest.config.js";

// The tests that Stryker runs for each mutant. The property tests are left out: they are slow, and the second
// formalization among them is kept back to try on the survivors.
export default defineConfig({
  resolve: base.resolve,
  test: {
    include: ["packages/rulebook/test/**/*.test.ts", "packages/register/test/{text,reader}/**/*.test.ts"],
    exclude: ["**/*.property.test.ts"],
    isolate: false,
    // A busy machine must not pass for a failed test.
    testTimeout: base.test?.testTimeout,
  },
});
