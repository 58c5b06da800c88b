import type { Io, RegisterFlags } from "@attest/register/node";
import { correctedLabels } from "../../eval/acceptance/corrected-labels.js";
import { lineRefusal, writeLabels } from "./files.js";
import { readMarkedReport, withOriginals } from "./marked-report.js";

export interface LabelsFlags extends RegisterFlags {
  registers: string[];
  output?: string;
}

export async function acceptLabels(path: string, flags: LabelsFlags, io: Io): Promise<void> {
  const { registers, dates } = await withOriginals(
    await readMarkedReport(path, io),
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
