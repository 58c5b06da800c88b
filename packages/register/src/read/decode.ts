const SAMPLE_BYTES = 4096;

/** The encoding that a byte-order mark gives, or else the zero bytes that UTF-16 has in spaces and digits. */
function evidentEncoding(bytes: Uint8Array): string | null {
  const [first, second, third] = bytes;
  if (first === 0xef && second === 0xbb && third === 0xbf) return "utf-8";
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";

  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zerosAt = (side: number) => sample.filter((byte, at) => byte === 0 && at % 2 === side).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  // Other text has no zero bytes at all, and a binary file has them on both sides.
  if (Math.max(even, odd) <= 2 * Math.min(even, odd) + 2) return null;
  return even > odd ? "utf-16be" : "utf-16le";
}

function decode(bytes: Uint8Array, encoding: string, fatal = false): string {
  const decoder = new TextDecoder(encoding, { fatal });
  if (decoder.encoding !== "windows-1252") return decoder.decode(bytes);
  // Unless it is streaming, Node 20 takes Windows-1252 for Latin-1, and loses its quotes and dashes.
  return decoder.decode(bytes, { stream: true });
}

/**
 * The text of a file, without its byte-order mark.
 *
 * @param bytes - The file.
 * @param encoding - Its encoding, as `TextDecoder` names it. Without one, bytes that are neither UTF-16 nor valid
 * UTF-8 are taken as Windows-1252, so no bytes are refused.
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
  const known = typeof encoding === "string" ? encoding : evidentEncoding(bytes);
  if (known) return decode(bytes, known);
  try {
    return decode(bytes, "utf-8", true);
  } catch {
    return decode(bytes, "windows-1252");
  }
}
