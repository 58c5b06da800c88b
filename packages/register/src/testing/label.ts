import { type Attester, IAR1, illustrativeNotice } from "@attest/rulebook";
import type { AttesterRecord, RegisterRecord } from "../report/record.js";
import type { Plan, PlannedPerson } from "./plan.js";

/** The right answers for one generated person. */
export interface GeneratedPersonLabel extends AttesterRecord {
  /** The name of the case that they were built to be, such as `filed_day_after_grace`. */
  case: string;
  /** All their facts, where the flat values cannot hold what decides: a waiver or an extension. */
  facts?: Attester;
}

/** The right answers for one generated register, in the `record` format. */
export interface GeneratedLabel extends RegisterRecord {
  /** Everybody on the roster, in its order. */
  attesters: GeneratedPersonLabel[];
}

function labelPerson({ caseName, expected, story, dueOn, facts }: PlannedPerson): GeneratedPersonLabel {
  const { latest, earlier, declaredHolding, event } = story;
  return {
    person_ref: facts.ref,
    role: facts.role,
    roster_event: !event || "until" in event ? "none" : event.kind,
    cycle_opened_on: facts.cycleOpenedOn,
    return_filed_on: latest?.filedOn ?? null,
    return_covers_to: latest?.coversTo ?? null,
    declared_relationship: latest?.declared ?? null,
    earlier_declared_relationship: earlier?.declared ?? null,
    relationship_disposed_on: declaredHolding?.disposedOn ?? null,
    due_on: dueOn,
    status: expected.status,
    case: caseName,
    ...(expected.needsFacts && { facts }),
  };
}

/** Every value comes from how the people were built. Nothing here reads their facts back. */
export function labelRegister(id: string, { facts, people }: Plan): GeneratedLabel {
  return {
    register_id: id,
    engagement_ref: facts.engagementRef,
    as_at_date: facts.asAt,
    rulebook_id: IAR1.id,
    register_note: facts.note,
    needs_owner_review: people.some(({ expected }) => expected.review),
    notices: [illustrativeNotice(IAR1) as string],
    attesters: people.map(labelPerson),
  };
}
