import { assemble } from "../assemble/assemble.js";
import { joinSources } from "../assemble/sources/join.js";
import type { Source } from "../model/layout.js";
import { fitsSource, gives } from "../model/layout-sources.js";
import type { ParseResult } from "../model/register.js";
import { engagementFromName } from "../model/results.js";
import type { SourceFile } from "../model/stated-sources.js";
import type { StatedFile } from "../model/statement.js";
import { readSources } from "../read/sources/read.js";
import type { SourceOptions } from "../read/sources/table.js";

const MAX_NAMED = 5;

/** What reports give as the source of a joined register: its files. */
function nameOf(names: readonly string[]): string {
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
  return names.slice(0, MAX_NAMED).join(", ") + more;
}

function stateSources(
  sources: readonly Source[],
  files: readonly SourceFile[],
  firm: string,
  options: SourceOptions,
): StatedFile {
  const stated = readSources(sources, files, options);
  return stated.ok ? joinSources(stated, firm) : { registers: [stated], dates: [] };
}

/** The registers that a layout's sources make of the files that fit them, or the one failure of them all. */
export function parseSources(
  sources: readonly Source[],
  files: readonly SourceFile[],
  options: SourceOptions,
): ParseResult {
  const rosters = sources.filter((source) => gives(source, "role"));
  const roster = files.find(({ name }) => rosters.some((source) => fitsSource(name, source)));
  const firm = options.layout?.engagement ?? (roster ? engagementFromName(roster.name) : null);
  const name = nameOf(files.length > 0 ? files.map((file) => file.name) : sources.map(({ file }) => file));
  const { registers, failures } = assemble(stateSources(sources, files, firm ?? name, options), {
    ...options,
    name,
  });
  return {
    registers,
    failures: failures.map((each) => ({ ...each, source: name, engagementRef: each.engagementRef ?? firm })),
  };
}
