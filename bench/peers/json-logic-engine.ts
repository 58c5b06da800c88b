import type { Attester, Reason, Status } from "@attest/rulebook";
import { LogicEngine } from "json-logic-engine";
import { dateOf, type EngineFacts, engineFacts } from "./engine-facts.js";
import { DUE_DAYS, EXEMPT_ROLE, GRACE_DAYS, type Peer } from "./peer.js";

const fact = (name: keyof EngineFacts) => ({ var: name });
const is = (name: keyof EngineFacts, value: unknown) => ({ "===": [fact(name), value] });

function ruleWhereEachRow(gives: (status: Status, reason: Reason) => unknown) {
  const oncePastDue = (status: Status, reason: Reason) => ({
    if: [{ ">": [fact("asAt"), fact("dueOn")] }, gives(status, reason), gives("not_yet_due", reason)],
  });

  // biome-ignore format: a line for each row
  return {
    if: [
      is("role", EXEMPT_ROLE), gives("not_required", "role_exempt"),
      is("movement", "role_vacated"), gives("not_required", "role_vacated"),
      is("movement", "joined_mid_cycle"), gives("not_required", "new_joiner"),
      { ">=": [fact("waivedUntil"), fact("asAt")] }, gives("not_required", "waived"),
      { "!": { in: [fact("role"), Object.keys(DUE_DAYS)] } }, gives("not_determinable", "role_unknown"),
      is("endsOn", null), gives("not_determinable", "cycle_not_recorded"),
      { and: [fact("filedOn"), is("coversTo", null)] }, gives("not_determinable", "period_not_stated"),
      fact("undeclared"), gives("not_determinable", "declaration_not_stated"),
      is("filedOn", null), oncePastDue("missing", "no_return"),
      { ">": [fact("declarations"), 1] }, gives("contradicted", "returns_disagree"),
      { and: [fact("goneOn"), { "<": [fact("goneOn"), fact("filedOn")] }] }, gives("contradicted", "declared_after_disposal"),
      { ">": [fact("filedOn"), { "+": [fact("dueOn"), GRACE_DAYS] }] }, gives("stale", "filed_late"),
      { "<": [fact("coversTo"), fact("endsOn")] }, oncePastDue("stale", "wrong_period"),
      gives("satisfied", "in_order"),
    ],
  };
}

const compiled = new LogicEngine().build(
  ruleWhereEachRow((status, reason) => ({ preserve: { status, reason } })),
) as (facts: EngineFacts) => { status: Status; reason: Reason };

export const jsonLogicEngine: Peer = (attester, asAt) => {
  const facts = engineFacts(attester, asAt);
  const { status, reason } = compiled(facts);
  return { status, reason, dueOn: dateOf(facts.dueOn) };
};

const compiledLean = new LogicEngine().build(ruleWhereEachRow((status) => status)) as (
  facts: EngineFacts,
) => Status;

/** The least that a team could write on this engine: it gives only a status, and formats no date. */
export function leanJsonLogicEngine(attester: Attester, asAt: string): Status {
  return compiledLean(engineFacts(attester, asAt));
}
