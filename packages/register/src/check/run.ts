// The steps of a run, which `checkFiles` and the command share: read, assess under each rulebook, mark repeats.
import { IAR1, type Rulebook, rulebookHash } from "@attest/rulebook";
import { groupBy, sha256, sortedJson } from "@attest/rulebook/internal";
import type { FirmFolder } from "../downloads/folder.js";
import type { Source } from "../model/layout.js";
import { isEncoding, isTimeZone } from "../model/layout.schema.js";
import { fitsSource } from "../model/layout-sources.js";
import type { ReadOptions } from "../model/options.js";
import type { Failure, ParseResult, Register } from "../model/register.js";
import type { SourceFile } from "../model/stated-sources.js";
import { readRegisters } from "../parse/file.js";
import type { StatedFirm } from "../parse/sources.js";
import { type AssessOptions, assess } from "./assess.js";
import type { NotChecked, Outcome, ReadWith } from "./outcome.js";
import { RepeatedRegisters } from "./repeated-registers.js";

/**
 * How to read files, and the day and the policies to check them by.
 *
 * @public
 */
export interface CheckOptions extends ReadOptions, AssessOptions {
  /**
   * A file of more bytes than this fails as `too_large`, unread. The default is 128 MiB, which is also the most
   * that it can be.
   */
  maxBytes?: number;
}

/** A file that is read only when its turn comes. */
export interface PendingFile {
  name: string;
  load(): Promise<{ ok: true; bytes: Uint8Array } | { ok: false; failure: Failure }>;
}

/** Does the next step of a run when it is called, and gives the outcomes that are ready. */
export type PendingCheck = () => Promise<Outcome[]>;

/** A rulebook with its hash. Where none was given, the default has only its hash. */
export interface HashedRulebook {
  rulebook: Rulebook | undefined;
  hash: string;
}

/** What all the outcomes of a run share. */
interface Run {
  options: CheckOptions;
  /** Each rulebook once. */
  policies: HashedRulebook[];
  readWith: ReadWith;
}

export async function startRun(options: CheckOptions): Promise<Run> {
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

export function outcomeOf(register: Register, sha256: string, policy: HashedRulebook, run: Run): Outcome {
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
function rolesKey({ rulebook = IAR1 }: HashedRulebook): string {
  const roles = Object.entries(rulebook.roles).map(([name, role]) => [name, [role.aliases, role.exempt]]);
  return sortedJson(Object.fromEntries(roles));
}

/** One reading serves all the rulebooks that have the same roles. */
function readingsOf({ policies, options }: Run): { policies: HashedRulebook[]; options: CheckOptions }[] {
  return Array.from(groupBy(policies, rolesKey).values(), (alike) => ({
    policies: alike,
    options: { ...options, rulebook: alike[0].rulebook },
  }));
}

/** Calls `read` for each of the run's readings in turn, and gives a failure once however many share it. */
async function outcomesOf(
  read: (options: CheckOptions) => Promise<ParseResult>,
  sha256: string,
  run: Run,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const earlierFailures = new Set<string>();
  for (const { policies, options } of readingsOf(run)) {
    const { registers, failures } = await read(options);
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

/** The sources as each reading of the run states them. The files' bytes are let go when this ends. */
async function readJoined(
  sources: readonly Source[],
  pending: readonly PendingFile[],
  run: Run,
): Promise<{ hash: string; stated: StatedFirm[] }> {
  const { stateSources } = await import("../parse/sources.js");
  const files: SourceFile[] = [];
  for (const { name, load } of pending) {
    const file = await load();
    files.push(file.ok ? { ...file, name, sha256: await sha256(file.bytes) } : { ...file, name });
  }
  const hashes = files.map((file) => (file.ok ? file.sha256 : "")).sort();
  const hash =
    (hashes.length === 1 && hashes[0]) || (await sha256(hashes.map((each) => `${each}\n`).join("")));
  return { hash, stated: readingsOf(run).map(({ options }) => stateSources(sources, files, options)) };
}

async function checkJoined(
  sources: readonly Source[],
  pending: readonly PendingFile[],
  run: Run,
): Promise<Outcome[]> {
  const { assembleSources } = await import("../parse/sources.js");
  const { hash, stated } = await readJoined(sources, pending, run);
  // Each is taken off the list, so that its statements do not outlast its assembling.
  return outcomesOf(async (options) => assembleSources(stated.shift() as StatedFirm, options), hash, run);
}

/**
 * The steps of a run, to be called in order. Up to `peopleHeld` people's outcomes are kept back from each step
 * to the next, so that a register can still be marked when a later file proves to repeat it.
 */
export async function planChecks(
  files: readonly PendingFile[],
  options: CheckOptions,
  peopleHeld: number,
  firm: FirmFolder | null = null,
): Promise<PendingCheck[]> {
  const run = await startRun(options);
  const earlier = new Set(firm?.downloads.slice(0, -1).flatMap((download) => download.files));
  files = files.filter(({ name }) => !earlier.has(name));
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
