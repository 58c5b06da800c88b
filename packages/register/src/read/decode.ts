import { analyse } from "chardet";
import type { ReadOptions } from "../model/options.js";
import { refused } from "../model/sheet.js";

/** chardet takes half a second for a megabyte, so it is shown a piece, from the first byte that is not ASCII. */
const SAMPLE_BYTES = 4096;
/** What it gives a byte-order mark, or text that is valid UTF-8. */
const EVIDENT = 80;

function encodingOf(bytes: Uint8Array, given: string | undefined): string {
  let start = 0;
  while (start < bytes.length && (bytes[start] as number) < 0x80) start += 1;
  if (start === bytes.length) return given ?? "utf-8";
  const evident = analyse(bytes.subarray(start, start + SAMPLE_BYTES)).filter(
    (each) => each.confidence >= EVIDENT,
  );
  const named = (pattern: RegExp) => evident.find(({ name }) => pattern.test(name))?.name;
  // A few accents do not tell one alphabet's code page from another's, so it is believed only about the others.
  return (
    named(start === 0 ? /^UTF-(?:8|16)/ : /^UTF-8/) ??
    given ??
    named(/^(?:Shift_JIS|Big5|EUC|GB)/) ??
    "windows-1252"
  );
}

/**
 * The text of a file, without its byte-order mark.
 *
 * @param bytes - The file.
 * @param encoding - Its encoding, as `TextDecoder` names it, unless it has a byte-order mark or is plainly UTF-8.
 * Without one, bytes that show no encoding are taken as Windows-1252, so no bytes are refused.
 * @throws RangeError if `TextDecoder` does not know the encoding.
 *
 * @example
 * ```ts
 * decodeText(Uint8Array.of(0x5a, 0x6f, 0xeb)); // => "Zoë"
 * decodeText(Uint8Array.of(0x93, 0x63), "shift_jis"); // => "田"
 * ```
 *
 * @public
 */
export function decodeText(bytes: Uint8Array, encoding?: string): string {
  // `files.map(decodeText)` passes an index here.
  const given = typeof encoding === "string" ? new TextDecoder(encoding).encoding : undefined;
  const decoder = new TextDecoder(encodingOf(bytes, given));
  // Unless it is streaming, Node 20 takes Windows-1252 for Latin-1, and loses its quotes and dashes.
  return decoder.decode(bytes, { stream: decoder.encoding === "windows-1252" });
}

/** The text of a register or an export. It throws a `Refusal` for UTF-16 with no mark, whose zeros show it. */
export function textOfFile(bytes: Uint8Array, { layout, encoding = layout?.encoding }: ReadOptions): string {
  const text = decodeText(bytes, encoding);
  if (!/(?:[^\0]\0{1,3}){8}/.test(text.slice(0, SAMPLE_BYTES))) return text;
  throw refused(
    "cannot_read",
    "This file's character set cannot be told. Save it as UTF-8, or give its encoding, as in --encoding utf-16le.",
  );
}
