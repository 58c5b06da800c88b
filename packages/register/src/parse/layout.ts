import type { Problem } from "@attest/rulebook";
import { isRecord, shapeProblems } from "@attest/rulebook/internal";
import { HEADINGS, headingKey } from "../formats/text/headings.js";
import { nameKey } from "../model/characters.js";
import { USUAL_COLUMNS } from "../model/fields.js";
import type { Layout } from "../model/layout.js";
import { layoutSchema } from "../model/layout.schema.js";
import { sourceProblems } from "../model/layout-sources.js";

/** A layout that is ready to use, or everything that is wrong with it. */
export type LayoutResult = { ok: true; layout: Layout } | { ok: false; problems: Problem[] };

/** A name that two sections or two columns share would send facts to the wrong one. */
function clashes(
  path: string,
  usual: [owner: string, name: string][],
  added: Record<string, string[]> | undefined,
  keyOf: (name: string) => string,
): Problem[] {
  const owners = new Map(usual.map(([owner, name]) => [keyOf(name), owner]));
  return Object.entries(added ?? {}).flatMap(([owner, names = []]) =>
    names.flatMap((name, at) => {
      const first = owners.get(keyOf(name)) ?? owner;
      owners.set(keyOf(name), first);
      const message = `"${name}" already stands for "${first}": give each name one meaning`;
      return first === owner ? [] : [{ path: `${path}.${owner}[${at}]`, message }];
    }),
  );
}

/**
 * Checks a firm's layout: its own names for headings and columns, and its sources. It never throws on a bad layout.
 *
 * @param value - The contents of a layout file, after `JSON.parse`: see {@link Layout}.
 * @returns The layout, or every problem with its path and its fix. The path of the whole is `""`.
 *
 * @example
 * ```ts
 * parseLayout({ formatVersion: 1, headings: { roster: ["Team"] } }).ok; // => true
 * parseLayout({ formatVersion: 1, headings: { roster: "Team" } }).ok; // => false
 * ```
 */
export function parseLayout(value: unknown): LayoutResult {
  const version = (value as Partial<Layout> | null)?.formatVersion;
  if (typeof version === "number" && version > 1) {
    const message = `${version} is newer than this version of attest reads: upgrade attest`;
    return { ok: false, problems: [{ path: "formatVersion", message }] };
  }
  const misshapen = shapeProblems(layoutSchema(), value);
  if (!isRecord(value)) return { ok: false, problems: misshapen };

  // What a part means is checked if that part has the right shape, so that one run lists every slip.
  const isSound = (part: string) => misshapen.every(({ path }) => !`${path}.`.startsWith(`${part}.`));
  const { headings, columns, sources } = value as Partial<Layout>;
  const usualColumns = USUAL_COLUMNS.map((column): [string, string] => [column, column]);
  const problems = [
    ...misshapen,
    ...(isSound("headings") ? clashes("headings", Object.entries(HEADINGS), headings, headingKey) : []),
    ...(isSound("columns") ? clashes("columns", usualColumns, columns, nameKey) : []),
    ...(Array.isArray(sources) ? sourceProblems(sources, isSound) : []),
  ];
  if (problems.length > 0) return { ok: false, problems };
  // A copy, less `$schema`, which is for editors.
  return { ok: true, layout: JSON.parse(JSON.stringify({ ...value, $schema: undefined })) };
}
