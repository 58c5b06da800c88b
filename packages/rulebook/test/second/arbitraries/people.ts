import fc from "fast-check";
import { countFrom, rollForward } from "../cycles.ts";
import { addDays, addPeriod, daysFrom, firstYearlyAfter, lastYearlyBefore, latest } from "../days.ts";
import { absent, asJson, index, mostly, nothing, oneOf, pick, rarely, upTo, weighted } from "./choices.ts";
import { periodBefore, place, spot } from "./dates.ts";
import {
  answers,
  concern,
  declaration,
  earlierRoleText,
  eventName,
  kindText,
  relationship,
  roleText,
} from "./wordings.ts";

const rosterPlan = fc.record({
  kind: oneOf(
    "joined",
    "joined",
    "joined_mid_cycle",
    "role_vacated",
    "role_vacated",
    "extended",
    "extended",
    "waived",
    "waived",
  ),
  on: mostly(11, spot, nothing),
  until: spot,
  returnKind: mostly(3, kindText, absent),
  note: rarely(5, oneOf("agreed by the owner", "", null, 7)),
});
const returnPlan = fc.record({
  cycle: index,
  filed: spot,
  covers: mostly(9, mostly(1, fc.constant({ at: 0, nudge: 0 }), spot), nothing),
  // Undefined repeats the person's usual declaration, or nearly all who file twice would be contradicted.
  declared: rarely(2, declaration),
  kind: kindText,
  answers,
});
const holdingPlan = fc.record({
  relationship,
  acquired: weighted([2, absent], [1, nothing], [3, spot]),
  disposed: mostly(3, spot, nothing),
});
export const personPlan = fc.record({
  ref: oneOf("P-1", "", 7),
  role: roleText,
  opened: mostly(29, spot, nothing),
  opensUnderRecurring: fc.boolean(),
  roster: weighted([6, fc.constant([])], [4, upTo(2, rosterPlan)], [3, upTo(5, rosterPlan)]),
  events: mostly(3, upTo(3, fc.record({ name: eventName, on: spot })), absent),
  concerns: rarely(6, upTo(2, fc.record({ about: concern, on: spot }))),
  earlierRoles: weighted([6, absent], [5, upTo(3, fc.record({ role: earlierRoleText, until: spot }))]),
  diligent: fc.boolean(),
  answers,
  habit: index,
  declared: declaration,
  returns: upTo(3, returnPlan),
  holdings: upTo(3, holdingPlan),
  asAt: spot,
  asAtIsLate: fc.boolean(),
});

/** Roughly the cycle that counts from a day. It only aims the dates, so it need not be exact. */
function sketch(from, dueRule, rulebook) {
  const counted = countFrom(from, dueRule);
  const dueOn = rollForward(counted, rulebook.calendar);
  const end = rulebook.recurring ? from : counted;
  return { from, end, dueOn, graceEndsOn: addPeriod(dueOn, rulebook.grace) };
}
const landmarksOf = (cycle) => [cycle.from, cycle.end, cycle.dueOn, cycle.graceEndsOn];

/** The days on which a joiner would just skip one of the cycles. */
const skipEdgesOf = (cycles, { recurring }) =>
  cycles.map((cycle) => periodBefore(cycle.from, recurring?.joiners?.skipWithin));

/** The days that three cycles count from, or the one day without `recurring`. */
function startingDays({ recurring }, ends, start) {
  const after = (day) =>
    ends ? firstYearlyAfter(day, ends) : addPeriod(day, recurring.renewal ?? { days: 60 });
  const days = [ends ? after(addDays(start, -1)) : start];
  while (recurring && days.length < 3) days.push(after(days.at(-1)));
  return days;
}

function buildRoster(plans, cycles, start, rulebook) {
  const days = [start, ...cycles.flatMap(landmarksOf)];
  const halfways = cycles
    .slice(1)
    .map((cycle, at) => addDays(cycles[at].dueOn, Math.floor(daysFrom(cycles[at].dueOn, cycle.dueOn) / 2)));
  const skipEdges = skipEdgesOf(cycles, rulebook);
  const overdue = cycles.flatMap((cycle) => [addDays(cycle.dueOn, 1), addDays(cycle.graceEndsOn, 20)]);
  const moved = [];
  return plans.map(({ kind, on, until, ...others }) => {
    if (kind === "extended") {
      return {
        kind,
        on: place(on, [...days, ...halfways, ...halfways]),
        until: place(until, days),
        ...others,
      };
    }
    if (kind === "waived") {
      const starts = [start, ...cycles.map((cycle) => cycle.from)];
      const dueDays = cycles.map((cycle) => cycle.dueOn);
      return { kind, on: place(on, starts), until: place(until, dueDays), ...others };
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

export function buildPerson(plan, rulebook, start) {
  const { recurring, roles } = rulebook;
  const role = /manager/i.test(plan.role?.normalize("NFKC") ?? "")
    ? roles.senior_manager
    : roles.engagement_lead;
  const ends = role.periodsEnd ?? recurring?.periodsEnd;
  const froms = startingDays(rulebook, ends, start);
  const regular = froms.map((from) => sketch(from, role.due, rulebook));

  const recurringOpening = plan.opensUnderRecurring ? place(plan.opened, [start, froms[0]]) : null;
  const cycleOpenedOn = recurring ? recurringOpening : plan.opened && start;

  const rosterEvents = buildRoster(plan.roster, regular, start, rulebook);
  const eventDays = rosterEvents.flatMap((event) => [event.on, event.until]).filter(Boolean);
  const changeDays = [
    start,
    ...regular.flatMap(landmarksOf),
    ...skipEdgesOf(regular, rulebook),
    ...eventDays,
  ];
  const earlierRoles = plan.earlierRoles?.map((one) => ({ ...one, until: place(one.until, changeDays) }));
  const roleChanges = (earlierRoles ?? []).map(({ until }) => ({ kind: "joined", on: addDays(until, 1) }));
  const events = plan.events?.map((one) => ({ ...one, on: place(one.on, changeDays) }));
  const signing = recurring?.events?.["Report signed"];
  const cycles = [
    ...regular,
    ...(signing && events ? events.map(({ on }) => sketch(on, signing.due ?? role.due, rulebook)) : []),
    ...[...rosterEvents, ...roleChanges].flatMap((event) => sketchesOfEvent(event, regular, rulebook)),
  ];

  // A diligent person answers every cycle, so that a missing return does not hide the later gates.
  const returns = (plan.diligent ? cycles : []).map((cycle) => ({
    filedOn: pick([cycle.end, cycle.dueOn, cycle.graceEndsOn], plan.habit),
    coversTo: cycle.end,
    declared: plan.declared,
    kind: "quarterly report",
    answers: plan.answers,
  }));
  for (const one of plan.returns) {
    const cycle = pick(cycles, one.cycle);
    const filings = returns.slice(-1).map((other) => other.filedOn);
    const earlyEdges = [signing?.lookBack, recurring?.renewal, recurring?.signEarly]
      .filter(Boolean)
      .map((period) => periodBefore(cycle.end, period));
    const filedOn = place(one.filed, [
      ...landmarksOf(cycle),
      cycle.graceEndsOn,
      start,
      ...filings,
      ...earlyEdges,
    ]);
    const lookBackEdge = periodBefore(cycle.end, recurring?.joiners?.lookBack);
    const coversTo = place(one.covers, [
      cycle.end,
      cycle.dueOn,
      periodBefore(filedOn, recurring?.maxAge),
      lookBackEdge,
      lookBackEdge,
      ...froms,
    ]);
    const declared = one.declared === undefined ? plan.declared : one.declared;
    returns.push({ filedOn, coversTo, declared, kind: one.kind, answers: one.answers });
  }

  const spokenOf = returns.map((one) => (recurring ? (one.coversTo ?? one.filedOn) : one.filedOn));
  const holdingDays = [
    start,
    ...spokenOf,
    ...(ends ? spokenOf.map((day) => lastYearlyBefore(day, ends)) : []),
  ];
  const holdings = plan.holdings.map(({ relationship, acquired, disposed }) => {
    const days = [acquired, disposed].map((one) => one && place(one, holdingDays));
    const [acquiredOn, disposedOn] = days.every(Boolean) ? days.sort() : days;
    return { relationship, acquiredOn, disposedOn };
  });

  const days = [
    ...cycles.flatMap(landmarksOf),
    ...eventDays,
    ...roleChanges.map(({ on }) => on),
    ...returns.map((one) => one.filedOn),
  ];
  const expiries = [cycles.at(-1).dueOn, ...eventDays].map((day) => countFrom(day, role.due));
  const asAt = place(plan.asAt, plan.asAtIsLate ? [latest(days), latest(days), ...expiries] : days);

  const attester = asJson({
    ref: plan.ref,
    role: plan.role,
    earlierRoles,
    cycleOpenedOn,
    returns,
    holdings,
    rosterEvents,
    events,
    concerns: plan.concerns?.map((one) => ({ ...one, on: place(one.on, [asAt, start]) })),
  });
  return { attester, asAt, days: [start, asAt, ...days], holdingDays };
}
