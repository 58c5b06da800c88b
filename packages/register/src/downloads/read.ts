// Reads a layout's sources: each of a firm's downloads in turn, oldest first, and then joins what is remembered.
import type { IsoDate } from "@attest/rulebook";
import { sha256 } from "@attest/rulebook/internal";
import { ambiguity, assemble } from "../assemble/assemble.js";
import { joinSources } from "../assemble/sources/join.js";
import { type Diagnostic, isError } from "../model/diagnostics.js";
import type { Downloads } from "../model/downloads.js";
import type { Source } from "../model/layout.js";
import { fitsSource, gives } from "../model/layout-sources.js";
import type { ReadOptions } from "../model/options.js";
import type { ParseResult } from "../model/register.js";
import { engagementFromName, failed } from "../model/results.js";
import type { SourceFile, StatedSources, StatedTable } from "../model/stated-sources.js";
import type { NoticeStatement } from "../model/statement.js";
import { readSources } from "../table/sources.js";
import type { Download, FirmFolder, PendingFile, Subfolder } from "./folder.js";
import { Memory } from "./memory.js";

const MAX_NAMED = 5;

/** What reports give as the source of a joined register: its files. */
function nameOf(names: readonly string[]): string {
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
  return names.slice(0, MAX_NAMED).join(", ") + more;
}

function has(paths: readonly string[], source: Source): boolean {
  return paths.some((path) => fitsSource(path, source));
}

/** The sources that earlier downloads have, and the latest needs and lacks. */
function lacking(
  sources: readonly Source[],
  downloads: readonly Download[],
  outside: readonly string[],
): Diagnostic[] {
  const latest = downloads.at(-1);
  const messages = sources.flatMap((source) => {
    const last = downloads.findLast(({ files }) => has(files, source));
    if (!last || last === latest || source.optional || (!source.several && has(outside, source))) return [];
    return `${latest?.folder} has no file that fits "${source.file}", which was last seen in the download of ${last.day}. Add that export. In the layout: if it is no longer exported, give its source "optional": true.`;
  });
  return [...new Set(messages)].map((message) => ({ code: "missing_source", severity: "error", message }));
}

/** One way to read the sources. Rulebooks with other roles need another. */
class Reading {
  private readonly memory = new Memory();
  /** The errors about whole files, which hold only while something of the file is used. */
  private readonly earlierErrors: NoticeStatement[] = [];

  constructor(
    private readonly sources: readonly Source[],
    private readonly downloads: readonly Download[],
    readonly options: ReadOptions,
  ) {}

  /** Gives the errors that keep the download from being read. */
  addEarlier({ day, files: paths }: Download, files: readonly SourceFile[]): Diagnostic[] {
    const { downloads, options } = this;
    const sources = this.sources.filter((source) => has(paths, source));
    const stated = readSources(sources, files, { ...options, ...{ downloadedOn: day, isEarlier: true } });
    if (!stated.ok) return stated.diagnostics;
    this.earlierErrors.push(
      ...structuredClone(stated.notices.filter(({ diagnostic }) => isError(diagnostic))),
    );
    this.memory.add(
      day,
      stated.tables,
      (source) => !downloads.some((each) => each.day > day && has(each.files, source)),
    );
    return stated.tables.flatMap(({ dates }) => ambiguity(dates));
  }

  /** Takes the files of the latest download together with those of none. */
  finish(files: readonly SourceFile[]): { stated: StatedSources; account?: Omit<Downloads, "read"> } {
    const { sources, downloads, memory, options } = this;
    const latest = downloads.at(-1);
    const stated = readSources(sources, files, { ...options, ...{ downloadedOn: latest?.day } });
    if (!stated.ok || !latest) return { stated };
    // A source of one file may have moved out of the downloads. One of several may keep an archive beside them.
    const isFollowed = ({ source, summary }: StatedTable) =>
      source.several
        ? latest.files.includes(summary.file)
        : downloads.some((each) => has(each.files, source));
    memory.add(latest.day, stated.tables.filter(isFollowed), () => true);
    const { tables, account } = memory.recall(
      latest.day,
      stated.tables.filter((each) => !isFollowed(each)),
      options,
    );
    const errors = this.earlierErrors.filter(({ place }) =>
      tables.some(({ summary }) => summary.file === place?.file),
    );
    return { stated: { ...stated, tables, notices: [...stated.notices, ...errors] }, account };
  }
}

/** What a layout's sources state, for each reading of a run. It holds none of their files' bytes. */
export interface StatedFirm {
  /** The hash of the one file, or else that of all their hashes. */
  sha256: string;
  /** Makes the registers of the next reading, or the one failure of them all, and lets go of its statements. */
  assembleNext(options: ReadOptions): ParseResult;
}

/** Reads the files that fit a layout's sources, one download at a time. */
export async function readFirmSources(
  sources: readonly Source[],
  pending: readonly PendingFile[],
  firm: FirmFolder | null,
  readingOptions: readonly ReadOptions[],
): Promise<StatedFirm> {
  const { downloads = [], misnamed = [] } = firm ?? {};
  const dayOf = new Map(downloads.flatMap(({ day, files }) => files.map((path) => [path, day])));
  const hashes: { name: string; sha256: string }[] = [];
  const load = async (files: readonly PendingFile[]) => {
    const loaded: SourceFile[] = [];
    for (const { name, load } of files) {
      const file = await load();
      const hash = file.ok ? await sha256(file.bytes) : "";
      loaded.push(file.ok ? { ...file, name, sha256: hash } : { ...file, name });
      hashes.push({ name, sha256: hash });
    }
    return loaded;
  };
  const ofDay = (day: IsoDate | undefined) => pending.filter(({ name }) => dayOf.get(name) === day);
  const outside = ofDay(undefined);
  const current = [...downloads.slice(-1).flatMap(({ day }) => ofDay(day)), ...outside];

  const readings = readingOptions.map((options) => new Reading(sources, downloads, options));
  let errors = lacking(
    sources,
    downloads,
    outside.map(({ name }) => name),
  );
  for (const download of downloads.slice(0, -1)) {
    if (errors.length > 0) break;
    const files = await load(ofDay(download.day));
    for (const reading of readings) if (errors.length === 0) errors = reading.addEarlier(download, files);
  }
  const files = await load(current);
  const results = readings
    .splice(0)
    .map((reading) =>
      errors.length > 0 ? { stated: failed(reading.options, ...errors) } : reading.finish(files),
    );

  const read = downloads.map(({ day }) => ({
    day,
    files: hashes.filter(({ name }) => dayOf.get(name) === day),
  }));
  const [first] = results;
  const account = first && "account" in first && first.account ? { read, ...first.account } : undefined;
  const empty = [...downloads, ...misnamed.filter(({ files }) => files.length === 0)]
    .filter(({ files }) => !sources.some((source) => has(files, source)))
    .map(emptyDownload);
  const name = nameOf(
    current.length > 0 ? current.map((file) => file.name) : sources.map(({ file }) => file),
  );
  const roster = current.find((file) =>
    sources.some((each) => gives(each, "role") && fitsSource(file.name, each)),
  );
  const sorted = hashes.map((file) => file.sha256).sort();
  return {
    sha256: (sorted.length === 1 && sorted[0]) || (await sha256(sorted.map((each) => `${each}\n`).join(""))),
    assembleNext(options) {
      const { stated } = results.shift() as { stated: StatedSources };
      const own = options.layout?.engagement ?? (roster ? engagementFromName(roster.name) : null);
      const joined = stated.ok
        ? joinSources({ ...stated, notices: [...empty, ...stated.notices] }, own ?? name)
        : { registers: [stated], dates: [] };
      const { registers, failures } = assemble(joined, { ...options, name });
      for (const register of account ? registers : []) register.downloads = account;
      return {
        registers,
        failures: failures.map((each) => ({
          ...each,
          source: name,
          engagementRef: each.engagementRef ?? own,
        })),
      };
    },
  };
}

function emptyDownload({ folder }: Subfolder): NoticeStatement {
  const message = `${folder} holds none of the exports, so nothing is known of that day. Put its downloads in it, or remove it.`;
  return { type: "notice", diagnostic: { code: "bad_download", severity: "warning", message } };
}
