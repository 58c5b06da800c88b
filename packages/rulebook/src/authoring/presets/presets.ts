import { parseRulebook } from "../../rulebook/parse.js";
import type { Rulebook } from "../../rulebook/rulebook.js";
import { describeValue } from "../../values.js";
import type { CasesData } from "../cases/cases.js";
import { annualConfirmation } from "./annual-confirmation.js";
import { annualDisclosure } from "./annual-disclosure.js";
import { annualStatement } from "./annual-statement.js";
import type { Draft } from "./draft.js";
import { iar1 } from "./iar-1.js";
import { quarterlyReport } from "./quarterly-report.js";

/**
 * The name of a rulebook to start from.
 *
 * @remarks
 * - `iar-1`: the default rulebook, with one cycle for each person.
 *
 * - `annual-confirmation`: modelled on the confirmations that audit firms take under ISQM 1.
 *
 * - `quarterly-report`: modelled on SEC rule 204A-1.
 *
 * - `annual-disclosure`: modelled on OGE Form 450.
 *
 * - `annual-statement`: modelled on California's Form 700.
 *
 * @public
 */
export type PresetName =
  "iar-1" | "annual-confirmation" | "quarterly-report" | "annual-disclosure" | "annual-statement";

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

const DRAFTS: Record<PresetName, () => Draft> = {
  "iar-1": iar1,
  "annual-confirmation": annualConfirmation,
  "quarterly-report": quarterlyReport,
  "annual-disclosure": annualDisclosure,
  "annual-statement": annualStatement,
};

/**
 * The name of every preset.
 *
 * @public
 */
export const PRESET_NAMES: readonly PresetName[] = /* @__PURE__ */ Object.keys(DRAFTS) as PresetName[];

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
  if (!Object.hasOwn(DRAFTS, name)) {
    throw new TypeError(`name: pass one of ${PRESET_NAMES.join(", ")}, not ${describeValue(name)}`);
  }
  const draft = DRAFTS[name]();
  const { rulebook } = parseRulebook(draft.rulebook) as { rulebook: Rulebook };
  return { rulebook, cases: draft.cases };
}
