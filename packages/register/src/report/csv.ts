import type { CheckedRegister, Outcome } from "../check/outcome.js";
import type { Diagnostic } from "../model/diagnostics.js";
import { noticesOf, omittedNotice, passedOverNotice } from "./cautions.js";
import { notesOn } from "./downloads.js";
import { owedInWords } from "./owed.js";
import { carriedColumnsOf, entriesOf, type PersonRow, type ReportOptions, rowOf } from "./row.js";
import { type Column, carriedColumns, csvOf } from "./table.js";
import { headlineOf } from "./totals.js";
import { TOOL_VERSION } from "./version.js";
import { briefPlaceOf, placesOf, rowsInWords } from "./wording.js";
import { type ReportWriter, writeAll } from "./writer.js";

/** What every line of a register repeats, so that a line still stands when the sheet is filtered. */
interface Origin {
  source?: string;
  sha256?: string | null;
  engagementRef?: string | null;
  needsReview?: boolean;
  checked?: CheckedRegister;
  headline?: string;
  notices?: string[];
}

/** A line is about a person, or else it says something of its origin. */
interface Line {
  kind: "person" | "error" | "warning" | "failure" | "source" | "download";
  of: Origin;
  row?: PersonRow;
  said?: Partial<Omit<Diagnostic, "code">> & { code?: string };
}

const yesOrNo = (holds: boolean | undefined) => (holds === undefined ? null : holds ? "yes" : "no");

/** A spreadsheet would take `17,22` for a number, and `17 22` is no better in France. */
function linesCell({ checked, lines }: PersonRow): string {
  return checked.register.sources ? placesOf(lines) : lines.map(briefPlaceOf).join("; ");
}

function needsReview({ kind, row, said }: Line): boolean | undefined {
  if (row) return row.notDecided || row.forReview;
  return said?.severity && kind !== "warning";
}

function quotedText({ of, row, said }: Line): string | undefined {
  return row && of.checked?.register.extraction ? row.lines.map(({ text }) => text).join(" | ") : said?.text;
}

/** In order, before those that a layout carries. Later releases may only add to the end. */
const COLUMNS: Column<Line>[] = [
  { key: "kind", cell: ({ kind }) => kind },
  { key: "engagement_ref", cell: ({ of }) => of.engagementRef },
  { key: "person_ref", cell: ({ row }) => row?.decision.ref },
  { key: "role", cell: ({ row }) => row?.decision.role },
  { key: "status", cell: ({ kind, row }) => (kind === "failure" ? "not_checked" : row?.decision.status) },
  { key: "on_worklist", cell: ({ row }) => yesOrNo(row?.toChase) },
  { key: "needs_review", cell: (line) => yesOrNo(needsReview(line)) },
  { key: "due_on", cell: ({ row }) => row?.decision.dueOn },
  { key: "grace_ends_on", cell: ({ row }) => row?.decision.graceEndsOn },
  { key: "reason", cell: ({ row, said }) => row?.decision.reason ?? said?.code },
  { key: "explanation", cell: ({ row, said }) => row?.why ?? said?.message },
  { key: "next_step", cell: ({ row }) => row?.explanation.nextStep },
  { key: "findings", cell: ({ row }) => row?.explanation.findings.map(({ sentence }) => sentence) },
  { key: "as_at", cell: ({ of }) => of.checked?.asAt },
  { key: "register_needs_review", cell: ({ of }) => yesOrNo(of.needsReview) },
  { key: "source", cell: ({ of }) => of.source },
  { key: "lines", cell: ({ row, said = {} }) => (row ? linesCell(row) : briefPlaceOf(said)) },
  { key: "source_text", cell: quotedText },
  { key: "source_sha256", cell: ({ of }) => of.sha256 },
  { key: "rulebook_id", cell: ({ of }) => of.checked?.rulebook.id },
  { key: "rulebook_sha256", cell: ({ of }) => of.checked?.rulebookSha256 },
  { key: "model", cell: ({ of }) => of.checked?.register.extraction?.model },
  { key: "notice", cell: ({ of }) => of.notices },
  { key: "tool_version", cell: () => TOOL_VERSION },
  { key: "name", cell: ({ row }) => row?.name },
  { key: "role_as_written", cell: ({ row }) => row?.roleAsWritten },
  { key: "owed", cell: ({ row }) => row && owedInWords(row.owed) },
  { key: "remedy", cell: ({ row }) => row?.remedy },
  { key: "coming_due", cell: ({ row }) => row && owedInWords(row.comingDue) },
  { key: "caution", cell: ({ row }) => row?.cautions },
  { key: "headline", cell: ({ of }) => of.headline },
  { key: "date_order", cell: ({ of }) => of.checked?.readWith?.dateOrder },
  { key: "time_zone", cell: ({ of }) => of.checked?.readWith?.timeZone },
  { key: "encoding", cell: ({ of }) => of.checked?.readWith?.encoding },
  { key: "layout_sha256", cell: ({ of }) => of.checked?.readWith?.layoutSha256 },
  { key: "restricted_sha256", cell: ({ of }) => of.checked?.readWith?.restrictedSha256 },
];

function originOf(checked: CheckedRegister, { dueWithin }: ReportOptions): Origin {
  const { register, sha256, needsOwnerReview } = checked;
  return {
    source: register.source,
    sha256,
    engagementRef: register.engagementRef,
    needsReview: needsOwnerReview,
    checked,
    headline: headlineOf([checked], { dueWithin }).sentence,
    notices: noticesOf(checked),
  };
}

/** @param carried - The headers of the carried columns, which must be known before the first row is. */
export function csvWriter(options: ReportOptions, carried: readonly string[]): ReportWriter {
  const { header, line } = csvOf([...COLUMNS, ...carriedColumns(carried, COLUMNS, ({ row }) => row)]);

  function* registerLines(checked: CheckedRegister): Iterable<string> {
    const of = originOf(checked, options);
    for (const entry of entriesOf([checked], options)) yield line({ kind: "person", of, row: rowOf(entry) });
    for (const said of checked.diagnostics) yield line({ kind: said.severity, of, said });
    const omitted = omittedNotice(checked);
    if (omitted) yield line({ kind: "warning", of, said: { message: omitted } });
  }

  return {
    start: header,
    add(outcome) {
      if (outcome.ok) return registerLines(outcome);
      const of = { ...outcome, needsReview: true };
      return outcome.diagnostics.map((said) => line({ kind: "failure", of, said }));
    },
    *end({ sources, downloads }) {
      for (const source of sources.values()) {
        const said = { message: rowsInWords(source), sheet: source.sheet ?? undefined };
        yield line({ kind: "source", of: { source: source.file, sha256: source.sha256 }, said });
      }
      for (const { sentence } of notesOn(downloads))
        yield line({ kind: "download", of: {}, said: { message: sentence } });
      for (const source of options.passedOver ?? []) {
        const message = passedOverNotice({ passedOver: [source] }) ?? "";
        yield line({ kind: "warning", of: { source }, said: { code: "passed_over", message } });
      }
    },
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
 */
export async function csvReport(outcomes: readonly Outcome[], options: ReportOptions = {}): Promise<string> {
  return writeAll(csvWriter(options, carriedColumnsOf(outcomes)), outcomes, options);
}
