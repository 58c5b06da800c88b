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

const OCCASIONAL = {
  ...QUARTERLY,
  id: "Occasional",
  recurring: { events: { signing: {} }, trackedFrom: "2026-01-01" },
};
const RULEBOOKS = { "IAR-1": IAR1, Quarterly: QUARTERLY, Occasional: OCCASIONAL };
const OF_RECURRING = ["joiners", "leavers", "events", "renewal", "maxAge", "signEarly"];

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
    /^closed `(\w+)`(?: ending (\S+))?(?: about "(.*?)")? on (\S+)(?: until (\S+))?(?: of kind "(.*)")?$/,
    (person, closes, endsOn = null, about = null, on, until, kind = null) =>
      append(person, "resolutions", {
        closes,
        endsOn,
        about,
        on,
        by: "Ethics partner",
        kind,
        ...(until && { until }),
      }),
  ],
  [/^event "(.*)" on (\S+)$/, (person, name, on) => append(person, "events", { name, on })],
  [/^concern "(.*)" on (\S+)$/, (person, about, on) => append(person, "concerns", { about, on })],
  [
    /^holds "(.*)"(?: acquired (\S+))?(?: disposed (\S+))?$/,
    (person, relationship, acquiredOn = null, disposedOn = null) =>
      person.holdings.push({ relationship, acquiredOn, disposedOn }),
  ],
  [
    /^(vacated|joined mid-cycle|joined|extended|waived)(?: (\d\S+))?(?: until (\S+))?(?: of kind "(.*)")?$/,
    (person, kind, on = null, until, returnKind) =>
      person.rosterEvents.push({
        kind: KINDS[kind] ?? kind,
        on,
        ...(until && { until }),
        ...(returnKind && { returnKind }),
      }),
  ],
];

export function rulebookFrom(data) {
  const result = parseRulebook(data);
  if (!result.ok) throw new Error(JSON.stringify(result.problems));
  return result.rulebook;
}

/** The name of a rulebook, and perhaps more options as JSON. */
export function rulebookOf(text) {
  const [, name, json = "{}"] = /^(\S+)(?: `?([^`]*)`?)?$/.exec(text);
  const data = structuredClone({ ...RULEBOOKS[name] });
  for (const [option, value] of Object.entries(JSON.parse(json))) {
    (OF_RECURRING.includes(option) ? data.recurring : data)[option] = value;
  }
  return rulebookFrom(data);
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

/** "Rulebook: facts", which may end with the as-at date. */
function caseOf(text) {
  const [, rulebook, facts, asAt] = /^(\S+(?: `[^`]*`)?): (.*?)(?:(?:; )?as at (\S+))?$/.exec(text);
  return {
    rulebook,
    facts: facts || "nothing filed",
    asAt: asAt ?? (rulebook.startsWith("IAR-1") ? "2026-06-30" : "2026-05-10"),
  };
}

/** The examples in a page's tables of one heading. A row has a second if something replaces its part in bold. */
export function examplesIn(page, heading) {
  const bold = /\*\*(.+?)\*\*/;
  return page
    .split("\n\n")
    .filter((text) => text.startsWith(`| Example | ${heading} | But with | ${heading} |`))
    .flatMap((table) => table.trim().split("\n").slice(2))
    .map((row) => row.split("|").map((cell) => cell.trim()))
    .flatMap(([, text, result, instead, otherResult]) => [
      { ...caseOf(text.replace(bold, "$1")), result },
      ...(bold.test(text) ? [{ ...caseOf(text.replace(bold, instead)), result: otherResult }] : []),
    ]);
}
