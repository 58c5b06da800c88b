import { decide, defineRestricted, parseRestricted } from "@attest/rulebook";
import { describe, expect, test } from "vitest";
import { attesterOf } from "./notation.js";

const asAt = "2026-06-30";

function found(entities, attester) {
  const { matters } = decide(attester, { asAt, restricted: defineRestricted(entities) });
  return matters.filter(({ code }) => code === "restricted_interest");
}

const FORMS = "inc ltd limited plc llc llp lp corp corporation co sa ag gmbh nv bv".split(" ");

// biome-ignore format: a row for each case
test.each([
  [{ name: "Zoë’s Café Limited" }, "shares in ZOË'S CAFÉ", true],
  [{ name: "Corvane Energy" }, "The old Corvane; Energy", false],
  [{ name: "Corvane Energy" }, "Corvane Wind Energy", false],
  [{ name: "Corvane Energy" }, "Corvane Corvane-Energy bonds", true],
  [{ name: "Corvane" }, "Corvanetics", false],
  [{ name: "Fund 7" }, "Fund 71", false],
  [{ name: "Corvane Co. Ltd" }, "Corvane", true],
  [{ name: "Ltd Co" }, "a ltd", true],
  [{ name: "Ltd Co" }, "a loan", false],
  [{ name: "Corvane Zinc" }, "Corvane Tin", false],
  [{ name: "Corvane Coal" }, "Corvane Oil", false],
  ...FORMS.map((form) => [{ name: `Corvane ${form}` }, "Corvane", true]),
  [{ name: "X", aliases: ["Old Name plc"] }, "old name", true],
  [{ name: "X", symbols: ["ALL"] }, "all", false],
  [{ name: "X", symbols: ["ALL"] }, "ALL; all", true],
  [{ name: "X", symbols: ["ALL"] }, "all; ALL", true],
  [{ name: "X", symbols: ["ＢＲＫ.B"] }, "10 BRK/B", true],
  [{ name: "X", symbols: ["CVE CO"] }, "CVE", false],
  [{ name: "X", symbols: ["A"] }, "N/A", false],
  [{ name: "Y", aliases: null, symbols: null, from: null, until: null }, "Y", true],
])("%j and %j: %s", (entity, text, isNamed) => {
  const expected = isNamed ? [entity.name] : [];
  const holder = { ...attesterOf("nothing filed"), holdings: [{ relationship: text, disposedOn: null }] };
  const declarer = { ...holder, holdings: [], returns: [{ filedOn: asAt, coversTo: asAt, declared: ["cash", text] }] };
  for (const attester of [holder, declarer]) expect(found([entity], attester).map(({ about }) => about)).toEqual(expected);
});

// biome-ignore format: a row for each case
test.each([
  ['no opening date; holds "X"', {}, null],
  ['holds "X" disposed 2025-11-03', {}, "2025-11-03"],
  ['holds "X" disposed 2025-11-02', {}, undefined],
  ['holds "X" acquired 2026-02-01; holds "X" acquired 2026-01-01', {}, "2026-02-01"],
  ['holds "X" acquired 2026-02-01', { until: "2026-02-01" }, "2026-02-01"],
  ['holds "X" acquired 2026-02-01', { until: "2026-01-31" }, undefined],
  ['holds "X"', { from: "2026-07-01" }, undefined],
  ['holds "X"; vacated 2026-03-01', { from: "2026-03-01" }, "2026-03-01"],
  ['holds "X"; vacated 2026-03-01', { from: "2026-03-02" }, undefined],
  ['holds "X"; vacated', { from: asAt }, asAt],
  ['holds "X"; joined 2026-03-01', { from: asAt }, asAt],
  ['holds "X"; joined 2026-07-01', {}, undefined],
  ['holds "X"; role "engagement administrator"', {}, undefined],
  ['filed 2026-04-20 to 2026-03-31 declaring "X"', { until: "2026-03-31" }, "2026-04-20"],
  ['filed 2026-04-20 to 2026-03-31 declaring "X"', { until: "2026-03-30" }, undefined],
  ['filed 2026-04-20 to 2026-05-02 declaring "X"', {}, "2026-04-20"],
  ['filed 2026-04-20 declaring "X"', { from: asAt }, asAt],
  ['filed 2026-04-21; filed 2026-04-20 declaring "X"', { from: "2026-04-21" }, undefined],
])("%s, of an entity with %j, is a match since %s", (facts, dates, since) => {
  expect(found([{ name: "X", ...dates }], attesterOf(facts))[0]?.since).toBe(since);
});

describe("a list", () => {
  test("is kept as a frozen copy", () => {
    const entities = [{ name: "№", aliases: null, from: "2026-01-01", until: "2026-01-01" }];
    const { ok, restricted } = parseRestricted(entities);
    expect([ok, JSON.stringify(restricted), restricted[Symbol.toStringTag]]).toEqual([
      true,
      JSON.stringify(entities),
      "Restricted",
    ]);
    expect([Object.isFrozen(restricted[0]), Object.isFrozen(entities[0])]).toEqual([true, false]);
    expect(parseRestricted([]).ok).toBe(true);
  });

  // biome-ignore format: a row for each fault
  test.each([
    [{}, "", "write a list of entities, not an object", "invalid"],
    [[null], "[0]", 'write an object with a "name", not null', "invalid"],
    [[{}], "[0].name", "is absent: write text with a letter or digit", "absent"],
    [[{ name: "A" }, { name: "B", aliases: ["?"] }], "[1].aliases[0]", 'write text with a letter or digit, not "?"', "invalid"],
    [[{ name: "A", symbols: "A" }], "[0].symbols", 'write a list of texts, not "A"', "invalid"],
    [[{ name: "A", symbol: [] }], "[0].symbol", 'is not a known key: remove it, or write "symbols" if that is meant', "unknown_key"],
    [[{ name: "A", from: "2026-02-30", until: "2026-01-01" }], "[0].from", 'write a real day from 1900 to 2999 as "yyyy-mm-dd", not "2026-02-30"', "invalid"],
    [[{ name: "A", from: "2026-01-02", until: "2026-01-01" }], "[0].until", 'is before "from", 2026-01-02: correct one of them', "conflict"],
  ])("%j is refused", (value, path, message, code) => {
    expect(parseRestricted(value)).toEqual({ ok: false, problems: [{ path, message, code }] });
    expect(() => defineRestricted(value)).toThrow(`The restricted list has 1 problem:\n  ${path && `${path}: `}${message}`);
  });

  test.each([[[{ name: "A" }]], [null]])("%j was not parsed, and throws", (restricted) => {
    const error = new TypeError("restricted is not parsed: pass defineRestricted(entities)");
    expect(() => decide(attesterOf("nothing filed"), { asAt, restricted })).toThrow(error);
  });
});
