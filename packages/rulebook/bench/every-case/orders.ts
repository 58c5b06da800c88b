// Every way in which some days can fall among a cycle's boundaries. A day is a whole number here.

/** The days between each boundary and the next. `null` is a distance that can be anything from 1 up. */
export type Distances = readonly (number | null)[];

export interface Order {
  /** The boundaries, in order. The first is day 0. */
  boundaries: readonly number[];
  days: readonly number[];
}

/** Every list of steps that are each 1, for the next day, or 2, which stands for every longer step. */
function stepsOf(count: number): number[][] {
  return count === 0 ? [[]] : stepsOf(count - 1).flatMap((rest) => [1, 2].map((step) => [step, ...rest]));
}

/** The steps, with the last long one drawn out so that they add up to the distance, if they can. */
function fitted(steps: number[], distance: number | null): number[][] {
  const spare = distance === null ? 0 : steps.reduce((left, step) => left - step, distance);
  if (spare === 0) return [steps];
  const long = steps.lastIndexOf(2);
  return spare > 0 && long >= 0 ? [steps.with(long, 2 + spare)] : [];
}

function walk(from: number, steps: readonly number[], direction = 1): number[] {
  let day = from;
  return steps.map((step) => {
    day += step * direction;
    return day;
  });
}

/** Every way to put `count` different days after the last boundary so far, and on no boundary. */
function* placings(count: number, distances: Distances, { boundaries, days }: Order): Generator<Order> {
  const from = boundaries.at(-1) as number;
  const [distance, ...further] = distances;
  if (distance === undefined) {
    for (const steps of stepsOf(count)) yield { boundaries, days: [...days, ...walk(from, steps)] };
    return;
  }
  for (let here = 0; here <= count; here++) {
    for (const steps of stepsOf(here + 1).flatMap((each) => fitted(each, distance))) {
      const reached = walk(from, steps);
      const next = {
        boundaries: [...boundaries, ...reached.slice(here)],
        days: [...days, ...reached.slice(0, here)],
      };
      yield* placings(count - here, further, next);
    }
  }
}

/** Every list of `length` places, of `places` in all, that uses each of the first `needed`. */
function choicesOf(length: number, places: number, needed: number): number[][] {
  let lists: number[][] = [[]];
  for (let index = 0; index < length; index++) {
    lists = lists.flatMap((list) => Array.from({ length: places }, (_, place) => [...list, place]));
  }
  return lists.filter((list) => new Set(list.filter((place) => place < needed)).size === needed);
}

/**
 * One example of each order of `count` days and the boundaries. Two examples are of one order if, for each two of
 * their days or boundaries, both have the same one first, and both have them on one day, a day apart, or further.
 */
export function* everyOrder(count: number, distances: Distances): Generator<Order> {
  for (let apart = 0; apart <= count; apart++) {
    const choices = choicesOf(count, apart + distances.length + 1, apart);
    for (let early = 0; early <= apart; early++) {
      for (const steps of stepsOf(early)) {
        const start = { boundaries: [0], days: walk(0, steps, -1) };
        for (const { boundaries, days } of placings(apart - early, distances, start)) {
          const places = [...days, ...boundaries];
          for (const choice of choices)
            yield { boundaries, days: choice.map((place) => places[place] as number) };
        }
      }
    }
  }
}
