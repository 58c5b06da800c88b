import fc from "fast-check";
import { countFrom, rollForward } from "../cycles.ts";
import { addDays, addPeriod, daysFrom, firstYearlyAfter, lastYearlyBefore, latest } from "../days.ts";
import { absent, asJson, index, mostly, nothing, oneOf, pick, rarely, upTo, weighted } from "./choices.ts";
import { place, spot } from "./dates.ts";
import { answers, declaration, earlierRoleText, kindText, relationship, roleText } from "./wordings.ts";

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
  events: weighted([5, fc.constant([])], [4, upTo(2, eventPlan)], [3, upTo(5, eventPlan)]),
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
function skipEdgesOf(cycles, rulebook) {
  const { months = 0, days = 0 } = rulebook.recurring?.joiners?.skipWithin ?? {};
  return cycles.map((cycle) => addPeriod(addDays(cycle.from, -days), { months: -months }));
}

function buildEvents(plans, cycles, start, rulebook) {
  const days = [start, ...cycles.flatMap(landmarksOf)];
  const halfways = cycles
    .slice(1)
    .map((cycle, at) => addDays(cycles[at].dueOn, Math.floor(daysFrom(cycles[at].dueOn, cycle.dueOn) / 2)));
  const skipEdges = skipEdgesOf(cycles, rulebook);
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

export function buildPerson(plan, rulebook, start) {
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
  const eventDays = rosterEvents.flatMap((event) => [event.on, event.until]).filter(Boolean);
  const changeDays = [
    start,
    ...regular.flatMap(landmarksOf),
    ...skipEdgesOf(regular, rulebook),
    ...eventDays,
  ];
  const earlierRoles = plan.earlierRoles?.map((one) => ({ ...one, until: place(one.until, changeDays) }));
  const roleChanges = (earlierRoles ?? []).map(({ until }) => ({ kind: "joined", on: addDays(until, 1) }));
  const cycles = [
    ...regular,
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
  const { months = 0, days: daysBack = 0 } = recurring?.joiners?.lookBack ?? {};
  for (const one of plan.returns) {
    const cycle = pick(cycles, one.cycle);
    const filings = returns.slice(-1).map((other) => other.filedOn);
    const filedOn = place(one.filed, [...landmarksOf(cycle), cycle.graceEndsOn, start, ...filings]);
    const lookBackEdge = addPeriod(addDays(cycle.end, -daysBack), { months: -months });
    const coversTo = place(one.covers, [
      cycle.end,
      cycle.dueOn,
      filedOn,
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
    ...(recurring ? spokenOf.map((day) => lastYearlyBefore(day, ends)) : []),
  ];
  const holdings = plan.holdings.map((one) => ({
    relationship: one.relationship,
    acquiredOn: one.acquired && place(one.acquired, holdingDays),
    disposedOn: place(one.disposed, holdingDays),
  }));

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
  });
  return { attester, asAt, days: [start, asAt, ...days], holdingDays };
}
