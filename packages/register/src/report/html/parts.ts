import type { Status } from "@attest/rulebook";
import type { SourceLine } from "../../register.js";
import { STATUS_LABELS } from "../statuses.js";
import { placeOf } from "../wording.js";
import { type Content, html, type Markup } from "./markup.js";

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

export function quotedLines(lines: readonly SourceLine[]): Content {
  const items = lines.map((line) => html`<li><span>${placeOf(line)}</span> <code>${line.text}</code></li>`);
  return items.length > 0 && html`<ul class="source">${items}</ul>`;
}
