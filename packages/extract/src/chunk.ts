import type { SourceLine } from "@attest/register";

/** The lines of one call. */
export interface Chunk {
  /** Those that the reply must account for. */
  own: SourceLine[];
  /** All that the model sees and may cite, in order: its own, and their context. */
  shown: SourceLine[];
}
