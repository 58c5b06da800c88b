import type { Outcome } from "../../check/outcome.js";
import { type AuditFile, asAtOf, auditFileOf, TITLE } from "../audit-file.js";
import type { ReportOptions } from "../row.js";
import { exceptions, history, interests, onTime } from "./evidence.js";
import { diagnostics, inputs } from "./inputs.js";
import { comingDue, ownerReview, worklist } from "./lists.js";
import { html, markupOf, row, type Stream, section, table } from "./markup.js";
import { anchorsOf, reasoning } from "./reasoning.js";
import { STYLE, STYLE_SHA256 } from "./style.js";
import { masthead, notChecked, reconciliation, scopeOf, summary } from "./summary.js";

function signOff(): Stream {
  const lines = ["Prepared by", "Reviewed by"].map((who) => row(who, "", "", ""));
  return section("sign-off", "Sign-off", table("sign-off", ["Role", "Name", "Signature", "Date"], lines));
}

function* page(file: AuditFile): Stream {
  const anchorOf = anchorsOf(file);
  // If nothing was checked, an empty list would read as nobody to chase.
  const hasPeople = file.registers.length > 0;
  yield html`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-${STYLE_SHA256}'; base-uri 'none'; form-action 'none'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${TITLE}${hasPeople && `: ${scopeOf(file)}, as at ${asAtOf(file)}`}</title>
    <style>${STYLE}</style>
    </head>
    <body>
    ${masthead(file)}
    <main>
    `;
  yield* summary(file);
  yield* notChecked(file);
  if (hasPeople) {
    yield* reconciliation(file);
    yield* worklist(file, anchorOf);
    yield* comingDue(file, anchorOf);
    yield* ownerReview(file, anchorOf);
    yield* onTime(file);
    yield* exceptions(file, anchorOf);
    yield* interests(file, anchorOf);
  }
  yield* diagnostics(file);
  yield* inputs(file);
  yield* signOff();
  if (hasPeople) {
    yield* history(file);
    yield* reasoning(file, anchorOf);
  }
  yield html`</main>
    </body>
    </html>
    `;
}

export function* streamHtml(outcomes: readonly Outcome[], options: ReportOptions): Iterable<string> {
  for (const content of page(auditFileOf(outcomes, options, "html"))) yield markupOf(content);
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
 *
 * @public
 */
export function htmlReport(outcomes: readonly Outcome[], options: ReportOptions = {}): string {
  return [...streamHtml(outcomes, options)].join("");
}
