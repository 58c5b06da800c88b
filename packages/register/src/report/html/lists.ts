import { explain } from "@attest/rulebook";
import {
  type AuditFile,
  chasingCaution,
  type Entry,
  errorNotice,
  labelOf,
  reasonsToReview,
} from "../audit-file.js";
import { type Content, html, type Markup } from "./markup.js";
import { aside, badge, notice, prose, row, section, table } from "./parts.js";
import type { AnchorOf } from "./reasoning.js";

const WHO = ["Person", "Engagement", "Status", "Due"];

function personRow(file: AuditFile, entry: Entry, anchorOf: AnchorOf, why: Content): Markup {
  const { register } = entry.checked;
  const { ref, role, status, dueOn } = entry.decision;
  return row(
    [html`<a href="#${anchorOf(entry)}">${ref}</a>`, aside(role)],
    [labelOf(file, entry.checked), aside(register.extraction && "read by a model")],
    badge(status),
    dueOn,
    why,
  );
}

export function worklist(file: AuditFile, anchorOf: AnchorOf): Markup {
  const rows = file.worklist.map((entry) => {
    const { summary, nextStep } = explain(entry.decision);
    const caution = chasingCaution(file, entry);
    return personRow(file, entry, anchorOf, [
      prose(summary),
      aside(prose(nextStep)),
      caution && html`<div class="aside error">${caution}</div>`,
    ]);
  });
  return section(
    "worklist",
    "Worklist",
    rows.length > 0
      ? table("people", [...WHO, "Why, and what next"], rows)
      : html`<p>Nobody on the registers that were checked is on the worklist.</p>`,
  );
}

export function ownerReview(file: AuditFile, anchorOf: AnchorOf): Markup {
  const errors = file.registers.map((checked) => {
    const text = errorNotice(checked);
    return notice("error", text && html`<b>${labelOf(file, checked)}.</b> ${text}`);
  });
  const rows = file.toReview.map((entry) =>
    personRow(file, entry, anchorOf, prose(reasonsToReview(entry.decision).join(" "))),
  );
  return section("review", "Needs owner review", [
    file.totals.registersToReview > 0
      ? aside("No reminder resolves these: the register's owner must look at them.")
      : html`<p>Nothing in the registers that were checked needs owner review.</p>`,
    errors,
    rows.length > 0 && table("people", [...WHO, "Why"], rows),
  ]);
}
