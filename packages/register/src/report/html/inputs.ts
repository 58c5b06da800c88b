// What was read, how, and what was wrong with it.
import { inFigures } from "@attest/rulebook/internal";
import type { Outcome } from "../../check/outcome.js";
import type { Diagnostic } from "../../model/diagnostics.js";
import type { SourceSummary } from "../../model/register.js";
import { type AuditFile, flatMapped, labelOf, originOf } from "../audit-file.js";
import { omittedNotice } from "../cautions.js";
import { sourcesOf } from "../totals.js";
import { TOOL_VERSION } from "../version.js";
import { placeOf, settingsInWords, sourceNameOf } from "../wording.js";
import {
  aside,
  asWritten,
  type HtmlContent,
  html,
  type Markup,
  row,
  type Stream,
  section,
  table,
} from "./markup.js";

function diagnosticRow(diagnostic: Diagnostic): Markup {
  const { severity, code, message, text } = diagnostic;
  return row(
    placeOf(diagnostic) || "whole file",
    [html`<span class="badge ${severity}">${severity}</span>`, aside(code)],
    [message, text && html`<div>${asWritten(text)}</div>`],
  );
}

function* diagnosticsOf(file: AuditFile, outcome: Outcome): Stream {
  const { source, engagementRef } = originOf(outcome);
  yield html`<h3>${source} <small>${outcome.ok ? labelOf(file, outcome) : engagementRef}</small></h3>`;
  yield* table("diagnostics", ["Where", "Kind", "Cause and fix"], outcome.diagnostics.map(diagnosticRow));
  yield aside(omittedNotice(outcome));
}

export function diagnostics(file: AuditFile): Stream {
  const withAny = file.outcomes.filter(({ diagnostics }) => diagnostics.length > 0);
  const tables = flatMapped(withAny, (outcome) => diagnosticsOf(file, outcome));
  return withAny.length > 0 ? section("diagnostics", "Diagnostics", tables) : [];
}

function valueRow(name: HtmlContent, value: string | null): Markup {
  return row(name, value ? html`<code>${value}</code>` : "The file could not be read.");
}

/** A file that holds several registers or sources is listed once. */
function fileRows({ outcomes }: AuditFile): Markup[] {
  const files = outcomes.flatMap(
    (outcome) =>
      (outcome.ok && outcome.register.sources) || { file: originOf(outcome).source, sha256: outcome.sha256 },
  );
  const distinct = new Map(files.map((each) => [`${each.sha256} ${each.file}`, each]));
  return Array.from(distinct.values(), ({ file, sha256 }) => valueRow(file, sha256));
}

function settingRows({ registers }: AuditFile): Markup[] {
  const rulebooks = new Map(registers.map(({ rulebookSha256, rulebook }) => [rulebookSha256, rulebook]));
  const settings = new Map(
    registers.flatMap(({ readWith }) => settingsInWords(readWith)).map((pair) => [pair.join(), pair]),
  );
  return [
    ...Array.from(rulebooks, ([hash, { id, name }]) => valueRow([`Rulebook ${id}`, aside(name)], hash)),
    ...Array.from(settings.values(), ([name, value]) => valueRow(name, value)),
  ];
}

function sourceRow(source: SourceSummary): Markup {
  const { rows, read, dropped, notUnderstood } = source;
  return row(sourceNameOf(source), ...[rows, read, dropped, notUnderstood].map(inFigures));
}

export function inputs(file: AuditFile): Stream {
  const again = `With the files whose hashes are above, this command makes the report again in attest ${TOOL_VERSION}:`;
  return section(
    "inputs",
    "Inputs",
    table(
      "sources",
      ["Source", "Rows", "Read", "Dropped", "Not understood"],
      sourcesOf(file.outcomes).map(sourceRow),
    ),
    table("two", ["Input", "SHA-256, or setting"], [...fileRows(file), ...settingRows(file)]),
    [html`<div class="command">${aside(again)}<p><code>${file.command}</code></p></div>`],
  );
}
