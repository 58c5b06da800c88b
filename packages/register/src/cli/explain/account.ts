import type { CycleDecision, Decision, GateStep } from "@attest/rulebook";
import { counted } from "@attest/rulebook/internal";
import { isError } from "../../model/diagnostics.js";
import type { Layout } from "../../model/layout.js";
import { noticesOf } from "../../report/cautions.js";
import { closingOf } from "../../report/closing.js";
import { earlierInWords, exceptionsOf, matterInWords } from "../../report/exceptions.js";
import { cycleInWords, owedInWords } from "../../report/owed.js";
import { type PersonRow, quotedFileOf, stillOpen } from "../../report/row.js";
import { detailsInWords, personInWords, placeOf, roleInWords } from "../../report/wording.js";
import { diagnosticText, quotedLines } from "../terminal/quotes.js";
import { type Screen, statusInWords, styleOf } from "../terminal/screen.js";

function gateLine({ gate, question, outcome }: GateStep, decision: Decision, screen: Screen): string {
  const label = `${gate}  ${outcome.replace("_", " ").padEnd(13)}`;
  if (outcome !== "stopped") {
    return screen.paragraph(question, { indent: 2, label, style: outcome === "passed" ? undefined : "dim" });
  }
  return screen.paragraph(`${question} (${decision.reason})`, { indent: 2, label, style: "bold" });
}

function cyclesTable(cycles: readonly CycleDecision[], screen: Screen): string {
  const width = cycles.reduce((widest, cycle) => Math.max(widest, cycleInWords(cycle).length + 2), 23);
  const row = (owedFor: string, dueOn: string, graceEndsOn: string) =>
    `  ${screen.span(owedFor.padEnd(width))}${dueOn.padEnd(12)}${graceEndsOn.padEnd(12)}`;
  const rows = cycles.map((cycle) => {
    const { dueOn, graceEndsOn, status, reason } = cycle;
    const why = reason !== "no_return" && reason !== "in_order" ? ` (${reason})` : "";
    const standing = screen.span(statusInWords(status), styleOf(status));
    return `${row(cycleInWords(cycle), dueOn, graceEndsOn)}${standing}${why}\n`;
  });
  return rows.length === 0
    ? ""
    : `${screen.span(`${row("Owed for", "Due", "Grace ends")}Status`, "dim")}\n${rows.join("")}`;
}

function verdict(row: PersonRow, screen: Screen): string {
  const { decision, explanation } = row;
  const { register, asAt, rulebook } = row.checked;
  const item = (label: string, text: string | null) =>
    text ? screen.paragraph(text, { label: label.padEnd(10) }) : "";
  const who = personInWords(decision.ref, row.name);
  return [
    screen.heading(`${who} on ${register.engagementRef}: ${statusInWords(row.standing)}`),
    item("Why:", row.why),
    item("Owed:", owedInWords(row.owed)),
    item("Next:", row.next),
    item("Needed:", row.remedy),
    item(
      "Status:",
      row.standing === "for_review" ? `${statusInWords(decision.status)}. ${explanation.summary}` : null,
    ),
    item("Caution:", row.cautions.join(" ")),
    item("Role:", roleInWords(row) ?? "not known"),
    item("Known as:", row.alsoKnownAs.join(", ")),
    item("Details:", detailsInWords(row)),
    item("Checked:", `as at ${asAt}, under rulebook ${rulebook.id}`),
  ].join("");
}

/** What is to be pasted is neither wrapped nor indented. */
function openMatters(row: PersonRow, layout: Layout | undefined, screen: Screen): string {
  const open = exceptionsOf(row).filter(({ state }) => state === "open");
  const blocks = open.map((matter) => {
    const { where, header, text } = closingOf(row, matter, { layout });
    return [
      screen.paragraph(`${matterInWords(matter)}. ${matter.sentence}`, { indent: 2, label: "- " }),
      ...earlierInWords(matter).map((text) => screen.paragraph(`Closed before: ${text}`, { indent: 4 })),
      screen.paragraph(where, { indent: 4 }),
      header === null ? "" : `${screen.span(header, "dim")}\n`,
      `${screen.span(text)}\n`,
    ].join("");
  });
  const how =
    "attest closes nothing itself. To close a matter, somebody with the authority records it as below, with their own name and reason.";
  return open.length === 0 ? "" : [screen.paragraph(how, { indent: 2 }), ...blocks].join("\n");
}

/** The diagnostics of this person's own lines, and a word on the rest, any of which may be about them too. */
function faults({ checked: { diagnostics }, lines }: PersonRow, source: string, screen: Screen): string {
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
export function accountOf(row: PersonRow, layout: Layout | undefined, screen: Screen): string {
  const { checked, decision, explanation, lines } = row;
  const source = quotedFileOf(checked.register);
  const list = (sentences: readonly string[]) =>
    sentences.map((text) => screen.paragraph(text, { indent: 2, label: "- " })).join("");
  const part = (title: string, body: string) => body && `\n${screen.span(title, "bold")}\n${body}`;
  const findings = explanation.findings.flatMap((finding) => {
    const sentence = stillOpen(finding, explanation);
    return sentence ? `${sentence} (${finding.code}${finding.review ? ", for owner review" : ""})` : [];
  });
  const closed = explanation.matters.flatMap((matter) =>
    matter.closure === null ? [] : `${matterInWords(matter)}. ${matter.sentence} ${matter.closure}`,
  );
  return [
    verdict(row, screen),
    part("Gates", explanation.gates.map((step) => gateLine(step, decision, screen)).join("")),
    part("Dates", list(explanation.arithmetic)),
    part("Cycles", cyclesTable(decision.cycles, screen)),
    part("Findings", list(findings)),
    part("Open matters", openMatters(row, layout, screen)),
    part("Closed matters", list(closed)),
    part(
      "Facts that could not be read",
      list(decision.problems.map(({ path, message }) => `${path}: ${message}`)),
    ),
    part(
      checked.register.sources ? "Sources" : `Source: ${source}`,
      quotedLines(lines, screen, 2) || screen.paragraph("The file gives no lines.", { indent: 2 }),
    ),
    part("Diagnostics", faults(row, source, screen)),
    ...noticesOf(checked).map((notice) => `\n${screen.paragraph(notice)}`),
  ].join("");
}
