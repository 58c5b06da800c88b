import * as v from "valibot";
import { shortened, visible } from "../../model/characters.js";
import type { Diagnostic } from "../../model/diagnostics.js";
import type { Place } from "../../model/place.js";
import { isSlipFor } from "../../model/spelling.js";
import { type Position, positionsIn } from "./positions.js";
import { A_DATE } from "./shapes.js";

export type JsonObject = Record<string, unknown>;

export type Checked<Value> = { ok: true; value: Value } | { ok: false; diagnostic: Diagnostic };

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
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
  const within = steps.map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
  const at = `"${(path + within).replace(/^\./, "")}"`;
  if (input === undefined) {
    const key = steps[0]?.key as string;
    const mayBeNull = v.is(shape, isObject(value) ? { ...value, [key]: null } : null);
    const fix = mayBeNull ? "Add it, as null if the register does not say." : "Add it.";
    return { ok: false, diagnostic: unreadable(`${at} is missing. ${fix}`) };
  }
  const diagnostic = unreadable(`${at} is ${shortened(written(input))}. Write ${message}.`);
  return { ok: false, diagnostic: message === A_DATE ? { ...diagnostic, code: "invalid_date" } : diagnostic };
}

/** A parsed file that still knows where its objects stood. */
export class JsonDocument {
  private readonly positions: Map<unknown, Position>;

  constructor(text: string, root: unknown) {
    this.positions = positionsIn(text, root);
  }

  /** The place of an object or list. Anything else is placed at what holds it. */
  place(value: unknown, holder: unknown, text = written(value)): Place {
    const { line = 1, column = 1 } = this.positions.get(value) ?? this.positions.get(holder) ?? {};
    return { line, column, text };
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
  return Object.keys(value).find((key) => names.some((name) => isSlipFor(key.toLowerCase(), name)));
}

export function misspeltKey(key: string, meant: string): Diagnostic {
  const message = `"${key}" is not read, and looks like a slip for "${meant}", which is missing. Correct its name.`;
  return { code: "unused_column", severity: "error", message };
}

export function unusedKeys(value: JsonObject, known: readonly string[]): Diagnostic[] {
  return Object.keys(value)
    .filter((key) => !known.includes(key))
    .map((key) => ({
      code: "unused_column",
      severity: "warning",
      message: `The key "${shortened(key)}" is not read. The keys here are ${known.slice(0, 7).join(", ")}.`,
    }));
}
