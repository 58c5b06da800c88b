import { addFact, decodeText, parseLayout, parseRegisters } from "@attest/register";
import { generateCorpus } from "@attest/register/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyFact } from "./any-fact.js";
import { text } from "./register-text.js";

const HOLDING = { holding: { relationship: "a loan", disposedOn: "2026-02-01" } };
const LINE = "a loan -- disposed 2026-02-01";
const OLD = "P-2   fund -- current";

describe("the line", () => {
  test.each([
    ["replaces a placeholder", "  none", `  P-1   ${LINE}`],
    ["goes after the last fact", `${OLD}\n\n`, `${OLD}\nP-1   ${LINE}\n\n`],
    ["goes under an empty heading", "", `P-1   ${LINE}\n`],
    ["lines up", "P-2       fund -- current", `P-2       fund -- current\nP-1       ${LINE}`],
    ["takes a tab", "P-2\tfund -- current", `P-2\tfund -- current\nP-1\t${LINE}`],
    ["takes a single space", "P-2 fund -- current", `P-2 fund -- current\nP-1 ${LINE}`],
    ["takes a bullet", ` • ${OLD}`, ` • ${OLD}\n • P-1   ${LINE}`],
    ["takes the next number", `9. ${OLD}`, `9. ${OLD}\n10. P-1   ${LINE}`],
    ["leaves a mistake", "P-1   x -- disposed 2026-02-30", `P-1   x -- disposed 2026-02-30\nP-1   ${LINE}`],
  ])("%s", (_, before, after) => {
    const around = { above: "\ufeffA title\n", below: "## Prepared By\nJo\n\n## Extra\nkept" };
    for (const ending of ["\n", "\r\n"]) {
      const file = (holdings) => text({ ...around, holdings }).replaceAll("\n", ending);
      expect(addFact(file(before), { ref: "p-1", ...HOLDING })).toEqual({ ok: true, text: file(after) });
    }
  });

  test("is not taken for the rest of a wrapped return, and needs no line ending before it", () => {
    const before = "Attesters On Record\nP-1  a\nReturns Filed\nP-1  filed 2026-01-05\n      declared: x";
    const filed = { filedOn: "2026-02-01", coversTo: "2026-01-31", declared: [] };
    expect(addFact(before, { ref: "P-1", return: filed }).text).toBe(
      `${before}\nP-1  filed 2026-02-01   covering the period to 2026-01-31   declared: no interests to report`,
    );
  });

  test("goes under a firm's own heading", () => {
    const { layout } = parseLayout({ formatVersion: 1, headings: { roster: ["Team"], holdings: ["Held"] } });
    expect(addFact("Team\nP-1\ta\nHeld\nnil\n", { ref: "P-1", ...HOLDING }, { layout }).text).toBe(
      `Team\nP-1\ta\nHeld\nP-1\t${LINE}\n`,
    );
  });
});

const twoRegisters = (holdings = "none") =>
  text({ above: "## Engagement\nA\n" }) + text({ above: "## Engagement\nB\n", holdings });

test("of several registers, it goes in the one that is named", () => {
  expect(addFact(twoRegisters(), { ref: "P-1", engagementRef: "b", ...HOLDING }).text).toBe(
    twoRegisters(`P-1   ${LINE}`),
  );
});

test.each([
  [text(), { ref: "P-1" }, "", "just one of"],
  [text(), null, "", "just one of"],
  [text(), { ref: "P-1", ...HOLDING, rosterEvent: { kind: "joined", on: null } }, "", "just one of"],
  [text(), HOLDING, "ref", "pass text"],
  [text(), { ref: "P-9", ...HOLDING }, "ref", "not on the roster"],
  [
    text(),
    { ref: "P-1", holding: { relationship: "x", disposedOn: "1/2/26" } },
    "holding.disposedOn",
    "yyyy",
  ],
  [
    text(),
    { ref: "P-1", resolution: { closes: "late", on: "2026-01-01", by: "Jo" } },
    "resolution.closes",
    "late",
  ],
  [
    text(),
    { ref: "P-1", holding: { relationship: "x -- current y", disposedOn: null } },
    "holding",
    "read back",
  ],
  [twoRegisters(), { ref: "P-1", ...HOLDING }, "engagementRef", "several registers"],
  ["Attesters On Record\nP-1  a", { ref: "P-1", ...HOLDING }, "holding", "has no"],
  ["Dear all,", { ref: "P-1", ...HOLDING }, "", "cannot be read"],
])("refusal %#", (source, fact, path, words) => {
  expect(addFact(source, fact)).toMatchObject({
    ok: false,
    problems: [{ path, message: expect.stringContaining(words) }],
  });
});

test("afterwards, parsing gives the old facts and the new one, with the same diagnostics", () => {
  const texts = generateCorpus({ seed: 5, count: 40, style: "messy" }).map(({ bytes }) => decodeText(bytes));
  const spoilt = texts.map((each) => each.replace(/(filed\W+)\d/i, "$1?"));
  const withoutLines = (value) => JSON.parse(JSON.stringify(value).replace(/\bline \d+/g, "line"));
  const said = ({ diagnostics }) =>
    withoutLines(diagnostics.map(({ code, message, text }) => [code, message, text]));
  const fact = fc.oneof(...Object.entries(anyFact).map(([key, each]) => fc.tuple(fc.constant(key), each)));
  fc.assert(
    fc.property(fc.constantFrom(...texts, ...spoilt), fc.nat(), fact, (source, number, [key, value]) => {
      const [before] = parseRegisters(source).registers;
      fc.pre(before !== undefined);
      const attesters = structuredClone(before.attesters);
      const attester = attesters[number % attesters.length];
      attester[`${key}s`] = [...(attester[`${key}s`] ?? []), value];

      const result = addFact(source, { ref: attester.ref, [key]: value });
      expect(result.problems).toBeUndefined();
      const [after] = parseRegisters(result.text).registers;
      expect(withoutLines(after.attesters)).toEqual(withoutLines(attesters));
      expect([said(after), after.note]).toEqual([said(before), before.note]);

      const [old, now] = [source, result.text].map((each) => each.split(/\r\n?|\n/));
      const at = now.findIndex((line, index) => line !== old[index]);
      const isPlaceholder = now.length === old.length && /\b(?:no|none|nil|n\/a)\b|^\W*$/i.test(old[at]);
      expect(now.toSpliced(at, 1)).toEqual(isPlaceholder ? old.toSpliced(at, 1) : old);
    }),
    { numRuns: 300 },
  );
});
