import type { Outcome } from "../../check/outcome.js";
import type { Diagnostic } from "../../model/diagnostics.js";
import type { Extraction, SourceLine } from "../../model/register.js";
import { type AuditFile, omittedNotice, originOf } from "../audit-file.js";
import { date, ERROR, figure, text, WARNING } from "./cells.js";
import { type Column, list, widthFor } from "./list.js";
import type { Sheet } from "./workbook.js";

function originColumns({ outcomes }: AuditFile): Column<{ outcome: Outcome }>[] {
  const origins = outcomes.map(originOf);
  return [
    {
      title: "File",
      width: widthFor(origins.map(({ source }) => source)),
      cell: ({ outcome }) => text(originOf(outcome).source),
    },
    {
      title: "Engagement",
      width: widthFor(origins.map(({ engagementRef }) => engagementRef)),
      cell: ({ outcome }) => text(originOf(outcome).engagementRef),
    },
  ];
}

export function diagnosticSheets(file: AuditFile): Sheet[] {
  const items = file.outcomes.flatMap((outcome) => {
    const message = omittedNotice(outcome);
    return [...outcome.diagnostics, ...(message ? [{ message }] : [])].map((said) => ({ outcome, ...said }));
  });
  const columns: Column<Partial<Diagnostic> & { outcome: Outcome }>[] = [
    ...originColumns(file),
    {
      title: "Severity",
      width: 14,
      cell: ({ severity }) => text(severity, severity === "error" ? ERROR : WARNING),
    },
    { title: "Code", width: 20, cell: ({ code }) => text(code) },
    { title: "Sheet", width: 14, cell: ({ sheet }) => text(sheet) },
    { title: "Line", width: 9, cell: ({ line }) => figure(line) },
    { title: "Column", width: 14, cell: ({ column }) => figure(column) },
    { title: "Cause and fix", width: 60, cell: ({ message }) => text(message) },
    { title: "As written", width: 60, cell: (diagnostic) => text(diagnostic.text) },
  ];
  return list("Diagnostics", columns, items);
}

export function inputSheets(file: AuditFile): Sheet[] {
  const columns: Column<{ outcome: Outcome }>[] = [
    ...originColumns(file),
    { title: "Checked", width: 14, cell: ({ outcome }) => (outcome.ok ? text("Yes") : text("No", ERROR)) },
    { title: "As at", width: 14, cell: ({ outcome }) => date(outcome.ok ? outcome.asAt : null) },
    {
      title: "Register dated",
      width: 14,
      cell: ({ outcome }) => date(outcome.ok ? outcome.register.asAt : null),
    },
    { title: "File SHA-256", width: 38, cell: ({ outcome }) => text(outcome.sha256) },
    { title: "Rulebook", width: 20, cell: ({ outcome }) => text(outcome.ok ? outcome.rulebook.id : null) },
    {
      title: "Rulebook SHA-256",
      width: 38,
      cell: ({ outcome }) => text(outcome.ok ? outcome.rulebookSha256 : null),
    },
    {
      title: "Register notes",
      width: 60,
      cell: ({ outcome }) => text(outcome.ok ? outcome.register.note : null),
    },
  ];
  return list(
    "Inputs",
    columns,
    file.outcomes.map((outcome) => ({ outcome })),
  );
}

/** There is no such sheet unless a model dismissed a line. */
export function dismissedSheets({ registers }: AuditFile): Sheet[] {
  const items = registers.flatMap(
    ({ register: { extraction } }) => extraction?.dismissed.map((line) => ({ extraction, ...line })) ?? [],
  );
  const columns: Column<SourceLine & { extraction: Extraction }>[] = [
    { title: "File", width: 30, cell: ({ extraction }) => text(extraction.source) },
    { title: "Model", width: 24, cell: ({ extraction }) => text(extraction.model) },
    { title: "Line", width: 9, cell: ({ line }) => figure(line) },
    { title: "Dismissed by the model as holding no fact", width: 100, cell: (line) => text(line.text) },
  ];
  return items.length > 0 ? list("Dismissed lines", columns, items) : [];
}
