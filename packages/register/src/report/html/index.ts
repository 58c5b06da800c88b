import type { Outcome } from "../../check/outcome.js";
import { asAtOf, auditFileOf, TITLE } from "../audit-file.js";
import { diagnostics, inputs } from "./inputs.js";
import { ownerReview, worklist } from "./lists.js";
import { html, type Markup } from "./markup.js";
import { row, section, table } from "./parts.js";
import { anchorsOf, reasoning } from "./reasoning.js";
import { STYLE, STYLE_SHA256 } from "./style.js";
import { masthead, notChecked, reconciliation, scopeOf, summary } from "./summary.js";

function signOff(): Markup {
  const lines = ["Prepared by", "Reviewed by"].map((who) => row(who, "", "", ""));
  return section("sign-off", "Sign-off", table("sign-off", ["Role", "Name", "Signature", "Date"], lines));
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
export function htmlReport(outcomes: readonly Outcome[]): string {
  const file = auditFileOf(outcomes);
  const anchorOf = anchorsOf(file);
  const hasPeople = file.registers.length > 0;
  const sections = [
    summary(file),
    notChecked(file),
    hasPeople && [reconciliation(file), worklist(file, anchorOf), ownerReview(file, anchorOf)],
    diagnostics(file),
    inputs(file),
    signOff(),
    hasPeople && reasoning(file, anchorOf),
  ];
  return html`<!doctype html>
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
    ${sections}</main>
    </body>
    </html>
    `.markup;
}
