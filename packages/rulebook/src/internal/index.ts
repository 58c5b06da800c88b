/**
 * The plumbing that attest's own packages share. It promises nothing, and may change in any release.
 *
 * @packageDocumentation
 */

export { attesterSchema, factSchemas } from "../facts/attester.schema.js";
export { comparable, comparableRole } from "../facts/text.js";
export { refuseNearMisses } from "../options.js";
export { sha256, sortedJson } from "../provenance.js";
export { type NoEffect, type WithoutEffect, withoutEffect } from "../resolutions.js";
export { entitiesNamedIn } from "../restricted/restricted.js";
export { LEGAL_FORMS } from "../restricted/vocabulary.js";
export { DERIVED_EVENTS } from "../schedule/events.js";
export { pathOf, readShape, type Shaped, shapeProblems, unknownKeyFix } from "../shape.js";
export { type Coverage, countedReturns, coverage, resolutionsOf, returnsOf } from "../summarize-facts.js";
export { counted, describeValue, groupBy, inFigures, isRecord, nearestWord } from "../values.js";
