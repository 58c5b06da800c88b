// Tries each mutant that survived in the rulebook against the second formalization. If some input tells them
// apart, the mutant is a real fault that the tests missed, and this fails and prints the input.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { runInNewContext, runInThisContext } from "node:vm";
import { type Attester, type Decision, parseRulebook, type RulebookResult } from "@attest/rulebook";
import { build } from "esbuild";
import fc from "fast-check";
import { isKilled, type Mutant, mutantsIn, RULEBOOK } from "./report.js";

const CASES = 2_000;
const second = (name: string) => import(pathToFileURL(resolve(RULEBOOK, "test/second", name)).href);

interface Case {
  attester: Attester;
  asAt: string;
  rulebook: unknown;
  restricted: unknown;
}

function mutatedSource({ source, location, mutatorName, replacement }: Mutant): string {
  const lines = source.split("\n");
  const offsetOf = ({ line, column }: Mutant["location"]["start"]) =>
    lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, column - 1);
  const code = /^(Logical|Arithmetic|Equality)Operator$/.test(mutatorName) ? `(${replacement})` : replacement;
  return source.slice(0, offsetOf(location.start)) + code + source.slice(offsetOf(location.end));
}

async function bundle(mutant?: Mutant): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [`${RULEBOOK}src/index.ts`],
    bundle: true,
    globalName: "rulebook",
    write: false,
    logLevel: "error",
    plugins: [
      {
        name: "mutant",
        setup: ({ onLoad }) =>
          onLoad({ filter: /\.ts$/ }, ({ path }) =>
            mutant && path === resolve(mutant.file)
              ? { contents: mutatedSource(mutant), loader: "ts" }
              : undefined,
          ),
      },
    ],
  });
  return outputFiles[0]?.text as string;
}

const { anyCase } = await second("arbitraries/index.ts");
const { secondDecide } = await second("decide.ts");
const cases = fc.sample<Case>(anyCase, { seed: 1, numRuns: CASES });

function inShort({
  status,
  gate,
  reason,
  dueOn,
  graceEndsOn,
  cycles,
  findings,
  matters = [],
}: Decision): string {
  const valuesOf = (list: object[]) => list.map((entry) => Object.entries(entry).sort());
  const open = matters.map(({ code, endsOn, closedBy }) => [code, endsOn, closedBy === null]);
  return JSON.stringify([
    open,
    status,
    gate,
    reason,
    dueOn,
    graceEndsOn,
    valuesOf(cycles),
    valuesOf(findings),
  ]);
}
const expected = cases.map(({ attester, asAt, rulebook, restricted }) =>
  inShort(secondDecide(attester, asAt, rulebook, restricted)),
);

// Parsing is most of the time, so only a mutant that parsing can reach does its own.
const rulebooks = cases.map(({ rulebook }) => parseRulebook(rulebook));
const PARSING = /src\/(?:rulebook|dates)\/|facts\/text|values/;

type Build = typeof import("@attest/rulebook");

/** What shows that a build of the rulebook is wrong, if anything does. A mutant may also hang or throw. */
function witnessAgainst(code: string, parsesAgain: boolean): string | undefined {
  const search = () => {
    const built: Build = runInThisContext(`(() => { ${code}; return rulebook; })()`);
    return cases.find(({ attester, asAt, rulebook, restricted }, index) => {
      const parsed = parsesAgain ? built.parseRulebook(rulebook) : (rulebooks[index] as RulebookResult);
      const list = built.parseRestricted(restricted);
      if (!parsed.ok || !list.ok) return true;
      const options = { asAt, rulebook: parsed.rulebook, restricted: list.restricted };
      return inShort(built.decide(attester, options)) !== expected[index];
    });
  };
  try {
    return JSON.stringify(runInNewContext("search()", { search }, { timeout: 120_000 }));
  } catch (error) {
    return String(error);
  }
}

const unmutated = witnessAgainst(await bundle(), true);
if (unmutated) throw new Error(`The two formalizations disagree with no mutant: ${unmutated}`);

// No decision passes through the code that explains one, or that helps to write a rulebook.
const survivors = mutantsIn(RULEBOOK).filter(
  (mutant) => !isKilled(mutant) && !/src\/(?:authoring|explain)\//.test(mutant.file),
);
let seen = 0;
for (const mutant of survivors) {
  const witness = witnessAgainst(await bundle(mutant), PARSING.test(mutant.file));
  if (!witness) continue;
  seen += 1;
  console.log(`${mutant.file}:${mutant.location.start.line} with ${mutant.replacement}\n  ${witness}`);
}
console.log(
  `${seen} of ${survivors.length} survivors were seen by the second formalization, in ${CASES} cases`,
);
if (seen > 0) process.exitCode = 1;
