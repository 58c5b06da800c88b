/**
 * Makes up registers whose right answers are known, to test a reader of registers with.
 *
 * @remarks
 * Each person is built to be one named case, so a label comes from the construction and not from the code
 * under test. Everything here is seeded, and runs in a browser.
 *
 * @packageDocumentation
 */

export type { AttesterRecord, RegisterRecord } from "../report/record.js";
export { type CorpusOptions, type CorpusStyle, type GeneratedRegister, generateCorpus } from "./corpus.js";
export { type FactsOptions, generateFacts } from "./facts.js";
export type { GeneratedLabel, GeneratedPersonLabel } from "./label.js";
