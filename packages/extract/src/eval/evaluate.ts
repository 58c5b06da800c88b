import type { ReadOptions } from "@attest/register";
import { TOOL_VERSION } from "@attest/register/report";
import { checkOptions } from "@attest/register/stages";
import { IAR1, type IsoDate, illustrativeNotice, type Restricted, type Rulebook } from "@attest/rulebook";
import { Meter, type Usage } from "../calls/usage.js";
import type { ExtractOptions } from "../options.js";
import { flatColumns, regressionsDownTheRows } from "./compare.js";
import { type CorpusFile, type LabelledFile, labelFiles, withJoined } from "./corpus.js";
import { type Label, labelProblems } from "./labels.js";
import { modelDecides } from "./model-decides.js";
import {
  boxTick,
  model,
  PROFILE_NAMES,
  type Profile,
  type ProfileName,
  type ProfileResult,
  parser,
  usesModel,
} from "./profiles.js";
import { hashesOf, scoreOf } from "./score.js";
import type { ProfileScore, Scorecard } from "./scorecard.js";

/** One profile's way to a model. */
export interface ModelAccess {
  /** The model, its name, `send: true`, and the limits for each file. */
  options: ExtractOptions;
  /** What was really spent, where that is not every call to `options.model`, as behind a cache. */
  usage?(): Usage;
  /** What it cost, if that is known. */
  cost?(): number | null;
}

/** What to grade, and against what. */
export interface EvaluateOptions extends Omit<ReadOptions, "name"> {
  /** The registers. A file with no label is left out, unless it is one of the layout's sources. */
  files: readonly CorpusFile[];
  /** Their right answers, from {@link parseLabels} or the generator. */
  labels: readonly Label[];
  /** The date of a register that gives none. Each is assessed on its label's day in any case. */
  asAt?: IsoDate;
  /** The restricted entities that the labels were made with. They bear on which registers need their owner. */
  restricted?: Restricted;
  /** In any order. By default, `box-tick` and `parser`. */
  profiles?: readonly ProfileName[];
  /** Called once for each model profile. Build a new model each time, so that profiles share no state. */
  connect?: (profile: ProfileName) => ModelAccess | Promise<ModelAccess>;
  /** Called as a profile starts on each file. */
  onProgress?: (profile: ProfileName, file: number, files: number) => void;
}

const PROFILES: Record<ProfileName, Profile> = {
  "box-tick": boxTick,
  parser,
  model,
  "model-decides": modelDecides,
};

const NOT_A_RESULT =
  "model-decides is for comparison, and is never to be published as a result: only decide() gives a status.";

/** Everything that can be wrong with the arguments is found before anything is spent. */
function checkedFiles(
  options: EvaluateOptions,
  profiles: readonly ProfileName[],
  rulebook: Rulebook,
): LabelledFile[] {
  const { labelled, problems } = labelFiles(options.files, options.labels);
  const [problem] = [
    ...profiles.filter((name) => !PROFILE_NAMES.includes(name)).map((name) => `There is no profile ${name}.`),
    ...(options.labels.length === 0 ? ["There are no labels."] : []),
    ...problems,
    ...options.labels.flatMap((label) =>
      labelProblems(label, rulebook).map(
        ({ path, message }) => `In ${label.register_id}, ${path} ${message}.`,
      ),
    ),
  ];
  if (problem) throw new TypeError(problem);
  return labelled;
}

async function accessFor(name: ProfileName, { connect }: EvaluateOptions): Promise<ModelAccess> {
  if (!usesModel(name)) return { options: {} };
  const access = await connect?.(name);
  if (!access?.options.model || access.options.send !== true) {
    throw new TypeError(`The profile ${name} needs connect to give options with a model and send: true.`);
  }
  const meter = new Meter();
  return {
    usage: () => meter.usage,
    ...access,
    options: { ...access.options, model: meter.around(access.options.model) },
  };
}

async function runProfile(
  name: ProfileName,
  files: readonly LabelledFile[],
  access: ModelAccess,
  options: EvaluateOptions,
): Promise<ProfileScore> {
  const { rulebook, rulebooks, restricted, layout, dateOrder, timeZone, encoding, asAt, onProgress } =
    options;
  const reading = { rulebook, rulebooks, restricted, layout, dateOrder, timeZone, encoding };
  const settings = { ...access.options, ...reading };
  const results: ProfileResult[] = [];
  for (const [index, file] of files.entries()) {
    onProgress?.(name, index + 1, files.length);
    results.push(...(await PROFILES[name](file, { ...settings, name: file.name })));
  }
  for (const result of results) if (result.ok && asAt) result.answer.asAt ??= asAt;
  const score = scoreOf(
    name,
    files.flatMap(({ labels }) => labels),
    results,
    rulebook ?? IAR1,
  );
  const usage = access.usage?.();
  // With no call, as in a replay, nothing was measured. Zeros would say that the model is free.
  return usage?.calls
    ? { ...score, usage, cost: access.cost?.() ?? null }
    : { ...score, usage: null, cost: null };
}

/**
 * Grades readers of registers against labels. Every grader is plain code. A register that a profile cannot
 * read leaves its people unanswered, which is never correct.
 *
 * @throws TypeError, before anything is sent, if a label is wrong or has no file, or a model profile has no
 * model or no `send: true`.
 *
 * @example
 * ```ts
 * const { generateCorpus } = await import("@attest/register/testing");
 * const files = generateCorpus({ seed: 1, count: 40, style: "messy" });
 * const { profiles } = await evaluate({ files, labels: files.map(({ label }) => label), profiles: ["parser"] });
 * profiles[0]?.statusCorrect; // => 280
 * ```
 */
export async function evaluate(options: EvaluateOptions): Promise<Scorecard> {
  checkOptions(options, ["files", "labels", "profiles", "connect", "onProgress"]);
  const { rulebook = IAR1, profiles: wanted = ["box-tick", "parser"] } = options;
  const files = await withJoined(checkedFiles(options, wanted, rulebook), options.files, options);
  const names = PROFILE_NAMES.filter((name) => wanted.includes(name));
  const sha256 = await hashesOf(files, names, rulebook, options.restricted);
  const runs = await Promise.all(
    names.map(async (name) => ({ name, access: await accessFor(name, options) })),
  );

  const profiles: ProfileScore[] = [];
  for (const { name, access } of runs) profiles.push(await runProfile(name, files, access, options));

  const modelRun = runs.find(({ name }) => usesModel(name));
  return {
    formatVersion: 1,
    toolVersion: TOOL_VERSION,
    sha256,
    model: modelRun ? (modelRun.access.options.modelName ?? "unnamed model") : null,
    notices: [illustrativeNotice(rulebook) ?? [], names.includes("model-decides") ? NOT_A_RESULT : []].flat(),
    flat: flatColumns(profiles),
    regressions: regressionsDownTheRows(profiles),
    profiles,
  };
}
