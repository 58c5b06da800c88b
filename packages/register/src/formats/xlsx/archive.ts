// A workbook is a zip. fflate's own unzip believes the sizes that a zip declares, and checks no checksum, so
// the directory is read here and each part is inflated a little at a time.
import { Inflate } from "fflate";
import { MAX_WORKBOOK_BYTES, tooLarge } from "../../model/limits.js";
import { Refusal, refused } from "../../model/sheet.js";

/** Deflate expands at most 1,032 times, so one slice cannot fill memory. */
const SLICE = 2 ** 14;
const END_OF_DIRECTORY = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const SEE_ZIP64 = 0xffffffff;

interface Part {
  packed: Uint8Array;
  isDeflated: boolean;
  size: number;
  checksum: number;
}

const CRC_TABLE = /* @__PURE__ */ Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function crc32(bytes: Uint8Array, before: number): number {
  let crc = ~before;
  for (let at = 0; at < bytes.length; at++) {
    crc = (CRC_TABLE[(crc ^ (bytes[at] as number)) & 255] as number) ^ (crc >>> 8);
  }
  return ~crc >>> 0;
}

export function damaged(cause: string): Refusal {
  const fix = "Open it in a spreadsheet program and save it again as .xlsx, or fetch a fresh copy.";
  return refused("cannot_read", `The workbook is damaged: ${cause}. ${fix}`);
}

export function oversized(cause: string): Refusal {
  const fix = "Delete what is not part of the register, or split it into several files.";
  return refused("too_large", `The workbook ${cause}. ${fix}`);
}

const uint64 = (view: DataView, at: number) => Number(view.getBigUint64(at, true));

function directoryStart(view: DataView): number {
  let end = view.byteLength - 22;
  while (view.getUint32(end, true) !== END_OF_DIRECTORY) end -= 1;
  const isZip64 = end >= 20 && view.getUint32(end - 20, true) === ZIP64_LOCATOR;
  return isZip64 ? uint64(view, uint64(view, end - 12) + 48) : view.getUint32(end + 16, true);
}

/** An entry's size, packed size and offset. Those that do not fit in 32 bits follow in an extra field. */
function extentOf(view: DataView, entry: number, extras: number): [number, number, number] {
  const extent = [24, 20, 42].map((field) => view.getUint32(entry + field, true));
  let at = extras;
  while (extent.includes(SEE_ZIP64) && view.getUint16(at, true) !== 1) at += 4 + view.getUint16(at + 2, true);
  let taken = 0;
  const widened = extent.map((value) => (value === SEE_ZIP64 ? uint64(view, at + 4 + 8 * taken++) : value));
  return widened as [number, number, number];
}

function* partsOf(bytes: Uint8Array): Generator<[string, Part]> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const uint16 = (at: number) => view.getUint16(at, true);
  const decoder = new TextDecoder();
  for (let entry = directoryStart(view); view.getUint32(entry, true) === DIRECTORY_ENTRY; ) {
    const extras = entry + 46 + uint16(entry + 28);
    const [size, packedSize, offset] = extentOf(view, entry, extras);
    const start = offset + 30 + uint16(offset + 26) + uint16(offset + 28);
    const packed = bytes.subarray(start, start + packedSize);
    const checksum = view.getUint32(entry + 16, true);
    const name = decoder.decode(bytes.subarray(entry + 46, extras));
    yield [partKey(name), { packed, isDeflated: uint16(entry + 10) !== 0, size, checksum }];
    entry = extras + uint16(entry + 30) + uint16(entry + 32);
  }
}

function partKey(path: string): string {
  return path.replaceAll("\\", "/").replace(/^\//, "").toLowerCase();
}

export class Archive {
  private readonly parts: Map<string, Part>;
  private unpacked = 0;

  constructor(bytes: Uint8Array) {
    try {
      this.parts = new Map(partsOf(bytes));
    } catch {
      throw damaged("it is cut short, or its list of contents is spoilt");
    }
    let declared = 0;
    for (const { size } of this.parts.values()) declared += size;
    if (declared > MAX_WORKBOOK_BYTES) throw new Refusal(tooLarge("workbook"));
  }

  has(path: string): boolean {
    return this.parts.has(partKey(path));
  }

  /** Counts one more sheet towards the limit. Many sheets can point at one part. */
  countReading(path: string): void {
    const { size, packed } = this.part(path);
    this.unpacked += Math.max(size, packed.length);
    if (this.unpacked > MAX_WORKBOOK_BYTES) throw new Refusal(tooLarge("workbook"));
  }

  /** A part, unpacked a piece at a time. */
  *pieces(path: string): Generator<Uint8Array> {
    const part = this.part(path);
    const ready: Uint8Array[] = [];
    const take = (piece: Uint8Array) => void ready.push(piece);
    const inflater = part.isDeflated ? new Inflate(take) : { push: take };
    let size = 0;
    let checksum = 0;
    for (let at = 0; at < part.packed.length; at += SLICE) {
      try {
        inflater.push(part.packed.subarray(at, at + SLICE), at + SLICE >= part.packed.length);
      } catch {
        throw damaged(`its part ${path} cannot be unpacked`);
      }
      for (const piece of ready.splice(0)) {
        size += piece.length;
        if (size > part.size) throw oversized("unpacks to more than it says it does, so it may pass 512 MiB");
        checksum = crc32(piece, checksum);
        yield piece;
      }
    }
    if (checksum !== part.checksum) throw damaged(`its part ${path} does not match its checksum`);
  }

  private part(path: string): Part {
    const part = this.parts.get(partKey(path));
    if (!part) throw damaged(`its part ${path} is missing`);
    return part;
  }
}
