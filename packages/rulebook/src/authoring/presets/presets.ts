import { defineRulebook } from "../../rulebook/parse.js";
import type { Rulebook } from "../../rulebook/rulebook.js";
import { describeValue } from "../../values.js";
import type { CasesData } from "../cases/cases.js";
import { codeAcknowledgement, holdingsReport, quarterlyReport } from "./adviser.js";
import { annualConfirmation, engagementConfirmation } from "./audit-firm.js";
import { iar1 } from "./iar-1.js";
import { annualDisclosure, annualStatement } from "./public-bodies.js";
import { type PresetSource, starterCases } from "./starter-cases.js";

/**
 * The name of a rulebook to start from. Each one's `name` says what it is modelled on, and `iar-1` is the default.
 */
export type PresetName =
  | "iar-1"
  | "annual-confirmation"
  | "quarterly-report"
  | "annual-disclosure"
  | "annual-statement"
  | "holdings-report"
  | "code-acknowledgement"
  | "engagement-confirmation";

/** A rulebook to start from. It is illustrative: it is not the rule that it is modelled on, and is not advice. */
export interface Preset {
  /** What it asks for, in a few words. */
  title: string;
  /** The rulebook, ready to use. To change it, copy it and parse the copy. */
  rulebook: Rulebook;
  /** Cases that it passes, and that reach each of its roles and gate rows. */
  cases: CasesData;
}

const PRESETS: Record<PresetName, () => PresetSource> = {
  "iar-1": iar1,
  "annual-confirmation": annualConfirmation,
  "quarterly-report": quarterlyReport,
  "annual-disclosure": annualDisclosure,
  "annual-statement": annualStatement,
  "holdings-report": holdingsReport,
  "code-acknowledgement": codeAcknowledgement,
  "engagement-confirmation": engagementConfirmation,
};

/** The name of every preset. */
export const PRESET_NAMES: readonly PresetName[] = /* @__PURE__ */ Object.keys(PRESETS) as PresetName[];

/**
 * A rulebook to start from, with its cases.
 *
 * @param name - One of {@link PRESET_NAMES}.
 * @throws TypeError if there is no such preset.
 *
 * @example
 * ```ts
 * const { rulebook, cases } = preset("quarterly-report");
 * testRulebook(rulebook, cases).passed; // => true
 * ```
 */
export function preset(name: PresetName): Preset {
  if (!Object.hasOwn(PRESETS, name)) {
    throw new TypeError(`name: pass one of ${PRESET_NAMES.join(", ")}, not ${describeValue(name)}`);
  }
  const source = PRESETS[name]();
  return { title: source.title, rulebook: defineRulebook(source.rulebook), cases: starterCases(source) };
}
