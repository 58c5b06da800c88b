// Reads a layout's sources: a firm's latest download, then each earlier one, and joins what is remembered.
import type { IsoDate } from "@attest/rulebook";
import { groupBy, sha256 } from "@attest/rulebook/internal";
import { ambiguity, assemble } from "../assemble/assemble.js";
import { joinSources } from "../assemble/sources/join.js";
import type { Diagnostic } from "../model/diagnostics.js";
import type { Source } from "../model/layout.js";
import { fitsSource, gives } from "../model/layout-sources.js";
import type { ReadOptions } from "../model/options.js";
import type { ParseResult } from "../model/register.js";
import { engagementFromName, failed } from "../model/results.js";
import type { SourceFile, StatedSources } from "../model/stated-sources.js";
import type { NoticeStatement } from "../model/statement.js";
import { readSources } from "../table/sources.js";
import { type Download, type FirmFolder, hasSource, type PendingFile, type Subfolder } from "./folder.js";
import { Memory } from "./memory.js";

const MAX_NAMED = 5;

/** What reports give as the source of a joined register: its files. */
function nameOf(names: readonly string[]): string {
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
  return names.slice(0, MAX_NAMED).join(", ") + more;
}

/** The sources that earlier downloads have, and the latest needs and lacks. */
function lacking(
  sources: readonly Source[],
  downloads: readonly Download[],
  outside: string[],
): Diagnostic[] {
  const latest = downloads.at(-1);
  const messages = sources.flatMap((source) => {
    const last = downloads.findLast((each) => hasSource(each, source));
    const hasMoved = !source.several && hasSource({ files: outside }, source);
    if (!last || last === latest || source.optional || hasMoved) return [];
    return `${latest?.folder} has no file that fits "${source.file}", which was last seen in the download of ${last.day}. Add that export. In the layout: if it is no longer exported, give its source "optional": true.`;
  });
  return [...new Set(messages)].map((message) => ({ code: "missing_source", severity: "error", message }));
}

function emptyDownload({ folder }: Subfolder): NoticeStatement {
  const message = `${folder} holds none of the exports, so nothing is known of that day. Put its downloads in it, or remove it.`;
  return { type: "notice", diagnostic: { code: "bad_download", severity: "warning", message } };
}

/** Loads some files, and notes their hashes. */
async function load(pending: readonly PendingFile[], hashes: Map<string, string>): Promise<SourceFile[]> {
  const loaded: SourceFile[] = [];
  for (const { name, load } of pending) {
    const file = await load();
    const hash = file.ok ? await sha256(file.bytes) : "";
    loaded.push(file.ok ? { ...file, name, sha256: hash } : { ...file, name });
    hashes.set(name, hash);
  }
  return loaded;
}

/** What the sources state. `filesOf` loads the files of a download, so only one is loaded at a time. */
async function stateSources(
  sources: readonly Source[],
  downloads: readonly Download[],
  filesOf: (day: IsoDate | undefined) => Promise<SourceFile[]>,
  options: ReadOptions,
): Promise<{ stated: StatedSources; account?: ReturnType<Memory["recall"]>["account"] }> {
  const [latest, ...earlier] = downloads.toReversed();
  const stated = readSources(sources, await filesOf(latest?.day), { ...options, downloadedOn: latest?.day });
  if (!stated.ok || !latest) return { stated };
  const memory = new Memory(latest, stated);
  for (const download of earlier) {
    const { day } = download;
    const present = sources.filter((source) => hasSource(download, source));
    const read = readSources(present, await filesOf(day), { ...options, downloadedOn: day, isEarlier: true });
    if (!read.ok) return { stated: read };
    const errors = read.tables.flatMap(({ dates }) => ambiguity(dates));
    if (errors.length > 0) return { stated: failed(options, ...errors) };
    memory.add(day, read);
  }
  return memory.recall(options);
}

/** The registers that the files of a layout's sources make, or the one failure of them all. */
export async function readFirmSources(
  pending: readonly PendingFile[],
  firm: FirmFolder | null,
  options: ReadOptions,
): Promise<ParseResult & { sha256: string }> {
  const { sources = [], engagement } = options.layout ?? {};
  const { downloads = [], misnamed = [] } = firm ?? {};
  const days = new Map(downloads.flatMap(({ day, files }) => files.map((path) => [path, day])));
  const latest = downloads.at(-1)?.day;
  // The files of no download are read with the latest.
  const byDay = groupBy(pending, ({ name }) => days.get(name) ?? latest);
  const names = byDay.get(latest)?.map(({ name }) => name) ?? [];
  const outside = names.filter((name) => !days.has(name));
  const hashes = new Map<string, string>();
  const errors = lacking(sources, downloads, outside);
  const { stated, account } =
    errors.length > 0
      ? { stated: failed(options, ...errors) }
      : await stateSources(sources, downloads, (day) => load(byDay.get(day) ?? [], hashes), options);

  const name = nameOf(names.length > 0 ? names : sources.map(({ file }) => file));
  const roster = names.find((each) =>
    sources.some((source) => gives(source, "role") && fitsSource(each, source)),
  );
  const own = engagement ?? (roster ? engagementFromName(roster) : null);
  const empty = [...downloads, ...misnamed.filter(({ files }) => files.length === 0)]
    .filter((folder) => !sources.some((source) => hasSource(folder, source)))
    .map(emptyDownload);
  const joined = stated.ok
    ? joinSources({ ...stated, notices: [...empty, ...stated.notices] }, own ?? name)
    : { registers: [stated], dates: [] };
  const { registers, failures } = assemble(joined, { ...options, name });
  for (const failure of failures)
    Object.assign(failure, { source: name, engagementRef: failure.engagementRef ?? own });

  const hashed = Array.from(hashes, ([name, sha256]) => ({ name, sha256 }));
  const read = downloads.map(({ day }) => ({
    day,
    files: hashed.filter(({ name }) => days.get(name) === day),
  }));
  const shared = account && { read, ...account };
  for (const register of shared ? registers : []) register.downloads = shared;
  const sorted = [...hashes.values()].sort();
  const hash =
    (sorted.length === 1 && sorted[0]) || (await sha256(sorted.map((each) => `${each}\n`).join("")));
  return { registers, failures, sha256: hash };
}
