import type { Attester, Reason, Status } from "@attest/rulebook";
import { type Almanac, type ConditionProperties, Engine } from "json-rules-engine";
import { dateOf, type EngineFacts, engineFacts } from "./engine-facts.js";
import { type Answer, DUE_DAYS, EXEMPT_ROLE, GRACE_DAYS } from "./peer.js";

type Fact = keyof EngineFacts | "graceEndsOn";

const when = (fact: Fact, operator: string, value: unknown): ConditionProperties => ({
  fact,
  operator,
  value,
});
const after = (fact: Fact, other: Fact) => when(fact, "greaterThan", { fact: other });
const noReturn = when("filedOn", "equal", null);
const coversTooLittle = after("endsOn", "coversTo");
const isPastDue = after("asAt", "dueOn");

// biome-ignore format: a line for each row
const ROWS: [Status, Reason, ...ConditionProperties[]][] = [
  ["not_required", "role_exempt", when("role", "equal", EXEMPT_ROLE)],
  ["not_required", "role_vacated", when("movement", "equal", "role_vacated")],
  ["not_required", "new_joiner", when("movement", "equal", "joined_mid_cycle")],
  ["not_required", "waived", when("waivedUntil", "greaterThanInclusive", { fact: "asAt" })],
  ["not_determinable", "role_unknown", when("role", "notIn", Object.keys(DUE_DAYS))],
  ["not_determinable", "cycle_not_recorded", when("endsOn", "equal", null)],
  ["not_determinable", "period_not_stated", when("filedOn", "notEqual", null), when("coversTo", "equal", null)],
  ["not_determinable", "declaration_not_stated", when("undeclared", "equal", true)],
  ["missing", "no_return", noReturn, isPastDue],
  ["not_yet_due", "no_return", noReturn],
  ["contradicted", "returns_disagree", when("declarations", "greaterThan", 1)],
  ["contradicted", "declared_after_disposal", when("goneOn", "lessThan", { fact: "filedOn" })],
  ["stale", "filed_late", after("filedOn", "graceEndsOn")],
  ["stale", "wrong_period", coversTooLittle, isPastDue],
  ["not_yet_due", "wrong_period", coversTooLittle],
];

const engine = new Engine();
engine.addFact(
  "graceEndsOn",
  async (_: unknown, almanac: Almanac) => (await almanac.factValue<number>("dueOn")) + GRACE_DAYS,
);
for (const [index, [status, reason, ...all]] of ROWS.entries()) {
  engine.addRule({
    priority: ROWS.length - index,
    conditions: { all },
    event: { type: status, params: { reason } },
  });
}
engine.on("success", () => {
  engine.stop();
});

export async function jsonRulesEngine(attester: Attester, asAt: string): Promise<Answer> {
  const facts = engineFacts(attester, asAt);
  const [event] = (await engine.run(facts)).events;
  const status = (event?.type ?? "satisfied") as Status;
  return { status, reason: event?.params?.reason ?? "in_order", dueOn: dateOf(facts.dueOn) };
}
