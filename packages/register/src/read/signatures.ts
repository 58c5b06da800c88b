// What a file's first bytes give away.

const AS_TEXT = "Save it as plain text (.txt)";
const AS_WORKBOOK = "Save it as an Excel workbook (.xlsx) or as CSV";
const COMPOUND_FILE = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
const OPENING_BYTES = 1024;

function openingOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, OPENING_BYTES));
}

export function isZip(bytes: Uint8Array): boolean {
  return ["PK\x03\x04", "PK\x05\x06"].includes(openingOf(bytes).slice(0, 4));
}

/** Office's older container names its streams in UTF-16, each at the start of a 128-byte entry. */
function hasStream(bytes: Uint8Array, name: string): boolean {
  const letters = [...`${name}\0`].map((letter) => letter.charCodeAt(0));
  for (let at = 512; at < bytes.length; at += 128) {
    if (letters.every((letter, index) => bytes[at + 2 * index] === letter)) return true;
  }
  return false;
}

function compoundFileAdvice(bytes: Uint8Array): string {
  if (hasStream(bytes, "EncryptedPackage")) {
    return "This file is protected by a password. Save a copy without one, as .xlsx or CSV.";
  }
  if (hasStream(bytes, "WordDocument"))
    return `This is a Word document (.doc), which cannot be read. ${AS_TEXT}.`;
  if (hasStream(bytes, "Workbook"))
    return `This is an old Excel workbook (.xls), which cannot be read. ${AS_WORKBOOK}.`;
  return "This is an old Office file, which cannot be read. Save a workbook (.xls) as .xlsx or CSV, and a document (.doc) or a message as plain text (.txt).";
}

/** For a kind of file that no reader takes: what it is, and what to save it as. */
export function adviceOnForeignFile(bytes: Uint8Array): string | undefined {
  const opening = openingOf(bytes);
  if (opening.startsWith(COMPOUND_FILE)) return compoundFileAdvice(bytes);
  if (/^\s*%PDF-/.test(opening)) {
    return "This is a PDF, which cannot be read. Save the register that it was made from as plain text (.txt), CSV or .xlsx.";
  }
  if (opening.startsWith("{\\rtf")) return `This is a Rich Text document, which cannot be read. ${AS_TEXT}.`;
  if (/^(?:\x89PNG|\xFF\xD8\xFF|GIF8[79]a)/.test(opening)) {
    return "This is a picture, which cannot be read. Save the register that it shows as plain text (.txt), CSV or .xlsx.";
  }
  if (opening.startsWith("\x1F\x8B"))
    return "This file is compressed with gzip. Unpack it, and check what is inside.";
  if (/^(?:\xEF\xBB\xBF)?\s*<(?:!doctype html|html|\?xml|table)/i.test(opening)) {
    return "This is a web page or XML, which cannot be read. If it holds a register, open it in a spreadsheet program and save it as .xlsx or CSV.";
  }
  return undefined;
}
