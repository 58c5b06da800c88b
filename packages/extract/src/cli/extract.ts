import {
  decodeText,
  type Failure,
  type ParseResult,
  type ReadOptions,
  type Register,
} from "@attest/register";
import { formatJsonRegisters, readRegisters } from "@attest/register/files";
import {
  EXIT,
  findInputs,
  type Input,
  type Io,
  type Progress,
  progressLine,
  readInput,
  withFlag,
  writeOutput,
} from "@attest/register/internal";
import { printable } from "@attest/register/report";
import { adviceOnForeignFile, isZip } from "@attest/register/stages";
import { counted } from "@attest/rulebook/internal";
import type { Model } from "../model.js";
import { limitsOf } from "../options.js";
import { follow } from "../pipeline/extract.js";
import { asParsed, plan, type Step } from "../pipeline/plan.js";
import { type AdapterFlags, adviseWithFlags } from "./adapter-flags.js";
import { connect } from "./connect.js";
import { dryRun, type PlannedFile } from "./dry-run.js";
import { type AdapterReadingFlags, loadReadOptions } from "./files.js";
import { readSettings } from "./settings.js";

const NOT_JOINED =
  "This command reads each file by itself. Give the files of the layout's sources to attest check.";
const TABLE_OR_JSON = /\.(csv|tsv|xlsx|json)$/i;

/** Only text is ever left to a model. A table or JSON is read as `attest check` reads it, faults and all. */
async function planInput(input: Input, options: ReadOptions, io: Io): Promise<Step[]> {
  const file = await readInput(input, io);
  if (!file.ok) return asParsed({ registers: [], failures: [file.failure] });
  const text = decodeText(file.bytes, options.encoding);
  const steps = TABLE_OR_JSON.test(input.name) || /^\s*(\{|\[\s*\{)/.test(text) ? [] : plan(text, options);
  const isTextRegister = steps.some((step) => (step.needsModel ? step.task.parsed : step.result)?.ok);
  if (isTextRegister && !isZip(file.bytes) && !adviceOnForeignFile(file.bytes)) return steps;

  // It may be a table all the same, since standard input has no extension to tell its format by.
  const read = await readRegisters(file.bytes, options);
  return read.registers.length === 0 && steps.some(({ needsModel }) => needsModel) ? steps : asParsed(read);
}

export type ExtractFlags = AdapterFlags & AdapterReadingFlags & { dryRun?: boolean };

function withProgress(model: Model, label: string, progress: Progress): Model {
  let replies = 0;
  return async (request) => {
    progress.show(`${label}: ${counted(replies, "request")} answered`);
    const reply = await model(request);
    replies += 1;
    return reply;
  };
}

/** Said on standard error too, because standard output is usually piped away. */
function finish(failures: readonly Failure[], notes: readonly string[], io: Io): void {
  const complaints = failures.map(
    ({ source, diagnostics }) => `${source} was not read. ${diagnostics.map(withFlag)[0]?.message}`,
  );
  for (const line of [...complaints, ...notes]) io.stderr.write(`attest-extract: ${printable(line)}\n`);
  if (failures.length > 0) io.exitCode = EXIT.failed;
}

/** `--as-at` dates a register that gives no date. It does not rewrite one that does. */
function dated(registers: readonly Register[], asAt: string | undefined): string[] {
  if (!asAt) return [];
  for (const register of registers) register.asAt ??= asAt;
  return registers
    .filter((register) => register.asAt !== asAt)
    .map(
      (register) =>
        `${register.source} is dated ${register.asAt}. To check it as at ${asAt}, give --as-at to attest check.`,
    );
}

async function showRequests(paths: readonly string[], flags: ExtractFlags, io: Io): Promise<void> {
  const options = await loadReadOptions(flags);
  const files: PlannedFile[] = [];
  for (const input of findInputs(paths)) {
    files.push({ name: input.name, steps: await planInput(input, { ...options, name: input.name }, io) });
  }
  await writeOutput(dryRun(files, limitsOf(flags).chunkLines, readSettings(flags, io.env)), {}, io);
  const steps = files.flatMap((file) => file.steps);
  finish(
    steps.flatMap((step) => (step.needsModel || step.result.ok ? [] : step.result)),
    [],
    io,
  );
}

export async function extractFiles(paths: readonly string[], flags: ExtractFlags, io: Io): Promise<void> {
  if (flags.dryRun) return showRequests(paths, flags, io);
  const { asAt, ...readOptions } = await loadReadOptions(flags);
  const connection = await connect(flags, io);
  const inputs = findInputs(paths);
  const progress = progressLine(io);
  const results: ParseResult[] = [];
  for (const [at, input] of inputs.entries()) {
    const options = { ...readOptions, ...connection.options, name: input.name };
    options.model &&= withProgress(
      options.model,
      `Reading ${at + 1} of ${inputs.length}, ${input.name}`,
      progress,
    );
    results.push(await follow(await planInput(input, options, io), options));
  }
  progress.clear();

  const registers = results.flatMap((result) => result.registers);
  const failures = results.flatMap((result) => result.failures);
  for (const result of [...registers, ...failures]) {
    result.diagnostics = result.diagnostics.map(withFlag);
    adviseWithFlags(result.diagnostics);
  }
  const unjoined = readOptions.layout?.sources && failures.length > 0 ? [NOT_JOINED] : [];
  const notes = [...unjoined, ...dated(registers, asAt), ...connection.summary()];
  await writeOutput(formatJsonRegisters({ registers, failures }), {}, io);
  finish(failures, notes, io);
}
