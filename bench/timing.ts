export type Contender = () => unknown;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] as number;
}

/**
 * The median time of each contender, in milliseconds. They take turns, so that a busy moment costs all alike.
 * The first round only warms them up. No collection is forced between turns: that discards compiled code.
 */
export async function race<Name extends string>(
  contenders: Record<Name, Contender>,
  rounds: number,
): Promise<Record<Name, number>> {
  const turns = (Object.entries(contenders) as [Name, Contender][]).map(([name, run]) => ({
    name,
    run,
    times: [] as number[],
  }));
  for (let round = 0; round <= rounds; round++) {
    for (const { run, times } of turns) {
      const start = performance.now();
      await run();
      if (round > 0) times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(turns.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}
