// `npm run bench -- restricted`: what a long list of restricted entities costs, against a short one.
import { generateFacts } from "@attest/register/testing";
import { type Attester, decide, defineRestricted, type RestrictedEntity } from "@attest/rulebook";
import { race } from "./timing.js";

const PEOPLE = 100_000;
const ROUNDS = Number(process.env.ROUNDS ?? 5);

const json = JSON.stringify(generateFacts({ seed: 1, people: PEOPLE }));
const { attesters, asAt }: { attesters: Attester[]; asAt: string } = JSON.parse(json);

const HELD = [{ name: "Harbour & Vale Shipping plc" }, { name: "Société Lumière SA" }];
// The other names begin with words that declarations use, so that the search cannot stop at the first word.
const FIRST_WORDS = [
  "Harbour",
  "Property Fund",
  "Client",
  "Housing",
  "Bank",
  "Shares in",
  "A Loan",
  "Müller",
];

function entities(count: number): RestrictedEntity[] {
  const others = Array.from({ length: count - HELD.length }, (_, index) => ({
    name: `${FIRST_WORDS[index % FIRST_WORDS.length]} ${index} Holdings Ltd`,
    aliases: [`Group ${index}`],
    symbols: [`X${index}`],
  }));
  return [...HELD, ...others];
}

/** Decides everybody, and counts those who have a restricted interest. */
function contender(count: number): () => number {
  const options = { asAt, restricted: count > 0 ? defineRestricted(entities(count)) : undefined };
  const isFound = (attester: Attester) =>
    decide(attester, options).matters.some(({ code }) => code === "restricted_interest");
  return () => attesters.filter(isFound).length;
}

const contenders = { none: contender(0), short: contender(10), long: contender(10_000) };
const found = contenders.short();
if (found === 0 || found !== contenders.long()) throw new Error("The two lists must find the same people.");

// The long list is also parsed in each of its turns, since a run of the command pays for that.
const ms = await race({ ...contenders, long: () => contender(10_000)() }, ROUNDS);
const ratio = ms.long / ms.short;
console.log(`${PEOPLE} people, of whom ${found} have a restricted interest; medians of ${ROUNDS}\n`);
console.log(`no list           ${ms.none.toFixed(0)} ms`);
console.log(`10 entities       ${ms.short.toFixed(0)} ms`);
console.log(
  `10,000 entities   ${ms.long.toFixed(0)} ms, ${ratio.toFixed(2)} times that: at most 2 is ${ratio <= 2 ? "met" : "MISSED"}`,
);
