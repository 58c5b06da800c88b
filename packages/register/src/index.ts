/**
 * Reads attestation registers, and assesses everybody on them.
 *
 * @remarks
 * A line that was not understood never vanishes: it sends the register to owner review, and nobody whom it
 * names is called `satisfied`. This entry runs in a browser, and holds no spreadsheet, report or Node code.
 *
 * @packageDocumentation
 */

export { type Assessment, type AssessmentFailure, type AssessOptions, assess } from "./check/assess.js";
export type { RoundPassedOver } from "./check/passed-over.js";
export { formatRegister } from "./formats/text/format.js";
export { outlineText, type TextOutline, type TextPart } from "./formats/text/outline.js";
export type { Diagnostic, DiagnosticCode, UnexplainedColumn } from "./model/diagnostics.js";
export type { Downloads, ListedPerson, RoleChange } from "./model/downloads.js";
export { FIELD_RECORDS, type FieldRecord, SOURCE_FIELDS } from "./model/fields.js";
export type { Column, Layout, RowFilter, Section, Source, SourceField } from "./model/layout.js";
export { cellKey, fitsSource } from "./model/layout-sources.js";
export type { DateOrder, ReadOptions } from "./model/options.js";
export { referenceKey } from "./model/references.js";
export type {
  Extraction,
  FactLine,
  Failure,
  ParseResult,
  PersonDetails,
  Register,
  RegisterFacts,
  ResolutionSheet,
  SourceLine,
  SourceSummary,
} from "./model/register.js";
export { type AddFactResult, addFact, type NewFact } from "./parse/add-fact.js";
export { type LayoutResult, parseLayout } from "./parse/layout.js";
export { parseRegisters } from "./parse/text.js";
export { decodeText } from "./read/decode.js";
