import type { IsoDate } from "./dates/day.js";
import type { Arithmetic, Evidence } from "./evidence.js";
import type { Resolution } from "./facts/attester.js";

/**
 * Where somebody stands.
 *
 * @remarks
 * - `not_required`: no return is owed (gate 1 or 3), or the last one was missed and that has been closed (gate 3).
 *
 * - `not_determinable`: the register does not say enough, so somebody must open the file (gate 2).
 *
 * - `missing`: a return is past its due date, and has not been filed (gate 3). On the worklist.
 *
 * - `contradicted`: the return conflicts with the rest of the register (gate 4). On the worklist.
 *
 * - `stale`: the return was late, or covers the wrong period (gate 5). On the worklist.
 *
 * - `not_yet_due`: a return is still awaited, and its due date has not passed (gate 3 or 5).
 *
 * - `satisfied`: the paperwork is in order. It never means that the person is independent.
 */
export type Status = (typeof STATUSES)[number];

/** Every {@link Status}, as a tuple that a database's enum can be made from. */
export const STATUSES = [
  "not_required",
  "not_determinable",
  "missing",
  "contradicted",
  "stale",
  "not_yet_due",
  "satisfied",
] as const;

/** One of the five gates: 1 required, 2 determinable, 3 filed, 4 consistent, 5 timely. */
export type Gate = 1 | 2 | 3 | 4 | 5;

/**
 * Why somebody has their status. Each gate is a list of conditions, called rows, and the reason is the first row
 * that is true of the person. It is `in_order` if none is.
 *
 * @remarks
 * - `role_exempt`: the rulebook exempts their role.
 *
 * - `role_vacated`: they have left, and owe no leaving return.
 *
 * - `new_joiner`: the register puts them inside the new-joiner window.
 *
 * - `not_yet_joined`: their joining is still to come.
 *
 * - `waived`: a waiver, such as leave, is in force.
 *
 * - `unreadable_fact`: one of their facts could not be read.
 *
 * - `roster_events_unclear`: the dates of their joinings and vacancies do not show whether they are in post.
 *
 * - `role_unknown`: a role that counts is not given, or is not in the rulebook.
 *
 * - `cycle_not_recorded`: the register does not say when their cycle opened.
 *
 * - `kind_not_stated`: a return does not say what kind it is.
 *
 * - `period_not_stated`: a return does not say what period it covers.
 *
 * - `declaration_not_stated`: a return does not say what is declared.
 *
 * - `no_return`: no return counts for the cycle.
 *
 * - `closed`: no return counts for the cycle, and somebody with authority has closed that matter.
 *
 * - `nothing_owed`: nothing has called for a return from them.
 *
 * - `returns_disagree`: returns that should declare the same items do not.
 *
 * - `declared_after_disposal`: a return declares a holding that had already been disposed of.
 *
 * - `undeclared_holding`: a return leaves out a holding that the register has on file.
 *
 * - `filed_late`: a return was filed after the last day of grace.
 *
 * - `wrong_period`: the return does not cover its cycle, was signed before its period ended, or is too old.
 *
 * - `in_order`: no row held, so the paperwork is in order.
 */
export type Reason = (typeof REASONS)[number];

/** Every {@link Reason}, in the order in which the rows are tried. */
export const REASONS = [
  "role_exempt",
  "role_vacated",
  "new_joiner",
  "not_yet_joined",
  "waived",
  "unreadable_fact",
  "roster_events_unclear",
  "role_unknown",
  "cycle_not_recorded",
  "kind_not_stated",
  "period_not_stated",
  "declaration_not_stated",
  "no_return",
  "closed",
  "nothing_owed",
  "returns_disagree",
  "declared_after_disposal",
  "undeclared_holding",
  "filed_late",
  "wrong_period",
  "in_order",
] as const;

/**
 * What a finding is about. The first five codes are also reasons, at gates 4 and 5. Each of them is a finding where
 * it is true of somebody but is not the reason for their status.
 *
 * @remarks
 * - `returns_disagree`: returns that should declare the same items do not.
 *
 * - `declared_after_disposal`: a return declares a holding that had already been disposed of.
 *
 * - `undeclared_holding`: a return leaves out a holding that the register has on file.
 *
 * - `filed_late`: a return was filed after the last day of grace.
 *
 * - `wrong_period`: the return does not cover its cycle, was signed before its period ended, or is too old.
 *
 * - `unmatched_disposal`: a declared item is not on file, and may be another name for a holding that was disposed of.
 *
 * - `declares_interest`: a return declares something.
 *
 * - `filed_in_grace`: a return was filed after its due date, but inside grace.
 *
 * - `extended`: an extension raised a due date.
 *
 * - `holidays_not_listed`: the rulebook lists no holiday in the year of the due date.
 *
 * - `still_in_grace`: they are missing or stale, but a return filed now would be in time.
 *
 * - `cycle_old`: the next cycle would be overdue by now, so the register may not have been rolled over.
 *
 * - `left_while_overdue`: a return was already overdue when they left or became exempt.
 *
 * - `joiner_exemption_old`: they have been excused as a new joiner for longer than a cycle lasts.
 *
 * - `implausible_date`: one of their dates is more than 731 days ahead.
 *
 * - `later_facts_set_aside`: a return, roster event, resolution or concern is dated after the as-at date.
 *
 * - `filed_before_period`: a return was filed before the period that it counts for began.
 *
 * - `declaration_withdrawn`: a later return for the same period drops an item, and no disposal is recorded.
 *
 * - `unexpected_answer`: a question of the form was not answered, or not as the rulebook expects.
 *
 * - `restricted_interest`: a declaration or a holding names a restricted entity.
 *
 * - `overdue_before_waiver`: a return was already overdue when their waiver began.
 *
 * - `excused_unchecked`: they are excused, and the register does not say enough to check the time before.
 *
 * - `filed_after_leaving`: they filed a return more than 90 days after they left, so they may have come back.
 *
 * - `concern_raised`: the firm has recorded something that it wants looked into.
 *
 * - `not_disposed`: a restricted holding was kept for longer than the rulebook allows.
 */
export type FindingCode = (typeof FINDING_CODES)[number];

/** Every {@link FindingCode}. */
export const FINDING_CODES = [
  "returns_disagree",
  "declared_after_disposal",
  "undeclared_holding",
  "filed_late",
  "wrong_period",
  "unmatched_disposal",
  "declares_interest",
  "filed_in_grace",
  "extended",
  "holidays_not_listed",
  "still_in_grace",
  "cycle_old",
  "left_while_overdue",
  "joiner_exemption_old",
  "implausible_date",
  "later_facts_set_aside",
  "filed_before_period",
  "declaration_withdrawn",
  "unexpected_answer",
  "restricted_interest",
  "overdue_before_waiver",
  "excused_unchecked",
  "filed_after_leaving",
  "concern_raised",
  "not_disposed",
] as const;

/** Something worth knowing that changes no status. */
export interface Finding {
  /** What was found. */
  code: FindingCode;
  /** Whether the register's owner must look at it. */
  review: boolean;
}

/**
 * What a matter is about. Each but `no_return` is also a {@link FindingCode}.
 *
 * @remarks
 * - `no_return`: a cycle is past its due date, and no return counts for it.
 *
 * - `returns_disagree`: returns that should declare the same items do not.
 *
 * - `declared_after_disposal`: a return declares a holding that had already been disposed of.
 *
 * - `undeclared_holding`: a return leaves out a holding that the register has on file.
 *
 * - `filed_late`: a return was filed after the last day of grace.
 *
 * - `wrong_period`: the return does not cover its cycle, was signed before its period ended, or is too old.
 *
 * - `unmatched_disposal`: a declared item is not on file, and may be another name for a holding that was disposed of.
 *
 * - `declares_interest`: a return declares something.
 *
 * - `filed_before_period`: a return was filed before the period that it counts for began.
 *
 * - `declaration_withdrawn`: a later return for the same period drops an item, and no disposal is recorded.
 *
 * - `unexpected_answer`: a question of the form was not answered, or not as the rulebook expects.
 *
 * - `restricted_interest`: a declaration or a holding names a restricted entity.
 *
 * - `excused_unchecked`: they are excused, and the register does not say enough to check the time before.
 *
 * - `filed_after_leaving`: they filed a return more than 90 days after they left, so they may have come back.
 *
 * - `concern_raised`: the firm has recorded something that it wants looked into.
 *
 * - `not_disposed`: a restricted holding was kept for longer than the rulebook allows.
 */
export type MatterCode = (typeof MATTER_CODES)[number];

/** Every {@link MatterCode}. */
export const MATTER_CODES = [
  "no_return",
  "filed_late",
  "filed_before_period",
  "wrong_period",
  "returns_disagree",
  "declared_after_disposal",
  "undeclared_holding",
  "declares_interest",
  "unmatched_disposal",
  "declaration_withdrawn",
  "unexpected_answer",
  "restricted_interest",
  "excused_unchecked",
  "filed_after_leaving",
  "concern_raised",
  "not_disposed",
] as const;

/** One thing that was found, and that somebody with authority can close by recording a {@link Resolution}. */
export interface Matter {
  /** What was found. */
  code: MatterCode;
  /** The end of the cycle that it concerns, or the day that disagreeing returns cover to; otherwise `null`. */
  endsOn: IsoDate | null;
  /** The item, question, concern or restricted entity that it concerns, as written; otherwise `null`. */
  about: string | null;
  /**
   * The day on which it last arose. A resolution dated earlier does not close it. It is `null` if the facts give no
   * such day, and a resolution of any date then closes it.
   */
  since: IsoDate | null;
  /** The earliest resolution that closes it, or `null` while it is open. */
  closedBy: Resolution | null;
}

/**
 * What kind of fault a {@link Problem} is.
 *
 * @remarks
 * - `absent`: a value that is needed is not there.
 *
 * - `invalid`: a value is not one that is allowed there.
 *
 * - `timestamp`: a moment was given where a day is needed. {@link dayOf} gives its day in a time zone.
 *
 * - `unknown_key`: an object has a key that means nothing.
 *
 * - `conflict`: two values cannot both stand.
 *
 * - `marked_unreadable`: the attester's own `unreadable` list names the field.
 *
 * - `newer_format`: the file was written for a later version of attest.
 */
export type ProblemCode =
  "absent" | "invalid" | "timestamp" | "unknown_key" | "conflict" | "marked_unreadable" | "newer_format";

/** Something wrong with a fact or a rulebook. */
export interface Problem {
  /** Where it is, such as `returns[0].filedOn`. */
  path: string;
  /** What is wrong there, and how to mend it. */
  message: string;
  /** What kind of fault it is, for a program to act on. Every problem that this package finds has one. */
  code?: ProblemCode;
}

/**
 * Why a return is owed: for the cycle that the register records or, under a `recurring` rulebook, for
 * joining, for a period, for leaving, for an event, or to renew the last one.
 */
export type CycleKind = "recorded" | "joining" | "period" | "leaving" | "event" | "renewal";

/** One return that is owed, and what gates 3 to 5 made of it. */
export interface CycleDecision {
  /** Why it is owed. */
  kind: CycleKind;
  /** For an event, its name as the rulebook writes it. Other cycles lack this key. */
  event?: string;
  /** The day that it is owed for: the end of a period, or the day of a joining, leaving, event or renewal. */
  endsOn: IsoDate;
  /** The last day before an unfiled return is `missing`. */
  dueOn: IsoDate;
  /** The last day on which a filing is in time. */
  graceEndsOn: IsoDate;
  /** Where this cycle stands. */
  status: Status;
  /** The first row that held for this cycle. */
  reason: Reason;
}

/** The answer for one person on one day. It is plain JSON, and holds all that {@link explain} needs. */
export interface Decision {
  /** Who it is about. */
  ref: string;
  /** The rulebook's name for their role, or else the role as written; `null` if not given or unreadable. */
  role: string | null;
  /** The day that it speaks of. */
  asAt: IsoDate;
  /** The `id` of the rulebook applied. */
  rulebookId: string;
  /** That rulebook's `version`, or `null` if it has none. A stored decision may lack this key. */
  rulebookVersion?: string | null;
  /** Whether that rulebook is only an illustration. */
  illustrative: boolean;
  /** Where the person stands. */
  status: Status;
  /** The gate that decided, or `null` if they passed all five. */
  gate: Gate | null;
  /** The code of the rule that decided, which is one row of a gate. */
  reason: Reason;
  /**
   * The due date of the cycle that decided. If gate 1 or 2 decided, it is the due date of the cycle that the
   * register records, or `null` if that cannot be worked out or the rulebook is `recurring`.
   */
  dueOn: IsoDate | null;
  /** The last day of grace of the same cycle. */
  graceEndsOn: IsoDate | null;
  /** Each return owed, in order of their ends, with each event or renewal that is still to come. It is empty if gate 1 or 2 decided. */
  cycles: CycleDecision[];
  /** What else was seen: one for each code, sorted by code. */
  findings: Finding[];
  /**
   * Each matter, open or closed, in order of code, `endsOn` and `about`. A stored decision may lack this key.
   */
  matters?: Matter[];
  /** Each fact that could not be read, with its fix. */
  problems: Problem[];
  /** How `dueOn` and `graceEndsOn` were worked out. It is `null` if the decision has no due date. */
  arithmetic: Arithmetic | null;
  /** The facts behind the reason and the findings. */
  evidence: Evidence;
}

/** A decision as {@link decide} gives it. Unlike one that was stored earlier, it is sure to have every key. */
export interface FullDecision extends Decision {
  /** The `version` of the rulebook applied, or `null` if it has none. */
  rulebookVersion: string | null;
  /** Each matter, open or closed, in order of code, `endsOn` and `about`. */
  matters: Matter[];
}
