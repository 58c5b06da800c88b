// Reads the notation of the worked examples in the docs, which other tests borrow because it is short.
import { decide, IAR1, parseRulebook } from "@attest/rulebook";

const QUARTERLY = {
  formatVersion: 1,
  id: "Quarterly",
  roles: { engagement_lead: { due: { days: 30 } } },
  grace: { days: 5 },
  recurring: { periodsEnd: ["03-31", "06-30", "09-30", "12-31"], trackedFrom: "2026-01-01" },
};

const KINDS = { vacated: "role_vacated", "joined mid-cycle": "joined_mid_cycle" };

const PHRASES = [
  [/^nothing filed$/, () => {}],
  [/^(?:role "(.*)"|no role)$/, (person, role = null) => Object.assign(person, { role })],
  [
    /^(?:opened (\S+)|no opening date)$/,
    (person, day = null) => Object.assign(person, { cycleOpenedOn: day }),
  ],
  [
    /^filed (\S+)(?: to (\S+))?(?: declaring "(.*)")?$/,
    (person, filedOn, coversTo = null, declared = "none") =>
      person.returns.push({ filedOn, coversTo, declared }),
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
  for (const phrase of facts.match(/(?:[^;"]|"[^"]*")+/g).map((text) => text.trim())) {
    const known = PHRASES.find(([pattern]) => pattern.test(phrase));
    if (!known) throw new Error(`Not a phrase of the examples: ${phrase}`);
    known[1](person, ...known[0].exec(phrase).slice(1));
  }
  return person;
}

export function decideExample(rulebookText, facts, asAt) {
  const rulebook = rulebookOf(rulebookText);
  return decide(attesterOf(facts, rulebook), { asAt, rulebook });
}

/** Each row of a page's tables that begins with a rulebook and has facts, a date and a result. */
export function examplesIn(page) {
  const rows = page.matchAll(/^\| ((?:IAR-1|Quarterly)[^|]*) \| ([^|]+) \| ([^|]+) \| ([^|]+) \|$/gm);
  return [...rows].map(([, rulebook, facts, asAt, result]) => {
    const [status, reason, ...findings] = [...result.matchAll(/`(\w+)`/g)].map(([, code]) => code);
    return { rulebook, facts, asAt, status, reason, findings, dueOn: /, due ([\d-]+)/.exec(result)?.[1] };
  });
}
