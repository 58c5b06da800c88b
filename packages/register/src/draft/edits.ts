// Changing a layout, as answering a question or accepting a mend does.
import type { Layout, Source, SourceField } from "../model/layout.js";
import type { DraftChoice, DraftQuestion, LayoutEdit } from "./types.js";

function changed(before: unknown, edit: LayoutEdit, typed: string | undefined): unknown {
  if ("set" in edit) return edit.set;
  if ("unset" in edit) return undefined;
  if ("typed" in edit) {
    if (typed === undefined) throw new TypeError("typed: must be given for a choice that has an input");
    return typed;
  }
  if (!Array.isArray(edit.add)) return { ...edit.add, ...Object(before) };
  return before === "rest" ? before : [...new Set([before ?? [], edit.add].flat())];
}

export function valueAt(root: unknown, path: LayoutEdit["path"]): unknown {
  return path.reduce((node, key) => (Object.hasOwn(Object(node), key) ? Object(node)[key] : undefined), root);
}

/** A copy of a layout or a source, with some edits made. Their paths start at it. */
export function edited<Root>(root: Root, edits: readonly LayoutEdit[], typed?: string): Root {
  function at(node: unknown, edit: LayoutEdit, depth: number): unknown {
    const key = edit.path[depth];
    if (key === undefined) return changed(node, edit, typed);
    // A key may be any header, and so may be "constructor".
    const members = new Map(Object.entries(Object(node)));
    const member = at(members.get(String(key)), edit, depth + 1);
    if (member === undefined) members.delete(String(key));
    else members.set(String(key), member);
    if (members.size === 0) return undefined;
    return typeof key === "number" ? [...members.values()] : Object.fromEntries(members);
  }
  return edits.reduce((node, edit) => at(node, edit, 0) as Root, root);
}

/**
 * Makes the edits of a choice or a mend that {@link draftLayout} gave, in a copy of a layout.
 *
 * @param layout - The draft's layout, or one that has been edited from it.
 * @param edits - The `edits` of a choice or a mend.
 * @param typed - What the user typed, for a choice that has an `input`. {@link parseLayout} says if it will not do.
 *
 * @example
 * ```ts
 * editLayout({ formatVersion: 1 }, [{ path: ["timeZone"], typed: true }], "Asia/Tokyo").timeZone; // => "Asia/Tokyo"
 * ```
 */
export function editLayout(layout: Layout, edits: readonly LayoutEdit[], typed?: string): Layout {
  return edited(layout, edits, typed);
}

export function choice(label: string, ...edits: LayoutEdit[]): DraftChoice {
  return { label, edits };
}

export function typedChoice(label: string, input: DraftChoice["input"], ...path: string[]): DraftChoice {
  return { label, edits: [{ path, typed: true }], input };
}

export function question(
  column: string | null,
  key: string | null,
  message: string,
  choices: DraftChoice[] = [],
): DraftQuestion {
  return { column, key, message, choices };
}

export function ignoring(header: string): LayoutEdit {
  return { path: ["ignore"], add: [header] };
}

/** The edits that have a source read a field from a column, beside any others if `isFurther`. */
export function reading(source: Source, field: SourceField, header: string, isFurther = false): LayoutEdit[] {
  const [path, before] = [["columns", field], source.columns[field]];
  const edit = isFurther && before && before !== header ? { path, add: [header] } : { path, set: header };
  return source.fixed?.[field] === undefined ? [edit] : [{ path: ["fixed", field], unset: true }, edit];
}

/** The edits that take a header out of a source. */
export function forgetting(
  { columns, answers, carry, rows, values, alsoHeaded }: Source,
  header: string,
): LayoutEdit[] {
  const unset = (...path: string[]): LayoutEdit => ({ path, unset: true });
  const without = (path: string[], headers: string | string[] = []): LayoutEdit[] => {
    const rest = [headers].flat().filter((each) => each !== header);
    if (![headers].flat().includes(header)) return [];
    if (rest.length > 0) return [{ path, set: rest }];
    const [key, field] = path as [string, SourceField];
    return key === "columns" && values?.[field] ? [unset(...path), unset("values", field)] : [unset(...path)];
  };
  return [
    ...Object.entries(columns).flatMap(([field, headers]) => without(["columns", field], headers)),
    ...Object.entries(answers ?? {}).flatMap(([name, each]) => without(["answers", name], each)),
    ...without(["carry"], carry),
    ...(rows?.[header] ? [unset("rows", header)] : []),
    ...(alsoHeaded?.[header] ? [unset("alsoHeaded", header)] : []),
  ];
}

/** The edits of one source, as edits of its layout. */
export function inSource(index: number, edits: readonly LayoutEdit[]): LayoutEdit[] {
  return edits.map((edit) => ({ ...edit, path: ["sources", index, ...edit.path] }));
}

export function askedOfSource(index: number, { choices, ...rest }: DraftQuestion): DraftQuestion {
  return { ...rest, choices: choices.map((each) => ({ ...each, edits: inSource(index, each.edits) })) };
}
