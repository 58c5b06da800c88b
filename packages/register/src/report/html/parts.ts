import type { Status } from "@attest/rulebook";
import type { SourceLine } from "../../model/register.js";
import { STATUS_LABELS } from "../statuses.js";
import { placeOf } from "../wording.js";
import { type Content, html, type Markup } from "./markup.js";

const LETTERS = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]+";
/** Words in a script that runs from right to left, with the single spaces between them. */
const RIGHT_TO_LEFT = new RegExp(`(${LETTERS}(?:[ \\u200c]${LETTERS})*)`);

export function section(id: string, title: string, content: Content): Markup {
  return html`<section id="${id}"><h2>${title}</h2>${content}</section>
    `;
}

export function table(kind: string, headings: readonly string[], rows: Content): Markup {
  return html`<table class="${kind}">
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${rows}</tbody></table>`;
}

/** A row that is headed by its first cell. */
export function row(heading: Content, ...cells: Content[]): Markup {
  return html`<tr><th scope="row">${heading}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>
    `;
}

export function badge(status: Status): Markup {
  return html`<span class="badge ${status}">${STATUS_LABELS[status]}</span>`;
}

export function aside(text: Content): Content {
  return text && html`<div class="aside">${text}</div>`;
}

export function notice(severity: "error" | "warning", text: Content): Content {
  return text && html`<p class="notice ${severity}">${text}</p>`;
}

/** Words for a narrow column, where a line would otherwise break inside a date. */
export function prose(text: string): Content {
  return text
    .split(/(\d{4}-\d\d-\d\d)/)
    .map((part, index) => (index % 2 ? html`<time>${part}</time>` : part));
}

/** A line of a register. Left alone, a browser shows a date that follows Arabic backwards, and swaps the fields. */
export function asWritten(line: string): Markup {
  const parts = line.split(RIGHT_TO_LEFT).map((part, index) => (index % 2 ? html`<bdi>${part}</bdi>` : part));
  return html`<code>${parts}</code>`;
}

export function quotedLines(lines: readonly SourceLine[]): Content {
  const items = lines.map((line) => html`<li><span>${placeOf(line)}</span> ${asWritten(line.text)}</li>`);
  return items.length > 0 && html`<ul class="source">${items}</ul>`;
}
