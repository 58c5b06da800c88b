// Searches, smallest first, for two cases that differ in one fact or one option, and that show a clause at work.
import { decide, parseRulebook } from "@attest/rulebook";
import { attesterOf, restrictedOf, rulebookOf } from "../notation.js";

const RULEBOOKS = [
  "IAR-1",
  "Quarterly",
  'IAR-1 {"calendar":{"rollForward":true}}',
  'IAR-1 {"calendar":{"rollForward":true,"holidays":["2025-12-25"]}}',
  'IAR-1 {"treat":{"undeclared_holding":"status","returns_disagree":"note"}}',
  'IAR-1 {"treat":{"declared_after_disposal":"note","filed_late":"note","wrong_period":"note"}}',
  'Quarterly {"joiners":{"due":{},"skipWithin":{}},"leavers":{"due":{}}}',
  'IAR-1 {"kinds":["confirmation"]}',
  'IAR-1 {"questions":{"complies":["yes"]}}',
  "Occasional",
  'Occasional {"events":{"signing":{"due":{}}}}',
  'IAR-1 {"disposeWithin":{}}',
];

const DAYS = ["2026-06-30", "2026-05-10", "2026-10-29"];

// biome-ignore format: a line for each kind of fact
const FACTS = [
  'role "engagement_administrator"', 'role "partner"', "no opening date", "opened 2025-01-01", "opened 2025-11-02",
  "filed 2026-04-20 to 2026-05-02", "filed 2026-05-03 to 2026-05-02", "filed 2026-05-17 to 2026-05-02",
  "filed 2026-04-20 to 2026-05-01", "filed 2026-04-20", "filed 2026-02-30", "filed 2026-04-20 to 2062-05-02",
  'filed 2026-04-01 to 2026-05-02 declaring "a loan"', 'filed 2026-04-20 to 2026-05-02 declaring "tbc"',
  'holds "a loan"', 'holds "a loan" disposed 2026-03-31', 'holds "bank loan" disposed 2026-03-31',
  "vacated 2026-03-30", "vacated 2026-05-03", "joined 2026-03-30", "joined 2026-07-01",
  "joined mid-cycle 2026-03-30", "joined mid-cycle 2025-12-31",
  "extended until 2026-05-03", "waived until 2026-06-30", "waived 2026-05-03 until 2026-06-30",
  "filed 2025-11-02 to 2026-05-02", 'filed 2026-04-01 to 2026-04-01 declaring "a loan"', "filed 2026-03-29 to 2026-03-29",
  'filed 2026-04-20 to 2026-05-02 answering "complies" with "no"', 'restricted "loan"',
  "closed `no_return` ending 2026-05-02 on 2026-05-03",
  'event "signing" on 2026-04-21', 'concern "a gift" on 2026-04-01', "vacated 2026-01-01", "filed 2026-03-30 to 2026-03-31",
  "filed 2026-05-03 to 2026-03-31", 'holds "X" acquired 2026-06-30; restricted "X"', 'holds "X"; restricted "X"',
];

/** Values to try for an option, by the last part of its path. A `treat` option tries its three treatments. */
const VALUES = {
  months: [1],
  days: [1],
  on: [["04-01"], ["2026-04-01"]],
  exempt: [true],
  aliases: [["partner"]],
  periodsEnd: [["12-31"]],
  from: ["2025-11-03"],
  trackedFrom: ["2026-04-01"],
  rollForward: [true],
  weekend: [["friday"]],
  holidays: [["2026-05-04"]],
  periodFromFilingDay: [true],
  nilDeclarations: [["a loan"]],
  kinds: [["confirmation"]],
  "*": [["yes"]],
};

function* combinations(size, from = 0) {
  if (size === 0) yield [];
  for (let index = from; size > 0 && index < FACTS.length; index++) {
    for (const rest of combinations(size - 1, index + 1)) yield [FACTS[index], ...rest];
  }
}

const parsed = new Map(RULEBOOKS.map((name) => [name, rulebookOf(name)]));

function* starts() {
  for (const size of [0, 1, 2]) {
    for (const name of RULEBOOKS) {
      for (const asAt of DAYS) for (const facts of combinations(size)) yield { name, asAt, facts };
    }
  }
}

export const inWords = (facts) => facts.join("; ") || "nothing filed";

function caseOf({ name, asAt, facts }, rulebook = parsed.get(name)) {
  const [attester, restricted] = [attesterOf(inWords(facts), rulebook), restrictedOf(inWords(facts))];
  return { attester, asAt, rulebook, restricted, decision: decide(attester, { asAt, rulebook, restricted }) };
}

const neighbours = new Map();

/** The case at a start, and those with one more fact. Every clause searches the same ones, so they are kept. */
function neighboursOf(start) {
  const key = JSON.stringify(start);
  if (!neighbours.has(key)) {
    const afters = FACTS.map((change) => caseOf({ ...start, facts: [...start.facts, change] }));
    neighbours.set(key, { before: caseOf(start), afters });
  }
  return neighbours.get(key);
}

/** The first pair that passes the test, where the second case has one more fact than the first. */
export function pairByFact(shows) {
  for (const start of starts()) {
    const { before, afters } = neighboursOf(start);
    const index = afters.findIndex((after) => shows(before.decision, after.decision));
    if (index >= 0) return { ...start, change: FACTS[index], before, after: afters[index] };
  }
  return undefined;
}

const AMENDED_FROM = "2025-01-01";

function withOption(rulebook, path, value) {
  const data = JSON.parse(JSON.stringify(rulebook));
  const keys = path
    .replace("roles.*", "roles.engagement_lead")
    .replace("events.*", "events.signing")
    .replace("questions.*", "questions.complies")
    .split(".");
  let parent = data;
  if (keys[0] === "amendments") {
    // The amendment restates the person's role and the rules for joiners, leavers and events, but for the one option.
    const { joiners, leavers, events } = data.recurring ?? {};
    const restated = { roles: { engagement_lead: data.roles.engagement_lead }, joiners, leavers, events }[
      keys[1]
    ];
    parent =
      keys[1] === "from" ? { grace: {} } : { from: AMENDED_FROM, [keys[1]]: structuredClone(restated) };
    data.amendments = [parent];
    keys.shift();
  }
  for (const key of keys.slice(0, -1)) parent = parent[key] ??= {};
  // Neither can stand beside the rule that it replaces.
  if (keys.at(-1) === "exempt") delete parent.due;
  if (keys.at(-1) === "on") delete parent.days;
  parent[keys.at(-1)] = value;
  return parseRulebook(data).rulebook;
}

/** A pair for a fact that is listed here, and need not be searched for. */
export function pairOf(name, facts, asAt, change) {
  const [start, rulebook] = [{ name, asAt, facts }, rulebookOf(name)];
  const after = caseOf({ ...start, facts: [...facts, change] }, rulebook);
  return { ...start, change, before: caseOf(start, rulebook), after };
}

/** The first pair that passes the test, where the two rulebooks differ only in one option. */
export function pairByOption(path, shows) {
  const values = path.startsWith("treat.") ? ["note", "review"] : (VALUES[path.split(".").at(-1)] ?? []);
  const variantsOf = (rulebook) =>
    values.map((value) => ({ value, rulebook: withOption(rulebook, path, value) }));
  const variants = new Map([...parsed].map(([name, rulebook]) => [name, variantsOf(rulebook)]));
  for (const start of starts()) {
    for (const { value, rulebook } of variants.get(start.name).filter((variant) => variant.rulebook)) {
      const [before, after] = [caseOf(start), caseOf(start, rulebook)];
      if (shows(before.decision, after.decision))
        return { ...start, change: `\`${JSON.stringify(value)}\``, before, after };
    }
  }
  return undefined;
}
