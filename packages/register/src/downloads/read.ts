// Reads a layout's sources: each of a firm's downloads in turn, oldest first, and then joins what is remembered.
import type { IsoDate } from "@attest/rulebook";
import { sha256 } from "@attest/rulebook/internal";
import { ambiguity, assemble } from "../assemble/assemble.js";
import { joinSources } from "../assemble/sources/join.js";
import type { Diagnostic } from "../model/diagnostics.js";
import type { Downloads } from "../model/downloads.js";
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

/** What a layout's sources state, for each reading of a run. It holds none of their files' bytes. */
export interface StatedFirm {
  /** The hash of the one file, or else that of all their hashes. */
  sha256: string;
  /** Makes the registers of the next reading, or the one failure of them all, and lets go of its statements. */
  assembleNext(options: ReadOptions): ParseResult;
}

/** Reads the files that fit a layout's sources, under each of `readings`. Only one download is loaded at a time. */
export async function readFirmSources(
  sources: readonly Source[],
  pending: readonly PendingFile[],
  firm: FirmFolder | null,
  readings: readonly ReadOptions[],
): Promise<StatedFirm> {
  const { downloads = [], misnamed = [] } = firm ?? {};
  const latest = downloads.at(-1);
  const dayOf = new Map(downloads.flatMap(({ day, files }) => files.map((path) => [path, day])));
  const hashes: { name: string; sha256: string }[] = [];
  const load = async (...days: (IsoDate | undefined)[]) => {
    const loaded: SourceFile[] = [];
    for (const { name, load } of pending.filter((file) => days.includes(dayOf.get(file.name)))) {
      const file = await load();
      const hash = file.ok ? await sha256(file.bytes) : "";
      loaded.push(file.ok ? { ...file, name, sha256: hash } : { ...file, name });
      hashes.push({ name, sha256: hash });
    }
    return loaded;
  };

  const memories = readings.map((options) => new Memory(downloads, options));
  const outside = pending.flatMap(({ name }) => (dayOf.has(name) ? [] : name));
  const errors = lacking(sources, downloads, outside);
  for (const download of downloads.slice(0, -1)) {
    const files = errors.length === 0 ? await load(download.day) : [];
    const present = sources.filter((source) => hasSource(download, source));
    for (const memory of memories) {
      if (errors.length > 0) break;
      const stated = readSources(present, files, {
        ...memory.options,
        downloadedOn: download.day,
        isEarlier: true,
      });
      if (stated.ok) memory.addEarlier(download.day, stated);
      errors.push(
        ...(stated.ok ? stated.tables.flatMap(({ dates }) => ambiguity(dates)) : stated.diagnostics),
      );
    }
  }
  const files = await load(latest?.day, undefined);
  const results = memories.map((memory): StatedSources => {
    if (errors.length > 0) return failed(memory.options, ...errors);
    const stated = readSources(sources, files, { ...memory.options, downloadedOn: latest?.day });
    return stated.ok && latest ? memory.recall(latest, stated) : stated;
  });

  const read = downloads.map(({ day }) => ({
    day,
    files: hashes.filter(({ name }) => dayOf.get(name) === day),
  }));
  const account = latest && { read, ...(memories[0] as Memory).account(latest.day) };
  const empty = [...downloads, ...misnamed.filter(({ files }) => files.length === 0)]
    .filter((folder) => !sources.some((source) => hasSource(folder, source)))
    .map(emptyDownload);
  const sorted = hashes.map((file) => file.sha256).sort();
  return {
    sha256: (sorted.length === 1 && sorted[0]) || (await sha256(sorted.map((each) => `${each}\n`).join(""))),
    assembleNext: assembler(
      sources,
      files.map(({ name }) => name),
      results,
      empty,
      account,
    ),
  };
}

/** It is a function of its own so that it holds on to nothing else of the reading. */
function assembler(
  sources: readonly Source[],
  names: readonly string[],
  results: StatedSources[],
  notices: readonly NoticeStatement[],
  downloads: Downloads | undefined,
): StatedFirm["assembleNext"] {
  const name = nameOf(names.length > 0 ? names : sources.map(({ file }) => file));
  const roster = names.find((each) =>
    sources.some((source) => gives(source, "role") && fitsSource(each, source)),
  );
  return (options) => {
    const stated = results.shift() as StatedSources;
    const firm = options.layout?.engagement ?? (roster ? engagementFromName(roster) : null);
    const joined = stated.ok
      ? joinSources({ ...stated, notices: [...notices, ...stated.notices] }, firm ?? name)
      : { registers: [stated], dates: [] };
    const { registers, failures } = assemble(joined, { ...options, name });
    for (const register of downloads ? registers : []) register.downloads = downloads;
    for (const failure of failures)
      Object.assign(failure, { source: name, engagementRef: failure.engagementRef ?? firm });
    return { registers, failures };
  };
}
