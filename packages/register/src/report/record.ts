import {
  type Attester,
  type Decision,
  type FiledReturn,
  type IsoDate,
  type Movement,
  type Status,
  summarizeFacts,
} from "@attest/rulebook";
import type { CheckedRegister, NotChecked } from "../check/outcome.js";
import type { Diagnostic } from "../model/diagnostics.js";
import type { SourceLine } from "../model/register.js";
import { fileNameOf } from "./file-name.js";
import { noticesOf } from "./notices.js";
import { quotedFileOf, sourceLinesOf } from "./source-lines.js";

/**
 * One person in a {@link RegisterRecord}. What is absent or unreadable is `null`.
 *
 * @public
 */
export interface AttesterRecord {
  /** Who it is. */
  person_ref: string;
  /** The rulebook's name for their role, or else the role as written. */
  role: string | null;
  /** The kind of their latest movement. */
  roster_event: Movement["kind"] | "none";
  /** The day their cycle opened. */
  cycle_opened_on: IsoDate | null;
  /** The filing day of the return that they filed last, by the day of the check. */
  return_filed_on: IsoDate | null;
  /** The last day that it covers. */
  return_covers_to: IsoDate | null;
  /** What it declares. A list is joined with `; `. */
  declared_relationship: string | null;
  /** What the latest earlier return that differs from it declares, or else the latest earlier one. */
  earlier_declared_relationship: string | null;
  /** The earliest disposal among the declared items. */
  relationship_disposed_on: IsoDate | null;
  /** The due date. */
  due_on: IsoDate | null;
  /** Where they stand. */
  status: Status;
  /** The lines that their facts came from. Present if a model read them. */
  source_lines?: SourceLine[];
}

/**
 * A line of `attest check --format record`: a register with a flat entry for each person. Labels for grading
 * a reader have the same form.
 *
 * @public
 */
export interface RegisterRecord {
  /** The file's name, without its folder or extension. */
  register_id: string;
  /** The engagement that it is for. */
  engagement_ref: string;
  /** The day of the check. */
  as_at_date: IsoDate;
  /** The `id` of the rulebook applied. */
  rulebook_id: string;
  /** The register's own notes. */
  register_note: string | null;
  /** Whether its owner must look at it. */
  needs_owner_review: boolean;
  /** That the rulebook is illustrative, or that a model read the facts. */
  notices: string[];
  /** The name of the model, if one read the facts. */
  read_by_model?: string;
  /** What was wrong with the register. Present if anything was. */
  diagnostics?: Diagnostic[];
  /** Everybody on the roster, in its order. */
  attesters: AttesterRecord[];
}

function registerId(source: string): string {
  const name = fileNameOf(source);
  const dot = name.lastIndexOf(".");
  return dot > 0 ? name.slice(0, dot) : name;
}

function declaredIn(filed: FiledReturn | null): string | null {
  const declared = filed?.declared ?? null;
  return Array.isArray(declared) ? declared.join("; ") : declared;
}

export function attesterRecord(checked: CheckedRegister, index: number): AttesterRecord {
  const { register, asAt, rulebook } = checked;
  const { ref, role, dueOn, status } = checked.decisions[index] as Decision;
  const facts = summarizeFacts(register.attesters[index] as Attester, { asAt, rulebook });
  return {
    person_ref: ref,
    role,
    roster_event: facts.movement ?? "none",
    cycle_opened_on: facts.cycleOpenedOn,
    return_filed_on: facts.latestReturn?.filedOn ?? null,
    return_covers_to: facts.latestReturn?.coversTo ?? null,
    declared_relationship: declaredIn(facts.latestReturn),
    earlier_declared_relationship: declaredIn(facts.earlierReturn),
    relationship_disposed_on: facts.disposedOn,
    due_on: dueOn,
    status,
    ...(register.extraction && { source_lines: sourceLinesOf(register, index) }),
  };
}

/** All but the people, so that a long roster can be written a person at a time. */
export function recordHeader(checked: CheckedRegister): Omit<RegisterRecord, "attesters"> {
  const { register, diagnostics } = checked;
  return {
    register_id: registerId(quotedFileOf(register)),
    engagement_ref: register.engagementRef,
    as_at_date: checked.asAt,
    rulebook_id: checked.rulebook.id,
    register_note: register.note,
    needs_owner_review: checked.needsOwnerReview,
    notices: noticesOf(checked),
    ...(register.extraction && { read_by_model: register.extraction.model }),
    ...(diagnostics.length > 0 && { diagnostics }),
  };
}

/** It has no `attesters`, because an empty list would read as a register with nobody to chase. */
export function failureRecord({ source, engagementRef, diagnostics }: NotChecked): object {
  return {
    register_id: registerId(source),
    engagement_ref: engagementRef,
    not_checked: true,
    needs_owner_review: true,
    diagnostics,
  };
}

/**
 * Flattens a register that was checked, as `attest check --format record` does.
 *
 * @example
 * ```ts
 * const sheet = "person,role,cycle opened,filed\nP-1,engagement_lead,2025-11-03,";
 * const [outcome] = await checkFile(new TextEncoder().encode(sheet), { name: "a.csv", asAt: "2026-06-30" });
 * outcome?.ok && registerRecord(outcome).attesters[0]?.due_on; // => "2026-05-02"
 * ```
 *
 * @public
 */
export function registerRecord(checked: CheckedRegister): RegisterRecord {
  const attesters = checked.decisions.map((_, index) => attesterRecord(checked, index));
  return { ...recordHeader(checked), attesters };
}
