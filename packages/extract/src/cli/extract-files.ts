import type { Failure, ParseResult, Register } from "@attest/register";
import { formatJsonRegisters } from "@attest/register/files";
import {
  EXIT,
  findInputs,
  type Io,
  loadOptions,
  type Progress,
  progressLine,
  type RegisterFlags,
  writeOutput,
} from "@attest/register/node";
import { printable } from "@attest/register/report";
import { follow } from "../extract.js";
import type { Model } from "../model.js";
import { limitsOf } from "../options.js";
import { isTask } from "../plan.js";
import type { AdapterFlags } from "./adapter-flags.js";
import { connect } from "./connect.js";
import { dryRun, type PlannedFile } from "./dry-run.js";
import { planInput } from "./plan-input.js";
import { readSettings } from "./settings.js";
import { counted } from "./summary.js";

export type ExtractFlags = AdapterFlags & RegisterFlags & { dryRun?: boolean };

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
    ({ source, diagnostics }) => `${source} was not read. ${diagnostics[0]?.message}`,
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
  const options = await loadOptions(flags);
  const files: PlannedFile[] = [];
  for (const input of findInputs(paths)) {
    files.push({ name: input.name, steps: await planInput(input, { ...options, name: input.name }, io) });
  }
  await writeOutput(dryRun(files, limitsOf(flags).chunkLines, readSettings(flags, io.env)), {}, io);
  const steps = files.flatMap((file) => file.steps);
  finish(
    steps.filter((step): step is Failure => !isTask(step) && !("attesters" in step)),
    [],
    io,
  );
}

export async function extractFiles(paths: readonly string[], flags: ExtractFlags, io: Io): Promise<void> {
  if (flags.dryRun) return showRequests(paths, flags, io);
  const { asAt, ...readOptions } = await loadOptions(flags);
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
  const notes = [...dated(registers, asAt), ...connection.summary()];
  await writeOutput(formatJsonRegisters({ registers, failures }), {}, io);
  finish(failures, notes, io);
}
