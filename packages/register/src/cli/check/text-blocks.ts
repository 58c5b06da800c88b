import { isOnWorklist } from "@attest/rulebook";
import type { CheckedRegister } from "../../files/outcome.js";
import { personReport } from "../../report/build.js";
import { needsReview } from "../../report/groups.js";
import { modelNotice } from "../../report/notices.js";
import type { PersonReport } from "../../report/report.js";
import { counted } from "../../report/wording.js";
import { diagnosticText, placeIn, quotedLines } from "../terminal/quotes.js";
import { type Screen, statusInWords, styleOf } from "../terminal/screen.js";

/** Who, where they stand and when it was due, on one line, so that `grep` finds them together. */
function headline(person: PersonReport, screen: Screen, engagementRef?: string): string {
  const { status, ref, dueOn } = person;
  const parts = [screen.span(statusInWords(status), styleOf(status)), screen.span(ref, "bold")];
  if (engagementRef !== undefined) parts.push(screen.span(engagementRef));
  if (dueOn !== null && status !== "not_required") parts.push(`due ${dueOn}`);
  return `${parts.join("  ")}\n`;
}

function reasoning(person: PersonReport, screen: Screen, indent: number): string {
  const findings = person.findings.filter(({ review }) => review);
  const hasStep = isOnWorklist(person.status) || needsReview(person);
  return [
    screen.paragraph(person.explanation, { indent }),
    ...findings.map(({ sentence }) => screen.paragraph(sentence, { indent, label: "Also: " })),
    hasStep ? screen.paragraph(person.nextStep, { indent, label: "Next: " }) : "",
  ].join("");
}

function modelQuotes(
  person: PersonReport,
  { register }: CheckedRegister,
  screen: Screen,
  indent: number,
): string {
  if (!register.extraction) return "";
  const mark = screen.paragraph(`Read by the model ${register.extraction.model}, from:`, {
    indent,
    style: "yellow",
  });
  return mark + quotedLines(person.sourceLines ?? [], screen, indent);
}

export function worklistRow(person: PersonReport, checked: CheckedRegister, screen: Screen): string {
  const { engagementRef, source, extraction } = checked.register;
  const [line] = person.lines;
  const place = placeIn(extraction?.source ?? source, person.sourceLines?.[0] ?? (line ? { line } : {}));
  return [
    headline(person, screen, engagementRef),
    reasoning(person, screen, 2),
    screen.paragraph(`${place}, as at ${checked.asAt}`, { indent: 2, style: "dim" }),
    modelQuotes(person, checked, screen, 2),
  ].join("");
}

function registerTitle({ register, asAt }: CheckedRegister, screen: Screen): string {
  const notice = modelNotice(register);
  const title = `${screen.span(register.engagementRef, "bold")}  ${screen.span(`${register.source}, as at ${asAt}`, "dim")}\n`;
  return notice ? title + screen.paragraph(notice, { indent: 2, style: "yellow" }) : title;
}

function personBlock(checked: CheckedRegister, index: number, screen: Screen): string {
  const person = personReport(checked, index);
  const body = isOnWorklist(person.status)
    ? screen.paragraph("See the worklist.", { indent: 4 })
    : reasoning(person, screen, 4) + modelQuotes(person, checked, screen, 4);
  return `  ${headline(person, screen)}${body}`;
}

/** The people and the lines that a register's owner must look at. With neither, it holds the warnings. */
export function ownerBlock(checked: CheckedRegister, screen: Screen): string {
  const { register, decisions, diagnostics, diagnosticsOmitted } = checked;
  const source = register.extraction?.source ?? register.source;
  const omitted = `${counted(diagnosticsOmitted, "more diagnostic is", "more diagnostics are")} not listed.`;
  return [
    registerTitle(checked, screen),
    ...decisions.map((decision, index) => (needsReview(decision) ? personBlock(checked, index, screen) : "")),
    ...diagnostics.map((diagnostic) => diagnosticText(source, diagnostic, screen)),
    diagnosticsOmitted > 0 ? screen.paragraph(omitted, { indent: 2 }) : "",
  ].join("");
}

/** Those of whom nothing is needed, or `null` if there is nobody. */
export function othersBlock(checked: CheckedRegister, screen: Screen): string | null {
  const people = checked.decisions.flatMap((decision, index) =>
    isOnWorklist(decision.status) || needsReview(decision) ? [] : personBlock(checked, index, screen),
  );
  return people.length === 0 ? null : registerTitle(checked, screen) + people.join("");
}
