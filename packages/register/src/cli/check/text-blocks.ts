import { type Decision, isOnWorklist } from "@attest/rulebook";
import type { CheckedRegister } from "../../check/outcome.js";
import { personReport } from "../../report/build.js";
import { hasErrors, needsReview } from "../../report/groups.js";
import { modelNotice } from "../../report/notices.js";
import type { PersonReport } from "../../report/report.js";
import { quotedFileOf } from "../../report/source-lines.js";
import { omittedInWords } from "../../report/wording.js";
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

/** A line that was not read may be this person's return, and nobody should be chased for one that they filed. */
const CAUTION = "This register has errors, listed below. See to them before chasing.";

export function worklistRow(person: PersonReport, checked: CheckedRegister, screen: Screen): string {
  const { register } = checked;
  const [line] = person.lines;
  const place = placeIn(quotedFileOf(register), person.sourceLines?.[0] ?? (line ? { line } : {}));
  return [
    headline(person, screen, register.engagementRef),
    reasoning(person, screen, 2),
    hasErrors(checked) ? screen.paragraph(CAUTION, { indent: 2, style: "yellow" }) : "",
    `  ${screen.span(`${place}, as at ${checked.asAt}`, "dim")}\n`,
    modelQuotes(person, checked, screen, 2),
  ].join("");
}

function registerTitle({ register, asAt }: CheckedRegister, screen: Screen): string {
  const notice = modelNotice(register);
  const title = `${screen.span(register.engagementRef, "bold")}  ${screen.span(`${register.source}, as at ${asAt}`, "dim")}\n`;
  return notice ? title + screen.paragraph(notice, { indent: 2, style: "yellow" }) : title;
}

/** One missing section gives a whole roster the same reasoning, which is said once. */
function peopleText(
  checked: CheckedRegister,
  isShown: (decision: Decision) => boolean,
  screen: Screen,
): string {
  let text = "";
  let lastBody = "";
  for (const [index, decision] of checked.decisions.entries()) {
    if (!isShown(decision)) continue;
    const person = personReport(checked, index);
    const body = isOnWorklist(person.status)
      ? "    See the worklist.\n"
      : reasoning(person, screen, 4) + modelQuotes(person, checked, screen, 4);
    const isRepeat = body === lastBody && person.status === "not_determinable";
    text += `  ${headline(person, screen)}${isRepeat ? "    For the same reason.\n" : body}`;
    lastBody = body;
  }
  return text;
}

/** The lines and the people that a register's owner must look at. With neither, it holds the warnings. */
export function ownerBlock(checked: CheckedRegister, screen: Screen): string {
  const { register, diagnostics, diagnosticsOmitted } = checked;
  return [
    registerTitle(checked, screen),
    ...diagnostics.map((diagnostic) => diagnosticText(quotedFileOf(register), diagnostic, screen)),
    diagnosticsOmitted > 0 ? screen.paragraph(omittedInWords(diagnosticsOmitted), { indent: 2 }) : "",
    peopleText(checked, needsReview, screen),
  ].join("");
}

/** Those of whom nothing is needed. Empty if there is nobody. */
export function othersBlock(checked: CheckedRegister, screen: Screen): string {
  const people = peopleText(
    checked,
    (decision) => !isOnWorklist(decision.status) && !needsReview(decision),
    screen,
  );
  return people && registerTitle(checked, screen) + people;
}
