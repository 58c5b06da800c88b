import { readFileSync } from "node:fs";
import * as engine from "@attest/rulebook";
import { expect, test } from "vitest";
import { everyFault } from "../bench/every-case/faults.js";
import { everyOrder } from "../bench/every-case/orders.js";
import { COSTLY_PROMISES, PROMISES } from "../bench/every-case/promises.js";
import { everyCase, SMALL_BOUND } from "../bench/every-case/run.js";

const page = readFileSync(new URL("../../../docs/every-case.md", import.meta.url), "utf8");

test("the promises hold on every case within the small bound, and the page gives its counts", () => {
  const results = [...everyCase(engine, SMALL_BOUND)];
  expect(results.find(({ ok }) => !ok)).toBeUndefined();
  for (const { who, freeDays, outlines, cases } of results) {
    const counts = [freeDays, outlines, cases].map((count) => count.toLocaleString("en-GB"));
    expect(page).toContain(`| ${who} | ${counts.join(" | ")} |`);
  }
});

test("the page names each promise", () => {
  expect(
    Object.keys({ ...PROMISES, ...COSTLY_PROMISES }).filter((name) => !page.includes(`\n| ${name} |`)),
  ).toEqual([]);
});

test("a broken promise stops the run, and gives the case", () => {
  const lenient = { ...engine, decide: (...given) => ({ ...engine.decide(...given), status: "satisfied" }) };
  expect([...everyCase(lenient, SMALL_BOUND)]).toMatchObject([
    { ok: false, broken: { promise: "Gate order", attester: { ref: "P-1" } } },
  ]);
});

test("each planted fault has its place in the source, and the page gives their number", () => {
  expect(page).toContain(`all ${everyFault().length} `);
});

/** For each two days: which is first, and whether they are on one day, a day apart, or further. */
const orderOf = (days) =>
  days.flatMap((a, index) => days.slice(0, index).map((b) => Math.max(-2, Math.min(2, a - b)))).join();
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

test.each([
  [3, [9, 14]],
  [4, [3]],
  [3, [1, 2]],
  [2, [7, null, 14]],
])("everyOrder(%i, %j) gives each order that real days can have, once", (count, distances) => {
  const real = new Set();
  for (const anyDistance of distances.includes(null) ? range(1, 9) : [0]) {
    const boundaries = [0];
    for (const distance of distances) boundaries.push(boundaries.at(-1) + (distance ?? anyDistance));
    const calendar = range(-2 * count - 1, boundaries.at(-1) + 2 * count + 1);
    const place = (days) => {
      if (days.length === count) real.add(orderOf([...boundaries, ...days]));
      else for (const day of calendar) place([...days, day]);
    };
    place([]);
  }
  const given = [...everyOrder(count, distances)].map(({ boundaries, days }) =>
    orderOf([...boundaries, ...days]),
  );
  expect(given.sort()).toEqual([...real].sort());
});
