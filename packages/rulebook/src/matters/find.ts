// What raises each matter. Each function adds the matters of one subject, with the facts that lie behind them.
import { type Cycle, isFiledLate, isOverdueOn } from "../cycles/cycle.js";
import { coversWrongPeriod, type Governing, type Owed, rank } from "../cycles/owed.js";
import { type Day, toIso } from "../dates/day.js";
import type { Ground } from "../evidence.js";
import type { Filing } from "../facts/entries.js";
import type { Person } from "../facts/person.js";
import { comparable } from "../facts/text.js";
import { waiversInForce } from "../gates/gates.js";
import type { Verdict } from "../gates/walk.js";
import { editionOn } from "../rulebook/policy.js";
import { exemptSince, periodStart } from "../terms.js";
import { type Conflicts, disposedBefore, type Held } from "./conflicts.js";
import { type Matters, matterAbout, matterOn, type Raised, settle } from "./matters.js";

/**
 * The day by which an unanswered cycle must have been overdue to raise a `no_return`: `asAt` or, for somebody
 * whom gate 1 excuses, the day that the excuse began. It is day 0 where none can be raised.
 */
export function overdueBy(person: Person, stop: Verdict | null): Day {
  if (!stop) return person.asAt;
  if (person.facts.problems.length > 0) return 0;
  if (stop.reason === "role_vacated") return person.roster.latestMovement?.on ?? 0;
  if (stop.reason === "role_exempt") return exemptSince(person) ?? 0;
  if (stop.reason !== "waived") return 0;
  return waiversInForce(person).reduce((first, { on }) => Math.min(first, on ?? 0), person.asAt);
}

export function raiseMissed(raised: Raised[], { cycles }: Owed, day: Day): void {
  for (const cycle of cycles) {
    if (!isOverdueOn(day, cycle)) continue;
    const { kind, endsOn, dueOn } = cycle;
    raised.push(matterOn("no_return", endsOn, dueOn + 1, [{ kind, dueOn: toIso(dueOn) }]));
  }
}

/** The first day of what a return for this cycle speaks of. A joining or a leaving has none, and gives day 0. */
function firstDayOf({ kind, countsFrom }: Cycle, person: Person): Day {
  if (kind === "recorded") return countsFrom;
  return kind === "period" ? periodStart(countsFrom, person) : 0;
}

export function raiseMistimed(raised: Raised[], person: Person, owed: Owed): void {
  const isWrongPeriod = coversWrongPeriod(owed);
  for (const cycle of owed.cycles) {
    const { kind, endsOn, timedOn } = cycle;
    if (timedOn === null) continue;
    if (isFiledLate(cycle)) {
      const ground = { kind, filedOn: toIso(timedOn), graceEndsOn: toIso(cycle.graceEndsOn) };
      raised.push(matterOn("filed_late", endsOn, timedOn, [ground]));
    }
    if (isWrongPeriod) raised.push(matterOn("wrong_period", null, timedOn, []));
    else if (timedOn < endsOn && timedOn < firstDayOf(cycle, person)) {
      const ground = { kind, filedOn: toIso(timedOn), beganOn: toIso(firstDayOf(cycle, person)) };
      raised.push(matterOn("filed_before_period", endsOn, timedOn, [ground]));
    }
  }
}

function raiseDisagreements(raised: Raised[], { policy }: Person, { disagreements }: Conflicts): void {
  for (const group of disagreements) {
    const inOrder = group.toSorted(rank);
    const last = inOrder.at(-1) as Filing;
    const grounds = inOrder.map(({ asWritten, items }) => ({
      filedOn: asWritten.filedOn,
      items: items.map(({ text }) => text),
    }));
    raised.push(matterOn("returns_disagree", policy.recurring ? last.coversTo : null, last.filedOn, grounds));
  }
}

function disposalOf({ holding }: Held): Ground[] {
  return [{ disposedOn: toIso(holding.disposedOn as Day) }];
}

function raiseItems(raised: Raised[], { filing, items }: Governing, conflicts: Conflicts): void {
  const since = filing.filedOn;
  for (const item of items) raised.push(matterAbout("declares_interest", item, since, []));
  for (const { item } of conflicts.undeclared)
    raised.push(matterAbout("undeclared_holding", item, since, []));
  for (const held of conflicts.declaredAfterDisposal) {
    raised.push(matterAbout("declared_after_disposal", held.item, since, disposalOf(held)));
  }
  for (const held of conflicts.unmatchedDisposals) {
    raised.push(matterAbout("unmatched_disposal", held.item, since, disposalOf(held)));
  }
}

/** An item that one answer to a period declares and the governing one drops, with no disposal to account for it. */
function raiseWithdrawn(raised: Raised[], { facts }: Person, governing: Governing): void {
  const { cycle, answers, filing, items, goneBefore } = governing;
  if (cycle.kind !== "period") return;
  const others = answers.filter(({ coversTo }) => coversTo !== filing.coversTo);
  if (others.length === 0) return;

  const disposals = facts.holdings.filter(
    (each) => each.disposedOn !== null && !disposedBefore(each, goneBefore),
  );
  const accountedFor = new Set([...items, ...disposals.flatMap((each) => each.items)].map(({ key }) => key));
  for (const other of others.sort(rank)) {
    for (const item of other.items.filter(({ key }) => !accountedFor.has(key))) {
      raised.push(
        matterAbout("declaration_withdrawn", item, filing.filedOn, [{ filedOn: other.asWritten.filedOn }]),
      );
    }
  }
}

function raiseUnexpectedAnswers(raised: Raised[], { policy, returns, start }: Person): void {
  for (const { filedOn, asWritten } of returns) {
    const { questions } = editionOn(filedOn, policy);
    if (questions.length === 0 || (policy.recurring && filedOn < start)) continue;
    const given = Object.entries(asWritten.answers ?? {}).map(([question, answer]) => ({
      key: comparable(question),
      answer: answer ?? null,
    }));
    for (const question of questions) {
      // A return may spell one question in two ways. Then each answer must be an expected one.
      const answers = given.filter(({ key }) => key === question.key).map(({ answer }) => answer);
      for (const answer of answers.length > 0 ? answers : [null]) {
        if (answer !== null && question.expected.has(comparable(answer))) continue;
        raised.push(
          matterAbout("unexpected_answer", question, filedOn, [{ filedOn: asWritten.filedOn, answer }]),
        );
      }
    }
  }
}

/** A mention is a match if some day of it counts for the person, and is a day on which the entity is restricted. */
function raiseRestricted(raised: Raised[], person: Person, stop: Verdict | null): void {
  if (!person.restricted || stop?.reason === "role_exempt" || stop?.reason === "not_yet_joined") return;
  const lastDay = (stop?.reason === "role_vacated" && person.roster.latestMovement?.on) || person.asAt;
  for (const { entity, from, until, ground } of person.restricted(person)) {
    const since = Math.max(from, entity.from, person.start);
    if (since <= Math.min(until, entity.until, lastDay))
      raised.push(matterAbout("restricted_interest", entity.name, since, [ground]));
  }
}

/**
 * Every matter, open or closed.
 *
 * @param stop - The verdict of gate 1 or 2, if one of them decided.
 * @param conflicts - `null` unless a cycle takes gate 4.
 */
export function findMatters(
  person: Person,
  owed: Owed,
  stop: Verdict | null,
  conflicts: Conflicts | null,
): Matters {
  const raised: Raised[] = [];
  raiseMissed(raised, owed, overdueBy(person, stop));
  if (conflicts && owed.governing) {
    raiseMistimed(raised, person, owed);
    raiseDisagreements(raised, person, conflicts);
    raiseItems(raised, owed.governing, conflicts);
    raiseWithdrawn(raised, person, owed.governing);
  }
  raiseUnexpectedAnswers(raised, person);
  raiseRestricted(raised, person, stop);
  return settle(raised, person.resolutions);
}
