export function checkWholeNumber(name: string, value: unknown, least: number, most: number): void {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return;
  throw new TypeError(`${name}: pass a whole number from ${least} to ${most}, not ${String(value)}`);
}

export function checkSeedAndPeople(seed: unknown, people: unknown): void {
  checkWholeNumber("seed", seed, 0, 2 ** 32 - 1);
  checkWholeNumber("people", people, 1, 10_000_000);
}
