import { join } from "node:path";
import { type AssessOptions, decodeText, type ReadOptions } from "@attest/register";
import { findInputs, type Io, loadOptions, type RegisterFlags } from "@attest/register/node";
import { IAR1, type Rulebook } from "@attest/rulebook";
import { type CorpusFile, type LabelledFile, labelFiles, registerIdOf } from "../../eval/corpus.js";
import type { Label } from "../../eval/labels/label.js";
import { parseLabels } from "../../eval/labels/parse.js";
import type { ProfileName } from "../../eval/profiles/profile.js";
import { whyNotComparable } from "../../eval/scorecard/compare.js";
import { hashesOf } from "../../eval/scorecard/hashes.js";
import type { Scorecard } from "../../eval/scorecard/scorecard.js";
import { lineRefusal, readBytes, readScorecard, refusal } from "./files.js";

export interface InputFlags extends RegisterFlags {
  labels?: string;
  profile: ProfileName[];
  against?: string;
}

export interface EvalInputs {
  options: ReadOptions & AssessOptions;
  labels: Label[];
  files: LabelledFile[];
  /** The scorecard of `--against`. */
  old: Scorecard | undefined;
  /** Every file that was read. */
  paths: string[];
}

async function readLabels(path: string, rulebook: Rulebook, io: Io): Promise<Label[]> {
  const result = parseLabels(decodeText(await readBytes(path, io)), rulebook);
  if (!result.ok)
    throw lineRefusal(`The labels in ${path} are not all right, so nothing was graded.`, result.problems);
  return result.labels;
}

async function readCorpus(folder: string, labels: readonly Label[], io: Io): Promise<LabelledFile[]> {
  const ids = new Set(labels.map((label) => label.register_id.normalize()));
  const inputs = findInputs([folder]);
  const files: CorpusFile[] = [];
  for (const input of inputs.filter(
    ({ name, problem }) => problem || name === folder || ids.has(registerIdOf(name)),
  )) {
    files.push({ name: input.name, bytes: await readBytes(input, io) });
  }
  const { labelled, problems } = labelFiles(files, labels);
  if (problems.length > 0)
    throw refusal(`The labels do not fit the files in ${folder}, so nothing was graded.`, problems);
  if (inputs.length > labelled.length)
    io.stderr.write(`Files with no label, and so not graded: ${inputs.length - labelled.length}.\n`);
  const unlabelled = labels.flatMap((label) => label.unlabelled ?? []).length;
  if (unlabelled > 0) io.stderr.write(`People who are unlabelled, and so not graded: ${unlabelled}.\n`);
  return labelled;
}

/** Reads and checks all that an evaluation needs, so that no fault is found after something has been spent. */
export async function readEvalInputs(folder: string, flags: InputFlags, io: Io): Promise<EvalInputs> {
  const { profile: profiles, labels: labelsPath = join(folder, "labels.jsonl"), against } = flags;
  const options = await loadOptions(flags);
  const { rulebook = IAR1 } = options;
  const labels = await readLabels(labelsPath, rulebook, io);
  const files = await readCorpus(folder, labels, io);
  const old = against === undefined ? undefined : await readScorecard(against);
  const reasons = old ? whyNotComparable(old, hashesOf(files, profiles, rulebook), profiles) : [];
  if (reasons.length > 0) {
    throw refusal(
      `${against} cannot be compared with this run. Make it again from the same inputs.`,
      reasons,
    );
  }
  const paths = [labelsPath, against, flags.rulebook, flags.layout, ...files.map(({ name }) => name)];
  return { options, labels, files, old, paths: paths.filter((path) => path !== undefined) };
}
