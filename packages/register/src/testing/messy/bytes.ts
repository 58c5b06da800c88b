/** The characters that generated text uses from the range where Windows-1252 differs from Latin-1. */
const WINDOWS_1252: Record<string, number> = { "’": 0x92, "•": 0x95, "–": 0x96, "—": 0x97 };

function windows1252(text: string): Uint8Array {
  return Uint8Array.from(text, (character) => WINDOWS_1252[character] ?? character.charCodeAt(0));
}

function utf16(text: string, isLittleEndian: boolean): Uint8Array {
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let at = 0; at < text.length; at += 1) view.setUint16(at * 2, text.charCodeAt(at), isLittleEndian);
  return new Uint8Array(view.buffer);
}

export const ENCODINGS = {
  "UTF-8": (text: string) => new TextEncoder().encode(text),
  "UTF-8 with a byte-order mark": (text: string) => new TextEncoder().encode(`\uFEFF${text}`),
  "UTF-16LE": (text: string) => utf16(`\uFEFF${text}`, true),
  "UTF-16BE": (text: string) => utf16(`\uFEFF${text}`, false),
  "UTF-16LE with no byte-order mark": (text: string) => utf16(text, true),
  "Windows-1252": windows1252,
};
