import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CommandError, type Io } from "@attest/register/internal";
import { printable } from "@attest/register/report";
import { type CorpusOptions, type GeneratedRegister, generateCorpus } from "@attest/register/testing";
import { labelLines } from "./files.js";

const LABELS = "labels.jsonl";
const MAX_PEOPLE = 1_000_000;

type CorpusFlags = CorpusOptions & { people: number };
type CorpusFile = Pick<GeneratedRegister, "name" | "bytes">;

function generate(options: CorpusFlags): GeneratedRegister[] {
  if (options.count * options.people > MAX_PEOPLE) {
    throw new CommandError("A corpus holds at most 1,000,000 people. Lower --count or --people.");
  }
  try {
    return generateCorpus(options);
  } catch (error) {
    throw new CommandError(`No corpus was written. ${(error as Error).message}`);
  }
}

/** Somebody's own registers or labels must not be replaced, nor two corpora mixed. The same one may be written again. */
function checkFree(folder: string, files: readonly CorpusFile[]): void {
  const bytesOf = new Map(files.map(({ name, bytes }) => [name, bytes]));
  const isOurs = (name: string) =>
    bytesOf.has(name) && readFileSync(join(folder, name)).equals(bytesOf.get(name) as Uint8Array);
  const present = existsSync(folder) ? readdirSync(folder) : [];
  const inTheWay = present.find(
    (name) => (name === LABELS || /^register-\d+\.txt$/.test(name)) && !isOurs(name),
  );
  if (inTheWay)
    throw new CommandError(`${folder} holds another ${inTheWay}. Name a new folder, or empty that one.`);
}

export function corpus(folder: string, options: CorpusFlags, io: Io): void {
  const registers = generate(options);
  const labels = labelLines(registers.map(({ label }) => label));
  // The labels go last, so that a corpus which was cut short cannot be graded.
  const files = [...registers, { name: LABELS, bytes: Buffer.from(labels) }];
  try {
    checkFree(folder, files);
    mkdirSync(folder, { recursive: true });
    for (const { name, bytes } of files) writeFileSync(join(folder, name), bytes);
  } catch (error) {
    if (error instanceof CommandError) throw error;
    throw new CommandError(
      `The corpus cannot be written to ${folder}. Name a folder that you may write in.`,
      [(error as Error).message],
    );
  }
  const people = registers.reduce((sum, { label }) => sum + label.attesters.length, 0);
  io.stderr.write(
    `Wrote ${printable(join(folder, LABELS))}. Registers: ${registers.length}. People: ${people}.\n`,
  );
}
