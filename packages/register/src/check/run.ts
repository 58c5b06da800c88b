// The steps of a run, which `checkFiles` and the command share: read, assess under each rulebook, mark repeats.
import { findRole, IAR1, type Rulebook, rulebookHash } from "@attest/rulebook";
import { groupBy, sha256, sortedJson } from "@attest/rulebook/internal";
import { type FirmFolder, type PendingFile, subfolderFaults } from "../downloads/folder.js";
import { isEncoding, isTimeZone } from "../model/layout.schema.js";
import { fitsSource } from "../model/layout-sources.js";
import { type ReadOptions, rulebooksOf } from "../model/options.js";
import type { ParseResult } from "../model/register.js";
import { readRegisters } from "../parse/file.js";
import { type AssessOptions, assess } from "./assess.js";
import { warnOfNoEffect } from "./no-effect.js";
import type { Outcome, ReadWith } from "./outcome.js";
import { RepeatedRegisters } from "./repeated-registers.js";

/** How to read files, and the day and the policies to check them by. */
export interface CheckOptions extends ReadOptions, AssessOptions {
  /**
   * A file of more bytes than this fails as `too_large`, unread. The default is 128 MiB, which is also the most
   * that it can be.
   */
  maxBytes?: number;
}

/** Does the next step of a run when it is called, and gives the outcomes that are ready. */
export type PendingCheck = () => Promise<Outcome[]>;

/** What all the outcomes of a run share. */
interface Run {
  options: CheckOptions;
  /** Each rulebook once, by its hash. Where none was given, the default has only its hash. */
  rulebooks: Map<string, Rulebook | undefined>;
  readWith: ReadWith;
}

/** Each register of the run is checked under all of `applied`. */
export async function startRun(options: CheckOptions, applied = rulebooksOf(options) ?? []): Promise<Run> {
  const { layout, restricted, dateOrder = null, encoding = null } = options;
  const timeZone = options.timeZone ?? layout?.timeZone ?? null;
  if (timeZone !== null && !isTimeZone(timeZone)) {
    throw new TypeError(`timeZone must be a zone such as "Europe/London", not ${JSON.stringify(timeZone)}`);
  }
  if (encoding !== null && !isEncoding(encoding)) {
    throw new TypeError(`encoding must be one that TextDecoder knows, not ${JSON.stringify(encoding)}`);
  }
  const rulebooks: Run["rulebooks"] = new Map();
  for (const rulebook of applied.length > 0 ? applied : [options.rulebook]) {
    // This throws for a rulebook that was not parsed, before anything is read under it.
    findRole("", rulebook);
    rulebooks.set(await rulebookHash(rulebook ?? IAR1), rulebook);
  }
  const [layoutSha256 = null, restrictedSha256 = null] = await Promise.all(
    [layout, restricted].map((value) => value && sha256(sortedJson(value))),
  );
  const readWith = { dateOrder, timeZone, encoding, layoutSha256, restrictedSha256 };
  return { options: { ...options, ...(timeZone !== null && { timeZone }) }, rulebooks, readWith };
}

/** Reading depends on a rulebook's roles, which tell where a name ends and whether two entries agree. */
function rolesKey(rulebook: Rulebook = IAR1): string {
  const roles = Object.entries(rulebook.roles).map(([name, role]) => [name, [role.aliases, role.exempt]]);
  return sortedJson(Object.fromEntries(roles));
}

/**
 * Assesses what `read` gives under each rulebook. One reading serves all the rulebooks that have the same roles, and a
 * failure is given once however many share it.
 */
export async function outcomesOf(
  read: (options: CheckOptions) => Promise<ParseResult & { sha256: string }>,
  { options, rulebooks: applied, readWith }: Run,
): Promise<Outcome[]> {
  const { asAt, restricted, rulebooks } = options;
  const found: Outcome[][] = [];
  const earlierFailures = new Set<string | false>();
  const failureKey = (each: Outcome) => !each.ok && JSON.stringify([each.engagementRef, each.diagnostics[0]]);
  for (const alike of groupBy([...applied], ([, rulebook]) => rolesKey(rulebook)).values()) {
    const { registers, failures, sha256 } = await read({ ...options, rulebook: alike[0][1] });
    for (const [rulebookSha256, rulebook] of alike) {
      const own = registers.map((register): Outcome => {
        const result = assess(register, { asAt, restricted, rulebooks, rulebook });
        const { source, engagementRef } = register;
        if (!result.ok) return { ok: false, source, engagementRef, diagnostics: result.diagnostics, sha256 };
        return { ...result, register, sha256, rulebookSha256, readWith, ...(restricted && { restricted }) };
      });
      for (const failure of failures) own.push({ ...failure, ok: false, sha256 });
      found.push(own.filter((each) => each.ok || !earlierFailures.has(failureKey(each))));
      for (const each of own) earlierFailures.add(failureKey(each));
    }
  }
  const outcomes = found.flat();
  const checked = outcomes.filter((outcome) => outcome.ok);
  warnOfNoEffect(checked);
  // The engagements of one firm share its exports, and a small one may well have no return of its own.
  const withReturns = new Set(checked.flatMap((each) => (each.hasReturns ? each.rulebookSha256 : [])));
  for (const each of checked)
    if (each.register.sources) each.hasReturns = withReturns.has(each.rulebookSha256);
  return outcomes;
}

async function checkAlone({ name, load }: PendingFile, run: Run): Promise<Outcome[]> {
  const file = await load();
  if (!file.ok) return [{ ...file.failure, ok: false, sha256: null }];
  const hash = await sha256(file.bytes);
  const read = (options: ReadOptions) => readRegisters(file.bytes, { ...options, name });
  return outcomesOf(async (options) => ({ ...(await read(options)), sha256: hash }), run);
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
  const repeats = new RepeatedRegisters();
  const { sources = [] } = options.layout ?? {};
  const isJoined = (name: string) => sources.some((source) => fitsSource(name, source));
  const joined = files.filter(({ name }) => isJoined(name));
  const steps = files.filter(({ name }) => !isJoined(name)).map((file) => () => checkAlone(file, run));
  const faults = firm ? subfolderFaults(firm, isJoined, run.options.timeZone) : [];
  if (faults.length > 0) {
    // Any of them may be the latest download, so nothing in the folder can be relied on.
    return [async () => faults.map((failure) => ({ ...failure, sha256: null }))];
  }
  if (joined.length > 0 || sources.some(({ optional }) => !optional)) {
    const { readFirmSources } = await import("../downloads/read.js");
    steps.unshift(() => outcomesOf((options) => readFirmSources(joined, firm, options), run));
  }
  return steps.map((step, at) => async () => {
    repeats.add(await step());
    return repeats.release(at === steps.length - 1 ? 0 : peopleHeld);
  });
}
