import fc from "fast-check";
import { asJson, maybe, mostly, rarely, upTo } from "./choices.ts";
import { damage, farDate } from "./damage.ts";
import { startDay } from "./dates.ts";
import { buildEntity, buildResolutions, entityPlan, resolutionsPlan } from "./matters.ts";
import { buildPerson, personPlan } from "./people.ts";
import { amendmentPlan, buildAmendments, buildRulebook, rulebookPlan } from "./rulebooks.ts";
import { twist } from "./twists.ts";

const casePlan = fc.record({
  start: startDay,
  policy: rulebookPlan,
  amendments: maybe(upTo(3, amendmentPlan)),
  person: personPlan,
  entities: maybe(upTo(3, entityPlan)),
  twists: mostly(2, fc.tuple(twist), upTo(2, twist)),
  resolutions: resolutionsPlan,
  harm: rarely(7, fc.oneof({ weight: 2, arbitrary: damage }, { weight: 1, arbitrary: farDate })),
});

/**
 * `{ attester, asAt, rulebook, restricted }`, all plain JSON. The rulebook and the list of restricted entities are
 * always valid; the attester may not be.
 */
export const anyCase = fc.noBias(casePlan).map((plan) => {
  const rulebook = buildRulebook(plan.policy, plan.start);
  const { attester, asAt, days, holdingDays } = buildPerson(plan.person, rulebook, plan.start);
  if (plan.amendments) rulebook.amendments = buildAmendments(plan.amendments, rulebook, days);
  const restricted = (plan.entities ?? []).map((one) => buildEntity(one, [...days, ...holdingDays, asAt]));
  const built = { attester, asAt, rulebook, restricted };
  for (const change of plan.twists) change(built);
  if (plan.resolutions) attester.resolutions = buildResolutions(plan.resolutions, built);
  plan.harm?.(attester, built.asAt);
  return asJson(built);
});
