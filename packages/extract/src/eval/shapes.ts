import { isIsoDate } from "@attest/rulebook";
import { readShape, type Shaped } from "@attest/rulebook/internal";
import * as v from "valibot";

export const count = () => v.pipe(v.number(), v.integer(), v.minValue(0));

export const digest = () => v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/, "must be a SHA-256 in hexadecimal"));

export const formatVersion = () => v.literal(1, "must be 1. A newer format needs a newer attest-extract");

export function date() {
  const message = "must be a real date, written as 2026-06-30";
  return v.pipe(
    v.string(message),
    v.description("yyyy-mm-dd"),
    v.check((text) => isIsoDate(text), message),
  );
}

/** Each line of a JSON Lines file that is not blank, with its number. */
export function shapedLines<T>(schema: v.GenericSchema<unknown, T>, text: string): [number, Shaped<T>][] {
  const read = (line: string): Shaped<T> => {
    try {
      return readShape(schema, JSON.parse(line));
    } catch {
      return { ok: false, problems: [{ path: "", message: "is not JSON. Each entry takes one whole line" }] };
    }
  };
  return text
    .split(/\r\n?|\n/)
    .flatMap((line, index) => (line.trim() ? [[index + 1, read(line.trim())]] : []));
}
