/**
 * For writing a reader of another kind of file, with the same dates, references and diagnostics as the rest.
 *
 * @remarks
 * Inside {@link withDates}, give each fact to a {@link RegisterDraft}, and return {@link toParseResult}.
 *
 * @packageDocumentation
 */

export { outlineText, type TextOutline, type TextPart } from "../text/outline.js";
export { type DateReader, withDates } from "./dates.js";
export { RegisterDraft } from "./draft.js";
export type { RosterEntry } from "./duplicates.js";
export type { Origin, Place } from "./place.js";
export { referenceKey } from "./references.js";
export { toParseResult } from "./results.js";
