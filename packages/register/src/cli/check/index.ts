import { CommandError, EXIT, type Io } from "../../node/command.js";
import { statOf } from "../../node/inputs.js";
import { writeOutput } from "../../node/output.js";
import { passedOverNotice } from "../../report/cautions.js";
import { commandLine } from "../../report/command.js";
import { printable } from "../../report/safe-text.js";
import { Tally, type Totals } from "../../report/totals.js";
import { complaintOf, prepareRun, type ReadingFlags } from "../check-input.js";
import { isTaken, refuseToReplace } from "../existing-file.js";
import { CHECK_FORMATS, type CheckFormat, type FailOn } from "../flags.js";
import { chooseFormat, type OutputFlags } from "../output-format.js";
import { screenOf } from "../terminal/screen.js";
import { FORMATS, streamReport } from "./formats.js";
import { checkProgress } from "./inputs.js";

export interface CheckFlags extends ReadingFlags, OutputFlags<CheckFormat> {
  all?: boolean;
  dueWithin?: number;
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

/** The flags that decide what a report says, with the day in place of `today`. */
function flagsToRepeat(flags: CheckFlags, asAt: string | undefined) {
  return {
    layout: flags.layout,
    rulebook: flags.rulebook,
    restricted: flags.restricted,
    "as-at": asAt,
    "date-order": flags.dateOrder,
    "time-zone": flags.timeZone,
    encoding: flags.encoding,
    "due-within": flags.dueWithin,
  };
}

export async function check(paths: readonly string[], flags: CheckFlags, io: Io): Promise<void> {
  const { output = "-", all = false, dueWithin } = flags;
  const format = chooseFormat(flags, CHECK_FORMATS, io);
  const run = await prepareRun(paths, flags, output, io);
  const { inputs, passedOver, settings, options } = run;
  const carried = [...new Set(options.layout?.sources?.flatMap(({ carry = [] }) => carry))];
  await refuseToReplace(output, carried);
  const tally = new Tally({
    dueWithin,
    passedOver,
    command: commandLine(paths, flagsToRepeat(flags, options.asAt), format),
  });
  const writer = await FORMATS[format]({
    ...tally.options,
    carried,
    screen: screenOf(io, output),
    showsAll: all,
  });
  const sizes = inputs.map(({ path }) => statOf(path)?.size ?? 0);
  const progress = checkProgress(inputs, sizes, io);
  const checks = (await run.checks(progress.show)).map((step) => async () => {
    const outcomes = await step();
    tally.addAll(outcomes);
    if (output === "-" && io.stdout.isTTY) progress.clear();
    return outcomes;
  });

  async function* report() {
    yield* streamReport(checks, writer, tally);
    if (tally.totals.registers > 0 || !isTaken(output)) return;
    io.stderr.write(tally.failures.map(complaintOf).join(""));
    throw new CommandError(`Nothing was checked, so the report in ${output} was left as it was.`);
  }
  const read = [...inputs.map(({ path }) => path), ...settings];
  await writeOutput(report(), { path: output, inputs: read }, io).finally(progress.clear);

  // Unless the text report is in front of the user, nothing else would tell them what was left out.
  if (format !== "text" || output !== "-" || !io.stdout.isTTY) {
    const leftOut = passedOverNotice({ passedOver });
    io.stderr.write(
      tally.failures.map(complaintOf).join("") + (leftOut ? `attest: ${printable(leftOut)}\n` : ""),
    );
  }
  const remark = writer.remark?.();
  if (output !== "-" || remark) {
    const sentences = [output !== "-" && `Wrote ${printable(output)}.`, tally.headline().sentence, remark];
    io.stderr.write(`${sentences.filter(Boolean).join(" ")}\n`);
  }
  io.exitCode = exitCodeOf(tally.totals, flags.failOn);
}
