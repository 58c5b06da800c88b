// A second implementation of the rules, written from docs/rules.md alone. It is worth having only while it
// shares nothing with the product: change it from the page, never from the product's source.
import { cyclesOf, governingOf } from "./cycles.ts";
import { readFacts } from "./facts.ts";
import { findingsOf } from "./findings.ts";
import { decidingCycle, gate1, gate2, walk } from "./gates.ts";

function throughTheGates(facts, cycles, governing) {
  const recorded = cycles.find((cycle) => cycle.kind === "recorded");
  const early = { dueOn: recorded?.dueOn ?? null, graceEndsOn: recorded?.graceEndsOn ?? null, cycles: [] };

  const notRequired = gate1(facts);
  if (notRequired) return { status: "not_required", gate: 1, reason: notRequired, ...early };
  const notDeterminable = gate2(facts, cycles, governing);
  if (notDeterminable) return { status: "not_determinable", gate: 2, reason: notDeterminable, ...early };

  const walked = cycles.map((cycle) => ({ ...cycle, ...walk(facts, cycle, governing) }));
  const { status, gate, reason, dueOn, graceEndsOn } = decidingCycle(walked, facts.asAt);
  return { status, gate, reason, dueOn, graceEndsOn, cycles: walked.map(listed) };
}

function listed({ kind, endsOn, dueOn, graceEndsOn, status, reason }) {
  return { kind, endsOn, dueOn, graceEndsOn, status, reason };
}

export function secondDecide(attester, asAt, rulebookJson) {
  const facts = readFacts(attester, asAt, rulebookJson);
  const cycles = cyclesOf(facts);
  const governing = governingOf(facts, cycles);
  const decision = throughTheGates(facts, cycles, governing);
  return { ...decision, findings: findingsOf(facts, cycles, governing, decision) };
}
