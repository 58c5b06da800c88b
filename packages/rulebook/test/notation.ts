// Reads the notation of the worked examples in the docs, which other tests borrow because it is short.
import { decide, IAR1, parseRestricted, parseRulebook } from "@attest/rulebook";

const QUARTERLY = {
  formatVersion: 1,
  id: "Quarterly",
  roles: {
    engagement_lead: { due: { days: 30 } },
    senior_manager: { due: { days: 45 } },
    clerk: { exempt: true },
  },
  grace: { days: 5 },
  recurring: { periodsEnd: ["03-31", "06-30", "09-30", "12-31"], trackedFrom: "2026-01-01" },
};

const KINDS = { vacated: "role_vacated", "joined mid-cycle": "joined_mid_cycle" };

const RESTRICTED = /^restricted "(.*?)"(?: symbol "(.*)")?(?: from (\S+))?(?: until (\S+))?$/;

const append = (person, list, entry) => Object.assign(person, { [list]: [...(person[list] ?? []), entry] });
const phrasesOf = (facts) => facts.match(/(?:[^;"]|"[^"]*")+/g).map((text) => text.trim());

const PHRASES = [
  [RESTRICTED, () => {}],
  [/^nothing filed$/, () => {}],
  [/^(?:role "(.*)"|no role)$/, (person, role = null) => Object.assign(person, { role })],
  [
    /^(?:opened (\S+)|no opening date)$/,
    (person, day = null) => Object.assign(person, { cycleOpenedOn: day }),
  ],
  [/^was "(.*)" until (\S+)$/, (person, role, until) => append(person, "earlierRoles", { role, until })],
  [
    /^filed (\S+)(?: to (\S+))?(?: declaring "(.*?)")?(?: of kind "(.*?)")?(?: answering "(.*)" with "(.*)")?$/,
    (person, filedOn, coversTo = null, declared = "none", kind, question, answer) =>
      person.returns.push({
        filedOn,
        coversTo,
        declared,
        ...(kind && { kind }),
        ...(question && { answers: { [question]: answer } }),
      }),
  ],
  [
    /^closed `(\w+)`(?: ending (\S+))?(?: about "(.*?)")? on (\S+)(?: of kind "(.*)")?$/,
    (person, closes, endsOn = null, about = null, on, kind = null) =>
      append(person, "resolutions", { closes, endsOn, about, on, by: "Ethics partner", kind }),
  ],
  [
    /^holds "(.*)"(?: acquired (\S+))?(?: disposed (\S+))?$/,
    (person, relationship, acquiredOn = null, disposedOn = null) =>
      person.holdings.push({ relationship, acquiredOn, disposedOn }),
  ],
  [
    /^(vacated|joined mid-cycle|joined|extended|waived)(?: (\d\S+))?(?: until (\S+))?$/,
    (person, kind, on = null, until = null) =>
      person.rosterEvents.push({ kind: KINDS[kind] ?? kind, on, ...(until && { until }) }),
  ],
];

export function rulebookFrom(data) {
  const result = parseRulebook(data);
  if (!result.ok) throw new Error(JSON.stringify(result.problems));
  return result.rulebook;
}

/** "IAR-1" or "Quarterly", and perhaps more options as JSON. */
export function rulebookOf(text) {
  const [, name, json = "{}"] = /^(IAR-1|Quarterly)(?: `?([^`]*)`?)?$/.exec(text);
  const { joiners, leavers, ...options } = JSON.parse(json);
  if (name === "IAR-1") return rulebookFrom({ ...IAR1, ...options });
  return rulebookFrom({ ...QUARTERLY, recurring: { ...QUARTERLY.recurring, joiners, leavers }, ...options });
}

export function attesterOf(facts, rulebook = IAR1) {
  const cycleOpenedOn = rulebook.recurring ? null : "2025-11-03";
  const person = {
    ref: "P-1",
    role: "engagement_lead",
    cycleOpenedOn,
    returns: [],
    holdings: [],
    rosterEvents: [],
  };
  for (const phrase of phrasesOf(facts)) {
    const known = PHRASES.find(([pattern]) => pattern.test(phrase));
    if (!known) throw new Error(`Not a phrase of the examples: ${phrase}`);
    known[1](person, ...known[0].exec(phrase).slice(1));
  }
  return person;
}

/** The restricted entities among an example's facts, if it has any. */
export function restrictedOf(facts) {
  const entities = phrasesOf(facts)
    .map((phrase) => RESTRICTED.exec(phrase))
    .filter(Boolean)
    .map(([, name, symbol, from = null, until = null]) => ({
      name,
      symbols: symbol ? [symbol] : [],
      from,
      until,
    }));
  return entities.length > 0 ? parseRestricted(entities).restricted : undefined;
}

/** The two arguments of `decide`, `history` and `nextChange`. */
export function argumentsOf(rulebookText, facts, asAt) {
  const rulebook = rulebookOf(rulebookText);
  return [attesterOf(facts, rulebook), { asAt, rulebook, restricted: restrictedOf(facts) }];
}

export function decideExample(rulebookText, facts, asAt) {
  return decide(...argumentsOf(rulebookText, facts, asAt));
}

/** The rows of a page's tables of examples whose last column has this heading. */
export function rowsIn(page, heading) {
  const tables = page
    .split("\n\n")
    .filter((text) => text.startsWith(`| Rulebook | Facts | As at | ${heading} |`));
  return tables
    .flatMap((table) => table.trim().split("\n").slice(2))
    .map((row) => row.slice(2, -2).split(" | "))
    .map(([rulebook, facts, asAt, result]) => ({ rulebook, facts, asAt, result }));
}

/** Each example of a decision on a page. */
export function examplesIn(page) {
  return rowsIn(page, "Result").map(({ result, ...example }) => {
    const [status, reason, ...findings] = [...result.matchAll(/`(\w+)`/g)].map(([, code]) => code);
    const closed = [...result.matchAll(/`(\w+)` \(closed\)/g)].map(([, code]) => code);
    return { ...example, status, reason, findings, closed, dueOn: /, due ([\d-]+)/.exec(result)?.[1] };
  });
}
