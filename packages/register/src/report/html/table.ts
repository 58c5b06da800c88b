// A table as a section of the page.
import { inFigures } from "@attest/rulebook/internal";
import { type Cell, type Column, isTag, shownOn, type Table } from "../table.js";
import {
  aside,
  asWritten,
  badge,
  bar,
  type HtmlContent,
  html,
  notice,
  prose,
  type Stream,
  section,
} from "./markup.js";

/** It is never rounded up to 100%, which would hide the one return that was late. */
function percent(share: number): string {
  return `${Math.min(100 * share, share < 1 ? 99.9 : 100).toFixed(1)}%`;
}

function contentOf(cell: Cell, { type, under }: Column<never>): HtmlContent {
  if (isTag(cell)) return badge(cell);
  if (typeof cell === "number") {
    return type === "share"
      ? html`<div>${bar(cell, "on_time")}<b>${percent(cell)}</b></div>`
      : inFigures(cell);
  }
  const text = typeof cell === "object" ? cell?.join(" ") : cell;
  if (type === "date" && !under) return text;
  return text && (type === "quote" ? asWritten(text) : prose(text));
}

/** A table with a column of figures scrolls on a phone, and a list is stacked. */
function* rowsOf<Item>(table: Table<Item>): Stream {
  const { columns, rows } = shownOn("page", table);
  const own = columns.filter(({ under }) => !under);
  const kind = own.some(({ type }) => type === "figure") ? "figures" : "list";
  let isEmpty = true;
  let lastPerson: string | undefined;
  for (const { cells, item } of rows) {
    if (isEmpty) {
      // What scrolls by itself must take the focus, or the keyboard could not scroll it.
      yield html`<div class="${kind}"${kind === "figures" && html` tabindex="0" role="group" aria-label="${table.name}"`}><table>
        <thead><tr>${own.map(({ title, type }) => html`<th scope="col" class="${type}">${title}</th>`)}</tr></thead>
        <tbody>`;
    }
    isEmpty = false;
    const stacks: HtmlContent[][] = [];
    columns.forEach((column, at) => {
      const content = contentOf(cells[at], column);
      const link = item !== undefined && column.link?.(item);
      if (!column.under) stacks.push([link ? html`<a href="#${link}">${content}</a>` : content]);
      else if (content)
        stacks.at(-1)?.push(aside([column.under === "titled" && html`<b>${column.title}:</b> `, content]));
    });
    const rest = own.slice(1).map(({ type, title }, at) => {
      const label = type === "date" && kind === "list" && html` data-title="${title}"`;
      return html`<td${type && html` class="${type}"`}${label}>${stacks[at + 1]}</td>`;
    });
    // Somebody's later rows give only their name.
    const person = item === undefined ? undefined : columns[0]?.link?.(item);
    const heading = person && person === lastPerson ? stacks[0]?.[0] : stacks[0];
    lastPerson = person;
    yield html`<tr><th scope="row">${heading}</th>${rest}</tr>
      `;
  }
  yield isEmpty ? html`<p>${table.ifEmpty}</p>` : html`</tbody></table></div>`;
}

/** @param after - What follows the table in its section. */
export function tableSection<Item>(id: string, table: Table<Item>, after?: HtmlContent): Stream {
  const { name, title = name, intro, cautions = [] } = table;
  return section(
    id,
    title,
    [aside(intro), cautions.map((caution) => notice("warning", caution))],
    rowsOf(table),
    [after],
  );
}
