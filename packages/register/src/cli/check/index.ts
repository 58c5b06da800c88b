import { statOf } from "../../node/inputs.js";
import { EXIT, type Io } from "../../node/io.js";
import { writeOutput } from "../../node/output.js";
import { printable } from "../../report/safe-text.js";
import { addToTotals, type Totals, totalsOf } from "../../report/totals.js";
import { counted, someOf } from "../../report/wording.js";
import { complaintOf, prepareRun, type ReadingFlags } from "../check-input.js";
import { refuseToReplace } from "../existing-file.js";
import { CHECK_FORMATS, type CheckFormat, type FailOn } from "../flags.js";
import { chooseFormat, type OutputFlags } from "../output-format.js";
import { screenOf } from "../terminal/screen.js";
import { FORMATS } from "./formats.js";
import { checkProgress } from "./progress.js";
import { streamReport } from "./stream.js";
import { summaryOf } from "./summary.js";

export interface CheckFlags extends ReadingFlags, OutputFlags<CheckFormat> {
  all?: boolean;
  failOn?: FailOn[];
}

function exitCodeOf(
  { failures, worklist, registersToReview }: Totals,
  failOn: readonly FailOn[] = [],
): number {
  if (failures > 0) return EXIT.failed;
  const found = { worklist, review: registersToReview };
  return failOn.some((condition) => found[condition] > 0) ? EXIT.matched : EXIT.ok;
}

export async function check(paths: readonly string[], flags: CheckFlags, io: Io): Promise<void> {
  const { output = "-", all = false } = flags;
  const format = chooseFormat(flags, CHECK_FORMATS, io);
  const run = await prepareRun(paths, flags, output, io);
  const { inputs, passedOver, settings } = run;
  await refuseToReplace(output);
  const writer = await FORMATS[format](screenOf(io, output), all);
  const sizes = inputs.map(({ path }) => statOf(path)?.size ?? 0);

  const totals = totalsOf([]);
  const complaints: string[] = [];
  const progress = checkProgress(inputs, sizes, io);
  const checks = (await run.checks(progress.show)).map((step) => async () => {
    const outcomes = await step();
    for (const outcome of outcomes) {
      addToTotals(totals, outcome);
      if (!outcome.ok) complaints.push(complaintOf(outcome));
    }
    if (output === "-" && io.stdout.isTTY) progress.clear();
    return outcomes;
  });

  const read = [...inputs.map(({ path }) => path), ...settings];
  await writeOutput(streamReport(checks, writer), { path: output, inputs: read }, io).finally(progress.clear);

  // Unless the text report is in front of the user, nothing else would tell them why the exit code is 2.
  const isOnScreen = format === "text" && output === "-" && io.stdout.isTTY;
  if (!isOnScreen) io.stderr.write(complaints.join(""));
  if (passedOver.length > 0) {
    const which = `${counted(passedOver.length, "document")} in another format: ${someOf(passedOver)}`;
    const fix = "Save any register among them as .xlsx, .csv or .txt.";
    io.stderr.write(`${printable(`attest: Left out ${which}. ${fix}`)}\n`);
  }
  if (output !== "-") io.stderr.write(`Wrote ${printable(output)}. ${summaryOf(totals)}\n`);
  io.exitCode = exitCodeOf(totals, flags.failOn);
}
