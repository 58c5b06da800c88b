// Signs that a check, though every line was read, is not the one that was meant.
import {
  type Attester,
  addPeriod,
  type DecideOptions,
  type FiledReturn,
  type IsoDate,
} from "@attest/rulebook";
import { countedReturns } from "@attest/rulebook/internal";
import { listOf } from "./doubts.js";

/**
 * A period, or an event for everybody, that people have filed for, and that the rulebook asks nothing about, because
 * it was before the first day that is tracked. Whoever missed it is not chased.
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
