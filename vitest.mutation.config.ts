import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import base from "./vitest.config.js";

/** A mutant's run ends at its first failure, so the file that failed last goes first, and then the quickest. */
class SoonestFailure extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const cost = ({ moduleId }: TestSpecification) => {
      const last = this.ctx.cache.getFileTestResults(`:${moduleId.slice(this.ctx.config.root.length + 1)}`);
      return last ? last.duration - (last.failed ? 100 : 0) : 0;
    };
    return files.toSorted((a, b) => cost(a) - cost(b));
  }
}

export default defineConfig({
  resolve: base.resolve,
  test: {
    include: [`${process.env.MUTATION_TESTS ?? "packages/rulebook/test"}/**/*.test.ts`],
    // These are slow, and the second formalization among them is kept back to try on the survivors.
    exclude: ["**/*.property.test.ts", "**/types.test.ts"],
    sequence: { sequencer: SoonestFailure },
    isolate: false,
    // A busy machine must not pass for a failed test.
    testTimeout: base.test?.testTimeout,
  },
});
