// Safe HTML, and the pieces of the page that its sections share.
import { printable } from "../safe-text.js";
import type { Tag } from "../table.js";
import { TONES } from "../tones.js";

/** HTML that {@link html} made. Any other string is text, and is escaped wherever it is put. */
export interface Markup {
  readonly markup: string;
}

export type HtmlContent = Markup | string | number | null | undefined | false | readonly HtmlContent[];

/** A stretch of the page that may be too long to hold, and is made as it is written. */
export type Stream = Iterable<HtmlContent>;

/** Nearly all text: visible ASCII with nothing that HTML gives a meaning. */
const PLAIN = /^[ !#-%(-;=?-~]*$/;

function escaped(text: string): string {
  if (PLAIN.test(text)) return text;
  return printable(text).replace(/[&<>"']/g, (special) => `&#${special.charCodeAt(0)};`);
}

export function markupOf(content: HtmlContent): string {
  if (content === null || content === undefined || content === false) return "";
  if (typeof content !== "object") return escaped(String(content));
  return "markup" in content ? content.markup : content.map(markupOf).join("");
}

const unindented = new WeakMap<TemplateStringsArray, string[]>();

/** A template whose values are escaped, for the content of an element or a quoted attribute. */
export function html(template: TemplateStringsArray, ...values: HtmlContent[]): Markup {
  let parts = unindented.get(template);
  if (!parts) {
    // The source's indentation would be a third of a long report.
    parts = template.map((part) => part.replace(/\n\s+/g, "\n"));
    unindented.set(template, parts);
  }
  return { markup: parts.reduce((markup, part, index) => markup + markupOf(values[index - 1]) + part) };
}

const LETTERS = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]+";
/** Words in a script that runs from right to left, with the single spaces between them. */
const RIGHT_TO_LEFT = new RegExp(`(${LETTERS}(?:[ \\u200c]${LETTERS})*)`);

export function* section(id: string, title: string, ...parts: Stream[]): Stream {
  yield html`<section id="${id}"><h2>${title}</h2>`;
  for (const part of parts) yield* part;
  yield html`</section>
    `;
}

export function badge({ code, label }: Tag): Markup {
  return html`<span class="badge ${TONES[code] ?? "grey"}">${label}</span>`;
}

/** It is SVG, which is printed even where backgrounds are not. The row that it is in is its text. */
export function bar(share: number, code: string): Markup {
  return html`<svg aria-hidden="true"><rect class="track" width="100%" height="100%" rx="2"/><rect class="${TONES[code]}" width="${(100 * share).toFixed(1)}%" height="100%" rx="2"/></svg>`;
}

export function aside(text: HtmlContent): HtmlContent {
  return text && html`<div class="aside">${text}</div>`;
}

export function notice(severity: "error" | "warning", text: HtmlContent): HtmlContent {
  return text && html`<p class="notice ${TONES[severity]}">${text}</p>`;
}

/** Words for a narrow column, where a line would otherwise break inside a date. */
export function prose(text: string): HtmlContent {
  return text
    .split(/(\d{4}-\d\d-\d\d)/)
    .map((part, index) => (index % 2 ? html`<time>${part}</time>` : part));
}

/** A line of a register. Left alone, a browser shows a date that follows Arabic backwards, and swaps the fields. */
export function asWritten(line: string): Markup {
  const parts = line.split(RIGHT_TO_LEFT).map((part, index) => (index % 2 ? html`<bdi>${part}</bdi>` : part));
  return html`<code>${parts}</code>`;
}
