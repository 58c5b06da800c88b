/**
 * Decides who owes an independence attestation: five ordered gates, and the due-date arithmetic.
 *
 * @remarks
 * Start at {@link decide}. Everything here is pure: no clock, no time zone, no input or output. It proposes
 * a worklist, and never chases, signs off or clears anyone. An unknown is never a pass.
 *
 * @packageDocumentation
 */

export { type IsoDate, isIsoDate } from "./dates/day.js";
export { dayOf, type Moment } from "./dates/day-of.js";
export type { Due, Period, Weekday, YearlyDay } from "./dates/due.js";
export { decide } from "./decide.js";
export type {
  CycleDecision,
  CycleKind,
  Decision,
  Finding,
  FindingCode,
  FullDecision,
  Gate,
  Matter,
  MatterCode,
  Problem,
  ProblemCode,
  Reason,
  Status,
} from "./decision.js";
export { FINDING_CODES, MATTER_CODES, REASONS, STATUSES } from "./decision.js";
export { addPeriod, type DueDatesOptions, dueDates } from "./due-dates.js";
export type { Arithmetic, Evidence, Ground, ReturnEvidence } from "./evidence.js";
export {
  type ExplainableDecision,
  type ExplainedCycle,
  type ExplainedFinding,
  type ExplainedMatter,
  type Explanation,
  explain,
  type GateStep,
  illustrativeNotice,
} from "./explain/explain.js";
export type {
  Attester,
  AttesterEvent,
  AttesterInput,
  Concern,
  Concession,
  EarlierRole,
  Field,
  FiledReturn,
  Holding,
  Lenient,
  Movement,
  Resolution,
  RosterEvent,
  RosterEventRow,
} from "./facts/attester.js";
export { type AttesterResult, AttesterSchema, parseAttester, type StandardSchema } from "./facts/parse.js";
export { labelOf } from "./findings/words.js";
export { type CycleOutcome, type HistoryEntry, history } from "./history.js";
export { type NextChange, nextChange } from "./next-change/next-change.js";
export type { DecideOptions } from "./options.js";
export { rulebookHash, VERSION } from "./provenance.js";
export { type Closing, resolutionFor } from "./resolution-for.js";
export { defineRestricted, parseRestricted, type RestrictedResult } from "./restricted/parse.js";
export type { Restricted, RestrictedEntity } from "./restricted/restricted.js";
export { isOnWorklist, needsOwnerReview } from "./routing.js";
export { IAR1 } from "./rulebook/defaults.js";
export { defineRulebook, parseRulebook, type RulebookResult } from "./rulebook/parse.js";
export { findRole } from "./rulebook/policy.js";
export type {
  Amendment,
  CalendarRule,
  EventRule,
  JoinersRule,
  Questions,
  RecurringRule,
  RoleRule,
  Rulebook,
  RulebookData,
  Treatment,
} from "./rulebook/rulebook.js";
export { type FactSummary, summarizeFacts } from "./summarize-facts.js";
