// Reads the cells of an Office Open XML workbook (ECMA-376, transitional or strict).
import { refused, type Sheet } from "../../model/sheet.js";
import { Archive, damaged } from "./archive.js";
import { type CellStyle, isDateFormat, type Lookups, zerosPattern } from "./cells.js";
import { forEachRow } from "./rows.js";
import { type Attributes, elementsNamed, isOn, RichText, unescaped, walkXml } from "./xml.js";

interface PartLink {
  id: string | undefined;
  /** The last word of the relationship's type, such as `worksheet`. */
  kind: string | undefined;
  path: string;
}

function linksFrom(archive: Archive, part: string): PartLink[] {
  const folder = part.slice(0, part.lastIndexOf("/") + 1);
  const list = `${folder}_rels/${part.slice(folder.length)}.rels`;
  if (!archive.has(list)) return [];
  return elementsNamed(archive, list, "Relationship").map(({ Id, Type, Target = "" }) => {
    const steps: string[] = [];
    for (const step of unescaped(Target.startsWith("/") ? Target : folder + Target).split("/")) {
      if (step === "..") steps.pop();
      else if (step && step !== ".") steps.push(step);
    }
    return { id: Id, kind: Type?.split("/").at(-1), path: steps.join("/") };
  });
}

function pathOf(kind: string, links: readonly PartLink[], usual: string): string {
  return links.find((link) => link.kind === kind)?.path ?? usual;
}

function readStrings(archive: Archive, path: string): Pick<Lookups, "strings" | "struckStrings"> {
  const strings: string[] = [];
  const struckStrings = new Set<number>();
  if (!archive.has(path)) return { strings, struckStrings };
  const runs = new RichText();
  walkXml(archive, path, {
    open: (name, attributes) => runs.open(name, attributes),
    close(name, content) {
      if (name !== "si") return runs.close(name, content);
      const { text, isStruck } = runs.take();
      if (isStruck) struckStrings.add(strings.length);
      strings.push(text);
    },
  });
  return { strings, struckStrings };
}

function readStyles(archive: Archive, path: string): CellStyle[] {
  const styles: CellStyle[] = [];
  if (!archive.has(path)) return styles;
  const codes = new Map<string | undefined, string>();
  const struckFonts: boolean[] = [];
  // Fonts and formats also stand in the styles of conditional formatting, which cells do not refer to.
  let list: string | undefined;
  walkXml(archive, path, {
    open(name, attributes) {
      if (name === "fonts" || name === "cellXfs") list = name;
      const { numFmtId, fontId, formatCode = "" } = attributes();
      if (name === "numFmt") codes.set(numFmtId, unescaped(formatCode));
      else if (list === "fonts" && name === "font") struckFonts.push(false);
      else if (list === "fonts" && name === "strike")
        struckFonts[struckFonts.length - 1] = isOn(attributes());
      else if (list === "cellXfs" && name === "xf") {
        const code = codes.get(numFmtId);
        const isStruck = struckFonts[Number(fontId ?? 0)] ?? false;
        styles.push({ isDate: isDateFormat(Number(numFmtId), code), zeros: zerosPattern(code), isStruck });
      }
    },
    close(name) {
      if (name === list) list = undefined;
    },
  });
  return styles;
}

function workbookPart(archive: Archive): string {
  const path = pathOf("officeDocument", linksFrom(archive, ""), "xl/workbook.xml");
  if (archive.has(path) && /workbook[^/]*\.xml$/i.test(path)) return path;
  const [kind, fix] = otherKindOf(archive);
  throw refused("not_a_register", `This is ${kind}, which cannot be read. ${fix}`);
}

function otherKindOf(archive: Archive): [kind: string, fix: string] {
  const saveAsText = "Save it as plain text (.txt).";
  const saveAsWorkbook = "Save it as an Excel workbook (.xlsx) or as CSV.";
  if (archive.has("word/document.xml")) return ["a Word document", saveAsText];
  if (archive.has("xl/workbook.bin")) return ["a binary Excel workbook (.xlsb)", saveAsWorkbook];
  if (archive.has("Index/Document.iwa")) return ["a Numbers or Pages file", saveAsWorkbook];
  if (archive.has("content.xml")) {
    return [
      "an OpenDocument file",
      "Save a spreadsheet (.ods) as .xlsx or CSV, and a document (.odt) as .txt.",
    ];
  }
  return ["a zip archive with no workbook in it", "Unpack it, and check the files inside."];
}

function linkId(sheet: Attributes): string | undefined {
  return Object.entries(sheet).find(([name]) => name.endsWith(":id"))?.[1];
}

/** Every worksheet, hidden or not, in the workbook's order. Its rows are read when they are asked for. */
export function workbookSheets(bytes: Uint8Array): Sheet[] {
  const archive = new Archive(bytes);
  const workbook = workbookPart(archive);
  const links = linksFrom(archive, workbook);
  const [{ date1904 } = {}] = elementsNamed(archive, workbook, "workbookPr");
  const lookups: Lookups = {
    ...readStrings(archive, pathOf("sharedStrings", links, "xl/sharedStrings.xml")),
    styles: readStyles(archive, pathOf("styles", links, "xl/styles.xml")),
    is1904: date1904 === "1" || date1904 === "true",
  };
  const linkOf = new Map(links.map((link) => [link.id, link]));
  return elementsNamed(archive, workbook, "sheet").flatMap((sheet): Sheet[] => {
    const name = unescaped(sheet.name ?? "");
    const link = linkOf.get(linkId(sheet));
    const isHidden = sheet.state === "hidden" || sheet.state === "veryHidden";
    // Excel lists an old macro module as a sheet, with no part. A tab that could be seen must have its cells.
    if (link ? isHidden && !archive.has(link.path) : isHidden || !linkId(sheet)) return [];
    if (!link) throw damaged(`its sheet "${name}" is missing`);
    if (link.kind === "chartsheet") return [];
    archive.countReading(link.path);
    const part = { path: link.path, isHidden };
    return [{ name, rows: { forEach: (visit) => forEachRow(archive, part, lookups, visit) } }];
  });
}
