import { analyse } from "chardet";

/** chardet takes half a second for a megabyte, so it is shown a piece, from the first byte that is not ASCII. */
const SAMPLE_BYTES = 4096;
/** What it gives a byte-order mark, or text that is valid UTF-8. */
const EVIDENT = 80;

/** chardet knows UTF-16 only by its mark. Without one, it has a zero on one side of each space and digit. */
function unmarkedUtf16(bytes: Uint8Array): string | undefined {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zerosAt = (side: number) => sample.filter((byte, at) => byte === 0 && at % 2 === side).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.max(even, odd) <= 2 * Math.min(even, odd) + 2) return undefined;
  return even > odd ? "utf-16be" : "utf-16le";
}

function encodingOf(bytes: Uint8Array, given: string | undefined): string {
  // A mark stands even where a later byte is damaged, which would put chardet off.
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return "utf-8";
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
 */
export function decodeText(bytes: Uint8Array, encoding?: string): string {
  // `files.map(decodeText)` passes an index here.
  const given = typeof encoding === "string" ? new TextDecoder(encoding).encoding : unmarkedUtf16(bytes);
  const decoder = new TextDecoder(encodingOf(bytes, given));
  // Unless it is streaming, Node 20 takes Windows-1252 for Latin-1, and loses its quotes and dashes.
  return decoder.decode(bytes, { stream: decoder.encoding === "windows-1252" });
}

/** What to add to a refusal of some text, if it looks as though it was decoded wrongly. */
export function adviceOnEncoding(text: string): string {
  const isGarbled = /[\0\uFFFD]|[\x80-\xFF\u0152-\u02DC\u2013-\u203A]{4}/.test(text.slice(0, SAMPLE_BYTES));
  return isGarbled
    ? " If it is in an unusual character set, save it as UTF-8, or name that with --encoding."
    : "";
}
