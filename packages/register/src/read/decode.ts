/** Windows-1252 from 0x80 to 0x9F, which some releases of Node decode as control characters. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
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

function fromWindows1252(bytes: Uint8Array): string {
  const text = new TextDecoder("windows-1252").decode(bytes);
  return text.replace(/[\x80-\x9F]/g, (control) => WINDOWS_1252.charAt(control.charCodeAt(0) - 0x80));
}

/**
 * The text of a file that was saved as UTF-8, UTF-16 or Windows-1252, without its byte-order mark.
 *
 * @remarks
 * Bytes that are neither UTF-16 nor valid UTF-8 are taken as Windows-1252, so no bytes are refused here.
 *
 * @example
 * ```ts
 * decodeText(Uint8Array.of(0x5a, 0x6f, 0xeb)); // => "Zoë"
 * ```
 *
 * @public
 */
export function decodeText(bytes: Uint8Array, encoding?: string): string {
  const known = encoding ?? evidentEncoding(bytes);
  if (known) return new TextDecoder(known).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return fromWindows1252(bytes);
  }
}
