import { parseRulebook } from "../../rulebook/parse.js";
import type { Rulebook } from "../../rulebook/rulebook.js";
import { describeValue } from "../../values.js";
import type { CasesData } from "../cases/cases.js";
import { annualConfirmation } from "./annual-confirmation.js";
import { annualDisclosure } from "./annual-disclosure.js";
import { annualStatement } from "./annual-statement.js";
import { holdingsReport } from "./holdings-report.js";
import { iar1 } from "./iar-1.js";
import { quarterlyReport } from "./quarterly-report.js";
import type { UnparsedPreset } from "./starter-cases.js";

/**
 * The name of a rulebook to start from.
 *
 * @remarks
 * - `iar-1`: the default rulebook, with one cycle for each person.
 *
 * - `annual-confirmation`: modelled on the confirmations that audit firms take under ISQM 1.
 *
 * - `quarterly-report`: modelled on the transaction reports of SEC rule 204A-1.
 *
 * - `annual-disclosure`: modelled on OGE Form 450.
 *
 * - `annual-statement`: modelled on California's Form 700.
 *
 * - `holdings-report`: modelled on the holdings reports of SEC rule 204A-1.
 *
 * @public
 */
export type PresetName =
  | "iar-1"
  | "annual-confirmation"
  | "quarterly-report"
  | "annual-disclosure"
  | "annual-statement"
  | "holdings-report";

/**
 * A rulebook to start from. It is illustrative: it is not the rule that it is modelled on, and is not advice.
 *
 * @public
 */
export interface Preset {
  /** The rulebook, ready to use. To change it, copy it and parse the copy. */
  rulebook: Rulebook;
  /** Cases that it passes, and that reach each of its roles and gate rows. */
  cases: CasesData;
}

const PRESETS: Record<PresetName, () => UnparsedPreset> = {
  "iar-1": iar1,
  "annual-confirmation": annualConfirmation,
  "quarterly-report": quarterlyReport,
  "annual-disclosure": annualDisclosure,
  "annual-statement": annualStatement,
  "holdings-report": holdingsReport,
};

/**
 * The name of every preset.
 *
 * @public
 */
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
 *
 * @public
 */
export function preset(name: PresetName): Preset {
  if (!Object.hasOwn(PRESETS, name)) {
    throw new TypeError(`name: pass one of ${PRESET_NAMES.join(", ")}, not ${describeValue(name)}`);
  }
  const unparsed = PRESETS[name]();
  const { rulebook } = parseRulebook(unparsed.rulebook) as { rulebook: Rulebook };
  return { rulebook, cases: unparsed.cases };
}
