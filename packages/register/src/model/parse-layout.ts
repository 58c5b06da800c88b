import type { Problem } from "@attest/rulebook";
import * as v from "valibot";
import { HEADINGS, headingKey } from "../read/text/headings.js";
import type { Layout } from "./layout.js";
import { COLUMNS, layoutSchema } from "./layout.schema.js";
import { nameKey } from "./name-key.js";
import { nearestKey } from "./references.js";

/**
 * A layout that is ready to use, or everything that is wrong with it.
 *
 * @public
 */
export type LayoutResult = { ok: true; layout: Layout } | { ok: false; problems: Problem[] };

/** The parts of a valibot schema that hold other schemas. */
interface Container extends v.GenericSchema {
  wrapped?: Container;
  entries?: Record<string, Container>;
  message?: unknown;
}

/** Objects are walked here, because valibot stops at the first unknown key, and takes a list for an object. */
function problemsIn(schema: Container, value: unknown, path: string): Problem[] {
  const { wrapped, entries } = schema;
  if (wrapped) return value === undefined ? [] : problemsIn(wrapped, value, path);
  if (!entries) {
    const { issues = [] } = v.safeParse(schema, value, { abortPipeEarly: true });
    return issues.map((issue) => ({
      path: issue.path ? `${path}[${issue.path[0].key}]` : path,
      message: `write ${issue.message}`,
    }));
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    return [{ path, message: `write ${schema.message}` }];
  }
  const known = Object.keys(entries);
  return [...new Set([...Object.keys(value), ...known])].flatMap((key) => {
    const inner = path ? `${path}.${key}` : key;
    if (known.includes(key)) return problemsIn(entries[key] as Container, Reflect.get(value, key), inner);
    const message = `is not a known key: remove it, or write "${nearestKey(key, known)}" if that is meant`;
    return [{ path: inner, message }];
  });
}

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
 * Checks a firm's own names for headings and columns. It never throws on a bad layout.
 *
 * @param value - The contents of a layout file, after `JSON.parse`: see {@link Layout}.
 * @returns The layout, or every problem with its path and its fix. The path of the whole is `""`.
 *
 * @example
 * ```ts
 * parseLayout({ formatVersion: 1, headings: { roster: ["Team"] } }).ok; // => true
 * parseLayout({ formatVersion: 1, headings: { roster: "Team" } }).ok; // => false
 * ```
 *
 * @public
 */
export function parseLayout(value: unknown): LayoutResult {
  const version = (value as Partial<Layout> | null)?.formatVersion;
  if (typeof version === "number" && version > 1) {
    const message = `${version} is newer than this version of attest reads: upgrade attest`;
    return { ok: false, problems: [{ path: "formatVersion", message }] };
  }
  const misshapen = problemsIn(layoutSchema(), value, "");
  if (misshapen.length > 0) return { ok: false, problems: misshapen };

  // A copy, less `$schema`, which is for editors.
  const layout: Layout = JSON.parse(JSON.stringify({ ...(value as Layout), $schema: undefined }));
  const problems = [
    ...clashes("headings", Object.entries(HEADINGS), layout.headings, headingKey),
    ...clashes(
      "columns",
      COLUMNS.map((column) => [column, column]),
      layout.columns,
      nameKey,
    ),
  ];
  return problems.length > 0 ? { ok: false, problems } : { ok: true, layout };
}
