// Checks what a caller passes to a reader or a check. A slip is the caller's bug, and throws.
import { isIsoDate } from "@attest/rulebook";
import { refuseNearMisses } from "@attest/rulebook/internal";
import type { ReadOptions } from "../model/options.js";

/** One object of options may serve for reading, checking and the adapter, so each function lets the others' be. */
const OPTIONS = [
  "name",
  "dateOrder",
  "timeZone",
  "encoding",
  "rulebook",
  "rulebooks",
  "layout",
  "asAt",
  "restricted",
  "maxBytes",
  "maxCalls",
];

/** Throws for an option whose name is misspelt, or whose value would be passed over in silence. */
export function checkOptions(options: ReadOptions & { asAt?: string }, more: readonly string[] = []): void {
  refuseNearMisses(options, [...OPTIONS, ...more]);
  const { asAt, dateOrder, rulebooks, layout } = options;
  if (asAt !== undefined && !isIsoDate(asAt)) throw new TypeError("asAt: must be a date such as 2026-06-30");
  if (dateOrder && !["dmy", "mdy"].includes(dateOrder))
    throw new TypeError('dateOrder: must be "dmy" or "mdy"');
  if (rulebooks && !Array.isArray(rulebooks))
    throw new TypeError('rulebooks: must be a list: write "rulebook"');
  if (layout && layout.formatVersion !== 1)
    throw new TypeError("layout: must be the layout that parseLayout gives");
}

/** Throws for content that is not bytes, which would otherwise be taken for an empty file. */
export function checkBytes(content: unknown, name: string): void {
  const { byteLength, size, getReader, pipe } = Object(content);
  if (typeof (byteLength ?? size) === "number") return;
  const fix =
    getReader || pipe
      ? "is a stream: pass `await new Response(stream).blob()`"
      : "must be a Uint8Array, an ArrayBuffer or a Blob";
  throw new TypeError(`The content of ${name} ${fix}`);
}
