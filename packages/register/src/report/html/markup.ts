import { printable } from "../safe-text.js";

/** HTML that {@link html} made. Any other string is text, and is escaped wherever it is put. */
export interface Markup {
  readonly markup: string;
}

export type Content = Markup | string | number | null | undefined | false | readonly Content[];

function escaped(text: string): string {
  return printable(text).replace(/[&<>"']/g, (special) => `&#${special.charCodeAt(0)};`);
}

function markupOf(content: Content): string {
  if (content === null || content === undefined || content === false) return "";
  if (typeof content !== "object") return escaped(String(content));
  return "markup" in content ? content.markup : content.map(markupOf).join("");
}

const unindented = new WeakMap<TemplateStringsArray, string[]>();

/** A template whose values are escaped, for the content of an element or a quoted attribute. */
export function html(template: TemplateStringsArray, ...values: Content[]): Markup {
  // The source's indentation would be a third of a long report.
  const parts = unindented.get(template) ?? template.map((part) => part.replace(/\n\s+/g, "\n"));
  unindented.set(template, parts);
  return { markup: parts.map((part, index) => part + markupOf(values[index])).join("") };
}
