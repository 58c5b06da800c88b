// Reading the JSON that people write by hand: a rulebook, a layout or a table of cases.
import type { Problem } from "@attest/rulebook";
import { pathOf } from "@attest/rulebook/internal";
import { visit } from "jsonc-parser";
import { decodeText } from "./decode.js";

/** The value in a JSON file, or everything that is wrong with the file. */
export type JsonResult = { ok: true; value: unknown } | { ok: false; problems: Problem[] };

/** Node 20 says only how many characters in the fault is, which no editor shows. */
function withLineNumber(message: string, text: string): string {
  return message.replace(/(?: in JSON)? at position (\d+).*/, (_, position: string) => {
    const before = text.slice(0, Number(position));
    return ` at line ${before.split("\n").length}, column ${before.length - before.lastIndexOf("\n")}`;
  });
}

function repeatedKeys(text: string): Problem[] {
  const problems: Problem[] = [];
  /** For each object that is open, the line of each of its keys. */
  const open: Map<string, number>[] = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Map()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(name, _offset, _length, lineFromZero, _column, parent) {
      const line = lineFromZero + 1;
      const first = open.at(-1)?.get(name);
      if (first === undefined) return void open.at(-1)?.set(name, line);
      const where = first === line ? `on line ${line}` : `on lines ${first} and ${line}`;
      const path = pathOf({ path: [...parent(), name].map((key) => ({ key })) });
      problems.push({ path, message: `is given twice, ${where}: keep the one that is meant` });
    },
  });
  return problems;
}

/**
 * Reads a rulebook, a layout or a table of cases as JSON. Use it in place of `JSON.parse`, which takes the last
 * of two equal keys in silence, so that a role that is listed twice could become exempt.
 *
 * @param content - The file's text or bytes.
 * @returns The value, or the problems: text that is not JSON, or each key that is given twice.
 *
 * @example
 * ```ts
 * readSettings('{ "id": "A" }').ok; // => true
 * readSettings('{ "id": "A", "id": "B" }').ok; // => false
 * ```
 */
export function readSettings(content: string | Uint8Array): JsonResult {
  const text = typeof content === "string" ? content.replace(/^\ufeff/, "") : decodeText(content);
  try {
    const value: unknown = JSON.parse(text);
    const problems = repeatedKeys(text);
    return problems.length > 0 ? { ok: false, problems } : { ok: true, value };
  } catch (error) {
    const cause = withLineNumber((error as Error).message, text);
    const fix = "Look for a missing or extra comma, a comment, or curly quotes in place of straight ones.";
    return { ok: false, problems: [{ path: "", message: `is not valid JSON: ${cause}. ${fix}` }] };
  }
}
