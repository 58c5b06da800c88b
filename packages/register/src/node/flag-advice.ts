// The library's messages name no flag, since a page has none. A command adds its own.
import type { Diagnostic, DiagnosticCode } from "../model/diagnostics.js";

const DATE_ORDER = "Use --date-order dmy or mdy.";

/** For a code, each thing that its message may ask for, and how the command is given that. */
const ADVICE: Partial<Record<DiagnosticCode, [asksFor: string, how: string][]>> = {
  no_as_at: [["day of the check", "Use --as-at."]],
  unknown_rulebook: [["rulebook's file", "Use --rulebook."]],
  ambiguous_date: [["date order", DATE_ORDER]],
  invalid_date: [["date order", DATE_ORDER]],
  missing_column: [["a template", 'If it is an export, use "attest layout init" on its folder.']],
  not_a_register: [
    ["as the rulebook", "Use --rulebook."],
    ["as the layout", "Use --layout."],
    ["a template", 'Use "attest template" or, for exports, "attest layout init".'],
  ],
};

export function withFlag(diagnostic: Diagnostic): Diagnostic {
  const { code, message } = diagnostic;
  const advice = ADVICE[code]?.find(([asksFor, how]) => message.includes(asksFor) && !message.endsWith(how));
  return advice ? { ...diagnostic, message: `${message} ${advice[1]}` } : diagnostic;
}
