import { extname, join } from "node:path";
import { type AssessOptions, decodeText, type ReadOptions } from "@attest/register";
import {
  CommandError,
  EXIT,
  findInputs,
  type Input,
  type Io,
  progressLine,
  writeOutput,
} from "@attest/register/internal";
import { printable } from "@attest/register/report";
import { IAR1, type Rulebook } from "@attest/rulebook";
import { regressionsSince, whyNotComparable } from "../eval/compare.js";
import { type CorpusFile, type LabelledFile, labelFiles, registerIdOf, withJoined } from "../eval/corpus.js";
import { evaluate } from "../eval/evaluate.js";
import { type Label, parseLabels } from "../eval/labels.js";
import { type ProfileName, usesModel } from "../eval/profiles.js";
import { hashesOf } from "../eval/score.js";
import type { Scorecard } from "../eval/scorecard.js";
import { formatDetails, formatScorecard, regressionLines } from "../eval/scorecard-text.js";
import { limitsOf } from "../options.js";
import { planWithoutParser } from "../pipeline/plan.js";
import { type AdapterFlags, adviseWithFlags } from "./adapter-flags.js";
import { connect } from "./connect.js";
import { dryRun } from "./dry-run.js";
import {
  type AdapterReadingFlags,
  hasContent,
  lineRefusal,
  loadCheckOptions,
  readBytes,
  readScorecard,
  refusal,
} from "./files.js";
import { readSettings } from "./settings.js";

interface InputFlags extends AdapterReadingFlags {
  labels?: string;
  profile: ProfileName[];
  against?: string;
}

interface Corpus {
  files: CorpusFile[];
  labelled: LabelledFile[];
}

interface EvalInputs extends Corpus {
  options: ReadOptions & AssessOptions;
  labels: Label[];
  /** The scorecard of `--against`. */
  old: Scorecard | undefined;
  /** Every file that was read. */
  paths: string[];
}

async function readLabels(path: string, rulebook: Rulebook, io: Io): Promise<Label[]> {
  const result = parseLabels(decodeText(await readBytes(path, io)), rulebook);
  if (result.ok) return result.labels;
  adviseWithFlags(result.problems);
  throw lineRefusal(`The labels in ${path} are not all right, so nothing was graded.`, result.problems);
}

async function readCorpus(
  folder: string,
  inputs: readonly Input[],
  labels: readonly Label[],
  options: ReadOptions,
  io: Io,
): Promise<Corpus> {
  const ids = new Set(labels.map((label) => label.register_id.normalize()));
  const isNeeded = ({ name, problem }: Input) =>
    problem || name === folder || ids.has(registerIdOf(name)) || options.layout?.sources;
  const files: CorpusFile[] = [];
  for (const input of inputs.filter(isNeeded))
    files.push({ name: input.name, bytes: await readBytes(input, io) });
  const { labelled, problems } = labelFiles(files, labels);
  if (problems.length > 0)
    throw refusal(`The labels do not fit the files in ${folder}, so nothing was graded.`, problems);
  const graded = await withJoined(labelled, files, options);
  const sources = graded.flatMap(({ joined }) => joined?.[0]?.register.sources ?? []);
  const used = new Set([...graded.map(({ name }) => name), ...sources.map(({ file }) => file)]);
  if (inputs.length > used.size)
    io.stderr.write(`Files with no label, and so not graded: ${inputs.length - used.size}.\n`);
  const unlabelled = labels.flatMap((label) => label.unlabelled ?? []).length;
  if (unlabelled > 0) io.stderr.write(`People who are unlabelled, and so not graded: ${unlabelled}.\n`);
  return { files, labelled: graded };
}

/** Reads and checks all that an evaluation needs, so that no fault is found after something has been spent. */
async function readEvalInputs(folder: string, flags: InputFlags, io: Io): Promise<EvalInputs> {
  const { profile: profiles, labels: labelsPath = join(folder, "labels.jsonl"), against } = flags;
  const inputs = findInputs([folder]);
  const options = await loadCheckOptions(flags, inputs);
  const { rulebook = IAR1, restricted } = options;
  const labels = await readLabels(labelsPath, rulebook, io);
  const { files, labelled } = await readCorpus(folder, inputs, labels, options, io);
  const old = against === undefined ? undefined : await readScorecard(against);
  const reasons = old
    ? whyNotComparable(old, await hashesOf(labelled, profiles, rulebook, restricted), profiles)
    : [];
  if (reasons.length > 0) {
    throw refusal(
      `${against} cannot be compared with this run. Make it again from the same inputs.`,
      reasons,
    );
  }
  const paths = [
    labelsPath,
    against,
    ...(flags.rulebook ?? []),
    flags.layout,
    flags.restricted,
    ...files.map(({ name }) => name),
  ];
  return { options, labels, files, labelled, old, paths: paths.filter((path) => path !== undefined) };
}

interface EvalFlags extends AdapterFlags, InputFlags {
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

async function showRequests({ labelled, options }: EvalInputs, flags: EvalFlags, io: Io): Promise<void> {
  const planned = labelled.map(({ name, bytes }) => ({
    name,
    steps: planWithoutParser(decodeText(bytes, options.encoding), { ...options, name }),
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

/** How a scorecard and a table begin. */
const EARLIER_RESULT =
  /^\{\s*"formatVersion": 1,\s*"toolVersion": ".*",\s*"sha256": \{\s*"corpus"|^.*\nProfile +Status\b/;

/** A slip such as `--output labels.jsonl` must not lose somebody's work. */
async function refuseToReplace(output: string | undefined, io: Io): Promise<void> {
  if (!hasContent(output) || EARLIER_RESULT.test(decodeText(await readBytes(output, io)))) return;
  throw new CommandError(
    `Writing ${output} would replace a file that is not the result of an evaluation. Write to another place, or remove it.`,
  );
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
    await refuseToReplace(flags.output, io);
    scorecard = await grade(inputs, flags, io);
    for (const { failures } of scorecard.profiles) adviseWithFlags(failures);
    yield rendered(scorecard, flags, io);
  }
  await writeOutput(content(), { path: flags.output, inputs: inputs.paths }, io);
  checkComplete(scorecard);
  if (inputs.old) reportSince(inputs.old, scorecard, flags.against as string, io);
}
