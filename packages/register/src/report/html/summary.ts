import { counted, inFigures } from "@attest/rulebook/internal";
import type { CheckedRegister } from "../../check/outcome.js";
import { type AuditFile, asAtOf, LIMITS, labelOf, rulebooksOf, TITLE } from "../audit-file.js";
import { whyNotChecked } from "../cautions.js";
import type { Counts } from "../report.js";
import { countStatuses, STATUS_LABELS, STATUSES } from "../statuses.js";
import { TOOL_VERSION } from "../version.js";
import {
  aside,
  type HtmlContent,
  html,
  type Markup,
  notice,
  prose,
  row,
  type Stream,
  section,
  table,
} from "./markup.js";

export function scopeOf({ registers }: AuditFile): string {
  const [only, ...others] = new Set(registers.map(({ register }) => register.engagementRef));
  return only !== undefined && others.length === 0 ? only : counted(registers.length, "register");
}

export function masthead(file: AuditFile): Markup {
  const facts = {
    Covers: scopeOf(file),
    "As at": asAtOf(file),
    Rulebook: rulebooksOf(file),
    "Made with": `attest ${TOOL_VERSION}`,
  };
  const terms = Object.entries(facts).map(
    ([term, value]) => value && html`<div><dt>${term}</dt><dd>${value}</dd></div>`,
  );
  return html`<header><h1>${TITLE}</h1><dl>${terms}</dl></header>`;
}

/** The bars are SVG, which is printed even where backgrounds are not. The table is their text. */
function chart(counts: Counts): Markup {
  const most = Math.max(1, ...Object.values(counts));
  const bars = STATUSES.map((status) => {
    const percent = counts[status] && Math.max(0.3, (100 * counts[status]) / most);
    const bar = html`<svg aria-hidden="true"><rect class="${status}" width="${percent.toFixed(1)}%" height="100%" rx="2"/></svg>`;
    return row(STATUS_LABELS[status], inFigures(counts[status]), bar);
  });
  return html`<table class="chart" aria-label="People by status"><tbody>${bars}</tbody></table>`;
}

export function summary(file: AuditFile): Stream {
  const { counts, registers } = file.totals;
  return section("summary", "Summary", [
    html`<p class="headline">${file.headline}</p>`,
    file.notices.map((text) => notice("warning", text)),
    registers > 0 && chart(counts),
    aside(LIMITS),
  ]);
}

export function notChecked({ failures }: AuditFile): Stream {
  if (failures.length === 0) return [];
  const rows = failures.map((failure) =>
    row([failure.source, aside(failure.engagementRef)], whyNotChecked(failure)),
  );
  return section("not-checked", "Not checked", [
    notice("error", "Nobody in these is counted or listed in this report. They must not be taken as clean."),
    ...table("two", ["File", "Why"], rows),
  ]);
}

function countsRow(heading: HtmlContent, counts: Counts, onRoster: number): Markup {
  const figures = STATUSES.map((status) => counts[status]);
  const total = figures.reduce((sum, figure) => sum + figure);
  return row(heading, ...[...figures, total, onRoster].map(inFigures));
}

/** The days that the masthead does not give. A register cannot know of a return filed after its own date. */
function daysOf({ asAt, register }: CheckedRegister, asAtOfAll: string): HtmlContent {
  return [
    aside(asAt !== asAtOfAll && prose(`as at ${asAt}`)),
    aside(register.asAt !== null && register.asAt !== asAt && prose(`register dated ${register.asAt}`)),
  ];
}

export function reconciliation(file: AuditFile): Stream {
  const { registers, totals } = file;
  const asAt = asAtOf(file);
  const headings = [
    "Engagement",
    ...STATUSES.map((status) => STATUS_LABELS[status]),
    "Total",
    "On the roster",
  ];
  const rows = registers.map((checked) =>
    countsRow(
      [labelOf(file, checked), daysOf(checked, asAt)],
      countStatuses(checked.decisions),
      checked.register.attesters.length,
    ),
  );
  if (rows.length > 1) rows.push(countsRow("All registers", totals.counts, totals.people));
  return section("counts", "Counts against the roster", [
    // On a phone it scrolls by itself, which the keyboard can do only if it takes the focus.
    html`<div class="wide" tabindex="0" role="group" aria-label="Counts">${[...table("counts", headings, rows)]}</div>`,
    aside(
      "Everybody on a roster has exactly one status. Somebody on two rosters is counted on each here, and once in the headline.",
    ),
  ]);
}
