import type { Diagnostic } from "@attest/register";
import type { ExtractOptions } from "../../options.js";
import type { Answer } from "../align.js";
import type { LabelledFile } from "../corpus.js";

/**
 * A way of getting from a register to statuses.
 *
 * @remarks
 * - `box-tick`: the floor. It reads perfectly, and says `satisfied` if any return is on file, else `missing`.
 *
 * - `parser`: the parser, then `decide()`.
 *
 * - `model`: the model adapter without its parse-first step, then `decide()`.
 *
 * - `model-decides`: the model also gives the status and the due date. It is for comparison, never for use.
 *
 * @public
 */
export type ProfileName = "box-tick" | "parser" | "model" | "model-decides";

/** In the order of the table's rows. */
export const PROFILE_NAMES: readonly ProfileName[] = ["box-tick", "parser", "model", "model-decides"];

export function usesModel(name: ProfileName): boolean {
  return name === "model" || name === "model-decides";
}

/** What came of one labelled register. */
export interface Reading {
  answer?: Answer;
  /** Why there is no answer. */
  failure?: Diagnostic;
  /** How many of a model's own answers are not those of `decide()`. */
  disagreements?: number;
}

/** Gives a reading for each of the file's labels, in their order. It keeps nothing from one file to the next. */
export type Profile = (file: LabelledFile, options: ExtractOptions) => Promise<Reading[]>;
