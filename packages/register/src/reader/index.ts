/**
 * How references are compared and a text is cut into sections, and a deprecated way to read another kind of file.
 *
 * @remarks
 * That way keeps working. Inside {@link withDates}, give each fact to a {@link RegisterDraft}, and return {@link toParseResult}.
 *
 * @packageDocumentation
 */

export type { Origin, Place } from "../model/place.js";
export { referenceKey } from "../model/references.js";
export { outlineText, type TextOutline, type TextPart } from "../read/text/outline.js";
export { type DateReader, RegisterDraft, type RosterEntry, toParseResult, withDates } from "./draft.js";
