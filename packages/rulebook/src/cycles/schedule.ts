// Which cycles exist under `recurring`, and what extensions and waivers do to a cycle.
import { type Day, inOrder } from "../dates/day.js";
import { type Due, plus } from "../dates/due.js";
import type { CycleKind } from "../decision.js";
import type { Change } from "../facts/entries.js";
import type { Person } from "../facts/person.js";
import { isJoining, isVacancy, openingJoining } from "../facts/roster.js";
import { isExempt, periodEndAfter, promotionsOf, type Terms, termsOn } from "../terms.js";
import { firstIndex, lastShortOf, sorted } from "../values.js";
import { type Cycle, openCycle } from "./cycle.js";

function daysOf(movements: readonly Change[]): Day[] {
  return inOrder(movements.map(({ on }) => on as Day));
}

function latestUpTo(day: Day, days: readonly Day[]): Day | undefined {
  return lastShortOf(days, (each) => each > day);
}

/** The days on which somebody came and went, each list in order. */
interface Post {
  /** Each joining, and each promotion while in post. */
  joinings: Day[];
  vacancies: Day[];
  heldAtFirst: boolean;
}

/** A joining outranks a vacancy on the same day. */
function isInPost(day: Day, { joinings, vacancies, heldAtFirst }: Post): boolean {
  const joinedOn = latestUpTo(day, joinings);
  const leftOn = latestUpTo(day, vacancies);
  if (leftOn === undefined) return heldAtFirst || joinedOn !== undefined;
  return (joinedOn ?? 0) >= leftOn;
}

function postOf(person: Person): Post {
  const { movements } = person.roster;
  const post = {
    joinings: daysOf(movements.filter(isJoining)),
    vacancies: daysOf(movements.filter(isVacancy)),
    heldAtFirst: openingJoining(movements) === null,
  };
  const promotions = promotionsOf(person).filter((day) => isInPost(day, post));
  post.joinings = inOrder(post.joinings.concat(promotions));
  return post;
}

/** Whether a period ends too soon after the latest joining to be owed. */
function isSkipped(end: Day, { joinings }: Post, person: Person): boolean {
  const joinedOn = latestUpTo(end, joinings);
  if (joinedOn === undefined) return false;
  const skipWithin = termsOn(joinedOn, person).edition.joiners?.skipWithin;
  return skipWithin !== undefined && end <= plus(joinedOn, skipWithin);
}

/** Each period end while tracked and in post, up to the first of these that is on or after `asAt`. */
function periodEnds(person: Person, post: Post): Day[] {
  const ends: Day[] = [];
  for (let end = person.start - 1; ; ) {
    end = periodEndAfter(end, person);
    const inPost = isInPost(end, post);
    if (inPost && isSkipped(end, post, person)) continue;
    if (inPost) ends.push(end);
    if (end >= person.asAt) return ends;
  }
}

/** The rule for the return that a vacancy on this day owes, if it owes one. */
export function leavingDue(day: Day, person: Person): Due | undefined {
  const { recurring } = person.policy;
  if (!recurring || day < recurring.trackedFrom) return undefined;
  const terms = termsOn(day, person);
  return isExempt(terms) ? undefined : terms.edition.leavers?.due;
}

/** The cycles in order of their ends; on one day a joining, then a period, then a leaving. */
export function scheduleCycles(person: Person): Cycle[] {
  const cycles: Cycle[] = [];
  const open = (kind: CycleKind, days: Day[], dueOf: (terms: Terms, day: Day) => Due | null | undefined) => {
    for (const day of days) {
      const terms = termsOn(day, person);
      const due = !isExempt(terms) && dueOf(terms, day);
      if (due) cycles.push(openCycle(kind, day, due, terms.edition.grace, person.policy));
    }
  };

  const post = postOf(person);
  open("joining", post.joinings, ({ edition }, day) => (day >= person.start ? edition.joiners?.due : null));
  open("period", periodEnds(person, post), ({ role }) => role?.due);
  open("leaving", post.vacancies, (_, day) => leavingDue(day, person));
  return sorted(cycles, (a, b) => a.endsOn - b.endsOn);
}

/** Finds the cycle whose unextended due date is nearest a day. On a tie it is the first of the cycles. */
function nearestDue(cycles: readonly Cycle[]): (day: Day) => Cycle {
  const byDue = cycles.map(({ dueUnextended: due }, order) => ({ due, order })).sort((a, b) => a.due - b.due);
  const firstDueFrom = (day: Day) => firstIndex(byDue, ({ due }) => due >= day);
  return (day) => {
    const next = firstDueFrom(day);
    const before = byDue[next - 1];
    const candidates = [before && byDue[firstDueFrom(before.due)], byDue[next]].filter((entry) => !!entry);
    candidates.sort((a, b) => Math.abs(a.due - day) - Math.abs(b.due - day) || a.order - b.order);
    return cycles[candidates[0]?.order as number] as Cycle;
  };
}

/** Gives each extension to its cycle. An extension can raise a due date, and never lowers one. */
export function applyExtensions(cycles: readonly Cycle[], { roster }: Person): void {
  if (roster.extensions.length === 0 || cycles.length === 0) return;
  const cycleNearest = nearestDue(cycles);
  for (const { on, until } of roster.extensions) {
    const cycle = cycleNearest(on ?? until);
    cycle.dueOn = Math.max(cycle.dueOn, until);
    cycle.graceEndsOn = plus(cycle.dueOn, cycle.grace);
  }
}

/** Marks each period whose end and due date both lie within one dated waiver. */
export function applyWaivers(cycles: readonly Cycle[], { roster }: Person): void {
  for (const cycle of cycles) {
    const covers = ({ on, until }: Change) => on !== null && on <= cycle.endsOn && cycle.dueOn <= until;
    cycle.waived = cycle.kind === "period" && roster.waivers.some(covers);
  }
}
