/**
 * How references are compared and a text is cut into sections, and a deprecated way to read another kind of file.
 *
 * @remarks
 * That way keeps working. Inside {@link withDates}, give each fact to a {@link RegisterDraft}, and return {@link toParseResult}.
 *
 * @packageDocumentation
 */

export { outlineText, type TextOutline, type TextPart } from "../formats/text/outline.js";
export type { Origin, Place } from "../model/place.js";
export { referenceKey } from "../model/references.js";
export { type DateReader, RegisterDraft, type RosterEntry, toParseResult, withDates } from "./draft.js";
