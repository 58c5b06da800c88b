import type { Attester, Holding, IsoDate, RosterEvent } from "@attest/rulebook";
import type { Random } from "./random.js";
import { INTERESTS, NIL_DECLARATIONS } from "./vocabulary.js";

/** A place in the list of days. Labels count along that list, so that they owe nothing to `decide()`. */
export type DayIndex = number;

const YEARS = [2022, 2023, 2024, 2025, 2026, 2027, 2028];

function daysOf(year: number): IsoDate[] {
  const lengths = [31, year % 4 === 0 ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
  const padded = (index: number) => String(index + 1).padStart(2, "0");
  return lengths.flatMap((length, month) =>
    Array.from({ length }, (_, day) => `${year}-${padded(month)}-${padded(day)}`),
  );
}

const DAYS = YEARS.flatMap(daysOf);

/** The days that a register may speak of. Some of their cycles cross 29 February 2024. */
export const AS_AT_DAYS = [DAYS.indexOf("2024-03-01"), DAYS.indexOf("2026-12-31")] as const;

export function dateOf(day: DayIndex): IsoDate {
  return DAYS[day] as IsoDate;
}

export interface PlainReturn {
  filedOn: IsoDate;
  coversTo: IsoDate | null;
  declared: string | null;
}

/** An attester whose declarations are text, as they are in a file. */
export interface PlainAttester extends Attester {
  returns: PlainReturn[];
}

/** What a case sets. The rest is that of somebody with a role, a recorded cycle and nothing else on file. */
export interface Story {
  role?: string | null;
  cycleOpenedOn?: null;
  dueOn?: IsoDate | null;
  latest?: PlainReturn;
  earlier?: PlainReturn;
  /** A holding that the latest return declares. */
  declaredHolding?: Holding;
  /** A holding that no return declares. */
  otherHolding?: Holding;
  event?: RosterEvent;
}

/** One person's cycle. Every number given to it counts days from their due date. */
export class Scene {
  readonly random: Random;
  /** The day of the register. */
  readonly today: number;
  readonly #due: DayIndex;

  constructor(random: Random, asAt: DayIndex, due: DayIndex) {
    this.random = random;
    this.today = asAt - due;
    this.#due = due;
  }

  /** The given day, or any from the first to the last. */
  day(first: number, last = first): IsoDate {
    return dateOf(this.#due + this.random.between(first, last));
  }

  /** A return that covers the cycle and declares nothing, filed on the given day or any up to the last. */
  filed(first: number, last = first): PlainReturn {
    const coversTo = this.random.oneIn(2) ? this.day(0) : this.day(1, 30);
    return { filedOn: this.day(first, last), coversTo, declared: this.random.pick(NIL_DECLARATIONS) };
  }

  inTime(): PlainReturn {
    return this.filed(-20, 0);
  }

  interest(): string {
    return this.random.pick(INTERESTS);
  }

  twoInterests(): [string, string] {
    return this.random.shuffled(INTERESTS).slice(0, 2) as [string, string];
  }

  /** A return in time, and the disposal of something that it declares, so many days after the filing. */
  disposal(daysAfterFiling: number): Story {
    const filing = this.random.between(-20, 0);
    const [relationship, other] = this.twoInterests();
    const declared = this.random.oneIn(3) ? `${other}; ${relationship}` : relationship;
    return {
      latest: { ...this.filed(filing), declared },
      declaredHolding: { relationship, disposedOn: this.day(filing + daysAfterFiling) },
    };
  }
}
