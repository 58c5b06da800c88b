/**
 * The plumbing that attest's own packages share. It promises nothing, and may change in any release.
 *
 * @packageDocumentation
 */

export { sha256, sortedJson } from "../provenance.js";
export { pathOf, readShape, type Shaped, shapeProblems, unknownKeyFix } from "../shape.js";
export { counted, describeValue, groupBy, inFigures, isRecord, nearestWord } from "../values.js";
