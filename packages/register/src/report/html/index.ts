import { inFigures } from "@attest/rulebook/internal";
import type { Outcome } from "../../check/outcome.js";
import { type AuditFile, auditFileOf, LIMITS, TITLE } from "../audit-file.js";
import { whyNotChecked } from "../cautions.js";
import type { ReportOptions } from "../row.js";
import { STANDING_LABELS } from "../statuses.js";
import type { Table } from "../table.js";
import { exceptionsTable, historyTable, interestsTable, ratesTable } from "../tables/evidence.js";
import {
  countsTable,
  diagnosticsTable,
  dismissedTable,
  downloadsTable,
  hashesTable,
  hasRows,
  sourcesTable,
} from "../tables/inputs.js";
import { comingDueTables, reviewTable, worklistTable } from "../tables/people.js";
import { Tally } from "../totals.js";
import { TOOL_VERSION } from "../version.js";
import { nameOf, someOf } from "../wording.js";
import { aside, bar, html, type Markup, markupOf, notice, type Stream, section } from "./markup.js";
import { reasoning } from "./reasoning.js";
import { STYLE, STYLE_SHA256 } from "./style.js";
import { tableSection } from "./table.js";

function masthead(file: AuditFile): Markup {
  const facts = {
    Covers: someOf([...file.tally.engagements]),
    "As at": file.tally.asAt(),
    Rulebook: file.tally.rulebookNames(),
    "Made with": `attest ${TOOL_VERSION}`,
  };
  const terms = Object.entries(facts).map(
    ([term, value]) => value && html`<div><dt>${term}</dt><dd>${value}</dd></div>`,
  );
  return html`<header><h1>${TITLE}</h1><dl>${terms}</dl></header>`;
}

function summary({ tally, listed }: AuditFile): Stream {
  const { counts, people } = tally.totals;
  const shown = { ...counts, for_review: 0 };
  for (const { decision } of listed.filter(({ standing }) => standing === "for_review")) {
    shown[decision.status] -= 1;
    shown.for_review += 1;
  }
  const bars = (Object.keys(STANDING_LABELS) as (keyof typeof shown)[]).map(
    (name) =>
      html`<tr><th scope="row">${STANDING_LABELS[name]}</th><td>${inFigures(shown[name])}</td><td>${bar(shown[name] && Math.max(0.003, shown[name] / people), name)}</td></tr>`,
  );
  return section("summary", "Summary", [
    html`<p class="headline">${tally.headline().sentence}</p>`,
    tally.failures.map((each) =>
      notice("error", `Not checked, and in no count: ${nameOf(each)}. ${whyNotChecked(each)}`),
    ),
    tally.notices().map((text) => notice("warning", text)),
    people > 0 && html`<table class="chart" aria-label="People by status"><tbody>${bars}</tbody></table>`,
    aside(LIMITS),
  ]);
}

function signOff(): Stream {
  const headings = ["Role", "Name", "Signature", "Date"].map((title) => html`<th scope="col">${title}</th>`);
  const lines = ["Prepared by", "Reviewed by"].map(
    (who) => html`<tr><th scope="row">${who}</th><td></td><td></td><td></td></tr>`,
  );
  return section("sign-off", "Sign-off", [
    html`<table><thead><tr>${headings}</tr></thead><tbody>${lines}</tbody></table>`,
  ]);
}

function* sections(file: AuditFile): Iterable<Stream> {
  const ifAny = (id: string, table: Table) => (hasRows(table) ? tableSection(id, table) : []);
  // If nothing was checked, an empty list would read as nobody to chase.
  const hasPeople = file.registers.length > 0;
  yield summary(file);
  if (hasPeople) {
    yield tableSection("worklist", worklistTable(file));
    yield tableSection("review", reviewTable(file));
    yield* comingDueTables(file).map((table) => tableSection("coming-due", table));
    yield tableSection("counts", countsTable(file));
    yield tableSection("on-time", ratesTable(file));
    yield tableSection("exceptions", exceptionsTable(file));
    yield tableSection("interests", interestsTable(file));
  }
  yield ifAny("diagnostics", diagnosticsTable(file));
  yield ifAny("dismissed", dismissedTable(file));
  yield ifAny("downloads", downloadsTable(file));
  yield ifAny("sources", sourcesTable(file));
  const again = `With the files whose hashes are above, this command makes the report again in attest ${TOOL_VERSION}:`;
  yield tableSection(
    "inputs",
    hashesTable(file),
    html`<div class="command">${aside(again)}<p><code>${file.command}</code></p></div>`,
  );
  yield signOff();
  if (hasPeople) yield* [tableSection("history", historyTable(file)), reasoning(file)];
}

function* page(file: AuditFile): Stream {
  yield html`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-${STYLE_SHA256}'; base-uri 'none'; form-action 'none'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${TITLE}${file.registers.length > 0 && `: ${someOf([...file.tally.engagements])}, as at ${file.tally.asAt()}`}</title>
    <style>${STYLE}</style>
    </head>
    <body>
    ${masthead(file)}
    <main>
    `;
  for (const each of sections(file)) yield* each;
  yield html`</main>
    </body>
    </html>
    `;
}

export function* streamHtml(outcomes: readonly Outcome[], tally: Tally): Iterable<string> {
  for (const content of page(auditFileOf(outcomes, tally, "html"))) yield markupOf(content);
}

/**
 * Makes the report for the audit file: one page of HTML to read, print and sign.
 *
 * @remarks
 * It has no script and loads nothing, and a register's text is always shown as text. It reads no clock, so
 * the same outcomes give the same page. It quotes declarations and holdings: keep it as you keep the registers.
 *
 * @example
 * ```ts
 * const outcomes = await checkFile(new TextEncoder().encode("Dear all,"), { name: "mail.txt" });
 * htmlReport(outcomes).includes("Nothing was checked."); // => true
 * ```
 */
export function htmlReport(outcomes: readonly Outcome[], options: ReportOptions = {}): string {
  return [...streamHtml(outcomes, new Tally(options).addAll(outcomes))].join("");
}
