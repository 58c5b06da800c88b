import type { CheckedRegister, Outcome } from "../check/outcome.js";
import type { Diagnostic } from "../model/diagnostics.js";
import type { SourceLine, SourceSummary } from "../model/register.js";
import { noticesOf, omittedNotice, passedOverNotice } from "./cautions.js";
import { owedInWords } from "./owed.js";
import { carriedColumnsOf, detailOf, entriesOf, type PersonRow, type ReportOptions, rowOf } from "./row.js";
import { carriedHeaders, csvCell, csvHeader } from "./safe-text.js";
import { headlineOf, unseenSources } from "./totals.js";
import { TOOL_VERSION } from "./version.js";
import { placeOf, placesOf, rowsInWords } from "./wording.js";
import { type ReportWriter, writeAll } from "./writer.js";

/** The columns, in order, before those that a layout carries. Later releases may only add to the end. */
export const CSV_COLUMNS = [
  "kind",
  "engagement_ref",
  "person_ref",
  "role",
  "status",
  "on_worklist",
  "needs_review",
  "due_on",
  "grace_ends_on",
  "reason",
  "explanation",
  "next_step",
  "findings",
  "as_at",
  "register_needs_review",
  "source",
  "lines",
  "source_text",
  "source_sha256",
  "rulebook_id",
  "rulebook_sha256",
  "model",
  "notice",
  "tool_version",
  "name",
  "role_as_written",
  "owed",
  "remedy",
  "coming_due",
  "caution",
  "headline",
  "date_order",
  "time_zone",
  "encoding",
  "layout_sha256",
  "restricted_sha256",
] as const;

type Cells = Partial<Record<(typeof CSV_COLUMNS)[number], string | null | undefined>>;

const yesOrNo = (holds: boolean) => (holds ? "yes" : "no");

/** The cells that every row of a register repeats, so that a row still stands when the sheet is filtered. */
function sharedCells(outcome: Outcome, { dueWithin }: ReportOptions): Cells {
  const common = { source_sha256: outcome.sha256, tool_version: TOOL_VERSION };
  if (!outcome.ok) {
    const { engagementRef, source } = outcome;
    return { ...common, engagement_ref: engagementRef, source, register_needs_review: "yes" };
  }
  const { register, readWith } = outcome;
  return {
    ...common,
    engagement_ref: register.engagementRef,
    as_at: outcome.asAt,
    register_needs_review: yesOrNo(outcome.needsOwnerReview),
    source: register.source,
    rulebook_id: outcome.rulebook.id,
    rulebook_sha256: outcome.rulebookSha256,
    model: register.extraction?.model,
    notice: noticesOf(outcome).join(" "),
    headline: headlineOf([outcome], { dueWithin }).sentence,
    date_order: readWith?.dateOrder,
    time_zone: readWith?.timeZone,
    encoding: readWith?.encoding,
    layout_sha256: readWith?.layoutSha256,
    restricted_sha256: readWith?.restrictedSha256,
  };
}

/** A bare number is enough where a register is one table. */
function placeCell(place: Partial<SourceLine>): string {
  return (place.sheet ?? place.file) === undefined ? String(place.line ?? "") : placeOf(place);
}

function personCells(row: PersonRow): Cells {
  const { decision, explanation, lines } = row;
  return {
    kind: "person",
    person_ref: decision.ref,
    role: decision.role,
    status: decision.status,
    on_worklist: yesOrNo(row.toChase),
    needs_review: yesOrNo(row.notDecided || row.forReview),
    due_on: decision.dueOn,
    grace_ends_on: decision.graceEndsOn,
    reason: decision.reason,
    explanation: explanation.summary,
    next_step: explanation.nextStep,
    findings: explanation.findings.map(({ sentence }) => sentence).join(" "),
    // A spreadsheet would take `17,22` for a number, and `17 22` is no better in France.
    lines: row.checked.register.sources ? placesOf(lines) : lines.map(placeCell).join("; "),
    source_text: row.checked.register.extraction ? lines.map(({ text }) => text).join(" | ") : null,
    name: row.name,
    role_as_written: row.roleAsWritten,
    owed: owedInWords(row.owed),
    remedy: row.remedy,
    coming_due: owedInWords(row.comingDue),
    caution: row.cautions.join(" "),
  };
}

function diagnosticCells(diagnostic: Diagnostic): Cells {
  return {
    kind: diagnostic.severity,
    needs_review: yesOrNo(diagnostic.severity === "error"),
    reason: diagnostic.code,
    explanation: diagnostic.message,
    lines: placeCell(diagnostic),
    source_text: diagnostic.text,
  };
}

function failureCells(diagnostic: Diagnostic): Cells {
  return { ...diagnosticCells(diagnostic), kind: "failure", status: "not_checked", needs_review: "yes" };
}

function sourceCells(source: SourceSummary): Cells {
  const { file, sheet, sha256 } = source;
  return {
    kind: "source",
    explanation: rowsInWords(source),
    source: file,
    lines: sheet,
    source_sha256: sha256,
  };
}

function passedOverCells(source: string): Cells {
  return {
    kind: "warning",
    reason: "passed_over",
    explanation: passedOverNotice({ passedOver: [source] }),
    source,
  };
}

/** @param carried - The headers of the carried columns, which must be known before the first row is. */
export function csvWriter(options: ReportOptions, carried: readonly string[]): ReportWriter {
  const sourcesToList = unseenSources();

  /** Quotes the shared cells once, since they are most of each line. */
  function lineWriter(shared: Cells): (own: Cells, person?: PersonRow) => string {
    const quoted = CSV_COLUMNS.map((column) => csvCell(shared[column]));
    return (own, person) => {
      const cells = CSV_COLUMNS.map((column, at) => quoted[at] || csvCell(own[column]));
      for (const header of carried) cells.push(csvCell(person && detailOf(person, header)));
      return `${cells.join(",")}\r\n`;
    };
  }
  const lineOfNoRegister = lineWriter({ tool_version: TOOL_VERSION });

  function* registerLines(checked: CheckedRegister): Iterable<string> {
    const line = lineWriter(sharedCells(checked, options));
    for (const entry of entriesOf([checked], options)) {
      const row = rowOf(entry);
      yield line(personCells(row), row);
    }
    for (const diagnostic of checked.diagnostics) yield line(diagnosticCells(diagnostic));
    const omitted = omittedNotice(checked);
    if (omitted) yield line({ kind: "warning", explanation: omitted });
    for (const source of sourcesToList(checked)) yield lineOfNoRegister(sourceCells(source));
  }

  return {
    start: csvHeader([...CSV_COLUMNS, ...carriedHeaders(carried, CSV_COLUMNS)]),
    add(outcome) {
      if (outcome.ok) return registerLines(outcome);
      const line = lineWriter(sharedCells(outcome, options));
      return outcome.diagnostics.map((diagnostic) => line(failureCells(diagnostic)));
    },
    end: () => (options.passedOver ?? []).map((name) => lineOfNoRegister(passedOverCells(name))),
  };
}

/**
 * Writes the same text as `attest check --format csv`: a row for each person, diagnostic, source and failure.
 * Save it as UTF-8. It begins with the byte-order mark that Excel needs, and no cell is a formula.
 *
 * @example
 * ```ts
 * (await csvReport([])).includes("person_ref,role,status"); // => true
 * ```
 *
 * @public
 */
export async function csvReport(outcomes: readonly Outcome[], options: ReportOptions = {}): Promise<string> {
  return writeAll(csvWriter(options, carriedColumnsOf(outcomes)), outcomes);
}
