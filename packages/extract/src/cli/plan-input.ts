import { decodeText, parseRegisters, type ReadOptions } from "@attest/register";
import { readRegisters } from "@attest/register/files";
import { type Input, type Io, readInput } from "@attest/register/node";
import { isTask, type Plan, plan } from "../plan.js";

const TABLE_OR_JSON = /\.(csv|tsv|xlsx|json)$/i;

/** Only text is ever left to a model. A table or JSON is read as `attest check` reads it, faults and all. */
export async function planInput(input: Input, options: ReadOptions, io: Io): Promise<Plan> {
  const file = await readInput(input, io);
  if (!file.ok) return [file.failure];
  const { registers, failures } = await readRegisters(file.bytes, options);
  const asRead = [...registers, ...failures];
  if (TABLE_OR_JSON.test(input.name)) return asRead;

  // Standard input has no extension to tell its format by.
  const text = decodeText(file.bytes);
  const isTable = registers.length > 0 && parseRegisters(text, options).registers.length === 0;
  const steps = isTable || /^\s*(\{|\[\s*\{)/.test(text) ? [] : plan(text, options);
  return steps.some(isTask) ? steps : asRead;
}
