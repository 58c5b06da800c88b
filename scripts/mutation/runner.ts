// The test runner that Stryker loads. Stryker instruments the sources, chooses each mutant's tests and reports.
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import type { InstrumenterContext } from "@stryker-mutator/api/core";
import { declareClassPlugin, PluginKind } from "@stryker-mutator/api/plugin";
import {
  type DryRunResult,
  DryRunStatus,
  type MutantRunOptions,
  type MutantRunResult,
  MutantRunStatus,
  type TestResult,
  type TestRunner,
  TestStatus,
} from "@stryker-mutator/api/test-runner";
import { ENDLESS } from "./report.js";
import { type Copy, compile } from "./suite.js";

/** Property tests and stored random cases are slow, and the second formalization is kept back for the survivors. */
const FILES = (process.env.MUTATION_TESTS?.split(",") ?? [])
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((file) => /(?<!\.property|test\/types|test\/cases)\.test\.ts$/.test(file));

/** What the instrumented code reads and writes. */
const stryker: InstrumenterContext = {};
Object.assign(globalThis, { __stryker__: stryker });

/** Counting coverage slows the code severalfold, and so does asking after the mutants of other files. */
function withMutantsOf(mutated: string) {
  return (path: string, code: string): string => {
    const uncounted = code.replace(/stryCov_\w+\("[^)]*\)/g, "0");
    return path === mutated ? uncounted : uncounted.replace(/stryMutAct_\w+\("\d+"\)/g, "false");
  };
}

/** What is known of a test: how long it last took, and how much it has killed lately. */
interface Form {
  id: string;
  file: string;
  index: number;
  ms: number;
  kills: number;
}

class InProcessRunner implements TestRunner {
  private forms: Form[] = [];
  private compiled?: { mutated: string; fresh: () => Copy };

  capabilities() {
    return { reloadEnvironment: true };
  }

  async init(): Promise<void> {
    const copy = (await compile(FILES, withMutantsOf("")))();
    this.forms = FILES.flatMap((file) =>
      copy(file).map((_, index) => ({ id: `${file}#${index}`, file, index, ms: 0, kills: 0 })),
    );
  }

  /** Each test has a copy to itself, which shows that it passes alone and that no cache hides what it covers. */
  async dryRun(): Promise<DryRunResult> {
    const fresh = await compile(FILES);
    const tests: TestResult[] = [];
    for (const { id, file, index } of this.forms) {
      // What a file covers as it loads is counted once, since Stryker's limit on a loop grows with the count.
      stryker.currentTestId = index === 0 ? undefined : "reload";
      const test = fresh()(file)[index];
      stryker.currentTestId = id;
      const [name, start] = [`${id} ${test?.name}`, performance.now()];
      try {
        await test?.run();
      } catch (error) {
        return { status: DryRunStatus.Error, errorMessage: `${name} fails with no mutant: ${error}` };
      }
      const timeSpentMs = performance.now() - start;
      tests.push({ id, name, fileName: resolve(file), status: TestStatus.Success, timeSpentMs });
    }
    delete stryker.mutantCoverage?.perTest.reload;
    return { status: DryRunStatus.Complete, tests, mutantCoverage: stryker.mutantCoverage };
  }

  async mutantRun(options: MutantRunOptions): Promise<MutantRunResult> {
    const { activeMutant, sandboxFileName: mutated, hitLimit, testFilter } = options;
    if (this.compiled?.mutated !== mutated)
      this.compiled = { mutated, fresh: await compile(FILES, withMutantsOf(mutated)) };
    Object.assign(stryker, { activeMutant: activeMutant.id, hitCount: 0, hitLimit });
    const copy = this.compiled.fresh();

    // Neighbouring mutants tend to die by the same test, so the quick tests that killed lately go first.
    for (const form of this.forms) form.kills *= 0.9;
    const cost = ({ ms, kills }: Form) => (ms + 2) / (kills + 0.01);
    const covering = testFilter && new Set(testFilter);
    const forms = this.forms.filter(({ id }) => covering?.has(id) ?? true).sort((a, b) => cost(a) - cost(b));

    for (const [done, form] of forms.entries()) {
      const start = performance.now();
      try {
        await copy(form.file)[form.index]?.run();
      } catch (error) {
        if ((stryker.hitCount ?? 0) > (hitLimit ?? Infinity))
          return { status: MutantRunStatus.Timeout, reason: ENDLESS };
        form.kills += 1;
        const failureMessage = String(error).slice(0, 200);
        return { status: MutantRunStatus.Killed, killedBy: [form.id], failureMessage, nrOfTests: done + 1 };
      } finally {
        form.ms = performance.now() - start;
      }
    }
    return { status: MutantRunStatus.Survived, nrOfTests: forms.length };
  }
}

export const strykerPlugins = [declareClassPlugin(PluginKind.TestRunner, "in-process", InProcessRunner)];
