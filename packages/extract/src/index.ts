/**
 * Lets a language model point at the facts in a register that the parser cannot read.
 *
 * @remarks
 * Start at {@link extractRegister}. The model only points: code checks each value against the line that it
 * cites, and `decide` alone gives a status. This entry loads no model client and no Node code.
 *
 * @packageDocumentation
 */

export type { Usage } from "./calls/usage.js";
export {
  type Model,
  ModelError,
  type ModelErrorKind,
  ModelRejection,
  type ModelReply,
  type ModelRequest,
  type RejectionReason,
  type TokenUsage,
} from "./model.js";
export type { ExtractOptions } from "./options.js";
export {
  type Extracted,
  type ExtractionFailure,
  type Extractions,
  extractRegister,
  extractRegisters,
} from "./pipeline/extract.js";
