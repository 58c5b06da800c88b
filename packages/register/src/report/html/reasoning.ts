import { type Decision, explain, type GateStep } from "@attest/rulebook";
import type { CheckedRegister } from "../../check/outcome.js";
import type { AuditFile, Entry } from "../audit-file.js";
import { modelNotice } from "../cautions.js";
import { sourceLinesOf } from "../row.js";
import { STATUS_LABELS } from "../statuses.js";
import { counted } from "../wording.js";
import { type Content, html, type Markup } from "./markup.js";
import { aside, badge, notice, quotedLines, row, section, table } from "./parts.js";

/** The `id` of somebody's reasoning. It is made of numbers, so that no user's text gets into a link. */
export type AnchorOf = (entry: Entry) => string;

export function anchorsOf({ registers }: AuditFile): AnchorOf {
  const numbers = new Map(registers.map((checked, index) => [checked, index + 1]));
  return ({ checked, index }) => `person-${numbers.get(checked)}-${index + 1}`;
}

function gatesWalked(gates: readonly GateStep[]): string {
  const stop = gates.find(({ outcome }) => outcome === "stopped");
  return stop ? `Stopped at gate ${stop.gate}: ${stop.question}` : "Passed all five.";
}

function cycles({ cycles }: Decision): Content {
  const rows = cycles.map(({ kind, endsOn, dueOn, graceEndsOn, status }) =>
    row(endsOn, kind, dueOn, graceEndsOn, STATUS_LABELS[status]),
  );
  return rows.length > 1 && table("cycles", ["Ends", "Kind", "Due", "Grace ends", "Status"], rows);
}

function person(entry: Entry, anchorOf: AnchorOf): Markup {
  const { checked, index, decision } = entry;
  const { summary, nextStep, remedy, gates, arithmetic, findings } = explain(decision);
  const steps: [string, Content][] = [
    ["Why", summary],
    ["Next", nextStep],
    ["To resolve", remedy],
    ["Gates", gatesWalked(gates)],
    ["Dates", arithmetic.join(" ")],
    ["Cycles", cycles(decision)],
    ...findings.map(({ review, sentence }): [string, Content] => [review ? "To review" : "Note", sentence]),
    [
      checked.register.extraction ? "Model quoted" : "Source",
      quotedLines(sourceLinesOf(checked.register, index)),
    ],
  ];
  return html`<article id="${anchorOf(entry)}">
    <h4><bdi>${decision.ref}</bdi> <small>${decision.role}</small> ${badge(decision.status)}</h4>
    <dl>${steps.map(([term, value]) => value && html`<dt>${term}</dt><dd>${value}</dd>`)}</dl></article>
    `;
}

function register(checked: CheckedRegister, anchorOf: AnchorOf): Content {
  const { engagementRef, source, note, extraction } = checked.register;
  const dismissed = quotedLines(extraction?.dismissed ?? []);
  const opening = [
    html`<h3>${engagementRef}</h3>`,
    aside(`${source}, as at ${checked.asAt}, ${counted(checked.decisions.length, "person", "people")}`),
    notice("warning", modelNotice(checked.register)),
    dismissed && [html`<p>The model dismissed these lines as holding no fact:</p>`, dismissed],
    note && html`<p><b>The register's notes</b>, which decide nothing: ${note}</p>`,
  ];
  return [
    html`<div class="opening">${opening}</div>`,
    checked.decisions.map((decision, index) => person({ checked, index, decision }, anchorOf)),
  ];
}

export function reasoning({ registers, everyone }: AuditFile, anchorOf: AnchorOf): Markup {
  const gates = everyone[0] ? explain(everyone[0].decision).gates : [];
  return section("reasoning", "Reasoning, person by person", [
    html`<p>Each person is taken through five gates in order, and the first that stops them decides.</p>`,
    html`<ol>${gates.map(({ question }) => html`<li>${question}</li>`)}</ol>`,
    registers.map((checked) => register(checked, anchorOf)),
  ]);
}
