import type { Io } from "../../node/command.js";
import { writeOutput } from "../../node/output.js";
import { compareReports } from "../../report/diff/diff.js";
import { hasSeveralRulebooks } from "../../report/diff/pair-registers.js";
import { printableJson } from "../../report/safe-text.js";
import { refuseToReplace } from "../existing-file.js";
import { DIFF_FORMATS } from "../flags.js";
import { chooseFormat, type OutputFlags } from "../output-format.js";
import { screenOf } from "../terminal/screen.js";
import { readReport } from "./read-report.js";
import { diffText } from "./text.js";

export async function diff(
  older: string,
  newer: string,
  flags: OutputFlags<(typeof DIFF_FORMATS)[number]>,
  io: Io,
): Promise<void> {
  const format = chooseFormat(flags, DIFF_FORMATS, io);
  await refuseToReplace(flags.output ?? "-");
  const reports = [await readReport(older), await readReport(newer)] as const;
  const result = compareReports(...reports);
  const page = { screen: screenOf(io, flags.output), namesRulebooks: reports.some(hasSeveralRulebooks) };
  const text = format === "json" ? `${printableJson(result, 2)}\n` : diffText(result, page);
  await writeOutput(text, { path: flags.output, inputs: [older, newer] }, io);
}
