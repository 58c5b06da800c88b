/**
 * Reads attestation registers, and assesses everybody on them.
 *
 * @remarks
 * A line that was not understood never vanishes: it sends the register to owner review, and nobody whom it
 * names is called `satisfied`. This entry runs in a browser, and holds no spreadsheet, report or Node code.
 *
 * @packageDocumentation
 */

export { type Assessment, type AssessmentFailure, type AssessOptions, assess } from "./assess.js";

export type { Diagnostic, DiagnosticCode } from "./diagnostics.js";

export type { Column, Layout, Section } from "./layout.js";

export type { DateOrder, ReadOptions } from "./options.js";
export { type LayoutResult, parseLayout } from "./parse-layout.js";
export { decodeText } from "./reader/decode.js";
export type {
  Extraction,
  FactLine,
  Failure,
  ParseResult,
  Register,
  RegisterFacts,
  SourceLine,
} from "./register.js";
export { formatRegister } from "./text/format.js";
export { parseRegisters } from "./text/parse.js";
