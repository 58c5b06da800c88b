// From the firm that the page holds to the packages' answers.
import type { Layout } from "@attest/register";
import {
  type CheckOptions,
  checkFiles,
  draftLayout,
  folderEntry,
  type LayoutDraft,
  type NamedFile,
  type Outcome,
  type RefusedSettings,
  readFirm,
} from "@attest/register/files";
import { byNeed, entriesOf, type PersonEntry, type ReportOptions } from "@attest/register/report";
import { defineRulebook, IAR1, type IsoDate } from "@attest/rulebook";
import { baseName, type Held, type Kind } from "../firm/firm.js";
import { type Vocabulary, vocabularyOf } from "./vocabulary.js";

export interface CheckRequest {
  /** The files that are in use, each under the path that reports give. */
  files: Held[];
  asAt?: IsoDate;
  /** The day of the check for exports that are in no download, and have no date of their own. */
  today: IsoDate;
  dueWithin: number;
}

/** One check, and all that came of it. */
export interface Run {
  request: CheckRequest;
  options: CheckOptions;
  /** While there is one, nothing is checked. */
  refusals: RefusedSettings[];
  outcomes: Outcome[];
  reportOptions: ReportOptions;
  /** Everybody, the most urgent first. */
  entries: PersonEntry[];
}

function named({ files }: CheckRequest, ...kinds: Kind[]): NamedFile[] {
  return files
    .filter(({ kind, problem }) => kinds.includes(kind) && !problem)
    .map(({ path, blob }) => ({ name: path, bytes: blob }));
}

const READ: Kind[] = ["layout", "rulebook", "restricted", "records", "resolutions"];

async function settingsOf(
  request: CheckRequest,
  layout?: Layout,
): Promise<Pick<Run, "options" | "refusals">> {
  const read = await readFirm(named(request, ...READ), { asAt: request.asAt, layout });
  if (!read.ok) return { options: {}, refusals: read.refusals };
  const { asAt, layout: { sources } = {} } = read.options;
  const isUndated = sources?.every(({ columns, fixed }) => !columns["as at"] && !fixed?.["as at"]);
  return {
    options: { ...read.options, asAt: asAt ?? (isUndated ? request.today : undefined) },
    refusals: [],
  };
}

async function outcomesOf(request: CheckRequest, options: CheckOptions): Promise<Outcome[]> {
  if (!request.files.some(({ kind }) => kind === "records")) return [];
  const unopened = request.files.flatMap(({ path, problem }): Outcome[] => {
    if (!problem) return [];
    const diagnostics = [{ code: "cannot_read", severity: "error", message: problem } as const];
    return [{ ok: false, source: path, engagementRef: null, sha256: null, diagnostics }];
  });
  return [...(await checkFiles(named(request, ...READ), options)), ...unopened];
}

export async function runOf(request: CheckRequest): Promise<Run> {
  const settings = await settingsOf(request);
  const outcomes = settings.refusals.length > 0 ? [] : await outcomesOf(request, settings.options);
  const passedOver = named(request, "other")
    .map(({ name }) => name)
    .filter((name) => folderEntry(baseName(name)) === "passed over");
  const reportOptions = { dueWithin: request.dueWithin, passedOver };
  const entries = [...entriesOf(outcomes, reportOptions)].sort(byNeed);
  return { ...settings, request, outcomes, reportOptions, entries };
}

/** The layout may be half made, so it is kept from the reading of the other settings. */
export async function draft(request: CheckRequest, layout: Layout): Promise<LayoutDraft> {
  const { options } = await settingsOf(request, { ...layout, sources: undefined });
  const { rulebook, rulebooks = rulebook && [rulebook], restricted } = options;
  return draftLayout(named(request, "records", "resolutions"), { layout, rulebooks, restricted });
}

/** With a day given, and a rulebook that lists no kinds, no register or return is lost for want of its own. */
export async function vocabulary(request: CheckRequest): Promise<Vocabulary> {
  const { options, refusals } = await settingsOf(request);
  const { kinds: _, ...anyKind } = options.rulebook ?? IAR1;
  const asAt = options.asAt ?? request.today;
  const lenient = { ...options, asAt, rulebook: defineRulebook(anyKind), rulebooks: undefined };
  return vocabularyOf(refusals.length > 0 ? [] : await outcomesOf(request, lenient));
}
