import { findInputs, type Io, loadOptions, type RegisterFlags } from "@attest/register/node";
import { printable } from "@attest/register/report";
import { draftLabel } from "../../eval/labels/draft.js";
import { checkInputs, writeLabels } from "./files.js";

export interface DraftFlags extends RegisterFlags {
  output?: string;
}

export async function draftLabels(paths: string[], flags: DraftFlags, io: Io): Promise<void> {
  const outcomes = await checkInputs(findInputs(paths), await loadOptions(flags), io);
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
