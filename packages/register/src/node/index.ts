/**
 * Deprecated: what attest's own commands need of Node, for their inputs, options, output and exit codes.
 *
 * @remarks
 * All of it keeps working. A program of your own can read its files and give them to `checkFiles`.
 *
 * @packageDocumentation
 */

export { CommandError, EXIT, type Io, type OutputStream, runCommand } from "./command.js";
export { findInputs, type Input } from "./inputs.js";
export { readJsonFile } from "./json-file.js";
export { loadOptions, type RegisterFlags } from "./options.js";
export { type Content, type Destination, writeOutput } from "./output.js";
export { type Progress, progressLine } from "./progress.js";
export { type InputResult, readInput } from "./read.js";
