import {
  type CycleDecision,
  type CycleKind,
  type Decision,
  type Explanation,
  explain,
  type GateStep,
} from "@attest/rulebook";
import type { CheckedRegister } from "../../check/outcome.js";
import { isError } from "../../model/diagnostics.js";
import type { SourceLine } from "../../model/register.js";
import { noticesOf } from "../../report/notices.js";
import { quotedFileOf, sourceLinesOf } from "../../report/source-lines.js";
import { counted, placeOf } from "../../report/wording.js";
import { diagnosticText, quotedLines } from "../terminal/quotes.js";
import { type Screen, statusInWords, styleOf } from "../terminal/screen.js";

const CYCLE_NAMES: Record<CycleKind, string> = {
  recorded: "cycle to",
  joining: "joining on",
  period: "period to",
  leaving: "leaving on",
};

function gateLine({ gate, question, outcome }: GateStep, decision: Decision, screen: Screen): string {
  const label = `${gate}  ${outcome.replace("_", " ").padEnd(13)}`;
  if (outcome !== "stopped") {
    return screen.paragraph(question, { indent: 2, label, style: outcome === "passed" ? undefined : "dim" });
  }
  return screen.paragraph(`${question} (${decision.reason})`, { indent: 2, label, style: "bold" });
}

function cyclesTable(cycles: readonly CycleDecision[], screen: Screen): string {
  const row = (owedFor: string, dueOn: string, graceEndsOn: string) =>
    `  ${owedFor.padEnd(23)}${dueOn.padEnd(12)}${graceEndsOn.padEnd(12)}`;
  const rows = cycles.map(({ kind, endsOn, dueOn, graceEndsOn, status, reason }) => {
    const why = status === "stale" || status === "contradicted" ? ` (${reason})` : "";
    const standing = screen.span(statusInWords(status), styleOf(status));
    return `${row(`${CYCLE_NAMES[kind]} ${endsOn}`, dueOn, graceEndsOn)}${standing}${why}\n`;
  });
  return rows.length === 0
    ? ""
    : `${screen.span(`${row("Owed for", "Due", "Grace ends")}Status`, "dim")}\n${rows.join("")}`;
}

function verdict(
  checked: CheckedRegister,
  decision: Decision,
  explanation: Explanation,
  screen: Screen,
): string {
  const { register, asAt, rulebook } = checked;
  const item = (label: string, text: string) => screen.paragraph(text, { label: label.padEnd(10) });
  return [
    screen.heading(`${decision.ref} on ${register.engagementRef}: ${statusInWords(decision.status)}`),
    item("Why:", explanation.summary),
    item("Next:", explanation.nextStep),
    explanation.remedy ? item("Needed:", explanation.remedy) : "",
    item("Role:", decision.role ?? "not known"),
    item("Checked:", `as at ${asAt}, under rulebook ${rulebook.id}`),
  ].join("");
}

/** The diagnostics of this person's own lines, and a word on the rest, any of which may be about them too. */
function faults(
  { diagnostics }: CheckedRegister,
  source: string,
  lines: readonly SourceLine[],
  screen: Screen,
): string {
  const places = new Set(lines.map(placeOf));
  const own = diagnostics.filter(
    (diagnostic) => diagnostic.line === undefined || places.has(placeOf(diagnostic)),
  );
  const elsewhere = diagnostics.filter(isError).length - own.filter(isError).length;
  const others = `The register has ${counted(elsewhere, "error")} on other lines, so its owner must review it. See attest check.`;
  return (
    own.map((diagnostic) => diagnosticText(source, diagnostic, screen)).join("") +
    (elsewhere > 0 ? screen.paragraph(others, { indent: 2 }) : "")
  );
}

/** All that led to one person's status on one register. */
export function accountOf(checked: CheckedRegister, index: number, screen: Screen): string {
  const { register } = checked;
  const decision = checked.decisions[index] as Decision;
  const explanation = explain(decision);
  const source = quotedFileOf(register);
  const lines = sourceLinesOf(register, index);
  const list = (sentences: readonly string[]) =>
    sentences.map((text) => screen.paragraph(text, { indent: 2, label: "- " })).join("");
  const part = (title: string, body: string) => body && `\n${screen.span(title, "bold")}\n${body}`;
  const findings = explanation.findings.map(
    ({ sentence, code, review }) => `${sentence} (${code}${review ? ", for owner review" : ""})`,
  );
  return [
    verdict(checked, decision, explanation, screen),
    part("Gates", explanation.gates.map((step) => gateLine(step, decision, screen)).join("")),
    part("Dates", list(explanation.arithmetic)),
    part("Cycles", cyclesTable(decision.cycles, screen)),
    part("Findings", list(findings)),
    part(
      "Facts that could not be read",
      list(decision.problems.map(({ path, message }) => `${path}: ${message}`)),
    ),
    part(
      `Source: ${source}`,
      quotedLines(lines, screen, 2) || screen.paragraph("The file gives no lines.", { indent: 2 }),
    ),
    part("Diagnostics", faults(checked, source, lines, screen)),
    ...noticesOf(checked).map((notice) => `\n${screen.paragraph(notice)}`),
  ].join("");
}
