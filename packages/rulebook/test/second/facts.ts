// docs/rules.md, "The facts" and "Before the gates".
import { isDay, latest } from "./days.ts";
import { findRole, hasLetterOrDigit, isStated, itemsOf } from "./text.ts";

const isText = (value) => typeof value === "string";
const isDayOrNull = (value) => value === null || isDay(value);
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isListOf = (value, test) => Array.isArray(value) && value.every((one) => isObject(one) && test(one));

export const isVacancy = (event) => event.kind === "role_vacated";
export const isJoining = (event) => event.kind === "joined" || event.kind === "joined_mid_cycle";
const isMovement = (event) => isVacancy(event) || isJoining(event);
const hasUntil = (event) => event.kind === "extended" || event.kind === "waived";

const isDeclaration = (value) =>
  value === null || isText(value) || (Array.isArray(value) && value.every(isText));
const isReturn = (one) => isDay(one.filedOn) && isDayOrNull(one.coversTo) && isDeclaration(one.declared);
const isHolding = (one) =>
  isText(one.relationship) &&
  hasLetterOrDigit(one.relationship) &&
  isDayOrNull(one.disposedOn) &&
  (one.acquiredOn === undefined || isDayOrNull(one.acquiredOn));
const isEvent = (one) => isDayOrNull(one.on) && (isMovement(one) || (hasUntil(one) && isDay(one.until)));

const IS_READABLE = {
  role: (value) => value === null || isText(value),
  cycleOpenedOn: isDayOrNull,
  returns: (value) => isListOf(value, isReturn),
  holdings: (value) => isListOf(value, isHolding),
  rosterEvents: (value) => isListOf(value, isEvent),
};
const FIELDS = Object.keys(IS_READABLE);

function unreadableFacts(attester) {
  const listed = attester.unreadable ?? [];
  const fields = isListOf(listed, (entry) => FIELDS.includes(entry.field))
    ? FIELDS.filter(
        (field) => !IS_READABLE[field](attester[field]) || listed.some((entry) => entry.field === field),
      )
    : FIELDS;
  return isText(attester.ref) || typeof attester.ref === "number" ? fields : [...fields, "ref"];
}

function areUnclear(movements, rulebook) {
  const someUndated = movements.some((movement) => movement.on === null);
  if (rulebook.recurring && someUndated) return true;
  if (!(movements.some(isVacancy) && movements.some(isJoining))) return false;
  if (someUndated) return true;
  const last = onLatestDay(movements);
  return last.some(isVacancy) && last.some(isJoining);
}

/** The movements on the latest day that has one, or all of them if none is dated. */
export function onLatestDay(movements) {
  const day = latest(movements.map((movement) => movement.on).filter((on) => on !== null)) ?? null;
  return movements.filter((movement) => movement.on === day);
}

function latestMovement(movements) {
  const last = onLatestDay(movements);
  return last.find((movement) => movement.kind === "joined_mid_cycle") ?? last[0];
}

/** Everything that the later sections need to know about one person on one day. */
export function readFacts(attester, asAt, rulebook) {
  const unreadable = unreadableFacts(attester);
  const read = (field, otherwise) => (unreadable.includes(field) ? otherwise : attester[field]);
  const openedOn = read("cycleOpenedOn", null);
  const allReturns = read("returns", []);
  const allHoldings = read("holdings", []);
  const allEvents = read("rosterEvents", []);

  const isLater = (event) => event.on !== null && event.on > asAt;
  const events = allEvents.filter((event) => !isLater(event));
  const movements = events.filter(isMovement);
  const unclear = areUnclear(movements, rulebook);
  const coversToFilingDay = rulebook.recurring && rulebook.periodFromFilingDay;

  return {
    asAt,
    rulebook,
    unreadable,
    role: findRole(read("role", null), rulebook),
    openedOn,
    returns: allReturns
      .filter((one) => one.filedOn <= asAt)
      .map((one) => ({
        filedOn: one.filedOn,
        coversTo: one.coversTo ?? (coversToFilingDay ? one.filedOn : null),
        items: itemsOf(one.declared, rulebook),
        stated: isStated(one.declared, rulebook),
      })),
    holdings: allHoldings.flatMap((one) =>
      itemsOf(one.relationship, rulebook).map((item) => ({
        item,
        acquiredOn: one.acquiredOn ?? null,
        disposedOn: one.disposedOn,
      })),
    ),
    extensions: events.filter((event) => event.kind === "extended"),
    waivers: events.filter((event) => event.kind === "waived"),
    movements,
    unclear,
    latestMovement: unclear ? undefined : latestMovement(movements),
    returnsSetAside: allReturns.filter((one) => one.filedOn > asAt),
    eventsSetAside: allEvents.filter(isLater),
    everyDate: [
      openedOn,
      ...allReturns.flatMap((one) => [one.filedOn, one.coversTo]),
      ...allHoldings.flatMap((one) => [one.acquiredOn, one.disposedOn]),
      ...allEvents.flatMap((event) => (hasUntil(event) ? [event.on, event.until] : [event.on])),
    ].filter(isText),
  };
}
