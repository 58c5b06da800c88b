/**
 * For whoever writes a firm's rulebook: presets to start from, the rulebook in plain words, and its tests.
 *
 * @packageDocumentation
 */

export type {
  CaseDefaults,
  CaseExpectation,
  CasesData,
  ExpectedMatter,
  RulebookCase,
} from "./cases/cases.js";
export { type CasesResult, parseCases } from "./cases/parse.js";
export { type CaseDifference, type CaseResult, type RulebookTestResult, testRulebook } from "./cases/test.js";
export { type DescribeOptions, describeRulebook } from "./describe/describe.js";
export { summarizeRulebook } from "./describe/summary.js";
export { PRESET_NAMES, type Preset, type PresetName, preset } from "./presets/presets.js";
