import { explain, type GateStep } from "@attest/rulebook";
import { counted } from "@attest/rulebook/internal";
import type { CheckedRegister } from "../../check/outcome.js";
import { type AuditFile, flatMapped } from "../audit-file.js";
import { modelNotice } from "../cautions.js";
import { owedInWords } from "../owed.js";
import { entriesOf, type PersonEntry, type PersonRow, rowOf } from "../row.js";
import { detailsInWords, personInWords, roleInWords } from "../wording.js";
import {
  aside,
  badge,
  type HtmlContent,
  html,
  type Markup,
  notice,
  quotedLines,
  type Stream,
  section,
} from "./markup.js";

/** The `id` of somebody's reasoning. It is made of numbers, so that no user's text gets into a link. */
export type AnchorOf = (entry: PersonEntry) => string;

export function anchorsOf({ registers }: AuditFile): AnchorOf {
  const numbers = new Map(registers.map((checked, index) => [checked, index + 1]));
  return ({ checked, index }) => `person-${numbers.get(checked)}-${index + 1}`;
}

function gatesWalked(gates: readonly GateStep[]): string {
  const stop = gates.find(({ outcome }) => outcome === "stopped");
  return stop ? `Stopped at gate ${stop.gate}: ${stop.question}` : "Passed all five.";
}

function person(row: PersonRow, anchorOf: AnchorOf): Markup {
  const { checked, decision } = row;
  const { summary, nextStep, gates, arithmetic, findings } = row.explanation;
  const steps: [string, HtmlContent][] = [
    ["Why", summary],
    ["Owed", owedInWords(row.owed)],
    ["Next", [nextStep, ...row.cautions].join(" ")],
    ["To resolve", row.remedy],
    ["Gates", gatesWalked(gates)],
    ["Dates", arithmetic.join(" ")],
    ...findings.map(({ review, sentence }): [string, HtmlContent] => [
      review ? "To review" : "Note",
      sentence,
    ]),
    ["Details", detailsInWords(row)],
    [checked.register.extraction ? "Model quoted" : "Source", quotedLines(row.lines)],
  ];
  return html`<article id="${anchorOf(row)}">
    <h4><bdi>${personInWords(decision.ref, row.name)}</bdi> <small>${roleInWords(row)}</small> ${badge(decision.status)}</h4>
    <dl>${steps.map(([term, value]) => value && html`<dt>${term}</dt><dd>${value}</dd>`)}</dl></article>
    `;
}

function* register(checked: CheckedRegister, anchorOf: AnchorOf): Stream {
  const { engagementRef, source, note, extraction } = checked.register;
  const dismissed = quotedLines(extraction?.dismissed ?? []);
  const opening = [
    html`<h3>${engagementRef}</h3>`,
    aside(
      `${source}, as at ${checked.asAt}, under ${checked.rulebook.id}, ${counted(checked.decisions.length, "person", "people")}`,
    ),
    notice("warning", modelNotice(checked.register)),
    dismissed && [html`<p>The model dismissed these lines as holding no fact:</p>`, dismissed],
    note && html`<p><b>The register's notes</b>, which decide nothing: ${note}</p>`,
  ];
  yield html`<div class="opening">${opening}</div>`;
  for (const entry of entriesOf([checked])) yield person(rowOf(entry), anchorOf);
}

export function reasoning({ registers }: AuditFile, anchorOf: AnchorOf): Stream {
  const first = registers[0]?.decisions[0];
  const gates = first ? explain(first).gates : [];
  return section(
    "reasoning",
    "Reasoning, person by person",
    [
      html`<p>Each person is taken through five gates in order, and the first that stops them decides.</p>`,
      html`<ol>${gates.map(({ question }) => html`<li>${question}</li>`)}</ol>`,
    ],
    flatMapped(registers, (checked) => register(checked, anchorOf)),
  );
}
