import type { Label, PersonLabel } from "@attest/extract/eval";

/** A lead whose return was due on 2 May 2026, with grace to 16 May, and who has filed nothing. */
export function person(ref: string, values: Partial<PersonLabel> = {}): PersonLabel {
  return {
    person_ref: ref,
    role: "engagement_lead",
    roster_event: "none",
    cycle_opened_on: "2025-11-03",
    return_filed_on: null,
    return_covers_to: null,
    declared_relationship: null,
    earlier_declared_relationship: null,
    relationship_disposed_on: null,
    due_on: "2026-05-02",
    status: "missing",
    ...values,
  };
}

export const IN_ORDER = {
  return_filed_on: "2026-05-01",
  return_covers_to: "2026-05-31",
  declared_relationship: "nothing to declare",
  status: "satisfied",
} as const;

export function label(attesters: PersonLabel[], values: Partial<Label> = {}): Label {
  return {
    register_id: "eng-1",
    engagement_ref: "ENG-1",
    as_at_date: "2026-06-30",
    rulebook_id: "IAR-1",
    needs_owner_review: false,
    attesters,
    ...values,
  };
}
