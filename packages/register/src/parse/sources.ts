import { assemble } from "../assemble/assemble.js";
import { joinSources } from "../assemble/sources/join.js";
import type { Source } from "../model/layout.js";
import { fitsSource, gives } from "../model/layout-sources.js";
import type { ParseResult } from "../model/register.js";
import { engagementFromName } from "../model/results.js";
import type { SourceFile, StatedSources } from "../model/stated-sources.js";
import { readSources } from "../table/sources/read.js";
import type { SourceOptions } from "../table/sources/table.js";

const MAX_NAMED = 5;

/** What reports give as the source of a joined register: its files. */
function nameOf(names: readonly string[]): string {
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
  return names.slice(0, MAX_NAMED).join(", ") + more;
}

/** What a layout's sources state. It holds none of their files' bytes. */
export interface StatedFirm {
  /** The source, as reports give it. */
  name: string;
  /** The engagement of the firm's own register. */
  firm: string | null;
  stated: StatedSources;
}

/** Reads the files that fit a layout's sources. */
export function stateSources(
  sources: readonly Source[],
  files: readonly SourceFile[],
  options: SourceOptions,
): StatedFirm {
  const rosters = sources.filter((source) => gives(source, "role"));
  const roster = files.find(({ name }) => rosters.some((source) => fitsSource(name, source)));
  const firm = options.layout?.engagement ?? (roster ? engagementFromName(roster.name) : null);
  const name = nameOf(files.length > 0 ? files.map((file) => file.name) : sources.map(({ file }) => file));
  return { name, firm, stated: readSources(sources, files, options) };
}

/** The registers that the sources make, or the one failure of them all. */
export function assembleSources({ name, firm, stated }: StatedFirm, options: SourceOptions): ParseResult {
  const joined = stated.ok ? joinSources(stated, firm ?? name) : { registers: [stated], dates: [] };
  const { registers, failures } = assemble(joined, { ...options, name });
  return {
    registers,
    failures: failures.map((each) => ({ ...each, source: name, engagementRef: each.engagementRef ?? firm })),
  };
}
