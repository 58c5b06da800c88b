/** A stream of choices that depends on its seed alone (mulberry32), the same on every platform. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = seed | 0;
  }

  #fraction(): number {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  /** A whole number from `least` to `most`, both included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.#fraction() * (most - least + 1));
  }

  oneIn(times: number): boolean {
    return this.between(1, times) === 1;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)] as T;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last -= 1) {
      const other = this.between(0, last);
      [result[last], result[other]] = [result[other] as T, result[last] as T];
    }
    return result;
  }

  /** Deals from a pack that is shuffled again when it runs out, so that no choice gets ahead of another. */
  dealer<T>(choices: readonly T[]): () => T {
    let pack: T[] = [];
    return () => {
      if (pack.length === 0) pack = this.shuffled(choices);
      return pack.pop() as T;
    };
  }

  /** A stream of its own, so that what is drawn from one changes nothing in the other. */
  fork(): Random {
    return new Random(this.between(0, 2 ** 32 - 1));
  }
}

export function checkWholeNumber(name: string, value: unknown, least: number, most: number): void {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return;
  throw new TypeError(`${name}: pass a whole number from ${least} to ${most}, not ${String(value)}`);
}

export function checkSeedAndPeople(seed: unknown, people: unknown): void {
  checkWholeNumber("seed", seed, 0, 2 ** 32 - 1);
  checkWholeNumber("people", people, 1, 10_000_000);
}
