import assert from "node:assert/strict";
import {
  assess,
  formatRegister,
  outlineText,
  parseRegisters,
  type Register,
  type RegisterFacts,
  referenceKey,
} from "@attest/register";
import { decide } from "@attest/rulebook";
import fc from "fast-check";
import { isError } from "../../src/model/diagnostics.js";
import { awkwardFacts, formatWord, hostileFacts, ordinaryFacts } from "./facts.js";
import { assertNobodyCleared, checked, slipsAt } from "./slips.js";
import type { Target } from "./target.js";

const FACT_SECTIONS = ["roster", "returns", "holdings", "rosterChanges"];
const asAt = "2026-06-30";

function hasError({ diagnostics }: Register): boolean {
  return diagnostics.some(isError);
}

/** In a section of facts, each line with a digit is either the source of something or reported. */
function assertNoLineVanishes(text: string, registers: readonly Register[]): void {
  const { lines, parts } = outlineText(text);
  const cited = registers.flatMap(({ factLines, diagnostics }) => [...factLines.flat(), ...diagnostics]);
  const seen = new Set(cited.map(({ line }) => line));
  const errors = registers.flatMap(({ diagnostics }) => diagnostics.filter(isError));
  const isIndented = (line: number) => /^\s/.test(lines[line - 1] ?? "");
  /** An error points at the words that are at fault, on any line of a wrapped fact, and stands for all of it. */
  const isInReportedFact = (line: number): boolean => {
    if (isIndented(line)) return errors.length > 0;
    let next = line + 1;
    while (isIndented(next) || lines[next - 1] === "") next++;
    return errors.some((error) => error.line !== undefined && error.line > line && error.line < next);
  };
  for (const { first, last } of parts.filter(({ section }) => FACT_SECTIONS.includes(section))) {
    for (let line = first; line <= last; line++) {
      const hasDigits = /\d\d/.test(lines[line - 1] ?? "");
      assert(seen.has(line) || !hasDigits || isInReportedFact(line), `line ${line} vanished`);
    }
  }
}

/** Nobody is `satisfied` or `not_required` in the written form who was not so before. */
function assertNoCleanerWritten(facts: RegisterFacts): void {
  const result = parseRegisters(formatRegister(facts));
  assert.equal(result.registers.length + result.failures.length, 1);
  const [again] = result.registers;
  if (!again || hasError(again)) return;
  assert.equal(again.attesters.length, facts.attesters.length);
  for (const [at, attester] of again.attesters.entries()) {
    const { status } = decide(attester, { asAt });
    if (status === "not_determinable") continue;
    assert.equal(status, decide(facts.attesters[at] ?? attester, { asAt }).status);
  }
}

function assertSound(register: Register): void {
  const { attesters, factLines, diagnostics } = register;
  assert.equal(factLines.length, attesters.length);
  assert.equal(new Set(attesters.map(({ ref }) => referenceKey(ref))).size, attesters.length);
  for (const { unreadable, ...facts } of attesters) {
    assert.deepEqual(decide(facts, { asAt }).problems, [], "a fact that the rules refuse was read");
    assert(!unreadable || hasError(register), "a field is unreadable, and no error says why");
  }
  assert(diagnostics.every(({ line = 1, column = 1 }) => line >= 1 && column >= 1));
  const result = assess(register, { asAt });
  assert(!result.ok || result.needsOwnerReview || !hasError(register));
  assertNoCleanerWritten(register);
}

const damage = fc.tuple(
  fc.nat(),
  fc.oneof(fc.nat(2), fc.nat(120)),
  fc.oneof(
    formatWord,
    fc.string({ unit: "binary", maxLength: 3 }),
    fc.constantFrom("\n", "\n   ", "\n---\n"),
  ),
);

const damagedText = fc
  .tuple(fc.oneof(ordinaryFacts, hostileFacts), fc.array(damage, { maxLength: 6 }))
  .map(([facts, damages]) =>
    damages.reduce((text, [place, length, words]) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + words + text.slice(at + length);
    }, formatRegister(facts)),
  );

export const anyTextIsReadSoundly = fc.property(
  fc.oneof({ weight: 9, arbitrary: damagedText }, fc.string({ unit: "binary" })),
  (text) => {
    const { registers, failures } = parseRegisters(text);
    assert(registers.length + failures.length > 0);
    assert(failures.every(({ diagnostics }) => diagnostics[0]?.severity === "error"));
    registers.forEach(assertSound);
    if (failures.length === 0) assertNoLineVanishes(text, registers);
  },
);

export const oneSlipClearsNobody = fc.property(ordinaryFacts, fc.noBias(fc.nat()), (facts, place) => {
  const text = formatRegister(facts);
  const before = checked(text);
  assert(before);
  const breaks = [...text.matchAll(/\n/g)].map(({ index }) => index);
  const lostBreak = slipsAt(text, breaks[place % breaks.length] ?? 0, [" "]);
  for (const slipped of [...slipsAt(text, place % text.length), ...lostBreak])
    assertNobodyCleared(before, slipped);
});

export const formatThenParse = fc.property(
  fc.oneof(awkwardFacts, ordinaryFacts),
  hostileFacts,
  (facts, hostile) => {
    const [register] = parseRegisters(formatRegister(facts)).registers;
    assert(register);
    const { source, factLines, diagnostics, diagnosticsOmitted, ...read } = register;
    assert.deepEqual(diagnostics, []);
    assert.deepEqual(read, facts);
    assertNoCleanerWritten(hostile);
  },
);

export const textTarget: Target = { name: "text", property: anyTextIsReadSoundly };
export const slipsTarget: Target = { name: "slips", property: oneSlipClearsNobody };
export const formatTarget: Target = { name: "format", property: formatThenParse };
