// `npm run bench -- every-case` checks the promises on every case within the full bound, on the built package.
// With `--small` it takes the small bound. With `--faults` it shows that the small bound catches each planted fault.
import { parseArgs } from "node:util";
import { engineWith, everyFault } from "./faults.js";
import type { Engine } from "./promises.js";
import { type Bound, everyCase, FULL_BOUND, SMALL_BOUND } from "./run.js";

const inFigures = (count: number) => count.toLocaleString("en-GB");

async function keepsPromises(bound: Bound): Promise<boolean> {
  const engine: Engine = await import(new URL("../../dist/index.js", import.meta.url).href);
  let total = 0;
  console.log("| Who | Free days | Outlines | Cases |\n|---|---|---|---|");
  for (const result of everyCase(engine, bound)) {
    if (!result.ok) {
      console.log(`\nA promise is broken:\n${JSON.stringify(result.broken, null, 2)}`);
      return false;
    }
    total += result.cases;
    console.log(
      `| ${result.who} | ${result.freeDays} | ${inFigures(result.outlines)} | ${inFigures(result.cases)} |`,
    );
  }
  const { user, system } = process.cpuUsage();
  console.log(
    `\nThe promises hold on all ${inFigures(total)} cases. That took ${Math.round((user + system) / 1e6)} s of CPU time.`,
  );
  return true;
}

/** The first promise that some rules break. They also promise never to throw on a fact. */
function brokenBy(engine: Engine, bound: Bound): string | false {
  try {
    const last = [...everyCase(engine, bound)].at(-1);
    return last?.ok === false && last.broken.promise;
  } catch {
    return "Never throws";
  }
}

async function catchesFaults(): Promise<boolean> {
  const faults = everyFault();
  // The costly promises are left out, which only makes a fault harder to catch.
  const bound = SMALL_BOUND.map((row) => ({ ...row, everyPromise: false }));
  let caught = 0;
  for (const fault of faults) {
    const promise = brokenBy(await engineWith(fault), bound);
    if (promise) caught++;
    console.log(`${fault.name}: ${promise ? `caught by ${promise}` : "NOT CAUGHT"}`);
  }
  console.log(`\n${caught} of ${faults.length} faults were caught.`);
  return caught === faults.length;
}

const { values } = parseArgs({ options: { small: { type: "boolean" }, faults: { type: "boolean" } } });
const passed = await (values.faults
  ? catchesFaults()
  : keepsPromises(values.small ? SMALL_BOUND : FULL_BOUND));
process.exitCode = passed ? 0 : 1;
