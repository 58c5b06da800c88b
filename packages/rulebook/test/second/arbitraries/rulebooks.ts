import fc from "fast-check";
import { countFrom, WEEKDAYS } from "../cycles.ts";
import { addDays, distinct, firstYearlyAfter } from "../days.ts";
import { FINDINGS, GATE_4_TESTS, GATE_5_TESTS } from "../gates.ts";
import { absent, asJson, maybe, mostly, oneOf, rarely, upTo, weighted } from "./choices.ts";
import { due, period, periodsEnd, place, spot } from "./dates.ts";
import { questions } from "./wordings.ts";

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

const grace = mostly(4, oneOf({ days: 14 }, { days: 5 }, { days: 1 }, { days: 0 }, { months: 1 }), period);
const joiners = fc.oneof(
  fc.record({ due: period }),
  fc.record({ skipWithin: period }),
  fc.record({ due: period, lookBack: period }),
  fc.record({ due: period, skipWithin: period, lookBack: maybe(period) }),
);
const leavers = fc.record({ due: period });
const eventRule = fc.record({ due: maybe(period), lookBack: maybe(period) });
const events = fc.record({
  "Report signed": eventRule,
  code_amended: maybe(fc.record({ due: maybe(period), on: fc.array(spot, { minLength: 1, maxLength: 2 }) })),
  "role changed": maybe(eventRule),
  "Back from leave": maybe(eventRule),
  "holding-acquired": rarely(3, eventRule),
});
const renewal = oneOf(
  { days: 30 },
  { days: 90 },
  { months: 1 },
  { months: 3 },
  { months: 12 },
  { months: 1, days: 1 },
);
const schedule = weighted(
  [5, fc.record({ periodsEnd, managerPeriodsEnd: maybe(periodsEnd) })],
  [2, fc.record({ events })],
  [2, fc.record({ renewal })],
  [1, fc.record({ events, renewal })],
  [2, fc.record({ periodsEnd, events: maybe(events), renewal: maybe(renewal) })],
);
const owing = fc.record({ due, periodsEnd: rarely(3, periodsEnd) });
const amendedRole = maybe(mostly(3, owing, fc.constant({ exempt: true })));

export const amendmentPlan = fc.record({
  from: spot,
  grace: maybe(grace),
  questions: rarely(4, questions),
  roles: maybe(
    fc.record({
      engagement_lead: amendedRole,
      senior_manager: amendedRole,
      engagement_administrator: rarely(3, owing),
    }),
  ),
  joiners: rarely(3, joiners),
  leavers: rarely(3, leavers),
  events: rarely(4, events),
});

function buildEvents(plan, days) {
  if (plan === undefined) return undefined;
  const listed = plan.code_amended;
  return {
    ...plan,
    code_amended: listed && { ...listed, on: distinct(listed.on.map((one) => place(one, days))) },
  };
}

/** Amendments dated near the given days, without what their rulebook may not have. */
export function buildAmendments(plans, { recurring }, days) {
  const barred = [
    ...(recurring ? [] : ["joiners", "leavers", "events"]),
    ...(recurring?.periodsEnd ? [] : ["periodsEnd"]),
  ];
  const keep = (key, value) => (barred.includes(key) ? undefined : value);
  return plans
    .map((plan) => ({ ...plan, from: place(plan.from, days), events: buildEvents(plan.events, days) }))
    .map((amendment) => JSON.parse(JSON.stringify(amendment, keep)))
    .filter(({ from, roles = {}, ...others }) => Object.keys({ ...roles, ...others }).length > 0)
    .filter((one, at, all) => all.findIndex(({ from }) => from === one.from) === at);
}

export const rulebookPlan = fc.record({
  lead: fc.record({ due, aliases: mostly(1, absent, fc.constant(["Lead Partner", "O’Clock Reviewer"])) }),
  manager: fc.record({ due }),
  grace,
  kinds: rarely(4, oneOf(["Quarterly report"], ["confirmation", "quarterly-report"])),
  questions: rarely(4, questions),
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
  disposeWithin: rarely(2, period),
  recurring: mostly(
    3,
    fc.record({
      schedule,
      signEarly: rarely(4, period),
      maxAge: rarely(4, period),
      joiners: mostly(2, joiners, absent),
      leavers: maybe(leavers),
    }),
    absent,
  ),
});

export function buildRulebook({ lead, manager, calendar, recurring, ...options }, start) {
  const { managerPeriodsEnd, periodsEnd, events, renewal } = recurring?.schedule ?? {};
  const firstEnd = periodsEnd ? firstYearlyAfter(start, periodsEnd) : start;
  const dueDays = [lead, manager].map((role) => countFrom(firstEnd, role.due));
  const holidays = calendar?.holidays?.map((one) => place(one, [...dueDays, start]));
  return asJson({
    formatVersion: 1,
    id: "random",
    roles: {
      engagement_lead: lead,
      senior_manager: { ...manager, periodsEnd: managerPeriodsEnd },
      engagement_administrator: { exempt: true },
    },
    ...options,
    calendar: calendar && { ...calendar, holidays: holidays && [...new Set(holidays)] },
    recurring: recurring && {
      periodsEnd,
      events: buildEvents(events, [start, firstEnd, addDays(start, 60)]),
      renewal,
      signEarly: periodsEnd && recurring.signEarly,
      maxAge: recurring.maxAge,
      trackedFrom: start,
      joiners: recurring.joiners,
      leavers: recurring.leavers,
    },
  });
}
