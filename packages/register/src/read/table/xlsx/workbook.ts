// Reads the cells of an Office Open XML workbook (ECMA-376, transitional or strict).
import { refused, type Sheet } from "../sheet.js";
import { Archive, damaged } from "./archive.js";
import { isDateFormat, type Lookups } from "./cells.js";
import { readRows } from "./rows.js";
import { type Attributes, elementsNamed, RichText, unescaped, walkXml } from "./xml.js";

interface Link {
  id: string | undefined;
  /** The last word of the relationship's type, such as `worksheet`. */
  kind: string | undefined;
  path: string;
}

function linksFrom(archive: Archive, part: string): Link[] {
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

function pathOf(kind: string, links: readonly Link[], usual: string): string {
  return links.find((link) => link.kind === kind)?.path ?? usual;
}

function readStrings(archive: Archive, path: string): string[] {
  const strings: string[] = [];
  if (!archive.has(path)) return strings;
  const runs = new RichText();
  walkXml(archive, path, {
    open: (name) => runs.open(name),
    close: (name, text) => (name === "si" ? strings.push(runs.take()) : runs.close(name, text)),
  });
  return strings;
}

function readDateStyles(archive: Archive, path: string): boolean[] {
  const dateStyles: boolean[] = [];
  if (!archive.has(path)) return dateStyles;
  const codes = new Map<string | undefined, string>();
  let isInCellStyles = false;
  walkXml(archive, path, {
    open(name, attributes) {
      if (name === "cellXfs") isInCellStyles = true;
      const { numFmtId, formatCode = "" } = attributes();
      if (name === "numFmt") codes.set(numFmtId, unescaped(formatCode));
      if (name === "xf" && isInCellStyles)
        dateStyles.push(isDateFormat(Number(numFmtId), codes.get(numFmtId)));
    },
    close(name) {
      if (name === "cellXfs") isInCellStyles = false;
    },
  });
  return dateStyles;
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
    strings: readStrings(archive, pathOf("sharedStrings", links, "xl/sharedStrings.xml")),
    dateStyles: readDateStyles(archive, pathOf("styles", links, "xl/styles.xml")),
    is1904: date1904 === "1" || date1904 === "true",
  };
  const linkOf = new Map(links.map((link) => [link.id, link]));
  return elementsNamed(archive, workbook, "sheet").flatMap((sheet): Sheet[] => {
    const name = unescaped(sheet.name ?? "");
    const link = linkOf.get(linkId(sheet));
    if (!link) throw damaged(`its sheet "${name}" is missing`);
    if (link.kind === "chartsheet") return [];
    return [{ name, rows: { forEach: (visit) => readRows(archive, link.path, lookups).forEach(visit) } }];
  });
}
