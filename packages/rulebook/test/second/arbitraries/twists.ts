// Some rules need several facts to line up, which chance seldom does. A twist lines them up around one of a case's cycles.
import fc from "fast-check";
import { addDays, addPeriod, lastYearlyBefore, latest } from "../days.ts";
import { secondHistory } from "../decide.ts";
import { index, oneOf, pick } from "./choices.ts";
import { periodBefore } from "./dates.ts";

const filed = (filedOn, coversTo, declared = "none") => ({
  filedOn,
  coversTo,
  declared,
  kind: "quarterly report",
});

// Each changes the case, and gives the day that the as-at date must have reached. `near` moves a day by one at most.
function waivedWhenOverdue({ attester, asAt }, { dueOn }, near) {
  const on = near(addDays(dueOn, 1));
  attester.returns = attester.returns.filter(({ coversTo }) => coversTo > dueOn);
  attester.rosterEvents.push({ kind: "waived", on, until: latest([on, asAt]) });
  return on;
}

function waivedTwice(one, cycle, near) {
  const on = waivedWhenOverdue(one, cycle, near);
  one.attester.rosterEvents.push({ kind: "waived", on: null, until: near(latest([on, one.asAt])) });
  return on;
}

function joinedAsAPeriodEnded({ attester, rulebook }, { endsOn, dueOn }, near) {
  if (rulebook.recurring) rulebook.recurring.joiners = { due: { days: 0 } };
  attester.rosterEvents = [{ kind: "joined", on: endsOn }];
  attester.returns = [filed(near(dueOn), endsOn)];
  return addDays(dueOn, 1);
}

function leftOutAHolding({ attester, rulebook }, { endsOn }, near) {
  rulebook.treat = { ...rulebook.treat, undeclared_holding: "status" };
  attester.returns = [...attester.returns.filter(({ coversTo }) => coversTo < endsOn), filed(endsOn, endsOn)];
  attester.holdings.push({ relationship: "a loan", acquiredOn: near(endsOn), disposedOn: null });
  return endsOn;
}

function exemptWhenOverdue({ attester }, { dueOn }, near) {
  const until = near(dueOn);
  Object.assign(attester, {
    role: "engagement_administrator",
    earlierRoles: [{ role: attester.role, until }],
  });
  attester.returns.shift();
  return addDays(until, 1);
}

function filedLate({ attester }, { endsOn, graceEndsOn }, near) {
  const filedOn = near(addDays(graceEndsOn, 1));
  attester.returns = [
    ...attester.returns.filter(({ coversTo }) => coversTo < endsOn),
    filed(filedOn, endsOn),
  ];
  return filedOn;
}

function coveredTooLittle(one, { endsOn }, near) {
  const eve = addDays(endsOn, -1);
  one.attester.returns = [filed(eve, one.rulebook.recurring ? endsOn : eve)];
  one.asAt = near(addDays(endsOn, 1));
  return one.asAt;
}

function withdrawn({ attester }, { endsOn }, near) {
  const earlier = attester.returns.filter(({ coversTo }) => coversTo < endsOn);
  attester.returns = [
    ...earlier,
    filed(endsOn, endsOn, "a loan"),
    filed(near(addDays(endsOn, 1)), addDays(endsOn, 1)),
  ];
  return addDays(endsOn, 2);
}

function withdrawnInDoubt(one, cycle, near) {
  const reached = withdrawn(one, cycle, near);
  const dayAfter = addDays(cycle.endsOn, 1);
  one.attester.returns.unshift(filed(dayAfter, dayAfter, "TBC"));
  one.attester.rosterEvents.push({ kind: "waived", on: reached, until: latest([reached, one.asAt]) });
  return reached;
}

function soldAndWithdrawn(one, cycle, near) {
  const ends = one.rulebook.recurring?.periodsEnd;
  const disposedOn = near(ends ? lastYearlyBefore(cycle.endsOn, ends) : cycle.endsOn);
  one.attester.holdings.push({ relationship: "a loan", disposedOn });
  return withdrawn(one, cycle, near);
}

function renewedWithAnExtension({ attester }, { dueOn }, near) {
  attester.returns = [
    ...attester.returns.filter(({ filedOn }) => filedOn < dueOn),
    filed(near(dueOn), dueOn),
  ];
  attester.rosterEvents.push({
    kind: "extended",
    on: dueOn,
    until: addDays(dueOn, 20),
    returnKind: "quarterly report",
  });
  return addDays(dueOn, 1);
}

function aboutToJoinAndLeave({ attester, asAt }, _, near) {
  const on = addDays(asAt, 2);
  attester.rosterEvents = [
    { kind: "joined", on },
    { kind: "role_vacated", on: near(on) },
  ];
  return asAt;
}

function joinedWithAnOldReturn({ attester, rulebook }, { endsOn }, near) {
  const lookBack = { months: 1, days: 15 };
  const on = near(addPeriod(endsOn, lookBack));
  if (rulebook.recurring) rulebook.recurring.joiners = { due: { days: 10 }, lookBack };
  attester.rosterEvents = [{ kind: "joined", on }];
  attester.returns = [filed(near(on), endsOn)];
  return addDays(on, 1);
}

function declaredWhatWasSold({ attester }, { endsOn }, near) {
  const earlier = attester.returns.filter(({ coversTo }) => coversTo < endsOn);
  attester.returns = [...earlier, filed(endsOn, endsOn, "Old shares")];
  attester.holdings.push({
    relationship: "old shares",
    disposedOn: near(earlier.at(-1)?.coversTo ?? addDays(endsOn, -400)),
  });
  return endsOn;
}

function heldSinceAlways({ attester, restricted }, { endsOn }) {
  attester.cycleOpenedOn = null;
  attester.holdings.push({ relationship: "Corvane Energy", disposedOn: null });
  restricted.push({ name: "Corvane Energy" });
  return endsOn;
}

function signedEarly({ attester, rulebook }, { endsOn, dueOn }, near) {
  const filedOn = near(periodBefore(addDays(endsOn, -1), rulebook.recurring?.signEarly));
  attester.returns = attester.returns.filter(({ coversTo }) => coversTo !== endsOn);
  attester.returns.push(filed(filedOn, endsOn));
  return near(addDays(dueOn, 1));
}

function signedEarlyLongAgo(one, { endsOn }, near) {
  const { attester, rulebook } = one;
  Object.assign(attester, { rosterEvents: [], holdings: [] });
  one.asAt = addDays(endsOn, 400);
  const cycles = secondHistory({ ...attester, returns: [] }, one.asAt, rulebook);
  attester.returns = cycles.map((cycle) => filed(cycle.endsOn, cycle.endsOn));
  return signedEarly(one, cycles.find(({ kind }) => kind === "period") ?? { endsOn, dueOn: endsOn }, near);
}

function joinedACycleAgo({ attester }, { endsOn }, near) {
  attester.rosterEvents = [{ kind: "joined_mid_cycle", on: attester.cycleOpenedOn }];
  return near(addDays(endsOn, 1));
}

function filedBeforeItBegan({ attester, rulebook }, { endsOn }, near) {
  const { recurring } = rulebook;
  if (recurring?.periodsEnd) recurring.signEarly = { months: 13 };
  const eve = recurring?.periodsEnd
    ? lastYearlyBefore(endsOn, recurring.periodsEnd)
    : addDays(attester.cycleOpenedOn ?? endsOn, -1);
  attester.returns = [filed(near(eve), endsOn)];
  return addDays(endsOn, 1);
}

function filedOldNews({ attester, rulebook }, { endsOn }, near) {
  if (rulebook.recurring) rulebook.recurring.maxAge = { days: 5 };
  attester.returns = attester.returns.filter(({ coversTo }) => coversTo !== endsOn);
  attester.returns.push(filed(near(addDays(endsOn, 6)), endsOn));
  return addDays(endsOn, 7);
}

function extendedLongAfter({ attester }, { dueOn }, near) {
  const on = near(addDays(dueOn, 90));
  attester.rosterEvents.push({ kind: "extended", on, until: addDays(on, 5), returnKind: "quarterly report" });
  return on;
}

function filedAfterLeaving({ attester }, { dueOn }, near) {
  attester.rosterEvents = [{ kind: "role_vacated", on: dueOn }];
  attester.returns = attester.returns.filter(({ filedOn }) => filedOn <= dueOn);
  attester.returns.push(filed(near(addDays(dueOn, 91)), dueOn));
  return addDays(dueOn, 92);
}

function excusedAfterALapse(one, cycle, near) {
  const filedOn = filedLate(one, cycle, near);
  one.attester.rosterEvents.push({
    kind: "waived",
    on: near(cycle.dueOn),
    until: latest([filedOn, one.asAt]),
  });
  return filedOn;
}

function excusedWithADoubt({ attester, asAt, rulebook }, { endsOn }, near) {
  const start = latest([rulebook.recurring?.trackedFrom, attester.cycleOpenedOn]);
  attester.returns.push(filed(endsOn, endsOn, "TBC"));
  attester.rosterEvents.push({ kind: "waived", on: near(start ?? endsOn), until: latest([asAt, endsOn]) });
  return endsOn;
}

function onLeaveWhenDue({ attester }, { dueOn }, near) {
  attester.rosterEvents.push({ kind: "waived", on: near(dueOn), until: dueOn });
  return addDays(dueOn, 1);
}

function rehired({ attester }, { endsOn }, near) {
  attester.rosterEvents = [
    { kind: "role_vacated", on: addDays(endsOn, -10) },
    { kind: "joined", on: near(endsOn) },
  ];
  return addDays(endsOn, 1);
}

function declaredLater({ attester }, { endsOn, dueOn }, near) {
  attester.holdings.push({ relationship: "a trust", disposedOn: null });
  attester.returns.push(filed(dueOn, endsOn), filed(near(dueOn), addDays(endsOn, 1), "A trust"));
  return addDays(dueOn, 1);
}

function keptTooLong({ attester, rulebook, restricted }, { endsOn }, near) {
  rulebook.disposeWithin ??= { months: 1 };
  const tooLong = addDays(addPeriod(endsOn, rulebook.disposeWithin), 1);
  attester.holdings.push({ relationship: "Tessaly Mining", acquiredOn: endsOn, disposedOn: near(tooLong) });
  restricted.push({ name: "Tessaly Mining" });
  return near(tooLong);
}

function tradedInThePeriod({ attester, restricted }, { endsOn, dueOn }, near) {
  const before = latest(attester.returns.map(({ coversTo }) => coversTo).filter((day) => day < endsOn));
  attester.returns.push(filed(dueOn, endsOn, "Tessaly Mining"));
  restricted.push({ name: "Tessaly Mining", until: near(before ?? addDays(endsOn, -1)) });
  return dueOn;
}

export const twist = fc
  .tuple(
    oneOf(
      waivedWhenOverdue,
      waivedTwice,
      joinedAsAPeriodEnded,
      leftOutAHolding,
      exemptWhenOverdue,
      filedLate,
      coveredTooLittle,
      coveredTooLittle,
      declaredWhatWasSold,
      withdrawn,
      withdrawn,
      joinedWithAnOldReturn,
      heldSinceAlways,
      signedEarly,
      signedEarlyLongAgo,
      signedEarlyLongAgo,
      signedEarlyLongAgo,
      filedAfterLeaving,
      declaredWhatWasSold,
      filedBeforeItBegan,
      filedBeforeItBegan,
      filedBeforeItBegan,
      soldAndWithdrawn,
      withdrawnInDoubt,
      renewedWithAnExtension,
      aboutToJoinAndLeave,
      filedOldNews,
      extendedLongAfter,
      filedAfterLeaving,
      excusedAfterALapse,
      excusedWithADoubt,
      onLeaveWhenDue,
      rehired,
      joinedACycleAgo,
      declaredLater,
      keptTooLong,
      tradedInThePeriod,
    ),
    index,
    oneOf(0, -1, 1),
  )
  .map(([change, at, days]) => (one) => {
    const cycles = secondHistory(one.attester, one.asAt, one.rulebook);
    if (cycles.length === 0) return;
    const reached = change(one, pick(cycles, at), (day) => addDays(day, days));
    one.asAt = latest([one.asAt, reached]);
  });
