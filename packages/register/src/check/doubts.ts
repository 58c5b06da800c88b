// Signs that a check, though every line was read, is not the one that was meant.
import {
  type Attester,
  addPeriod,
  type DecideOptions,
  type FiledReturn,
  type IsoDate,
  type Rulebook,
} from "@attest/rulebook";
import { comparableRole, countedReturns, nearestWord } from "@attest/rulebook/internal";
import { shortened } from "../model/characters.js";
import type { Diagnostic } from "../model/diagnostics.js";
import type { DiagnosticLog } from "../model/floods.js";
import { located } from "../model/place.js";
import type { Register } from "../model/register.js";

/**
 * A period, or an event for everybody, that people have filed for, and that the rulebook asks nothing about, because
 * it was before the first day that is tracked. Whoever missed it is not chased.
 *
 * @public
 */
export interface RoundPassedOver {
  /** The last day of the period, or the day of the event. */
  endsOn: IsoDate;
  /** The name of the event, if it is one. */
  event?: string;
  /** The rulebook's `recurring.trackedFrom`, which must be on or before `endsOn` for the period to count. */
  trackedFrom: IsoDate;
  /** How many people filed for it. */
  people: number;
}

function listOf<Entry>(list: readonly Entry[] | null | undefined): readonly Entry[] {
  return Array.isArray(list) ? list : [];
}

/** Whether anybody has a return that the rulebook counts. */
export function hasReturns(attesters: readonly Attester[], options: DecideOptions): boolean {
  return attesters.some(
    (each) => listOf(each.returns).length > 0 && countedReturns(each, options).length > 0,
  );
}

/**
 * The last period before tracking began, if a quarter of the people filed for it. Returns that were all in before
 * tracking began are only old history, once a tracked period has ended.
 */
function periodPassedOver(attesters: readonly Attester[], options: DecideOptions): RoundPassedOver | null {
  const { trackedFrom, periodsEnd = [] } = options.rulebook?.recurring ?? {};
  if (!trackedFrom) return null;
  const year = Number(trackedFrom.slice(0, 4));
  const ends = [year - 1, year, year + 1].flatMap((each) => periodsEnd.map((day) => `${each}-${day}`)).sort();
  const endsOn = ends.findLast((day) => day < trackedFrom);
  const next = ends.find((day) => day >= trackedFrom);
  if (!endsOn || !next) return null;

  // A return that states its period says so to within a month. One that does not is filed within three.
  const monthEnd = `${endsOn.slice(0, 8)}28`;
  const [stated, filed] = [1, 3].map((months) => addPeriod(monthEnd, { months })) as [IsoDate, IsoDate];
  const answers = (each: FiledReturn) => {
    const day = each?.coversTo ?? each?.filedOn;
    const isNear = endsOn <= day && day < next && day <= (each.coversTo ? stated : filed);
    return isNear && (options.asAt <= next || each.filedOn >= trackedFrom);
  };
  // A joiner's return is for their joining, and somebody with a start of their own is tracked from that.
  const isOwn = ({ cycleOpenedOn, rosterEvents }: Attester) =>
    cycleOpenedOn ||
    listOf(rosterEvents).some((event) => event?.kind === "joined" && (event.on ?? "") > endsOn);
  const { length: people } = attesters.filter(
    (each) =>
      listOf(each.returns).some(answers) && !isOwn(each) && countedReturns(each, options).some(answers),
  );
  return people * 4 >= attesters.length ? { endsOn, trackedFrom, people } : null;
}

/** An event that last happened to everybody before tracking began, if anybody has filed since. */
function eventPassedOver(attesters: readonly Attester[], options: DecideOptions): RoundPassedOver | null {
  const { recurring, amendments = [] } = options.rulebook ?? {};
  if (!recurring) return null;
  const { trackedFrom } = recurring;
  const last = [recurring, ...amendments]
    .flatMap(({ events = {} }) => Object.entries(events))
    .flatMap(([event, { on = [] }]) => on.map((endsOn) => ({ event, endsOn })))
    .filter(({ endsOn }) => endsOn <= options.asAt)
    .sort((a, b) => a.endsOn.localeCompare(b.endsOn))
    .at(-1);
  if (!last || last.endsOn >= trackedFrom) return null;
  const { length: people } = attesters.filter((each) =>
    countedReturns(each, options).some(({ filedOn }) => filedOn >= last.endsOn),
  );
  return people > 0 ? { ...last, trackedFrom, people } : null;
}

export function roundPassedOver(
  attesters: readonly Attester[],
  options: DecideOptions,
): RoundPassedOver | null {
  return periodPassedOver(attesters, options) ?? eventPassedOver(attesters, options);
}

/**
 * Under a rulebook that lists no kinds, holds whoever has a return of another rulebook's kind, since it would pass
 * for this one's too. That is one error, where it is first given.
 */
export function kindChecker(
  { factLines }: Partial<Register>,
  rulebook: Rulebook,
  others: readonly Rulebook[],
  log: DiagnosticLog,
): (attester: Attester, person: number) => Attester {
  const owners = new Map(
    others.flatMap(({ id, kinds = [] }) => kinds.map((kind) => [comparableRole(kind), id])),
  );
  if (rulebook.kinds || owners.size === 0) return (attester) => attester;
  let isTold = false;
  return (attester, person) => {
    const ids = listOf(attester.returns).map(
      (each) => typeof each?.kind === "string" && owners.get(comparableRole(each.kind)),
    );
    const at = ids.findIndex(Boolean);
    if (at < 0) return attester;
    const detail = `rulebook "${rulebook.id}" lists no kinds, so it would count a return that is for "${ids[at]}"`;
    if (!isTold) {
      const message = `A return of the kind "${shortened(attester.returns[at]?.kind ?? "")}" cannot be told apart: ${detail}. Give "${rulebook.id}" its own "kinds".`;
      const diagnostic: Diagnostic = { code: "kinds_not_listed", severity: "error", message };
      const line = factLines?.[person]?.find(({ field, index }) => field === "returns" && index === at);
      log.add(line ? located(diagnostic, line) : diagnostic);
    }
    isTold = true;
    return { ...attester, unreadable: [...listOf(attester.unreadable), { field: "returns", detail }] };
  };
}

/**
 * Holds whoever has an event that none of the rulebooks lists, since they would otherwise owe nothing for it. Each
 * such name is one error, where it is first given.
 */
export function eventChecker(
  { factLines }: Partial<Register>,
  rulebooks: readonly Rulebook[],
  log: DiagnosticLog,
): (attester: Attester, person: number) => Attester {
  const listed = rulebooks
    .flatMap(({ recurring, amendments = [] }) => [recurring, ...amendments])
    .flatMap((terms) => Object.keys(terms?.events ?? {}));
  const known = new Set(listed.map(comparableRole));
  const told = new Set<string>();
  return (attester, person) => {
    let detail: string | undefined;
    for (const [at, event] of listOf(attester.events).entries()) {
      const key = typeof event?.name === "string" && comparableRole(event.name);
      if (!key || known.has(key)) continue;
      const name = shortened(event.name);
      detail = `no rulebook lists their event "${name}"`;
      if (told.has(key)) continue;
      told.add(key);
      const nearest = log.wouldKeep("error") && nearestWord(name, listed);
      const message = `No rulebook of this check lists the event "${name}", so nobody would owe a return for it. Correct its name${nearest ? `, perhaps to "${nearest}"` : ""}, or give the rulebook that is about it.`;
      const diagnostic: Diagnostic = { code: "unknown_event", severity: "error", message };
      const line = factLines?.[person]?.find(({ field, index }) => field === "events" && index === at);
      log.add(line ? located(diagnostic, line) : diagnostic);
    }
    if (!detail) return attester;
    return { ...attester, unreadable: [...listOf(attester.unreadable), { field: "rosterEvents", detail }] };
  };
}
