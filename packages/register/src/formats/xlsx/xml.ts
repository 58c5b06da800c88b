/// <reference path="./saxen.d.ts" />
import { Parser } from "saxen";
import { visible } from "../../model/characters.js";
import { type Archive, damaged } from "./archive.js";

export type Attributes = Record<string, string | undefined>;

/** Element names come without their namespace prefix. */
export interface XmlVisitor {
  open?(name: string, attributes: () => Attributes): void;
  /** `text` is what stands between this tag and the one before, still escaped. */
  close?(name: string, text: string): void;
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
const ESCAPE = /&(amp|lt|gt|quot|apos);|&#(\d{1,7});|&#x([\da-fA-F]{1,6});|_x([\da-fA-F]{4})_/g;

/** Undoes XML's escapes, and the `_x000D_` by which a workbook holds a control character. */
export function unescaped(text: string): string {
  if (!text.includes("&") && !text.includes("_x")) return text;
  return text.replace(ESCAPE, (whole, entity, decimal, hex, control) => {
    if (entity) return ENTITIES[entity] as string;
    const code = decimal ? Number(decimal) : Number.parseInt(hex ?? control, 16);
    return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
  });
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

function decoderFor([first, second]: Uint8Array): TextDecoder {
  if (first === 0xff && second === 0xfe) return new TextDecoder("utf-16le");
  return new TextDecoder(first === 0xfe && second === 0xff ? "utf-16be" : "utf-8");
}

export function* textPieces(archive: Archive, path: string): Generator<string> {
  let decoder: TextDecoder | undefined;
  for (const piece of archive.pieces(path)) {
    if (piece.length === 0) continue;
    decoder ??= decoderFor(piece);
    yield decoder.decode(piece, { stream: true });
  }
}

/** Walks one part of a workbook, without ever holding the whole of it. */
export function walkXml(archive: Archive, path: string, visitor: XmlVisitor): void {
  let text = "";
  let writtenSinceTag = 0;
  const parser = new Parser()
    .on("openTag", (name, attributes) => {
      text = "";
      writtenSinceTag = 0;
      visitor.open?.(localName(name), attributes);
    })
    .on("closeTag", (name) => {
      visitor.close?.(localName(name), text);
      text = "";
    })
    .on("text", (more) => {
      text += more;
    })
    .on("cdata", (more) => {
      text += more.replaceAll("&", "&amp;");
    })
    .on("error", () => {
      throw damaged(`its part ${path} is not well-formed XML`);
    });

  let waiting = "";
  for (const more of textPieces(archive, path)) {
    const lastTag = more.lastIndexOf("<");
    // The parser scans an unfinished token afresh at each write, so a long one is written in doubling steps.
    if (lastTag < 0 || waiting.length + lastTag < writtenSinceTag) {
      waiting += more;
      continue;
    }
    writtenSinceTag += waiting.length + lastTag;
    parser.write(waiting + more.slice(0, lastTag));
    waiting = more.slice(lastTag);
  }
  parser.write(waiting).end();
}

/** The attributes of each element of one name. */
export function elementsNamed(archive: Archive, path: string, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  walkXml(archive, path, { open: (name, attributes) => name === wanted && found.push(attributes()) });
  return found;
}

/** Whether a switch such as `<strike/>` is on, as it is unless its value says otherwise. */
export function isOn({ val }: Attributes): boolean {
  return val !== "0" && val !== "false";
}

/** Gathers a string from its runs, leaving out the phonetic guide that Japanese text carries. */
export class RichText {
  private text = "";
  private isPhonetic = false;
  private isInStruckRun = false;
  private isStruck = false;

  open(name: string, attributes: () => Attributes): void {
    if (name === "rPh") this.isPhonetic = true;
    else if (name === "strike") this.isInStruckRun = isOn(attributes());
  }

  close(name: string, text: string): void {
    if (name === "rPh") this.isPhonetic = false;
    else if (name === "r") this.isInStruckRun = false;
    else if (name === "t" && !this.isPhonetic) {
      this.text += unescaped(text);
      this.isStruck ||= this.isInStruckRun && text.trim() !== "";
    }
  }

  /** The string, and whether any of it is struck through. */
  take(): { text: string; isStruck: boolean } {
    const { text, isStruck } = this;
    this.text = "";
    this.isStruck = false;
    return { text: visible(text).trim(), isStruck };
  }
}
