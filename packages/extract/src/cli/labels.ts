import { findInputs, type Io } from "@attest/register/internal";
import { printable } from "@attest/register/report";
import { correctedLabels } from "../acceptance/corrected-labels.js";
import { draftLabel } from "../eval/labels.js";
import {
  type AdapterReadingFlags,
  checkInputs,
  lineRefusal,
  loadCheckOptions,
  writeLabels,
} from "./files.js";
import { readMarkedReport, withOriginals } from "./marked-report.js";

interface DraftFlags extends AdapterReadingFlags {
  output?: string;
}

export async function draftLabels(paths: string[], flags: DraftFlags, io: Io): Promise<void> {
  const inputs = findInputs(paths);
  const outcomes = await checkInputs(inputs, await loadCheckOptions(flags, inputs), io);
  const labels = outcomes.filter((outcome) => outcome.ok).map(draftLabel);
  await writeLabels(labels, flags.output, io);
  const lines = [
    ...outcomes.flatMap((outcome) =>
      outcome.ok
        ? []
        : `${outcome.source} was not read, so write its label by hand. ${outcome.diagnostics[0]?.message}`,
    ),
    `Labels drafted: ${labels.length}. They are the tool's own answers until somebody checks them against the registers.`,
  ];
  io.stderr.write(`${lines.map(printable).join("\n")}\n`);
}

interface LabelsFlags extends AdapterReadingFlags {
  registers: string[];
  output?: string;
}

export async function acceptLabels(path: string, flags: LabelsFlags, io: Io): Promise<void> {
  const { registers, dates } = await withOriginals(
    await readMarkedReport(path, flags, io),
    flags.registers,
    flags,
    io,
  );
  const { labels, problems, unexplained } = correctedLabels(registers, dates);
  if (problems.length > 0)
    throw lineRefusal(`Some corrections in ${path} cannot be labels, so nothing was written.`, problems);

  await writeLabels(labels, flags.output, io);
  for (const line of unexplained) {
    io.stderr.write(
      `line ${line} is marked modify, but changes no value that a label holds. Its person is unlabelled.\n`,
    );
  }
  io.stderr.write(`Registers labelled from their corrections: ${labels.length}.\n`);
}
