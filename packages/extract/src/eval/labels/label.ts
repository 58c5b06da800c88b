import type { AttesterRecord } from "@attest/register/report";
import type { Attester, IsoDate } from "@attest/rulebook";

/**
 * The right answers for one person.
 *
 * @public
 */
export interface PersonLabel extends AttesterRecord {
  /** All their facts. Give them where the flat values cannot hold what decides, such as a waiver. */
  facts?: Attester;
}

/**
 * The right answers for one register: a line of `attest check --format record`, checked by a person.
 *
 * @public
 */
export interface Label {
  /** The name of the register's file, without its folder or extension. */
  register_id: string;
  /** The engagement. It tells apart the registers of one file. */
  engagement_ref: string;
  /** The day for which the answers hold. */
  as_at_date: IsoDate;
  /** The `id` of the rulebook under which they hold. */
  rulebook_id: string;
  /** Whether its owner must look at it. */
  needs_owner_review: boolean;
  /** Everybody on its roster, but for the `unlabelled`. */
  attesters: PersonLabel[];
  /** People on the roster whom nobody has checked. They are not graded, and do not count as invented. */
  unlabelled?: string[];
}

/** The values that a reader reads, as against those that are worked out from them. */
export const FIELDS = [
  "role",
  "roster_event",
  "cycle_opened_on",
  "return_filed_on",
  "return_covers_to",
  "declared_relationship",
  "earlier_declared_relationship",
  "relationship_disposed_on",
] as const;

export type FlatValues = Pick<AttesterRecord, "person_ref" | (typeof FIELDS)[number]>;
