/**
 * The stages of reading, for attest's own adapter. Like `/internal`, it promises nothing and may change in any
 * release. Unlike it, it loads no Node code.
 *
 * @packageDocumentation
 */

export { assemble, assembleRegister } from "../assemble/assemble.js";
export type { Assembled } from "../assemble/assembly.js";
export { outlineText, type TextPart } from "../formats/text/outline.js";
export { readText } from "../formats/text/read.js";
export { firstPlace, isWrapped, type Origin, type Place } from "../model/place.js";
export { referenceKey } from "../model/references.js";
export * from "../model/statement.js";
export { checkOptions } from "../read/arguments.js";
export { FileDates } from "../read/dates.js";
export { adviceOnForeignFile, isZip } from "../read/signatures.js";
