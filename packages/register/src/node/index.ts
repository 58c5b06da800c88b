/**
 * What a command that reads registers needs of Node: its inputs, its options, its output and its exit code.
 *
 * @remarks
 * `attest` and `attest-extract` are both built on this, so they treat files and faults alike.
 *
 * @packageDocumentation
 */

export { CommandError, runCommand } from "./command.js";
export { findInputs, type Input } from "./inputs.js";
export { EXIT, type Io, type OutputStream } from "./io.js";
export { readJsonFile } from "./json-file.js";
export { loadOptions, type RegisterFlags } from "./options.js";
export { type Content, type Destination, writeOutput } from "./output.js";
export { type Progress, progressLine } from "./progress.js";
export { type InputResult, readInput } from "./read.js";
