// A record is also the form of a label, which is compared with it whole. So a key that a label cannot know is
// present only for a register that no label describes.
import { type FiledReturn, type IsoDate, type Movement, type Status, summarizeFacts } from "@attest/rulebook";
import type { CheckedRegister, NotChecked, ReadWith } from "../check/outcome.js";
import type { Diagnostic } from "../model/diagnostics.js";
import type { SourceLine, SourceSummary } from "../model/register.js";
import { engagementFromName } from "../model/results.js";
import { noticesOf } from "./cautions.js";
import type { OwedReturn } from "./owed.js";
import { entriesOf, type PersonEntry, quotedFileOf, type ReportOptions, rowOf } from "./row.js";
import { type Headline, headlineOf } from "./totals.js";

/** One person in a {@link RegisterRecord}. What is absent or unreadable is `null`. */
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
  /** What the register calls them. Present if it gives anybody a name or details. */
  name?: string | null;
  /** The cells that a layout carries, by their headers. Present with `name`. */
  details?: Record<string, string>;
  /** Their role as the register writes it. Present with `name`. */
  role_as_written?: string | null;
  /** Each return that is overdue and still to be filed. Present under a `recurring` rulebook. */
  owed?: OwedReturn[];
  /** What would resolve the row. Present with `owed`. */
  remedy?: string | null;
  /** Each return that falls due within `dueWithin` days. Present if that option was given. */
  coming_due?: OwedReturn[];
  /** What somebody must know before they act on the row. Present if there is anything. */
  cautions?: string[];
}

/**
 * A line of `attest check --format record`: a register with a flat entry for each person. Labels for grading
 * a reader have the same form.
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
  /** What was wrong with the register. Absent if nothing was wrong. */
  diagnostics?: Diagnostic[];
  /** What became of the rows of each file. Present if a layout's sources were read. */
  sources?: SourceSummary[];
  /** The settings that it was read and checked with. Present with `sources`. */
  read_with?: ReadWith | undefined;
  /** How many people are to chase, not decided, and for review. Present with `sources`. */
  headline?: Headline;
  /** The documents that lay among the inputs, in a format that is not read. Present if there were any. */
  passed_over?: string[];
  /** Everybody on the roster, in its order. */
  attesters: AttesterRecord[];
}

function declaredIn(filed: FiledReturn | null): string | null {
  const declared = filed?.declared ?? null;
  return Array.isArray(declared) ? declared.join("; ") : declared;
}

export function attesterRecord(entry: PersonEntry, { dueWithin }: ReportOptions): AttesterRecord {
  const { register, asAt, rulebook } = entry.checked;
  const { ref, role, dueOn, status } = entry.decision;
  const { name, details, roleAsWritten, lines, owed, remedy, comingDue, cautions } = rowOf(entry);
  const facts = summarizeFacts(entry.attester, { asAt, rulebook });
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
    ...(register.extraction && { source_lines: lines }),
    ...(register.people && { name, details, role_as_written: roleAsWritten }),
    ...(rulebook.recurring && { owed, remedy }),
    ...(dueWithin !== undefined && { coming_due: comingDue }),
    ...(cautions.length > 0 && { cautions }),
  };
}

function passedOverIn({ passedOver = [] }: ReportOptions): Pick<RegisterRecord, "passed_over"> {
  return passedOver.length > 0 ? { passed_over: [...passedOver] } : {};
}

/** All but the people, so that a long roster can be written a person at a time. */
export function recordHeader(
  checked: CheckedRegister,
  options: ReportOptions,
): Omit<RegisterRecord, "attesters"> {
  const { register } = checked;
  // A label has neither warning, and the statuses show what each is about.
  const diagnostics = checked.diagnostics.filter(
    ({ code }) => code !== "unknown_role" && code !== "no_effect",
  );
  return {
    register_id: engagementFromName(quotedFileOf(register)),
    engagement_ref: register.engagementRef,
    as_at_date: checked.asAt,
    rulebook_id: checked.rulebook.id,
    register_note: register.note,
    needs_owner_review: checked.needsOwnerReview,
    notices: noticesOf(checked),
    ...(register.extraction && { read_by_model: register.extraction.model }),
    ...(diagnostics.length > 0 && { diagnostics }),
    ...(register.sources && {
      sources: register.sources,
      read_with: checked.readWith,
      headline: headlineOf([checked], options),
    }),
    ...passedOverIn(options),
  };
}

/** It has no `attesters`, because an empty list would read as a register with nobody to chase. */
export function failureRecord(
  { source, engagementRef, diagnostics }: NotChecked,
  options: ReportOptions,
): object {
  return {
    register_id: engagementFromName(source),
    engagement_ref: engagementRef,
    not_checked: true,
    needs_owner_review: true,
    diagnostics,
    ...passedOverIn(options),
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
 */
export function registerRecord(checked: CheckedRegister): RegisterRecord {
  const attesters = Array.from(entriesOf([checked]), (entry) => attesterRecord(entry, {}));
  return { ...recordHeader(checked, {}), attesters };
}
