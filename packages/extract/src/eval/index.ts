/**
 * Grades readers of registers against labels, and verifies a ledger of shadow acceptance.
 *
 * @remarks
 * Start at {@link evaluate}. Every grader is plain code, and a person with no answer is never correct.
 *
 * @packageDocumentation
 */

export type { AttesterRecord } from "@attest/register/report";
export { type Eligibility, eligibility, type PeriodStanding } from "./acceptance/eligibility.js";
export { type LedgerResult, parseLedger } from "./acceptance/ledger.js";
export type { LedgerEntry, Marks, ModelEvidence, Period } from "./acceptance/period.js";
export type { CorpusFile } from "./corpus.js";
export { type EvaluateOptions, evaluate, type ModelAccess } from "./evaluate.js";
export type { DueDateGrade } from "./graders/due-date.js";
export type { FieldsGrade } from "./graders/fields.js";
export type { ConfusionMatrix } from "./graders/matrix.js";
export type { OwnerReviewGrade } from "./graders/owner-review.js";
export type { StatusGrade } from "./graders/status.js";
export type { Label, PersonLabel } from "./labels/label.js";
export { type LabelsResult, type LineProblem, parseLabels } from "./labels/parse.js";
export type { ProfileName } from "./profiles/profile.js";
export { type Comparison, compareScorecards } from "./scorecard/compare.js";
export type { Mistake, ProfileScore, ReadingFailure, Regression, Scorecard } from "./scorecard/scorecard.js";
export { formatScorecard } from "./scorecard/table.js";
