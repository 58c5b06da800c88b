// `npm run bench`: decide() against its peers, the parser against JSON.parse, and the size of decide().
import { cpus } from "node:os";
import { formatRegister, parseRegisters } from "@attest/register";
import { generateFacts } from "@attest/register/testing";
import { type Attester, decide } from "@attest/rulebook";
import { dateFns } from "./peers/date-fns.js";
import { jsonLogicEngine, leanJsonLogicEngine } from "./peers/json-logic-engine.js";
import { jsonRulesEngine } from "./peers/json-rules-engine.js";
import type { Answer, Peer } from "./peers/peer.js";
import { decideSize } from "./size.js";
import { race } from "./timing.js";

const PEOPLE = 100_000;
const ROUNDS = Number(process.env.ROUNDS ?? 5);

// Facts reach a real caller from a file or a database, and not as the generator's shared strings.
const json = JSON.stringify(generateFacts({ seed: 1, people: PEOPLE }));
const facts = JSON.parse(json);
const { attesters, asAt }: { attesters: Attester[]; asAt: string } = facts;
const text = formatRegister(facts);

const ours: Peer = (attester) => decide(attester, { asAt });

async function checkAgreement(name: string, peer: Peer | typeof jsonRulesEngine): Promise<void> {
  const inShort = ({ status, reason, dueOn }: Answer) => `${status} ${reason} ${dueOn}`;
  for (const attester of attesters) {
    const [expected, got] = [ours(attester, asAt), await peer(attester, asAt)].map(inShort);
    if (got !== expected)
      throw new Error(`${name} says ${got}, not ${expected}, of ${JSON.stringify(attester)}`);
  }
}

/** The last answer is returned, so that the compiler cannot drop the work. */
function everybody(peer: (attester: Attester, asAt: string) => unknown): () => unknown {
  return () => {
    let answer: unknown;
    for (const attester of attesters) answer = peer(attester, asAt);
    return answer;
  };
}

function row(what: string, figure: string, target = "", met?: boolean): void {
  const verdict = met === undefined ? "" : met ? "met" : "MISSED";
  console.log(`${what.padEnd(34)}${figure.padEnd(34)}${target.padEnd(18)}${verdict}`.trimEnd());
}

console.error("Checking that every peer agrees with decide()…");
await checkAgreement("json-logic-engine", jsonLogicEngine);
await checkAgreement("lean json-logic-engine", (attester) => ({
  ...ours(attester, asAt),
  status: leanJsonLogicEngine(attester, asAt),
}));
await checkAgreement("date-fns", dateFns);
await checkAgreement("json-rules-engine", jsonRulesEngine);

console.error(`Timing ${ROUNDS} rounds…`);
const ms = await race(
  {
    decide: everybody(ours),
    "json-logic-engine": everybody(jsonLogicEngine),
    "lean json-logic-engine": everybody(leanJsonLogicEngine),
    "date-fns": everybody(dateFns),
    async "json-rules-engine"() {
      for (const attester of attesters) await jsonRulesEngine(attester, asAt);
    },
  },
  ROUNDS,
);

// The parsers race apart, or whoever ran next would pay for collecting the registers that they build.
if (JSON.stringify(parseRegisters(text).registers[0]?.attesters) !== JSON.stringify(attesters)) {
  throw new Error("The parser does not give back the facts that JSON.parse gives.");
}
const parsing = await race({ ours: () => parseRegisters(text), json: () => JSON.parse(json) }, ROUNDS);

console.log(`${PEOPLE} people, medians of ${ROUNDS}, Node ${process.version}, ${cpus()[0]?.model}\n`);
row("decide()", `${ms.decide.toFixed(0)} ms`);
for (const peer of [
  "lean json-logic-engine",
  "json-logic-engine",
  "date-fns",
  "json-rules-engine",
] as const) {
  row(peer, `${ms[peer].toFixed(0)} ms, ${(ms[peer] / ms.decide).toFixed(2)} times ours`);
}
row("JSON.parse", `${parsing.json.toFixed(0)} ms`);
row(
  "parseRegisters",
  `${parsing.ours.toFixed(0)} ms, ${(parsing.ours / parsing.json).toFixed(2)} times that`,
);
const size = decideSize();
row("decide(), bundled and gzipped", `${size} bytes`, "under 16000", size < 16_000);
