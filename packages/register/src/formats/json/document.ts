import { isRecord, pathOf } from "@attest/rulebook/internal";
import { findNodeAtLocation, type JSONPath, parseTree, visit } from "jsonc-parser";
import * as v from "valibot";
import { isWithinSlips, shortened, visible } from "../../model/characters.js";
import type { Diagnostic } from "../../model/diagnostics.js";
import type { Place } from "../../model/place.js";

export type JsonObject = Record<string, unknown>;

export type Checked<Value> = { ok: true; value: Value } | JsonFlaw;

/** What is wrong with a value, and the keys that lead to the part that is at fault. */
export interface JsonFlaw {
  ok: false;
  diagnostic: Diagnostic;
  keys: JSONPath;
}

/** A value on one line. What lies deeper than a fact does is left out, so that no nesting can overflow. */
export function written(value: unknown, depth = 2): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "nothing";
  if (depth === 0) return "…";
  if (Array.isArray(value)) return `[${value.map((each) => written(each, depth - 1)).join(", ")}]`;
  const members = Object.entries(value).map(
    ([key, each]) => `${JSON.stringify(key)}: ${written(each, depth - 1)}`,
  );
  return `{ ${members.join(", ")} }`;
}

/** A value or a fact, with only what can be seen of its texts. */
export function asSeen(value: unknown, depth = 2): unknown {
  if (typeof value === "string") return visible(value);
  if (typeof value !== "object" || value === null || depth === 0) return value;
  if (Array.isArray(value)) return value.map((each) => asSeen(each, depth - 1));
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, asSeen(each, depth - 1)]));
}

export function unreadable(message: string): Diagnostic {
  return { code: "unreadable_line", severity: "error", message };
}

/** The value if it has the shape, or else its first fault, under the path that leads to it. */
export function checked<Shape extends v.GenericSchema>(
  shape: Shape,
  value: unknown,
  path: string,
): Checked<v.InferOutput<Shape>> {
  const result = v.safeParse(shape, value, { abortEarly: true });
  if (result.success) return { ok: true, value: result.output };
  const [{ path: steps = [], input, message }] = result.issues;
  const keys = steps.map(({ key }) => key as string | number);
  const at = `"${pathOf({ path: steps }, path)}"`;
  if (input === undefined) {
    const key = steps[0]?.key as string;
    const mayBeNull = v.is(shape, isRecord(value) ? { ...value, [key]: null } : null);
    const fix = mayBeNull ? "Add it, as null if the register does not say." : "Add it.";
    return { ok: false, keys, diagnostic: unreadable(`${at} is missing. ${fix}`) };
  }
  const diagnostic = unreadable(`${at} is ${shortened(written(input))}. Write ${message}.`);
  return {
    ok: false,
    keys,
    diagnostic: message.includes("yyyy-mm-dd") ? { ...diagnostic, code: "invalid_date" } : diagnostic,
  };
}

/** Where an object or a list stands in the text. */
interface Position {
  offset: number;
  end: number;
  line: number;
  column: number;
  /** The keys that an object has more than once. */
  repeated?: string[];
}

/** `JSON.parse` says nothing of where a value stood, and keeps only the last of two equal keys. */
function positionsIn(text: string, root: unknown): Map<unknown, Position> {
  const positions = new Map<unknown, Position>();
  const open: { value: unknown; position: Position; keys?: Set<string> }[] = [];
  const begin = (offset: number, _: number, line: number, column: number, path: () => JSONPath) => {
    const value = open.length === 0 ? root : Object(open.at(-1)?.value)[path().at(-1) as string];
    const position = { offset, end: offset, line: line + 1, column: column + 1 };
    if (typeof value === "object" && value !== null) positions.set(value, position);
    open.push({ value, position });
  };
  const end = (offset: number) => {
    (open.pop() as (typeof open)[0]).position.end = offset + 1;
  };
  const onObjectProperty = (key: string) => {
    const object = open.at(-1) as (typeof open)[0];
    object.keys ??= new Set();
    if (object.keys.has(key))
      object.position.repeated = [...(object.position.repeated ?? []), key].slice(0, 20);
    object.keys.add(key);
  };
  visit(text, {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty,
  });
  return positions;
}

/** The line and column that follow some text, which starts at a known place. */
function after(text: string, { line, column }: Position): [line: number, column: number] {
  const lines = text.split(/\r\n?|\n/);
  return [line + lines.length - 1, (lines.length > 1 ? 1 : column) + (lines.at(-1) as string).length];
}

/** A parsed file that still knows where its objects stood. */
export class JsonDocument {
  private readonly positions: Map<unknown, Position>;
  /** Each range takes another reading of its object, and a register shows no more diagnostics than this. */
  private rangesLeft = 1000;

  constructor(
    private readonly text: string,
    root: unknown,
  ) {
    this.positions = positionsIn(text, root);
  }

  /** The place of an object or list. Anything else is placed at what holds it. */
  place(value: unknown, holder: unknown, text = written(value)): Place {
    const { line = 1, column = 1 } = this.positions.get(value) ?? this.positions.get(holder) ?? {};
    return { line, column, text };
  }

  /** The range of the value that some keys lead to from an object, or of the nearest one that is there. */
  range(holder: unknown, keys: JSONPath, place: Place): Place {
    const [key, ...inner] = keys;
    const value = Object(holder)[key as string];
    if (key !== undefined && this.positions.has(value)) return this.range(value, inner, place);

    const position = this.positions.get(holder);
    if (!position || this.rangesLeft-- <= 0) return place;
    const text = this.text.slice(position.offset, position.end);
    const tree = key === undefined ? undefined : parseTree(text);
    const { offset = 0, length = text.length } = (tree && findNodeAtLocation(tree, keys.slice(0, 1))) ?? {};
    const [line, column] = after(text.slice(0, offset), position);
    const [endLine, endColumn] = after(text.slice(0, offset + length), position);
    return { text: place.text, line, column, endLine, endColumn };
  }

  repeatedKeys(value: unknown): readonly string[] {
    return this.positions.get(value)?.repeated ?? [];
  }
}

export function repeatedKey(key: string): Diagnostic {
  return unreadable(`"${shortened(key)}" is given twice in one object, so the first is lost. Keep one.`);
}

/** The key that seems meant for one which is missing: `acquired_on`, `aquiredOn` or `acquired`. */
export function slipFor(missing: string, value: JsonObject): string | undefined {
  if (missing in value) return undefined;
  const names = [missing, missing.replace(/[A-Z].*/, "")].map((name) => name.toLowerCase());
  return Object.keys(value).find((key) => names.some((name) => isWithinSlips(key.toLowerCase(), name, 1)));
}

export function misspeltKey(key: string, meant: string): Diagnostic {
  const message = `"${key}" is not read, and looks like a slip for "${meant}", which is missing. Correct its name.`;
  return { code: "unused_column", severity: "error", message };
}

/** A warning for each key that is not read, with that key. */
export function unusedKeys(value: JsonObject, known: readonly string[]): [string, Diagnostic][] {
  return Object.keys(value)
    .filter((key) => !known.includes(key))
    .map((key) => [
      key,
      {
        code: "unused_column",
        severity: "warning",
        message: `The key "${shortened(key)}" is not read. The keys here are ${known.slice(0, 9).join(", ")}.`,
      },
    ]);
}
