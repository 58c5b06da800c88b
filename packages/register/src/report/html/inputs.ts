import type { Outcome } from "../../check/outcome.js";
import type { Diagnostic } from "../../model/diagnostics.js";
import { type AuditFile, omittedNotice, originOf } from "../audit-file.js";
import { TOOL_VERSION } from "../version.js";
import { placeOf } from "../wording.js";
import { type Content, html, type Markup } from "./markup.js";
import { aside, asWritten, row, section, table } from "./parts.js";

function diagnosticRow(diagnostic: Diagnostic): Markup {
  const { severity, code, message, text } = diagnostic;
  return row(
    placeOf(diagnostic) || "whole file",
    [html`<span class="badge ${severity}">${severity}</span>`, aside(code)],
    [message, text && html`<div>${asWritten(text)}</div>`],
  );
}

function diagnosticsOf(outcome: Outcome): Content {
  const { source, engagementRef } = originOf(outcome);
  return [
    html`<h3>${source} <small>${engagementRef}</small></h3>`,
    table("diagnostics", ["Where", "Kind", "Cause and fix"], outcome.diagnostics.map(diagnosticRow)),
    aside(omittedNotice(outcome)),
  ];
}

export function diagnostics({ outcomes }: AuditFile): Content {
  const tables = outcomes.filter(({ diagnostics }) => diagnostics.length > 0).map(diagnosticsOf);
  return tables.length > 0 && section("diagnostics", "Diagnostics", tables);
}

/** A file that holds several registers is listed once. */
export function inputs({ outcomes, registers }: AuditFile): Markup {
  const files = new Map(
    outcomes.map((outcome) => [`${outcome.sha256} ${originOf(outcome).source}`, outcome]),
  );
  const rulebooks = new Map(registers.map(({ rulebookSha256, rulebook }) => [rulebookSha256, rulebook]));
  const hashRow = (name: Content, hash: string | null) =>
    row(name, hash ? html`<code>${hash}</code>` : "The file could not be read.");
  const rows = [
    [...files.values()].map((outcome) => hashRow(originOf(outcome).source, outcome.sha256)),
    [...rulebooks].map(([hash, { id, name }]) => hashRow([`Rulebook ${id}`, aside(name)], hash)),
  ];
  return section("inputs", "Inputs", [
    table("two", ["Input", "SHA-256"], rows),
    aside(`The same inputs, options and as-at date give this same report with attest ${TOOL_VERSION}.`),
  ]);
}
