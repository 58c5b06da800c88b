import { STATUSES } from "@attest/register/report";
import * as v from "valibot";
import { date } from "./shapes.js";

const name = () => v.pipe(v.string(), v.regex(/\S/, "must not be blank"));

export function personLabelSchema() {
  return v.object({
    person_ref: name(),
    role: v.nullable(v.string()),
    roster_event: v.picklist(["none", "role_vacated", "joined_mid_cycle", "joined"]),
    cycle_opened_on: v.nullable(date()),
    return_filed_on: v.nullable(date()),
    return_covers_to: v.nullable(date()),
    declared_relationship: v.nullable(v.string()),
    earlier_declared_relationship: v.nullable(v.string()),
    relationship_disposed_on: v.nullable(date()),
    due_on: v.nullable(date()),
    status: v.picklist(STATUSES),
    facts: v.optional(
      v.pipe(v.looseObject({ ref: v.string() }), v.description("A whole attester, as in a JSON register.")),
    ),
  });
}

/** One line of a file of labels. Other keys are ignored. */
export function labelSchema() {
  return v.object({
    register_id: name(),
    engagement_ref: v.string(),
    as_at_date: date(),
    rulebook_id: name(),
    needs_owner_review: v.boolean(),
    attesters: v.pipe(v.array(personLabelSchema()), v.minLength(1, "must hold at least one person")),
    unlabelled: v.optional(v.array(name())),
  });
}
