// The sheets that say what was read, how, and what was wrong with it.
import type { CheckedRegister, Outcome } from "../../check/outcome.js";
import type { Diagnostic } from "../../model/diagnostics.js";
import type { Extraction, SourceLine, SourceSummary } from "../../model/register.js";
import { type AuditFile, originOf } from "../audit-file.js";
import { omittedNotice } from "../cautions.js";
import { sourcesOf } from "../totals.js";
import { settingsInWords } from "../wording.js";
import {
  column,
  columnsOf,
  date,
  ERROR,
  figure,
  type ListColumn,
  list,
  text,
  WARNING,
  widthFor,
} from "./cells.js";
import type { ReportCell, ReportSheet } from "./sheet.js";

/** A hash takes two lines of this width. */
const HASH_WIDTH = 40;

type ReportOrigin = ReturnType<typeof originOf>;

function originColumns(origins: readonly ReportOrigin[]): ListColumn<ReportOrigin>[] {
  return [
    column("File", widthFor(origins.map(({ source }) => source)), ({ source }) => text(source)),
    column("Engagement", widthFor(origins.map(({ engagementRef }) => engagementRef)), ({ engagementRef }) =>
      text(engagementRef),
    ),
  ];
}

export function diagnosticsSheet({ outcomes, hasSeveralRulebooks }: AuditFile): ReportSheet {
  type Item = Partial<Diagnostic> & ReportOrigin & { rulebook: string | null };
  const items = outcomes.flatMap((outcome): Item[] => {
    const { source, engagementRef } = originOf(outcome);
    const message = omittedNotice(outcome);
    const said: Partial<Diagnostic>[] = [...outcome.diagnostics, ...(message ? [{ message }] : [])];
    const rulebook = outcome.ok ? outcome.rulebook.id : null;
    return said.map((each) => ({ ...each, source: each.file ?? source, engagementRef, rulebook }));
  });
  const columns: ListColumn<Item>[] = [
    ...originColumns(items),
    ...(hasSeveralRulebooks ? [column<Item>("Rulebook", 20, ({ rulebook }) => text(rulebook))] : []),
    column("Severity", 13, ({ severity }) => text(severity, severity === "error" ? ERROR : WARNING)),
    column("Code", 20, ({ code }) => text(code)),
    column("Sheet", 14, ({ sheet }) => text(sheet)),
    column("Line", 9, ({ line }) => figure(line)),
    column("Column", 13, (item) => figure(item.column)),
    column("Cause and fix", 60, ({ message }) => text(message)),
    column("As written", 60, (item) => text(item.text)),
  ];
  return list("Diagnostics", columns, items);
}

export function inputsSheet({ outcomes }: AuditFile): ReportSheet {
  const ifChecked = (title: string, width: number, cell: (checked: CheckedRegister) => ReportCell) =>
    column<Outcome>(title, width, (outcome) => (outcome.ok ? cell(outcome) : text(null)));
  const columns: ListColumn<Outcome>[] = [
    ...columnsOf(originColumns(outcomes.map(originOf)), originOf),
    column("Checked", 13, ({ ok }) => (ok ? text("Yes") : text("No", ERROR))),
    ifChecked("As at", 13, ({ asAt }) => date(asAt)),
    ifChecked("Register dated", 13, ({ register }) => date(register.asAt)),
    column("File SHA-256", HASH_WIDTH, ({ sha256 }) => text(sha256)),
    ifChecked("Rulebook", 20, ({ rulebook }) => text(rulebook.id)),
    ifChecked("Rulebook SHA-256", HASH_WIDTH, ({ rulebookSha256 }) => text(rulebookSha256)),
    ifChecked("Register notes", 40, ({ register }) => text(register.note)),
    ifChecked("Read with", 56, ({ readWith }) =>
      text(settingsInWords(readWith).map((pair) => pair.join(": "))),
    ),
  ];
  return list("Inputs", columns, outcomes);
}

/** There is no such sheet unless a layout's sources were read. */
export function sourcesSheets({ outcomes }: AuditFile): ReportSheet[] {
  const sources = sourcesOf(outcomes);
  const columns: ListColumn<SourceSummary>[] = [
    column("File", widthFor(sources.map(({ file }) => file)), ({ file }) => text(file)),
    column("Sheet", widthFor(sources.map(({ sheet }) => sheet)), ({ sheet }) => text(sheet)),
    column("Rows", 12, ({ rows }) => figure(rows)),
    column("Read", 12, ({ read }) => figure(read)),
    column("Dropped", 13, ({ dropped }) => figure(dropped)),
    column("Not understood", 16, ({ notUnderstood }) => figure(notUnderstood)),
    column("SHA-256", HASH_WIDTH, ({ sha256 }) => text(sha256)),
  ];
  return sources.length > 0 ? [list("Sources", columns, sources)] : [];
}

/** There is no such sheet unless a model dismissed a line. */
export function dismissedSheets({ registers }: AuditFile): ReportSheet[] {
  const extractions = new Set(registers.flatMap(({ register }) => register.extraction ?? []));
  const items = [...extractions].flatMap((extraction) =>
    extraction.dismissed.map((line) => ({ extraction, ...line })),
  );
  const columns: ListColumn<SourceLine & { extraction: Extraction }>[] = [
    column("File", 30, ({ extraction }) => text(extraction.source)),
    column("Model", 24, ({ extraction }) => text(extraction.model)),
    column("Line", 9, ({ line }) => figure(line)),
    column("Dismissed by the model as holding no fact", 100, (line) => text(line.text)),
  ];
  return items.length > 0 ? [list("Dismissed lines", columns, items)] : [];
}
