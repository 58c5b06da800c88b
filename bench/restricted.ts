// `npm run bench -- restricted`: what a long list of restricted entities costs, against a short one.
import { generateFacts } from "@attest/register/testing";
import { type Attester, decide, defineRestricted, type RestrictedEntity } from "@attest/rulebook";
import { race } from "./timing.js";

const PEOPLE = Number(process.env.PEOPLE ?? 50_000);
const ROUNDS = Number(process.env.ROUNDS ?? 5);

const SYLLABLES = "bel cor dun fen gal hal kir lom mar nor pel quin ros sel tor ul ven wes yar zel".split(
  " ",
);
const TRADES = ["Energy", "Shipping", "Financial Services", "Holdings", "Property Fund", "Bank", "Mining"];
// A name in five begins with words that declarations use, so that the search cannot stop at the first word.
const FIRST_WORDS = ["Harbour", "Property", "Client", "Housing", "Bank of", "Loan", "Müller"];

function coined(index: number): string {
  const word = [400, 20, 1].map((step) => SYLLABLES[Math.floor(index / step) % 20]).join("");
  return word.charAt(0).toUpperCase() + word.slice(1);
}

function entities(count: number): RestrictedEntity[] {
  return Array.from({ length: count }, (_, index) => ({
    name: `${index % 5 === 4 ? FIRST_WORDS[index % 7] : ""} ${coined(index * 7)} ${TRADES[index % 7]} Ltd`.trim(),
    symbols: [`X${index}`],
  }));
}

const json = JSON.stringify(generateFacts({ seed: 1, people: PEOPLE }));
const { attesters, asAt }: { attesters: Attester[]; asAt: string } = JSON.parse(json);

// Each also holds something in words of their own, which the matcher has not met before. One in ten is restricted.
const people = attesters.map((attester, index) => {
  const held = index % 10 === 0 ? `${coined(0)} Energy` : `${coined(index)}ia Foods`;
  const holding = { relationship: `${index} shares in ${held} through my broker`, disposedOn: null };
  return { ...attester, holdings: [...(attester.holdings ?? []), holding] };
});

/** Decides everybody, and counts those who have a restricted interest. */
function contender(count: number): () => number {
  const options = { asAt, restricted: count > 0 ? defineRestricted(entities(count)) : undefined };
  const isFound = (attester: Attester) =>
    decide(attester, options).matters.some(({ code }) => code === "restricted_interest");
  return () => people.filter(isFound).length;
}

const contenders = { none: contender(0), short: contender(10), long: contender(10_000) };
const found = contenders.short();
if (found === 0 || found !== contenders.long()) throw new Error("The two lists must find the same people.");

const ms = await race({ ...contenders, parse: () => defineRestricted(entities(10_000)).length }, ROUNDS);
const ratio = ms.long / ms.short;
console.log(`${PEOPLE} people, of whom ${found} have a restricted interest; medians of ${ROUNDS}\n`);
console.log(`no list           ${ms.none.toFixed(0)} ms`);
console.log(`10 entities       ${ms.short.toFixed(0)} ms`);
console.log(
  `10,000 entities   ${ms.long.toFixed(0)} ms, ${ratio.toFixed(2)} times that: at most 2 is ${ratio <= 2 ? "met" : "MISSED"}`,
);
console.log(`parsing those     ${ms.parse.toFixed(0)} ms, once`);
