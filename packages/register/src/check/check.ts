// From files, or facts, to outcomes: what was decided, with what ties it to its inputs.
import { IAR1, type Rulebook, rulebookHash } from "@attest/rulebook";
import { groupBy, inFigures, sha256, sortedJson } from "@attest/rulebook/internal";
import type { Source } from "../model/layout.js";
import { isEncoding, isTimeZone } from "../model/layout.schema.js";
import { fitsSource } from "../model/layout-sources.js";
import { MOST_FILE_BYTES, tooLarge } from "../model/limits.js";
import type { ReadOptions } from "../model/options.js";
import type { Failure, ParseResult, Register, RegisterFacts } from "../model/register.js";
import { sourceOf } from "../model/results.js";
import type { SourceFile } from "../model/stated-sources.js";
import { readRegisters } from "../parse/file.js";
import { type AssessOptions, assess } from "./assess.js";
import type { NotChecked, Outcome, ReadWith } from "./outcome.js";
import { RepeatedRegisters } from "./repeated-registers.js";

/**
 * How to read files, and the day and the policies to check them by.
 *
 * @public
 */
export interface CheckOptions extends ReadOptions, AssessOptions {
  /** A file of more bytes than this fails as `too_large`, unread. It is 128 MiB by default, and at most. */
  maxBytes?: number;
}

/**
 * A file to check.
 *
 * @public
 */
export interface NamedFile {
  /** Its name, with or without its folder. A layout's sources find their files by it. */
  name: string;
  /** Its content. A `File` that a user has chosen is a `Blob`. */
  bytes: Uint8Array | ArrayBuffer | Blob;
}

/** A file that is read only when its turn comes. */
export interface PendingFile {
  name: string;
  load(): Promise<{ ok: true; bytes: Uint8Array } | { ok: false; failure: Failure }>;
}

/** Does the next step of a run when it is called, and gives the outcomes that are ready. */
export type PendingCheck = () => Promise<Outcome[]>;

/** What all the outcomes of a run share. */
interface Run {
  options: CheckOptions;
  /** Each rulebook once, with its hash. Where none was given, the one entry has none. */
  policies: { rulebook: Rulebook | undefined; hash: string }[];
  readWith: ReadWith;
}

async function startRun(options: CheckOptions): Promise<Run> {
  const { layout, restricted, dateOrder = null, encoding = null, rulebooks = [] } = options;
  const timeZone = options.timeZone ?? layout?.timeZone ?? null;
  if (timeZone !== null && !isTimeZone(timeZone)) {
    throw new TypeError(`timeZone must be a zone such as "Europe/London", not ${JSON.stringify(timeZone)}`);
  }
  if (encoding !== null && !isEncoding(encoding)) {
    throw new TypeError(`encoding must be one that TextDecoder knows, not ${JSON.stringify(encoding)}`);
  }
  const given = rulebooks.length > 0 ? rulebooks : [options.rulebook];
  const hashes = await Promise.all(given.map((rulebook) => rulebookHash(rulebook ?? IAR1)));
  const hashOf = (value: object | undefined) => (value ? sha256(sortedJson(value)) : null);
  return {
    options: { ...options, ...(timeZone !== null && { timeZone }) },
    policies: [...new Set(hashes)].map((hash) => ({ rulebook: given[hashes.indexOf(hash)], hash })),
    readWith: {
      dateOrder,
      timeZone,
      encoding,
      layoutSha256: await hashOf(layout),
      restrictedSha256: await hashOf(restricted),
    },
  };
}

function outcomeOf(register: Register, sha256: string, policy: Run["policies"][number], run: Run): Outcome {
  const { asAt, restricted } = run.options;
  const result = assess(register, { asAt, restricted, rulebook: policy.rulebook });
  const { source, engagementRef } = register;
  if (!result.ok) return { ok: false, source, engagementRef, diagnostics: result.diagnostics, sha256 };
  const { readWith } = run;
  return {
    ...result,
    register,
    sha256,
    rulebookSha256: policy.hash,
    readWith,
    ...(restricted && { restricted }),
  };
}

/** Reading depends on a rulebook's roles, which tell where a name ends and whether two entries agree. */
function rolesKey({ rulebook = IAR1 }: Run["policies"][number]): string {
  const roles = Object.entries(rulebook.roles).map(([name, role]) => [name, [role.aliases, role.exempt]]);
  return sortedJson(Object.fromEntries(roles));
}

/** Reads once for all the rulebooks that have the same roles, and gives a failure once however many share it. */
async function outcomesOf(
  read: (options: CheckOptions) => Promise<ParseResult>,
  sha256: string,
  run: Run,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const earlierFailures = new Set<string>();
  for (const policies of groupBy(run.policies, rolesKey).values()) {
    const { registers, failures } = await read({ ...run.options, rulebook: policies[0].rulebook });
    for (const policy of policies) {
      const found = [
        ...registers.map((register) => outcomeOf(register, sha256, policy, run)),
        ...failures.map((failure): NotChecked => ({ ...failure, ok: false, sha256 })),
      ];
      const keys = found.map((each) => !each.ok && JSON.stringify([each.engagementRef, each.diagnostics[0]]));
      for (const [at, key] of keys.entries()) {
        if (!key || !earlierFailures.has(key)) outcomes.push(found[at] as Outcome);
      }
      for (const key of keys) if (key) earlierFailures.add(key);
    }
  }
  return outcomes;
}

async function checkAlone({ name, load }: PendingFile, run: Run): Promise<Outcome[]> {
  const file = await load();
  if (!file.ok) return [{ ...file.failure, ok: false, sha256: null }];
  const read = (options: ReadOptions) => readRegisters(file.bytes, { ...options, name });
  return outcomesOf(read, await sha256(file.bytes), run);
}

async function checkJoined(
  sources: readonly Source[],
  pending: readonly PendingFile[],
  run: Run,
): Promise<Outcome[]> {
  const { parseSources } = await import("../parse/sources.js");
  const files: SourceFile[] = [];
  for (const { name, load } of pending) {
    const file = await load();
    files.push(file.ok ? { ...file, name, sha256: await sha256(file.bytes) } : { ...file, name });
  }
  const hashes = files.map((file) => (file.ok ? `${file.sha256}\n` : "")).sort();
  return outcomesOf(
    async (options) => parseSources(sources, files, options),
    await sha256(hashes.join("")),
    run,
  );
}

/**
 * The steps of a run, to be called in order. Up to `peopleHeld` people's outcomes are kept back from each step
 * to the next, so that a register can still be marked when a later file proves to repeat it.
 */
export async function planChecks(
  files: readonly PendingFile[],
  options: CheckOptions,
  peopleHeld: number,
): Promise<PendingCheck[]> {
  const run = await startRun(options);
  const repeats = new RepeatedRegisters();
  const { sources = [] } = options.layout ?? {};
  const isJoined = ({ name }: PendingFile) => sources.some((source) => fitsSource(name, source));
  const steps = files.filter((file) => !isJoined(file)).map((file) => () => checkAlone(file, run));
  if (files.some(isJoined) || sources.some(({ optional }) => !optional)) {
    steps.unshift(() => checkJoined(sources, files.filter(isJoined), run));
  }
  return steps.map((step, at) => async () => {
    repeats.add(await step());
    return repeats.release(at === steps.length - 1 ? 0 : peopleHeld);
  });
}

function pending({ name, bytes }: NamedFile, maxBytes: number): PendingFile {
  const isBlob = "size" in bytes;
  const load: PendingFile["load"] = async () => {
    if ((isBlob ? bytes.size : bytes.byteLength) > maxBytes) {
      const message = `The file is over the limit of ${inFigures(maxBytes)} bytes. Split it into smaller files, by engagement.`;
      const diagnostic = { ...tooLarge("file"), ...(maxBytes < MOST_FILE_BYTES && { message }) };
      return { ok: false, failure: { source: name, engagementRef: null, diagnostics: [diagnostic] } };
    }
    if (ArrayBuffer.isView(bytes)) return { ok: true, bytes };
    try {
      return { ok: true, bytes: new Uint8Array(isBlob ? await bytes.arrayBuffer() : bytes) };
    } catch {
      // A browser refuses to read a file that has changed on disk since it was chosen.
      const message = "The file cannot be read. It may have been changed or moved, so choose it again.";
      const diagnostics = [{ code: "cannot_read", severity: "error", message } as const];
      return { ok: false, failure: { source: name, engagementRef: null, diagnostics } };
    }
  };
  return { name, load };
}

/**
 * Reads files of any format, and assesses each register in them under each rulebook.
 *
 * @remarks
 * The files that fit the sources of `options.layout` are joined, and their registers come first. Every other
 * file is checked by itself. If one engagement is there twice for one day, a copy with the same bytes is counted
 * once, and otherwise both go to owner review.
 *
 * The hashes come from Web Crypto, which a browser offers only to a page from HTTPS, localhost or a file.
 *
 * @param files - Each file's name and content.
 * @param options - How to read them, and the day and rulebooks of the check.
 * @returns An outcome for each register under each rulebook, and one for each that could not be checked. No
 * bytes make it reject.
 * @throws TypeError for an option that is not valid, such as a time zone that does not exist.
 *
 * @example
 * ```ts
 * const bytes = new Blob(["person,role,cycle opened,filed\nP-1,engagement_lead,2025-11-03,\n"]);
 * const [outcome] = await checkFiles([{ name: "eng-1.csv", bytes }], { asAt: "2026-06-30" });
 * outcome?.ok && outcome.worklist[0]?.status; // => "missing"
 * ```
 *
 * @public
 */
export async function checkFiles(
  files: readonly NamedFile[],
  options: CheckOptions = {},
): Promise<Outcome[]> {
  const { maxBytes = MOST_FILE_BYTES } = options;
  if (!(maxBytes >= 0)) throw new TypeError(`maxBytes must be a number of bytes, not ${String(maxBytes)}`);
  const inputs = files.map((file) => pending(file, Math.min(maxBytes, MOST_FILE_BYTES)));
  const outcomes: Outcome[][] = [];
  for (const check of await planChecks(inputs, options, Infinity)) outcomes.push(await check());
  return outcomes.flat();
}

/**
 * Reads a file of any format, and assesses each register in it, as {@link checkFiles} does for several.
 *
 * @param bytes - The file.
 * @param options - The file's name, how to read it, and the day and rulebook of the check.
 * @returns At least one outcome: those of the registers that were read, in the file's order, and then those
 * that could not be read. No bytes make it reject.
 *
 * @example
 * ```ts
 * const csv = "person,role,cycle opened,filed\nP-1,engagement_lead,2025-11-03,\n";
 * const [outcome] = await checkFile(new TextEncoder().encode(csv), { asAt: "2026-06-30" });
 * outcome?.ok && outcome.worklist[0]?.status; // => "missing"
 * ```
 *
 * @public
 */
export function checkFile(bytes: NamedFile["bytes"], options: CheckOptions = {}): Promise<Outcome[]> {
  return checkFiles([{ name: sourceOf(options), bytes }], options);
}

/**
 * Assesses facts that come from no file, such as the rows of a database, so that they can make a report.
 *
 * @param facts - The engagement and its people, and any other part of a register. They are not changed.
 * @param options - The day, rulebook and restricted entities of the check, and the `name` that reports give
 * as the register's source. By default that is the engagement.
 * @returns The outcome. Its `sha256` is that of the facts, as JSON with its keys sorted and no white space.
 * @throws TypeError if `options.asAt` is not a date, or the rulebook was not parsed.
 *
 * @example
 * ```ts
 * const lead = { ref: "P-1", role: "engagement_lead", cycleOpenedOn: "2025-11-03" };
 * const attesters = [{ ...lead, returns: [], holdings: [], rosterEvents: [] }];
 * const outcome = await checkRegister({ engagementRef: "ENG-1", attesters }, { asAt: "2026-06-30" });
 * outcome.ok && outcome.worklist[0]?.status; // => "missing"
 * ```
 *
 * @public
 */
export async function checkRegister(
  facts: Pick<RegisterFacts, "engagementRef" | "attesters"> & Partial<Register>,
  options: AssessOptions & Pick<ReadOptions, "name"> = {},
): Promise<Outcome> {
  const { asAt, rulebook, restricted, name } = options;
  const run = await startRun({ asAt, rulebook, restricted });
  const register: Register = {
    ...facts,
    source: name ?? facts.source ?? facts.engagementRef,
    asAt: facts.asAt ?? null,
    rulebookId: facts.rulebookId ?? null,
    note: facts.note ?? null,
    factLines: facts.factLines ?? facts.attesters.map(() => []),
    diagnostics: facts.diagnostics ?? [],
    diagnosticsOmitted: facts.diagnosticsOmitted ?? 0,
  };
  return outcomeOf(
    register,
    await sha256(sortedJson(facts)),
    run.policies[0] as Run["policies"][number],
    run,
  );
}
