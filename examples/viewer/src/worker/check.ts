// From the files and settings that the page holds to the packages' answers.
import { type DateOrder, type Layout, parseLayout } from "@attest/register";
import {
  type CheckOptions,
  checkFiles,
  draftLayout,
  type LayoutDraft,
  type Outcome,
  readRestricted,
  readSettings,
} from "@attest/register/files";
import { byUrgency, entriesOf, type PersonEntry, type ReportOptions } from "@attest/register/report";
import {
  defineRulebook,
  IAR1,
  type IsoDate,
  type Problem,
  parseRulebook,
  type RulebookData,
} from "@attest/rulebook";
import { bytesOf, type Held, type Kind } from "./intake.js";
import { type Vocabulary, vocabularyOf } from "./vocabulary.js";

/** All that the user has chosen. */
export interface CheckRequest {
  files: Held[];
  asAt?: IsoDate;
  /** The day of the check for exports, which have no date of their own. */
  today: IsoDate;
  dateOrder?: DateOrder;
  encoding?: string;
  dueWithin: number;
}

/** A file of settings that cannot be used. While there is one, nothing is checked. */
export interface Refusal {
  /** Such as "The rulebook policy.json". */
  what: string;
  problems: Problem[];
}

interface Settings {
  options: CheckOptions;
  /** Each rulebook that can be used, by the name of its file. */
  rulebooks: Map<string, RulebookData>;
  refusals: Refusal[];
}

/** One check, and all that came of it. */
export interface Run extends Settings {
  request: CheckRequest;
  outcomes: Outcome[];
  reportOptions: ReportOptions;
  /** Everybody, the most urgent first. */
  entries: PersonEntry[];
}

type Refused = { ok: false; problems: Problem[] };

function ofKind({ files }: CheckRequest, ...kinds: Kind[]): Held[] {
  return files.filter(({ kind }) => kinds.includes(kind));
}

async function settingsOf(request: CheckRequest): Promise<Settings> {
  const { dateOrder, encoding } = request;
  const refusals: Refusal[] = [];

  async function each<Parsed extends { ok: true }>(
    kind: Kind,
    noun: string,
    parse: (bytes: Uint8Array, name: string) => Promise<Parsed | Refused>,
  ) {
    const parsed: (Parsed & { name: string })[] = [];
    for (const { name, blob } of ofKind(request, kind)) {
      const result = await parse(await bytesOf(blob), name);
      const what = `The ${noun} ${name}`;
      const other = kind !== "rulebook" && parsed[0]?.name;
      const message = `A check has only one ${noun}, and ${other} is one too. Remove the one that is not meant.`;
      if (!result.ok) refusals.push({ what, problems: result.problems });
      else if (other) refusals.push({ what, problems: [{ path: "", message }] });
      else parsed.push({ ...result, name });
    }
    return parsed;
  }
  const json =
    <Result>(parse: (value: unknown) => Result) =>
    async (bytes: Uint8Array) => {
      const read = await readSettings(bytes);
      return read.ok ? parse(read.value) : read;
    };

  const rulebooks = await each("rulebook", "rulebook", json(parseRulebook));
  const [{ layout } = {}] = await each("layout", "layout", json(parseLayout));
  const [{ restricted } = {}] = await each("restricted", "restricted list", (bytes, name) =>
    readRestricted(bytes, { name, dateOrder, encoding }),
  );
  const isUndated = layout?.sources?.every(({ columns, fixed }) => !columns["as at"] && !fixed?.["as at"]);
  const asAt = request.asAt ?? (isUndated ? request.today : undefined);
  return {
    options: {
      asAt,
      dateOrder,
      encoding,
      layout,
      restricted,
      rulebooks: rulebooks.map(({ rulebook }) => rulebook),
    },
    rulebooks: new Map(rulebooks.map(({ name, rulebook }) => [name, rulebook])),
    refusals,
  };
}

function named(files: readonly Held[]) {
  return files.filter(({ problem }) => !problem).map(({ name, blob }) => ({ name, bytes: blob }));
}

async function outcomesOf(request: CheckRequest, options: CheckOptions): Promise<Outcome[]> {
  if (ofKind(request, "records").length === 0) return [];
  const files = ofKind(request, "records", "resolutions");
  const unopened = files.flatMap(({ name, problem }): Outcome[] => {
    if (!problem) return [];
    const diagnostics = [{ code: "cannot_read", severity: "error", message: problem } as const];
    return [{ ok: false, source: name, engagementRef: null, sha256: null, diagnostics }];
  });
  return [...(await checkFiles(named(files), options)), ...unopened];
}

/** Somebody for review may be satisfied, and would otherwise be lost among those who need nothing. */
function byNeed(a: PersonEntry, b: PersonEntry): number {
  const needsWork = ({ toChase, notDecided, forReview }: PersonEntry) =>
    Number(toChase || notDecided || forReview);
  return needsWork(b) - needsWork(a) || byUrgency(a.decision, b.decision);
}

export async function runOf(request: CheckRequest): Promise<Run> {
  const settings = await settingsOf(request);
  const outcomes = settings.refusals.length > 0 ? [] : await outcomesOf(request, settings.options);
  const passedOver = ofKind(request, "passedOver").map(({ name }) => name);
  const reportOptions = { dueWithin: request.dueWithin, passedOver };
  const entries = [...entriesOf(outcomes, reportOptions)].sort(byNeed);
  return { ...settings, request, outcomes, reportOptions, entries };
}

/** The draft goes on from the layout that the user is making, or else from the one that they gave. */
export async function draft(request: CheckRequest, edited?: Layout): Promise<LayoutDraft> {
  const { layout, rulebooks, encoding } = (await settingsOf(request)).options;
  return draftLayout(named(ofKind(request, "records")), { layout: edited ?? layout, rulebooks, encoding });
}

/** With a day given, and a rulebook that lists no kinds, no register or return is lost for want of its own. */
export async function vocabulary(request: CheckRequest): Promise<Vocabulary> {
  const { options } = await settingsOf(request);
  const { kinds: _, ...anyKind } = options.rulebooks?.[0] ?? IAR1;
  const rulebooks = [defineRulebook(anyKind)];
  return vocabularyOf(
    await outcomesOf(request, { ...options, rulebooks, asAt: options.asAt ?? request.today }),
  );
}
