// A bar chart of percentages, as the spreadsheet's own, so that it can be restyled or pasted into a paper.

import { xmlText } from "./shared-parts.js";
import { columnLetters, RELATIONSHIPS, XML } from "./sheet.js";

export interface Chart {
  title: string;
  /** A bar for each, from the top. They repeat the cells, for a program that does not read those. */
  bars: readonly { label: string; share: number | null }[];
  /** The row of the first bar's cells, counted from 1. The rest follow it. */
  firstRow: number;
  /** The columns of those cells, counted from 0. */
  labelColumn: number;
  shareColumn: number;
}

const DRAWING = "http://schemas.openxmlformats.org/drawingml/2006";
const TYPE = '<a:defRPr sz="1000" b="0"><a:latin typeface="Arial"/></a:defRPr>';
const solid = (colour: string) => `<a:solidFill><a:srgbClr val="${colour}"/></a:solidFill>`;
const RULE = `<c:spPr><a:ln>${solid("DDE2E8")}</a:ln></c:spPr>`;

/** Elements that each hold one value, in the order given. */
function settings(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => `<c:${name} val="${value}"/>`)
    .join("");
}

function seriesXml({ bars, firstRow, labelColumn, shareColumn }: Chart, sheet: string): string {
  const cells = (column: number) =>
    `<c:f>'${sheet}'!$${columnLetters(column)}$${firstRow}:$${columnLetters(column)}$${firstRow + bars.length - 1}</c:f>`;
  const points = (values: readonly (string | number | null)[]) =>
    settings({ ptCount: values.length }) +
    values
      .map((value, at) => (value === null ? "" : `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>`))
      .join("");
  const shown = {
    showLegendKey: 0,
    showVal: 1,
    showCatName: 0,
    showSerName: 0,
    showPercent: 0,
    showBubbleSize: 0,
  };
  return (
    `<c:ser>${settings({ idx: 0, order: 0 })}<c:spPr>${solid("28704D")}</c:spPr>${settings({ invertIfNegative: 0 })}` +
    `<c:dLbls><c:numFmt formatCode="0.0%" sourceLinked="0"/>${settings({ dLblPos: "outEnd", ...shown })}</c:dLbls>` +
    `<c:cat><c:strRef>${cells(labelColumn)}<c:strCache>${points(bars.map(({ label }) => xmlText(label)))}</c:strCache></c:strRef></c:cat>` +
    `<c:val><c:numRef>${cells(shareColumn)}<c:numCache>${points(bars.map(({ share }) => share))}</c:numCache></c:numRef></c:val></c:ser>`
  );
}

const TICKS = { majorTickMark: "none", minorTickMark: "none", tickLblPos: "nextTo" };

/** The scale runs past 100%, so that the label of a full bar has room. */
function axesXml(): string {
  return (
    `<c:catAx>${settings({ axId: 1 })}<c:scaling>${settings({ orientation: "maxMin" })}</c:scaling>` +
    `${settings({ delete: 0, axPos: "l", ...TICKS })}${RULE}${settings({ crossAx: 2, crosses: "autoZero" })}</c:catAx>` +
    `<c:valAx>${settings({ axId: 2 })}<c:scaling>${settings({ orientation: "minMax", max: 1.1, min: 0 })}</c:scaling>` +
    `${settings({ delete: 0, axPos: "b" })}<c:majorGridlines>${RULE}</c:majorGridlines><c:numFmt formatCode="0%" sourceLinked="0"/>` +
    `${settings(TICKS)}${RULE}${settings({ crossAx: 1, crosses: "max", crossBetween: "between", majorUnit: 0.25 })}</c:valAx>`
  );
}

export function chartXml(chart: Chart, sheet: string): string {
  const title = `<a:p><a:r><a:rPr sz="1200" b="1"/><a:t>${xmlText(chart.title)}</a:t></a:r></a:p>`;
  return (
    `${XML}<c:chartSpace xmlns:c="${DRAWING}/chart" xmlns:a="${DRAWING}/main">${settings({ roundedCorners: 0 })}<c:chart>` +
    `<c:title><c:tx><c:rich><a:bodyPr/>${title}</c:rich></c:tx>${settings({ overlay: 0 })}</c:title>${settings({ autoTitleDeleted: 0 })}` +
    `<c:plotArea><c:barChart>${settings({ barDir: "bar", grouping: "clustered", varyColors: 0 })}${seriesXml(chart, sheet)}` +
    `${settings({ gapWidth: 60, axId: 1 })}${settings({ axId: 2 })}</c:barChart>${axesXml()}</c:plotArea>` +
    `${settings({ plotVisOnly: 1, dispBlanksAs: "gap" })}</c:chart><c:spPr>${solid("FFFFFF")}<a:ln><a:noFill/></a:ln></c:spPr>` +
    `<c:txPr><a:bodyPr/><a:p><a:pPr>${TYPE}</a:pPr></a:p></c:txPr></c:chartSpace>`
  );
}

/** Where a sheet's charts stand: across its columns, one under another, below its rows. */
export function drawingXml(charts: readonly Chart[], rows: number, columns: number): string {
  const corner = (column: number, row: number) =>
    `<xdr:col>${column}</xdr:col><xdr:colOff>0</xdr:colOff><xdr:row>${row}</xdr:row><xdr:rowOff>0</xdr:rowOff>`;
  let bottom = rows;
  const anchors = charts.map(({ bars }, at) => {
    const top = bottom + 1;
    bottom = top + 5 + Math.ceil(1.3 * bars.length);
    return (
      `<xdr:twoCellAnchor><xdr:from>${corner(0, top)}</xdr:from><xdr:to>${corner(columns, bottom)}</xdr:to><xdr:graphicFrame>` +
      `<xdr:nvGraphicFramePr><xdr:cNvPr id="${at + 2}" name="Chart ${at + 1}" descr="A chart of the table above."/><xdr:cNvGraphicFramePr/></xdr:nvGraphicFramePr>` +
      `<xdr:xfrm><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xdr:xfrm><a:graphic><a:graphicData uri="${DRAWING}/chart">` +
      `<c:chart xmlns:c="${DRAWING}/chart" xmlns:r="${RELATIONSHIPS}" r:id="rId${at + 1}"/></a:graphicData></a:graphic>` +
      "</xdr:graphicFrame><xdr:clientData/></xdr:twoCellAnchor>"
    );
  });
  return `${XML}<xdr:wsDr xmlns:xdr="${DRAWING}/spreadsheetDrawing" xmlns:a="${DRAWING}/main">${anchors.join("")}</xdr:wsDr>`;
}
