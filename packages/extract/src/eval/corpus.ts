import type { ReadOptions } from "@attest/register";
import { type CheckedRegister, checkFiles } from "@attest/register/files";
import { groupBy } from "@attest/rulebook/internal";
import type { Label } from "./labels.js";

/** A register's file. */
export interface CorpusFile {
  /** Its name or path. Without its folder and extension, this is the `register_id` of its labels. */
  name: string;
  /** Its contents. */
  bytes: Uint8Array;
}

/** A file, with a label for each of its registers that has one. */
export interface LabelledFile extends CorpusFile {
  id: string;
  labels: Label[];
  /** Where the file is one of a layout's sources: the registers that were joined from them all, which bear its name. */
  joined?: CheckedRegister[];
}

export function registerIdOf(path: string): string {
  return path
    .replace(/^.*[/\\]/s, "")
    .replace(/(?<=.)\.[^.]*$/s, "")
    .normalize();
}

/** Finds each label's file. They come in order of their IDs, so that the order given changes nothing. */
export function labelFiles(
  files: readonly CorpusFile[],
  labels: readonly Label[],
): { labelled: LabelledFile[]; problems: string[] } {
  const filesOf = groupBy(files, ({ name }) => registerIdOf(name));
  const labelsOf = groupBy(labels, (label) => label.register_id.normalize());
  const labelled: LabelledFile[] = [];
  const problems: string[] = [];
  for (const id of [...labelsOf.keys()].sort()) {
    const [file, twin] = filesOf.get(id) ?? [];
    if (!file)
      problems.push(`${id} is labelled, but no file has that name. Add the file, or remove the label.`);
    else if (twin) problems.push(`${id} could be ${file.name} or ${twin.name}. Rename one of them.`);
    else labelled.push({ name: file.name, bytes: file.bytes, id, labels: labelsOf.get(id) ?? [] });
  }
  return { labelled, problems };
}

/** Joins a layout's sources, once, among all the files. Each labelled file gets the registers that are named after it. */
export async function withJoined(
  labelled: LabelledFile[],
  files: readonly CorpusFile[],
  options: ReadOptions,
): Promise<LabelledFile[]> {
  if (!options.layout?.sources) return labelled;
  // Any day will do, since each register is assessed again on its label's.
  const outcomes = await checkFiles(files, { ...options, asAt: labelled[0]?.labels[0]?.as_at_date });
  const joined = outcomes
    .filter((outcome) => outcome.ok)
    .filter(
      ({ register, rulebook }) => register.sources && rulebook.id === (options.rulebook ?? rulebook).id,
    );
  const byId = groupBy(joined, ({ register }) => registerIdOf(register.source));
  return labelled.map((file) => ({ ...file, joined: byId.get(file.id) }));
}
