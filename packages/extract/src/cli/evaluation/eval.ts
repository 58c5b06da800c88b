import { extname, join } from "node:path";
import { decodeText } from "@attest/register";
import { CommandError, EXIT, type Io, progressLine, writeOutput } from "@attest/register/node";
import { printable } from "@attest/register/report";
import { evaluate } from "../../eval/evaluate.js";
import { type ProfileName, usesModel } from "../../eval/profiles/profile.js";
import { regressionsSince } from "../../eval/scorecard/compare.js";
import { formatDetails } from "../../eval/scorecard/details.js";
import type { Scorecard } from "../../eval/scorecard/scorecard.js";
import { formatScorecard, regressionLines } from "../../eval/scorecard/table.js";
import { limitsOf } from "../../options.js";
import { planWithoutParser } from "../../plan.js";
import type { AdapterFlags } from "../adapter-flags.js";
import { connect } from "../connect.js";
import { dryRun } from "../dry-run.js";
import { readSettings } from "../settings.js";
import { type EvalInputs, type InputFlags, readEvalInputs } from "./eval-inputs.js";

export interface EvalFlags extends AdapterFlags, InputFlags {
  format?: "text" | "json";
  output?: string;
  details?: boolean;
  dryRun?: boolean;
}

/** Each model profile has a cache of its own and an equal share of the calls, so that neither helps or starves the other. */
function flagsFor(profile: ProfileName, flags: EvalFlags): AdapterFlags {
  const { cache, maxCalls } = flags;
  const sharers = new Set(flags.profile.filter(usesModel)).size;
  return {
    ...flags,
    cache: cache && join(cache, profile),
    maxCalls: maxCalls && Math.floor(maxCalls / sharers),
  };
}

function rendered(scorecard: Scorecard, { output = "", format, details }: EvalFlags, io: Io): string {
  const isJson = format ? format === "json" : extname(output).toLowerCase() === ".json";
  if (isJson) return `${JSON.stringify(scorecard, null, 2)}\n`;
  const width = (!output && io.stdout.columns) || undefined;
  return [formatScorecard(scorecard, width), ...(details ? scorecard.profiles.map(formatDetails) : [])].join(
    "",
  );
}

/** Calls that failed say nothing of how well the model reads, so such a run is a failure and not a low score. */
function checkComplete({ profiles }: Scorecard): void {
  const stops = profiles.flatMap(({ name, failures }) =>
    failures.filter(({ code }) => code === "extraction_failed").map(({ message }) => `${name}: ${message}`),
  );
  if (stops.length > 0)
    throw new CommandError(
      "The model did not answer for every register. Their people are unanswered.",
      stops,
    );
}

function reportSince(old: Scorecard, scorecard: Scorecard, path: string, io: Io): void {
  const regressions = regressionsSince(old, scorecard);
  const notRun = old.profiles.filter(({ name }) => !scorecard.profiles.some((score) => score.name === name));
  const lines = [
    ...regressionLines(`Regressions against ${path}`, regressions),
    ...notRun.map(({ name }) => `${name} was not run, and so not compared.`),
  ];
  io.stderr.write(`${lines.map(printable).join("\n")}\n`);
  if (regressions.length > 0) io.exitCode = EXIT.matched;
}

async function showRequests({ files, options }: EvalInputs, flags: EvalFlags, io: Io): Promise<void> {
  const planned = files.map(({ name, bytes }) => ({
    name,
    steps: planWithoutParser(decodeText(bytes), { ...options, name }),
  }));
  await writeOutput(dryRun(planned, limitsOf(flags).chunkLines, readSettings(flags, io.env)), {}, io);
  io.stderr.write(
    "Each model profile sends these. model-decides also sends the rulebook, with the facts that were read.\n",
  );
}

async function grade({ files, labels, options }: EvalInputs, flags: EvalFlags, io: Io): Promise<Scorecard> {
  const progress = progressLine(io);
  return evaluate({
    ...options,
    files,
    labels,
    profiles: flags.profile,
    connect: (profile) => connect(flagsFor(profile, flags), io),
    onProgress: (profile, file, count) => progress.show(`${profile}: ${file} of ${count}`),
  }).finally(progress.clear);
}

export async function evalCommand(folder: string, flags: EvalFlags, io: Io): Promise<void> {
  if (flags.profile.some(usesModel) && !(flags.send || flags.replay || flags.dryRun)) {
    throw new CommandError(
      "A model profile sends the registers to the model. Allow it with --send, after seeing with --dry-run what would go.",
    );
  }
  const inputs = await readEvalInputs(folder, flags, io);
  if (flags.dryRun) return showRequests(inputs, flags, io);

  let scorecard!: Scorecard;
  // Grading starts only once the output is open, so that a bad path is found before anything is spent.
  async function* content() {
    scorecard = await grade(inputs, flags, io);
    yield rendered(scorecard, flags, io);
  }
  await writeOutput(content(), { path: flags.output, inputs: inputs.paths }, io);
  checkComplete(scorecard);
  if (inputs.old) reportSince(inputs.old, scorecard, flags.against as string, io);
}
