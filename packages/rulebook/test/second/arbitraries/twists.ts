// Some rules need several facts to line up, which chance seldom does. A twist lines them up around one of a case's cycles.
import fc from "fast-check";
import { addDays, addPeriod, latest } from "../days.ts";
import { secondHistory } from "../decide.ts";
import { index, oneOf, pick } from "./choices.ts";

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
  one.attester.returns = [filed(addDays(endsOn, -1), addDays(endsOn, -1))];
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
  attester.holdings.push({ relationship: "Corvane shares", disposedOn: null });
  restricted.push({ name: "Corvane Ltd" });
  return endsOn;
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
