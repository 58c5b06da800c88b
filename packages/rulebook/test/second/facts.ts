// docs/rules.md, "The facts" and "Before the gates".
import { isDay, latest } from "./days.ts";
import { comparableName, hasLetterOrDigit, isStated, itemsOf, listedName } from "./text.ts";

export const MATTERS = [
  "no_return",
  "filed_late",
  "filed_before_period",
  "wrong_period",
  "returns_disagree",
  "declared_after_disposal",
  "undeclared_holding",
  "unmatched_disposal",
  "declares_interest",
  "declaration_withdrawn",
  "unexpected_answer",
  "restricted_interest",
  "not_disposed",
  "concern_raised",
  "excused_unchecked",
  "filed_after_leaving",
];

const isText = (value) => typeof value === "string";
const isWording = (value) => isText(value) && hasLetterOrDigit(value);
const isTextOrNull = (value) => value === null || isText(value);
const isDayOrNull = (value) => value === null || isDay(value);
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isListOf = (value, test) => Array.isArray(value) && value.every((one) => isObject(one) && test(one));

export const isVacancy = (event) => event.kind === "role_vacated";
export const isJoining = (event) => event.kind === "joined" || event.kind === "joined_mid_cycle";
const isMovement = (event) => isVacancy(event) || isJoining(event);
const hasUntil = (event) => event.kind === "extended" || event.kind === "waived";

const isDeclaration = (value) => isTextOrNull(value) || (Array.isArray(value) && value.every(isText));
const areAnswers = (value) => isObject(value) && Object.values(value).every(isTextOrNull);
const isReturn = (one) =>
  isDay(one.filedOn) &&
  isDayOrNull(one.coversTo) &&
  isDeclaration(one.declared) &&
  isTextOrNull(one.kind ?? null) &&
  areAnswers(one.answers ?? {});
const isHolding = (one) =>
  isWording(one.relationship) &&
  isDayOrNull(one.disposedOn) &&
  isDayOrNull(one.acquiredOn ?? null) &&
  !(one.disposedOn && one.acquiredOn && one.disposedOn < one.acquiredOn);
const isConcession = (one) => hasUntil(one) && isDay(one.until) && isTextOrNull(one.returnKind ?? null);
const isRosterEvent = (one) => isDayOrNull(one.on) && (isMovement(one) || isConcession(one));
const isEvent = (one) => isWording(one.name) && isDay(one.on);
const isConcern = (one) => isWording(one.about) && isDay(one.on);
const isEarlierRole = (one) => isTextOrNull(one.role) && isDay(one.until);
const isResolution = (one) =>
  MATTERS.includes(one.closes) &&
  isDay(one.on) &&
  isWording(one.by) &&
  isDayOrNull(one.endsOn ?? null) &&
  isDayOrNull(one.until ?? null) &&
  isTextOrNull(one.about ?? null) &&
  isTextOrNull(one.kind ?? null);

function areEarlierRoles(list, rulebook) {
  const which = ({ role }) => (role === null ? null : comparableName(listedName(role, rulebook) ?? role));
  return (
    isListOf(list, isEarlierRole) &&
    list.every((a) => list.every((b) => a.until !== b.until || which(a) === which(b)))
  );
}

const IS_READABLE = {
  role: ({ role, earlierRoles }, rulebook) =>
    isTextOrNull(role) && areEarlierRoles(earlierRoles ?? [], rulebook),
  cycleOpenedOn: ({ cycleOpenedOn }, { recurring }) =>
    isDayOrNull(cycleOpenedOn) || (cycleOpenedOn === undefined && recurring !== undefined),
  returns: ({ returns }) => isListOf(returns, isReturn),
  holdings: ({ holdings }) => isListOf(holdings, isHolding),
  rosterEvents: ({ rosterEvents, resolutions, events, concerns }) =>
    isListOf(rosterEvents, isRosterEvent) &&
    isListOf(resolutions ?? [], isResolution) &&
    isListOf(events ?? [], isEvent) &&
    isListOf(concerns ?? [], isConcern),
};
export const FIELDS = Object.keys(IS_READABLE);

function unreadableFacts(attester, rulebook) {
  const listed = attester.unreadable ?? [];
  const fields = isListOf(listed, (entry) => FIELDS.includes(entry.field))
    ? FIELDS.filter(
        (field) => !IS_READABLE[field](attester, rulebook) || listed.some((entry) => entry.field === field),
      )
    : FIELDS;
  return isText(attester.ref) || typeof attester.ref === "number" ? fields : [...fields, "ref"];
}

export const hasBlankKind = (one) => !isWording(one.kind);

/** "Other kinds": the facts that this rulebook is about. */
function ofTheseKinds({ returns, resolutions, roster }, { kinds }, trackedFrom) {
  if (kinds === undefined) return { returns, resolutions, roster };
  const isListed = (kind) => isWording(kind) && kinds.map(comparableName).includes(comparableName(kind));
  const waivesEveryKind = (one) => one.kind === "waived" && !isWording(one.returnKind);
  const isBeforeTracking = (one) => trackedFrom !== null && one.filedOn < trackedFrom;
  return {
    returns: returns.filter((one) => isListed(one.kind) || (hasBlankKind(one) && !isBeforeTracking(one))),
    resolutions: resolutions.filter((one) => isListed(one.kind)),
    roster: roster.filter((one) => isMovement(one) || isListed(one.returnKind) || waivesEveryKind(one)),
  };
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
  const day = latest(movements.map((movement) => movement.on));
  return movements.filter((movement) => movement.on === day);
}

function latestMovement(movements) {
  const last = onLatestDay(movements);
  return last.find((movement) => movement.kind === "joined_mid_cycle") ?? last[0];
}

/** Everything that the later sections need to know about one person on one day. */
export function readFacts(attester, asAt, rulebook) {
  const unreadable = unreadableFacts(attester, rulebook);
  const read = (field, key = field) => (unreadable.includes(field) ? null : (attester[key] ?? null));
  const openedOn = read("cycleOpenedOn");
  const trackedFrom = rulebook.recurring ? latest([rulebook.recurring.trackedFrom, openedOn]) : null;
  const earlierRoles = read("role", "earlierRoles") ?? [];
  const holdings = read("holdings") ?? [];
  const events = read("rosterEvents", "events") ?? [];
  const concerns = read("rosterEvents", "concerns") ?? [];
  const { returns, resolutions, roster } = ofTheseKinds(
    {
      returns: read("returns") ?? [],
      resolutions: read("rosterEvents", "resolutions") ?? [],
      roster: read("rosterEvents") ?? [],
    },
    rulebook,
    trackedFrom,
  );

  const isLater = (one) => one.on !== null && one.on > asAt;
  const happened = roster.filter((one) => !isLater(one));
  const movements = happened.filter(isMovement);
  const unclear = areUnclear(movements, rulebook);
  const coversToFilingDay = rulebook.recurring && rulebook.periodFromFilingDay;

  return {
    asAt,
    rulebook,
    unreadable,
    role: read("role"),
    earlierRoles,
    openedOn,
    trackedFrom,
    start: trackedFrom ?? openedOn,
    returns: returns
      .filter((one) => one.filedOn <= asAt)
      .map((one) => ({
        filedOn: one.filedOn,
        coversTo: one.coversTo ?? (coversToFilingDay ? one.filedOn : null),
        kind: one.kind,
        answers: Object.entries(one.answers ?? {}),
        items: itemsOf(one.declared, rulebook),
        stated: isStated(one.declared, rulebook),
      })),
    holdings: holdings.flatMap((one) =>
      itemsOf(one.relationship, rulebook).map((item) => ({
        item,
        acquiredOn: one.acquiredOn ?? null,
        disposedOn: one.disposedOn,
      })),
    ),
    resolutions: resolutions.filter((one) => !isLater(one)),
    acquisitions: holdings.flatMap((one) => one.acquiredOn ?? []),
    events,
    concerns: concerns.filter((one) => !isLater(one)),
    extensions: happened.filter((one) => one.kind === "extended"),
    waivers: happened.filter((one) => one.kind === "waived"),
    movements,
    unclear,
    latestMovement: unclear ? undefined : latestMovement(movements),
    rosterSetAside: roster.filter(isLater),
    anySetAside:
      returns.some((one) => one.filedOn > asAt) || [...roster, ...resolutions, ...concerns].some(isLater),
    everyDate: [
      openedOn,
      ...earlierRoles.map((one) => one.until),
      ...returns.flatMap((one) => [one.filedOn, one.coversTo]),
      ...holdings.flatMap((one) => [one.acquiredOn, one.disposedOn]),
      ...roster.flatMap((one) => (hasUntil(one) ? [one.on, one.until] : [one.on])),
      ...resolutions.flatMap((one) => [one.on, one.until]),
      ...[...events, ...concerns].map((one) => one.on),
    ].filter(isText),
  };
}

/** Without `recurring` nobody is tracked, and every return counts. */
export const returnsWhileTracked = ({ returns, trackedFrom }) =>
  returns.filter((one) => trackedFrom === null || one.filedOn >= trackedFrom);
