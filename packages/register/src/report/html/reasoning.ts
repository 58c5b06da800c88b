import { explain, type GateStep } from "@attest/rulebook";
import { counted } from "@attest/rulebook/internal";
import type { CheckedRegister } from "../../check/outcome.js";
import type { SourceLine } from "../../model/register.js";
import type { AuditFile } from "../audit-file.js";
import { modelNotice } from "../cautions.js";
import { owedInWords } from "../owed.js";
import { entriesOf, isIdle, type PersonRow, rowOf } from "../row.js";
import { STANDING_LABELS } from "../statuses.js";
import { flatMapped } from "../table.js";
import { detailsInWords, personInWords, placeOf, roleInWords } from "../wording.js";
import {
  aside,
  asWritten,
  badge,
  type HtmlContent,
  html,
  type Markup,
  notice,
  type Stream,
  section,
} from "./markup.js";

function gatesWalked(gates: readonly GateStep[]): string {
  const stop = gates.find(({ outcome }) => outcome === "stopped");
  return stop ? `Stopped at gate ${stop.gate}: ${stop.question}` : "Passed all five.";
}

function quotedLines(lines: readonly SourceLine[]): HtmlContent {
  const items = lines.map((line) => html`<li><span>${placeOf(line)}</span> ${asWritten(line.text)}</li>`);
  return items.length > 0 && html`<ul class="source">${items}</ul>`;
}

function person(row: PersonRow, { anchorOf }: AuditFile): Markup {
  const { checked, decision, standing, why } = row;
  const { summary, gates, arithmetic, findings } = row.explanation;
  const steps: Record<string, HtmlContent> = {
    Why: why,
    Next: [row.next ?? [], row.cautions].flat().join(" "),
    "To resolve": row.remedy,
    Owed: owedInWords(row.owed),
    Paperwork: standing === "for_review" && summary,
    Gates: gatesWalked(gates),
    Dates: arithmetic.join(" "),
    Notes: findings.flatMap(({ sentence }) => (why.includes(sentence) ? [] : sentence)).join(" "),
    Details: detailsInWords(row),
    [checked.register.extraction ? "Model quoted" : "Source"]: quotedLines(row.lines),
  };
  return html`<article id="${anchorOf(row)}">
    <h4><bdi>${personInWords(decision.ref, row.name)}</bdi> <small>${roleInWords(row)}</small> ${badge({ code: standing, label: STANDING_LABELS[standing] })}</h4>
    <dl>${Object.entries(steps).map(([term, value]) => value && html`<dt>${term}</dt><dd>${value}</dd>`)}</dl></article>
    `;
}

function* register(checked: CheckedRegister, file: AuditFile): Stream {
  const { engagementRef, source, note } = checked.register;
  const people = counted(checked.decisions.length, "person", "people");
  yield html`<div class="opening"><h3>${engagementRef}</h3>
    ${aside(`${source}, as at ${checked.asAt}, under ${checked.rulebook.id}, ${people}`)}
    ${notice("warning", modelNotice(checked.register))}
    ${note && html`<p><b>The register's notes</b>, which decide nothing: ${note}</p>`}</div>`;
  for (const entry of entriesOf([checked], file.options))
    if (!isIdle(entry)) yield person(rowOf(entry), file);
}

export function reasoning(file: AuditFile): Stream {
  const first = file.registers[0]?.decisions[0];
  const gates = first ? explain(first).gates : [];
  return section(
    "reasoning",
    "Reasoning, person by person",
    [
      html`<p>Each person is taken through five gates in order, and the first that stops them decides.</p>`,
      html`<ol>${gates.map(({ question }) => html`<li>${question}</li>`)}</ol>`,
    ],
    flatMapped(file.registers, (checked) => register(checked, file)),
  );
}
