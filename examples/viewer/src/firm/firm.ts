// A firm is one set of files, each under its path in the firm's folder. What the user makes is one more of them,
// so the page checks the very bytes that it saves.
import type { Layout, Source } from "@attest/register";
import { type IsoDate, isIsoDate } from "@attest/rulebook";
import type { Home } from "./home.js";

/** `records` are registers and exports. What is `other`, such as a PDF, is not read, and is saved with the rest. */
export type Kind = "records" | "rulebook" | "layout" | "restricted" | "resolutions" | "other";

export interface Held {
  path: string;
  kind: Kind;
  blob: Blob;
  /** What a layout, a rulebook or a file of resolutions holds, if the page can edit it. */
  data?: unknown;
  /** Why it could not be opened, and the fix. */
  problem?: string;
}

export interface Firm {
  /** The name of its folder, or `""` if its files came loose. */
  name: string;
  files: readonly Held[];
  /** The folder on the disk, if the browser can write to it. */
  home?: Home;
  /** If it is a sample, the files that it came with. */
  sample?: readonly Held[];
  /** Each source as it was drafted, in JSON. One that is still so holds no choice of the user's. */
  guesses?: readonly string[];
}

export const NO_FIRM: Firm = { name: "", files: [] };
export const LAYOUT = "layout.json";
/** No check reads a hidden folder, so a file is left out without being lost. */
export const LEFT_OUT = ".left-out/";

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function isLeftOut({ path }: Pick<Held, "path">): boolean {
  return path.startsWith(LEFT_OUT);
}

export function inUse({ files }: Firm, ...kinds: Kind[]): Held[] {
  return files.filter((file) => !isLeftOut(file) && (kinds.length === 0 || kinds.includes(file.kind)));
}

/** The day of the download that a file is in. */
export function downloadOf({ path }: Pick<Held, "path">): IsoDate | undefined {
  return path.split("/").slice(0, -1).find(isIsoDate);
}

/** What reports call a file. It is what the command calls it, from beside the firm's folder. */
export function fullName({ name }: Firm, { path }: Pick<Held, "path">): string {
  return name ? `${name}/${path}` : path;
}

/** The layout, unless there is one that the page cannot edit. */
export function layoutOf(firm: Firm): Layout | undefined {
  const [file] = inUse(firm, "layout");
  return file ? (file.data as Layout | undefined) : { formatVersion: 1 };
}

export function sourcesOf(firm: Firm): Source[] {
  return layoutOf(firm)?.sources ?? [];
}

export function without(firm: Firm, ...gone: Held[]): Firm {
  return { ...firm, files: firm.files.filter((file) => !gone.includes(file)) };
}

export function withFile(firm: Firm, file: Held): Firm {
  return { ...firm, files: [...firm.files.filter(({ path }) => path !== file.path), file] };
}

export function withJson(firm: Firm, path: string, kind: Kind, value: object): Firm {
  const text = `${JSON.stringify(value, null, 2)}\n`;
  return withFile(firm, { path, kind, blob: new Blob([text]), data: JSON.parse(text) });
}

export function withLayout(firm: Firm, change: (layout: Layout) => Layout): Firm {
  const layout = layoutOf(firm);
  return layout ? withJson(firm, LAYOUT, "layout", change(layout)) : firm;
}

export function leaveOut(firm: Firm, ...files: Held[]): Firm {
  const hidden = files.map((file) => ({ ...file, path: LEFT_OUT + file.path }));
  return hidden.reduce(withFile, without(firm, ...files));
}

/** A file that is already at one of the new paths is left out. */
export function moved(firm: Firm, files: readonly Held[], pathOf: (file: Held) => string): Firm {
  const placed = files.map((file) => ({ ...file, path: pathOf(file) }));
  const rest = without(firm, ...files);
  const displaced = rest.files.filter(({ path }) => placed.some((file) => file.path === path));
  return placed.reduce(withFile, leaveOut(rest, ...displaced));
}

/** The command looks for a rulebook or a restricted list only in a folder that has a layout. */
export function completed(firm: Firm): Firm {
  const lacksLayout = inUse(firm, "layout").length === 0 && inUse(firm, "rulebook", "restricted").length > 0;
  return lacksLayout ? withLayout(firm, (layout) => layout) : firm;
}
