/**
 * For writing a reader of another kind of file, with the same dates, references and diagnostics as the rest.
 *
 * @remarks
 * Inside {@link withDates}, give each fact to a {@link RegisterDraft}, and return {@link toParseResult}.
 *
 * @packageDocumentation
 */

export type { Origin, Place } from "../model/place.js";
export { referenceKey } from "../model/references.js";
export { outlineText, type TextOutline, type TextPart } from "../read/text/outline.js";
export { type DateReader, RegisterDraft, type RosterEntry, toParseResult, withDates } from "./draft.js";
