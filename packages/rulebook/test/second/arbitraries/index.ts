import fc from "fast-check";
import { asJson, rarely } from "./choices.ts";
import { damage } from "./damage.ts";
import { startDay } from "./dates.ts";
import { buildPerson, personPlan } from "./people.ts";
import { buildRulebook, rulebookPlan } from "./rulebooks.ts";

/** `{ attester, asAt, rulebook }`, all plain JSON. The rulebook is always valid; the attester may not be. */
export const anyCase = fc
  .noBias(fc.tuple(startDay, rulebookPlan, personPlan, rarely(12, damage)))
  .map(([start, policy, person, harm]) => {
    const rulebook = buildRulebook(policy, start);
    const { attester, asAt } = buildPerson(person, rulebook, start);
    harm?.(attester);
    return { attester: asJson(attester), asAt, rulebook };
  });
