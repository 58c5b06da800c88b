// What the random cases must meet, for their agreement to mean anything.
import { currentCycle, everyCycleOf, isDropped } from "./cycles.ts";
import { secondDecide } from "./decide.ts";
import { MATTERS, readFacts } from "./facts.ts";
import { FINDINGS } from "./gates.ts";
import { promotionsOf } from "./owed.ts";

const REASONS = {
  not_required: [
    "role_exempt",
    "role_vacated",
    "new_joiner",
    "not_yet_joined",
    "waived",
    "closed",
    "nothing_owed",
  ],
  not_determinable: [
    "unreadable_fact",
    "roster_events_unclear",
    "role_unknown",
    "cycle_not_recorded",
    "kind_not_stated",
    "period_not_stated",
    "declaration_not_stated",
  ],
  missing: ["no_return"],
  contradicted: ["returns_disagree", "declared_after_disposal", "undeclared_holding"],
  stale: ["filed_late", "wrong_period"],
  not_yet_due: ["no_return", "wrong_period"],
  satisfied: ["in_order"],
};
const OUTCOMES = ["late", "wrong_period", "in_grace", "on_time", "missing", "excused", "not_yet_due"];

/** An option counts as met only where the decision would be another without it. */
const OPTIONS = [
  "amendments",
  "earlierRoles",
  "kinds",
  "questions",
  "lookBack",
  "skipWithin",
  "leavers",
  "events",
  "renewal",
  "maxAge",
  "signEarly",
  "disposeWithin",
  "returnKind",
];

function decidesAnything(option, one, decision) {
  const text = JSON.stringify(one);
  if (!text.includes(`"${option}":`)) return false;
  const { attester, asAt, rulebook, restricted } = JSON.parse(text, (key, value) =>
    key === option ? undefined : value,
  );
  return JSON.stringify(secondDecide(attester, asAt, rulebook, restricted)) !== JSON.stringify(decision);
}

const SITUATIONS = {
  "passes gate 2": ({ decision }) => decision.cycles.length > 0,
  "a promotion owes a return": ({ facts, cycles }) =>
    cycles.some(({ kind, endsOn }) => kind === "joining" && promotionsOf(facts).includes(endsOn)),
  "two cycles end on one day": ({ cycles }) =>
    new Set(cycles.map(({ endsOn }) => endsOn)).size < cycles.length,
  "one of two cycles that end on one day is late": ({ cycles }) =>
    cycles.some((a) => a.late && cycles.some((b) => b.endsOn === a.endsOn && b.timedOn !== null && !b.late)),
  "a dated waiver runs beside an undated one": ({ facts, decision }) =>
    decision.reason === "waived" &&
    new Set(facts.waivers.filter(({ until }) => until >= facts.asAt).map(({ on }) => on === null)).size === 2,
  "a waived period has a return": ({ cycles }) => cycles.some((cycle) => cycle.waived && !isDropped(cycle)),
  "a waived period is dropped": ({ cycles }) => cycles.some(isDropped),
  "a return fits where an earlier one did not": ({ facts, cycles }) =>
    facts.rulebook.recurring &&
    cycles.some(({ returns, timedOn }) => returns.some(({ filedOn }) => filedOn < timedOn)),
  "an older wrong period decides": ({ cycles, decision }) =>
    decision.reason === "wrong_period" && decision.status === "stale" && !currentCycle(cycles).wrongPeriod,
  "two renewals in a row are missed": ({ entries }) =>
    entries.filter(({ kind, outcome }) => kind === "renewal" && outcome === "missing").length > 1,
  "leave puts off an event or a renewal": ({ facts, cycles }) =>
    everyCycleOf({ ...facts, waivers: [] }).some(
      (cycle, at, all) => all.length === cycles.length && cycle.unextended < cycles[at].unextended,
    ),
  "a declaration is tested behind gate 1": ({ decision }) =>
    decision.gate === 1 && decision.matters.some(({ code }) => code === "declares_interest"),
  "a resolution has run out": ({ facts }) =>
    facts.resolutions.some(({ until }) => until && until < facts.asAt),
  "a period ends on 29 February": ({ cycles }) =>
    cycles.some(({ kind, endsOn }) => kind === "period" && endsOn.endsWith("02-29")),
  "an amendment begins as a cycle ends": ({ facts, cycles }) =>
    cycles.some(({ endsOn }) => facts.rulebook.amendments?.some(({ from }) => from === endsOn)),
  "a role ends as a cycle ends": ({ facts, cycles }) =>
    cycles.some(({ endsOn }) => facts.earlierRoles.some(({ until }) => until === endsOn)),
  "exempt after missing a return": ({ decision }) =>
    decision.reason === "role_exempt" && decision.matters.some(({ code }) => code === "no_return"),
  "closed on the day it arose": ({ decision }) =>
    decision.matters.some(({ since, closedBy }) => closedBy?.on === since),
  "a matter has no first day": ({ decision }) => decision.matters.some(({ since }) => since === null),
  "a lapse is closed behind gate 1": ({ decision, entries }) =>
    decision.gate === 1 && entries.some(({ outcome, closedBy }) => outcome !== "missing" && closedBy),
};

const FEATURES = [
  ...Object.entries(REASONS).flatMap(([status, reasons]) => reasons.map((reason) => `${status} ${reason}`)),
  ...FINDINGS.map((code) => `finding ${code}`),
  ...MATTERS.flatMap((code) => [`open ${code}`, `closed ${code}`]),
  ...["recorded", "joining", "period", "leaving", "event", "renewal"].map((kind) => `cycle ${kind}`),
  ...["Report signed", "code_amended", "role changed", "Back from leave", "holding-acquired"].map(
    (name) => `event ${name}`,
  ),
  ...OUTCOMES.map((outcome) => `outcome ${outcome}`),
  ...OPTIONS,
  ...Object.keys(SITUATIONS),
];

const OFTEN = 5;

/** Counts the features of cases. One that is slow to look for is no longer looked for once it has been met often. */
export function newTally() {
  const counts = new Map(FEATURES.map((feature) => [feature, 0]));
  const isRare = (feature) => counts.get(feature) < OFTEN;

  function add(one, decision, entries) {
    const facts = readFacts(one.attester, one.asAt, one.rulebook);
    const seen = { facts, cycles: everyCycleOf(facts), decision, entries };
    const features = new Set([
      `${decision.status} ${decision.reason}`,
      ...decision.findings.map(({ code }) => `finding ${code}`),
      ...decision.matters.map(({ code, closedBy }) => `${closedBy ? "closed" : "open"} ${code}`),
      ...entries.flatMap(({ kind, outcome }) => [`cycle ${kind}`, `outcome ${outcome}`]),
      ...entries.flatMap(({ event }) => (event ? [`event ${event}`] : [])),
      ...OPTIONS.filter((option) => isRare(option) && decidesAnything(option, one, decision)),
      ...Object.keys(SITUATIONS).filter((name) => SITUATIONS[name](seen)),
    ]);
    for (const feature of features) counts.set(feature, (counts.get(feature) ?? 0) + 1);
  }

  return { add, count: (feature) => counts.get(feature), rare: () => [...counts.keys()].filter(isRare) };
}
