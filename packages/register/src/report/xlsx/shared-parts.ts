// The two parts that every cell refers to by number: the workbook's texts, and its styles.
import { fitToCell, printable } from "../safe-text.js";
import { type CellStyle, Numbering, SPREADSHEET, XML } from "./sheet.js";

/** XML cannot hold a lone surrogate or a noncharacter. */
function spelledOut(text: string): string {
  return text.replace(/[\p{Cs}\p{NChar}]/gu, (character) => `\\u${character.codePointAt(0)?.toString(16)}`);
}

/** Text as XML holds it, such that it comes back as it went in. */
export function xmlText(text: string): string {
  const shown = /^[ -~]*$/.test(text) ? text : spelledOut(text.split(/\r?\n/).map(printable).join("\n"));
  // Excel reads `_x0041_` as the letter A.
  return fitToCell(shown).replace(/[&<>]|_(?=x[0-9a-f]{4}_)/gi, (special) =>
    special === "_" ? "_x005F_" : `&#${special.charCodeAt(0)};`,
  );
}

export function* stringsXml(strings: Iterable<string>): Iterable<string> {
  yield `${XML}<sst ${SPREADSHEET}>`;
  for (const text of strings) yield `<si><t xml:space="preserve">${xmlText(text)}</t></si>`;
  yield "</sst>";
}

/** All but the date's are numbers that the file format gives. */
const FORMAT_IDS = { "#,##0": 3, "@": 49, "yyyy-mm-dd": 164, "0.0%": 165 };
const OWN_FORMATS =
  '<numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd"/><numFmt numFmtId="165" formatCode="0.0%"/></numFmts>';

const BORDERS =
  '<borders count="2"><border><left/><right/><top/><bottom/><diagonal/></border>' +
  '<border><left/><right/><top/><bottom style="thin"><color rgb="FFDDE2E8"/></bottom><diagonal/></border></borders>';

function listXml(name: string, items: Iterable<string>): string {
  const all = [...items];
  return `<${name} count="${all.length}">${all.join("")}</${name}>`;
}

/** @param styles - The first is that of a cell which has none. */
export function stylesXml(styles: Iterable<CellStyle>): string {
  const fonts = new Numbering<string>();
  const fills = new Numbering<string>();
  // Excel takes the first two fills to be these, whatever the file says.
  for (const type of ["none", "gray125"]) fills.numberOf(`<fill><patternFill patternType="${type}"/></fill>`);

  const formats = Array.from(styles, (style) => {
    const { format, isBold, size = 10, colour = "000000", fill, align } = style;
    const font = `<font>${isBold ? "<b/>" : ""}<sz val="${size}"/><color rgb="FF${colour}"/><name val="Arial"/></font>`;
    const solid = `<fill><patternFill patternType="solid"><fgColor rgb="FF${fill}"/></patternFill></fill>`;
    const alignment = [
      align && ` horizontal="${align}"`,
      ` vertical="${style.isMiddle ? "center" : "top"}"`,
      style.wraps && ' wrapText="1"',
      align === "left" && ' indent="1"',
    ];
    return (
      `<xf numFmtId="${format ? FORMAT_IDS[format] : 0}" fontId="${fonts.numberOf(font)}" fillId="${fill ? fills.numberOf(solid) : 0}" ` +
      `borderId="${style.isRuled ? 1 : 0}" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1">` +
      `<alignment${alignment.filter(Boolean).join("")}/></xf>`
    );
  });
  return (
    `${XML}<styleSheet ${SPREADSHEET}>${OWN_FORMATS}${listXml("fonts", fonts.items())}${listXml("fills", fills.items())}${BORDERS}` +
    `<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>${listXml("cellXfs", formats)}` +
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
  );
}
