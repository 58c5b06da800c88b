// How long `parseRegisters` takes on a clean register, beside `JSON.parse` of the same facts.
// tsx packages/register/bench/parse.ts [people]
import { decodeText, formatRegister, parseRegisters } from "@attest/register";
import { generateFacts } from "@attest/register/testing";

const ROUNDS = 9;
const MOST_TIMES_SLOWER = 3;

/** As a file's text is held once it has been read: flat, and not as the pieces that it was joined from. */
function asRead(text: string): string {
  return decodeText(new TextEncoder().encode(text));
}

function cpuMilliseconds(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

function median(times: number[]): number {
  return times.sort((a, b) => a - b)[times.length >> 1] ?? 0;
}

function inputs(people: number): { text: string; json: string } {
  const facts = generateFacts({ seed: 1, people });
  return { text: asRead(formatRegister(facts)), json: asRead(JSON.stringify(facts)) };
}

const people = Number(process.argv[2] ?? 100_000);
const { text, json } = inputs(people);
const [register] = parseRegisters(text).registers.map(({ attesters, diagnostics }) => [
  attesters.length,
  diagnostics.length,
]);
if (register?.join() !== `${people},0`) throw new Error("The register was not read cleanly.");

const rounds = Array.from({ length: ROUNDS }, () => ({
  text: cpuMilliseconds(() => parseRegisters(text)),
  json: cpuMilliseconds(() => JSON.parse(json)),
}));
const textTime = median(rounds.map((round) => round.text));
const jsonTime = median(rounds.map((round) => round.json));
console.log(`${people} people, median CPU time of ${ROUNDS} rounds`);
console.log(`parseRegisters  ${textTime.toFixed(0)} ms\nJSON.parse      ${jsonTime.toFixed(0)} ms`);
console.log(`ratio           ${(textTime / jsonTime).toFixed(2)} (target: at most ${MOST_TIMES_SLOWER})`);
