import type { Diagnostic } from "./diagnostics.js";
import { baseName } from "./layout-sources.js";
import type { ReadOptions } from "./options.js";
import type { Failed, StatedFile } from "./statement.js";

export function sourceOf({ name = "register" }: ReadOptions): string {
  return name;
}

/** What serves for an engagement that is not named: the file's name, less its folder and extension. */
export function engagementFromName(source: string): string {
  const name = baseName(source);
  const dot = name.lastIndexOf(".");
  return dot > 0 ? name.slice(0, dot) : name;
}

export function failed(options: ReadOptions, ...diagnostics: Diagnostic[]): Failed {
  return { ok: false, source: sourceOf(options), engagementRef: null, diagnostics };
}

/** What a reader returns for a file of which nothing could be read. */
export function refusal(options: ReadOptions, ...diagnostics: Diagnostic[]): StatedFile {
  return { registers: [failed(options, ...diagnostics)], dates: [] };
}
