/**
 * What only attest's own commands and adapter need. It promises nothing, and may change in any release.
 *
 * @packageDocumentation
 */

export { CommandError, EXIT, type Io, type OutputStream, runCommand } from "../node/command.js";
export { withFlag } from "../node/flag-advice.js";
export { findInputs, type Input } from "../node/inputs.js";
export { readJsonFile } from "../node/json-file.js";
export { loadOptions, type RegisterFlags } from "../node/options.js";
export { type Content, type Destination, writeOutput } from "../node/output.js";
export { type Progress, progressLine } from "../node/progress.js";
export { type InputResult, readInput } from "../node/read.js";
