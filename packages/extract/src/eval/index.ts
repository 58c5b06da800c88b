/**
 * Grades readers of registers against labels, and verifies a ledger of shadow acceptance.
 *
 * @remarks
 * Start at {@link evaluate}. Every grader is plain code, and a person with no answer is never correct.
 *
 * @packageDocumentation
 */

export type { AttesterRecord } from "@attest/register/report";
export { type Eligibility, eligibility, type PeriodStanding } from "../acceptance/eligibility.js";
export type { LedgerEntry, Marks, ModelEvidence, Period } from "../acceptance/ledger.js";
export { type LedgerResult, parseLedger } from "../acceptance/ledger.js";
export { type Comparison, compareScorecards } from "./compare.js";
export type { CorpusFile } from "./corpus.js";
export { type EvaluateOptions, evaluate, type ModelAccess } from "./evaluate.js";
export type { ConfusionMatrix, DueDateGrade, FieldsGrade, OwnerReviewGrade, StatusGrade } from "./graders.js";
export type { Label, PersonLabel } from "./labels.js";
export { type LabelsResult, type LineProblem, parseLabels } from "./labels.js";
export type { ProfileName } from "./profiles.js";
export type { Mistake, ProfileScore, ReadingFailure, Regression, Scorecard } from "./scorecard.js";
export { formatScorecard } from "./scorecard-text.js";
