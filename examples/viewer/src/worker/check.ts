import {
  type AssessOptions,
  type DateOrder,
  decodeText,
  parseLayout,
  type ReadOptions,
} from "@attest/register";
import { checkFile, type Outcome } from "@attest/register/files";
import { IAR1, isIsoDate, type Problem, parseRulebook } from "@attest/rulebook";
import { describeRulebook } from "@attest/rulebook/authoring";

/** A file to check, or a folder that gave none. */
export interface Input {
  /** What reports call it: its path from the folder that was chosen, or else its name. */
  name: string;
  /** Absent if it could not be opened. */
  file?: File;
  /** Why a folder gave no file, and the fix. */
  problem?: string;
}

/** All that the user has chosen. */
export interface CheckRequest {
  registers: Input[];
  rulebook?: File;
  layout?: File;
  asAt?: string;
  dateOrder?: DateOrder;
}

/** A setting that cannot be used. While there is one, nothing is checked. */
export interface Refusal {
  setting: string;
  problems: Problem[];
}

type Refused = { ok: false; problems: Problem[] };
type Options = ReadOptions & AssessOptions;

const CANNOT_READ = "The file could not be read. If it has changed or moved, choose it again.";

export async function bytesOf(file: File): Promise<Uint8Array | undefined> {
  const buffer = await file.arrayBuffer().catch(() => undefined);
  return buffer && new Uint8Array(buffer);
}

async function parseJsonFile<Result>(
  file: File,
  parse: (value: unknown) => Result,
): Promise<Result | Refused> {
  const refused = (message: string): Refused => ({ ok: false, problems: [{ path: "", message }] });
  const bytes = await bytesOf(file);
  if (!bytes) return refused(CANNOT_READ);
  try {
    return parse(JSON.parse(decodeText(bytes)));
  } catch (error) {
    if (error instanceof SyntaxError) return refused(`It is not valid JSON: ${error.message}`);
    throw error;
  }
}

async function optionsOf(request: CheckRequest): Promise<{ options: Options; refusals: Refusal[] }> {
  const options: Options = { asAt: request.asAt, dateOrder: request.dateOrder };
  const refusals: Refusal[] = [];
  if (request.rulebook) {
    const result = await parseJsonFile(request.rulebook, parseRulebook);
    if (result.ok) options.rulebook = result.rulebook;
    else refusals.push({ setting: `The rulebook ${request.rulebook.name}`, problems: result.problems });
  }
  if (request.layout) {
    const result = await parseJsonFile(request.layout, parseLayout);
    if (result.ok) options.layout = result.layout;
    else refusals.push({ setting: `The layout ${request.layout.name}`, problems: result.problems });
  }
  if (request.asAt !== undefined && !isIsoDate(request.asAt)) {
    const message = "Give a whole date in the years 1900 to 2999, or use the register's date.";
    refusals.push({ setting: "The as-at date", problems: [{ path: "", message }] });
  }
  return { options, refusals };
}

async function outcomesOf({ name, file, problem }: Input, options: Options): Promise<Outcome[]> {
  const bytes = file && (await bytesOf(file));
  if (bytes) return checkFile(bytes, { ...options, name });
  const diagnostic = { code: "cannot_read", severity: "error", message: problem ?? CANNOT_READ } as const;
  return [{ ok: false, source: name, engagementRef: null, sha256: null, diagnostics: [diagnostic] }];
}

/** Gives each outcome, in order, with the file that it came from. */
export async function check(
  request: CheckRequest,
): Promise<{ files: Map<Outcome, File | undefined>; refusals: Refusal[] }> {
  const { options, refusals } = await optionsOf(request);
  const files = new Map<Outcome, File | undefined>();
  for (const input of refusals.length === 0 ? request.registers : []) {
    for (const outcome of await outcomesOf(input, options)) files.set(outcome, input.file);
  }
  return { files, refusals };
}

export async function rulebookInWords(rulebook: File | undefined): Promise<string | Refusal[]> {
  const { options, refusals } = await optionsOf({ registers: [], rulebook });
  return refusals.length > 0 ? refusals : describeRulebook(options.rulebook ?? IAR1);
}
