// Random rulebooks, people and as-at dates. Evenly spread dates would almost never land on a boundary, so a
// date is drawn as a "spot": one of the landmarks that the case has so far, nudged by a day or so.
import fc from "fast-check";
import { countFrom, rollForward, WEEKDAYS } from "./cycles.ts";
import { addDays, addPeriod, daysFrom, firstYearlyAfter, lastYearlyBefore, latest } from "./days.ts";
import { FINDINGS, GATE_4_TESTS, GATE_5_TESTS } from "./gates.ts";

const oneOf = (...values) => fc.constantFrom(...values);
const weighted = (...pairs) => fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const mostly = (weight, usual, rare) => weighted([weight, usual], [1, rare]);
const absent = fc.constant(undefined);
const nothing = fc.constant(null);
const maybe = (arbitrary) => fc.oneof(absent, arbitrary);
const rarely = (oneIn, arbitrary) => mostly(oneIn - 1, absent, arbitrary);
const upTo = (maxLength, arbitrary) => fc.array(arbitrary, { maxLength });
const index = fc.noBias(fc.nat(9999));
const pick = (list, at) => list[at % list.length];
/** A copy with plain prototypes and no undefined keys. */
const asJson = (value) => JSON.parse(JSON.stringify(value));

// Dates

const nudge = weighted(
  [6, fc.constant(0)],
  [6, oneOf(-1, 1)],
  [2, fc.integer({ min: -12, max: 12 })],
  [1, fc.noBias(fc.integer({ min: -120, max: 120 }))],
);
const spot = fc.record({ at: index, nudge });
const place = (one, landmarks) => (one === null ? null : addDays(pick(landmarks, one.at), one.nudge));

const startDay = fc
  .tuple(
    oneOf(
      ...["2026-01-01", "2025-11-03", "2026-01-30", "2026-03-31", "2025-08-31", "2025-12-31", "2026-06-30"],
      ...["2024-02-29", "2023-11-30", "2027-02-28", "2027-08-30", "2028-01-30", "1999-11-30", "2099-11-29"],
    ),
    nudge,
  )
  .map(([day, days]) => addDays(day, days));

const period = weighted(
  [4, fc.record({ days: oneOf(30, 1, 5, 10, 14, 45, 90, 180, 365) })],
  [3, fc.record({ months: oneOf(1, 2, 3, 6, 12) })],
  [2, fc.record({ months: fc.nat(4), days: fc.integer({ min: 1, max: 31 }) })],
  [1, fc.constant({ days: 0 })],
);
const yearlyDays = fc.uniqueArray(
  oneOf("12-31", "01-01", "01-31", "02-28", "03-01", "03-31", "04-01", "06-30", "09-30", "11-03"),
  { minLength: 1, maxLength: 4 },
);
const periodsEnd = fc.oneof(fc.constant(["03-31", "06-30", "09-30", "12-31"]), yearlyDays);
const due = mostly(3, period, fc.record({ on: yearlyDays }));

// Wordings

const fullWidth = (text) => text.replace(/[!-~]/g, (one) => String.fromCharCode(one.charCodeAt(0) + 0xfee0));
const REWORDINGS = [
  (text) => text.toUpperCase(),
  (text) => ` \t${text} `,
  (text) => `${text}.`,
  (text) => `${text} ,: .`,
  (text) => `.${text}`,
  (text) => `${text}!`,
  (text) => text.replaceAll(" ", "\u00a0\n "),
  (text) => text.replaceAll("_", " "),
  (text) => text.replaceAll("_", " \u2013 "),
  (text) => text.replaceAll(" ", "-"),
  (text) => text.normalize("NFD"),
  fullWidth,
  ...[..."‘’‚‛"].map((quote) => (text) => text.replaceAll("'", quote)),
  ...[..."“”„‟"].map((quote) => (text) => text.replaceAll('"', quote)),
  ...[..."\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2e3a\u301c"].map(
    (dash) => (text) => text.replaceAll("-", dash),
  ),
];
const reworded = (texts) =>
  fc
    .tuple(texts, fc.oneof(fc.constant([]), upTo(2, oneOf(...REWORDINGS))))
    .map(([text, changes]) => changes.reduce((result, change) => change(result), text));

const interest = reworded(
  weighted(
    [8, fc.constant("a loan")],
    [4, fc.constant(`o'neil-café "b" shares`)],
    [1, oneOf("bank loan", "401", "株式", "a loan, none", "pending sale", "ΟΔΟΣ", "İş")],
  ),
);
const nil = reworded(
  oneOf(
    ...["none", "nil", "n/a", "no interests", "no interests to report", "no reportable interests"],
    ...["nothing to declare", "nothing to report", "all clear"],
  ),
);
const placeholder = reworded(oneOf("tbc", "tbd", "pending", "unknown", "not stated"));
const blank = oneOf("", " ", "-", "?", "...", ";", "\u2014");
// Signs that NFKC turns into letters or digits, and numerals of other scripts.
const oddSign = oneOf("™", "№", "½", "²", "٣", "〇");
const part = weighted([30, interest], [16, nil], [2, blank], [1, placeholder], [1, oddSign]);
const inOneText = (parts) =>
  fc.tuple(parts, oneOf("; ", ";", " ; ", "\uff1b", "\u037e")).map(([list, mark]) => list.join(mark));
const declaration = weighted(
  [16, part],
  [5, inOneText(fc.array(part, { minLength: 2, maxLength: 3 }))],
  [5, upTo(3, part)],
  [1, nothing],
);
const relationship = weighted(
  [30, interest],
  [6, inOneText(fc.tuple(interest, part))],
  [2, nil],
  [1, fc.oneof(placeholder, oddSign)],
);
const roleText = weighted(
  [50, oneOf("engagement_lead", "senior_manager")],
  [10, reworded(oneOf("engagement_lead", "senior_manager"))],
  [2, reworded(oneOf("lead partner", "o'clock-reviewer"))],
  [1, reworded(fc.constant("engagement_administrator"))],
  [1, oneOf(null, "", "intern", "constructor", "engagementlead", "engagement_lead_", "-senior_manager")],
);

// Rulebooks

const treat = fc.record(
  Object.fromEntries(
    FINDINGS.map((code) => [
      code,
      [...GATE_4_TESTS, ...GATE_5_TESTS].includes(code)
        ? maybe(oneOf("status", "review", "note"))
        : rarely(3, oneOf("review", "note")),
    ]),
  ),
);

const rulebookPlan = fc.record({
  lead: fc.record({ due, aliases: mostly(1, absent, fc.constant(["Lead Partner", "O’Clock Reviewer"])) }),
  manager: fc.record({ due }),
  grace: mostly(4, oneOf({ days: 14 }, { days: 5 }, { days: 1 }, { days: 0 }, { months: 1 }), period),
  calendar: maybe(
    fc.record({
      rollForward: oneOf(true, true, true, false, undefined),
      weekend: maybe(fc.subarray(WEEKDAYS, { maxLength: 3 })),
      holidays: maybe(upTo(4, spot)),
    }),
  ),
  treat: maybe(treat),
  periodFromFilingDay: oneOf(undefined, false, true),
  nilDeclarations: rarely(4, fc.subarray(["", "None", "All clear.", "nil", "N/A", "TBC", "a loan"])),
  recurring: maybe(
    fc.record({
      periodsEnd,
      managerPeriodsEnd: maybe(periodsEnd),
      joiners: maybe(
        fc.oneof(
          fc.record({ due: period }),
          fc.record({ skipWithin: period }),
          fc.record({ due: period, skipWithin: period }),
        ),
      ),
      leavers: maybe(fc.record({ due: period })),
    }),
  ),
});

function buildRulebook({ lead, manager, calendar, recurring, ...options }, start) {
  const firstEnd = recurring ? firstYearlyAfter(start, recurring.periodsEnd) : start;
  const dueDays = [lead, manager].map((role) => countFrom(firstEnd, role.due));
  const holidays = calendar?.holidays?.map((one) => place(one, [...dueDays, start]));
  return asJson({
    formatVersion: 1,
    id: "random",
    roles: {
      engagement_lead: lead,
      senior_manager: { ...manager, periodsEnd: recurring?.managerPeriodsEnd },
      engagement_administrator: { exempt: true },
    },
    ...options,
    calendar: calendar && { ...calendar, holidays: holidays && [...new Set(holidays)] },
    recurring: recurring && {
      periodsEnd: recurring.periodsEnd,
      trackedFrom: start,
      joiners: recurring.joiners,
      leavers: recurring.leavers,
    },
  });
}

// People

const eventPlan = fc.record({
  kind: oneOf(
    "joined",
    "joined",
    "joined_mid_cycle",
    "role_vacated",
    "role_vacated",
    "extended",
    "extended",
    "waived",
  ),
  on: mostly(11, spot, nothing),
  until: spot,
  note: rarely(5, oneOf("agreed by the owner", "", null, 7)),
});
const returnPlan = fc.record({
  cycle: index,
  filed: spot,
  covers: mostly(9, mostly(1, fc.constant({ at: 0, nudge: 0 }), spot), nothing),
  // Undefined repeats the person's usual declaration, or nearly all who file twice would be contradicted.
  declared: rarely(3, declaration),
});
const holdingPlan = fc.record({
  relationship,
  acquired: weighted([2, absent], [1, nothing], [3, spot]),
  disposed: mostly(3, spot, nothing),
});
const personPlan = fc.record({
  ref: oneOf("P-1", "", 7),
  role: roleText,
  opened: mostly(29, spot, nothing),
  opensUnderRecurring: fc.boolean(),
  events: weighted([5, fc.constant([])], [4, upTo(2, eventPlan)], [3, upTo(5, eventPlan)]),
  diligent: fc.boolean(),
  habit: index,
  declared: declaration,
  returns: upTo(3, returnPlan),
  holdings: upTo(3, holdingPlan),
  asAt: spot,
  asAtIsLate: fc.boolean(),
  farDate: rarely(15, fc.record({ at: index, days: oneOf(730, 731, 732, 5000) })),
});

/** Roughly the cycle that counts from a day. It only aims the dates, so it need not be exact. */
function sketch(from, dueRule, rulebook) {
  const counted = countFrom(from, dueRule);
  const dueOn = rollForward(counted, rulebook.calendar);
  const end = rulebook.recurring ? from : counted;
  return { from, end, dueOn, graceEndsOn: addPeriod(dueOn, rulebook.grace) };
}
const landmarksOf = (cycle) => [cycle.from, cycle.end, cycle.dueOn, cycle.graceEndsOn];

function buildEvents(plans, cycles, start, rulebook) {
  const days = [start, ...cycles.flatMap(landmarksOf)];
  const halfways = cycles
    .slice(1)
    .map((cycle, at) => addDays(cycles[at].dueOn, Math.floor(daysFrom(cycles[at].dueOn, cycle.dueOn) / 2)));
  const { months = 0, days: skipDays = 0 } = rulebook.recurring?.joiners?.skipWithin ?? {};
  const skipEdges = cycles.map((cycle) => addPeriod(addDays(cycle.from, -skipDays), { months: -months }));
  const overdue = cycles.flatMap((cycle) => [addDays(cycle.dueOn, 1), addDays(cycle.graceEndsOn, 20)]);
  const moved = [];
  return plans.map(({ kind, on, until, note }) => {
    if (kind === "extended") {
      return { kind, on: place(on, [...days, ...halfways, ...halfways]), until: place(until, days), note };
    }
    if (kind === "waived") {
      const starts = [start, ...cycles.map((cycle) => cycle.from)];
      const dueDays = cycles.map((cycle) => cycle.dueOn);
      return { kind, on: place(on, starts), until: place(until, dueDays), note };
    }
    const day = place(on, [start, ...days, ...skipEdges, ...overdue, ...moved]);
    if (day !== null) moved.push(day, day, day, day);
    return { kind, on: day };
  });
}

function sketchesOfEvent({ kind, on, until }, cycles, rulebook) {
  if (kind === "extended") {
    const cycle = cycles.findLast((one) => one.dueOn <= until) ?? cycles[0];
    return [{ ...cycle, dueOn: until, graceEndsOn: addPeriod(until, rulebook.grace) }];
  }
  const rule = kind === "role_vacated" ? rulebook.recurring?.leavers : rulebook.recurring?.joiners;
  return kind !== "waived" && on !== null && rule?.due ? [sketch(on, rule.due, rulebook)] : [];
}

function buildPerson(plan, rulebook, start) {
  const { recurring, roles } = rulebook;
  const role = /manager/i.test(plan.role?.normalize("NFKC") ?? "")
    ? roles.senior_manager
    : roles.engagement_lead;
  const ends = role.periodsEnd ?? recurring?.periodsEnd;
  const froms = [recurring ? firstYearlyAfter(addDays(start, -1), ends) : start];
  while (recurring && froms.length < 3) froms.push(firstYearlyAfter(froms.at(-1), ends));
  const regular = froms.map((from) => sketch(from, role.due, rulebook));

  const recurringOpening = plan.opensUnderRecurring ? place(plan.opened, [start, froms[0]]) : null;
  const cycleOpenedOn = recurring ? recurringOpening : plan.opened && start;

  const rosterEvents = buildEvents(plan.events, regular, start, rulebook);
  const cycles = [...regular, ...rosterEvents.flatMap((event) => sketchesOfEvent(event, regular, rulebook))];

  // A diligent person answers every cycle, so that a missing return does not hide the later gates.
  const returns = (plan.diligent ? cycles : []).map((cycle) => ({
    filedOn: pick([cycle.end, cycle.dueOn, cycle.graceEndsOn], plan.habit),
    coversTo: cycle.end,
    declared: plan.declared,
  }));
  for (const one of plan.returns) {
    const cycle = pick(cycles, one.cycle);
    const filings = returns.slice(-1).map((other) => other.filedOn);
    const filedOn = place(one.filed, [...landmarksOf(cycle), cycle.graceEndsOn, start, ...filings]);
    const coversTo = place(one.covers, [cycle.end, cycle.dueOn, filedOn, ...froms]);
    returns.push({ filedOn, coversTo, declared: one.declared === undefined ? plan.declared : one.declared });
  }

  const spokenOf = returns.map((one) => (recurring ? (one.coversTo ?? one.filedOn) : one.filedOn));
  const holdingDays = [
    start,
    ...spokenOf,
    ...(recurring ? spokenOf.map((day) => lastYearlyBefore(day, ends)) : []),
  ];
  const holdings = plan.holdings.map((one) => ({
    relationship: one.relationship,
    acquiredOn: one.acquired && place(one.acquired, holdingDays),
    disposedOn: place(one.disposed, holdingDays),
  }));

  const eventDays = rosterEvents.flatMap((event) => [event.on, event.until]).filter(Boolean);
  const days = [...cycles.flatMap(landmarksOf), ...eventDays, ...returns.map((one) => one.filedOn)];
  const expiries = [cycles.at(-1).dueOn, ...eventDays].map((day) => countFrom(day, role.due));
  const asAt = place(plan.asAt, plan.asAtIsLate ? [latest(days), latest(days), ...expiries] : days);

  const attester = asJson({ ref: plan.ref, role: plan.role, cycleOpenedOn, returns, holdings, rosterEvents });
  if (plan.farDate) overwrite(attester, DATE_KEYS, plan.farDate.at, addDays(asAt, plan.farDate.days));
  return { attester, asAt };
}

// Unreadable facts, and odd ones that only look it

const FIELDS = ["role", "cycleOpenedOn", "returns", "holdings", "rosterEvents"];
const DATE_KEYS = ["cycleOpenedOn", "filedOn", "coversTo", "acquiredOn", "disposedOn", "on", "until"];

/** Sets one of these keys, somewhere that it is already present. */
function overwrite(attester, keys, at, value) {
  const places = [attester, ...attester.returns, ...attester.holdings, ...attester.rosterEvents].flatMap(
    (owner) => keys.filter((key) => key in owner).map((key) => [owner, key]),
  );
  if (places.length === 0) return;
  const [owner, key] = pick(places, at);
  owner[key] = value;
}

const overwriting = (keys, values) =>
  fc.tuple(index, values).map(
    ([at, value]) =>
      (attester) =>
        overwrite(attester, keys, at, value),
  );
const assigning = (extra) => extra.map((keys) => (attester) => Object.assign(attester, keys));
const entry = fc.record({ field: oneOf(...FIELDS), detail: mostly(4, fc.constant("smudged"), absent) });

const damage = fc.oneof(
  overwriting(
    DATE_KEYS,
    oneOf(
      ...["2025-02-30", "2100-02-29", "2026-13-01", "1899-12-31", "3000-01-01", "2026-1-5", "20260105"],
      ...["2026-01-05T00:00:00Z", " 2026-01-05", "2026-01-05\n", "", 20260105, null, undefined],
      ...["1900-01-01", "2999-12-31"],
    ),
  ),
  overwriting(FIELDS, oneOf(undefined, null, 3, true, {}, [null], ["text"], [[]], [{}])),
  overwriting(["declared"], oneOf(undefined, 0, false, {}, ["a loan", null], [["none"]])),
  overwriting(["relationship"], fc.oneof(blank, oneOf(undefined, null, 5, ["a loan"]))),
  overwriting(["kind"], oneOf(undefined, null, "promoted", "Joined", "toString", "waived", "joined")),
  overwriting(["ref"], oneOf(undefined, null, true, {}, ["P-1"])),
  assigning(fc.record({ unreadable: upTo(2, entry) })),
  assigning(fc.record({ unreadable: oneOf(null, "role", false, {}, ["role"], [null], [{ field: "ref" }]) })),
  assigning(fc.constant({ team: "audit", leftOn: "2999-01-01" })),
);

/** `{ attester, asAt, rulebook }`, all plain JSON. The rulebook is always valid; the attester may not be. */
export const anyCase = fc
  .noBias(fc.tuple(startDay, rulebookPlan, personPlan, rarely(12, damage)))
  .map(([start, policy, person, harm]) => {
    const rulebook = buildRulebook(policy, start);
    const { attester, asAt } = buildPerson(person, rulebook, start);
    harm?.(attester);
    return { attester: asJson(attester), asAt, rulebook };
  });
