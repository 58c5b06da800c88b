/**
 * The plumbing that attest's own packages share. It promises nothing, and may change in any release.
 *
 * @packageDocumentation
 */

export { factSchemas } from "../facts/attester.schema.js";
export { comparable, comparableRole } from "../facts/text.js";
export { refuseNearMisses } from "../options.js";
export { sha256, sortedJson } from "../provenance.js";
export { entitiesNamedIn } from "../restricted/restricted.js";
export { LEGAL_FORMS } from "../restricted/vocabulary.js";
export { pathOf, readShape, type Shaped, shapeProblems } from "../shape.js";
export { type Coverage, countedReturns, coverage, returnsOf } from "../summarize-facts.js";
export { counted, describeValue, groupBy, inFigures, isRecord, nearestWord } from "../values.js";
export { type WithoutEffect, withoutEffect } from "../without-effect.js";
