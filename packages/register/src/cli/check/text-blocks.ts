import type { CheckedRegister } from "../../check/outcome.js";
import { modelNotice, omittedNotice } from "../../report/cautions.js";
import { owedInWords } from "../../report/owed.js";
import { type PersonEntry, type PersonRow, quotedFileOf, rowOf } from "../../report/row.js";
import { detailsInWords, personInWords, roleInWords } from "../../report/wording.js";
import { diagnosticText, placeIn, quotedLines } from "../terminal/quotes.js";
import { type Page, type Screen, statusInWords, styleOf } from "../terminal/screen.js";

/** Who, where they stand and when it was due, on one line, so that `grep` finds them together. */
function title(
  label: string,
  row: PersonRow,
  where: readonly string[],
  dueOn: string | null,
  screen: Screen,
): string {
  const who = screen.span(personInWords(row.decision.ref, row.name), "bold");
  const parts = [label, who, ...where.map((part) => screen.span(part))];
  return `${[...parts, ...(dueOn === null ? [] : [`due ${dueOn}`])].join("  ")}\n`;
}

function statusTitle(row: PersonRow, where: readonly string[], screen: Screen): string {
  const { status, dueOn } = row.decision;
  const label = screen.span(statusInWords(status), styleOf(status));
  return title(label, row, where, status === "not_required" ? null : dueOn, screen);
}

function whereOf({ register, rulebook }: CheckedRegister, { namesRulebooks }: Page): string[] {
  return namesRulebooks ? [register.engagementRef, rulebook.id] : [register.engagementRef];
}

function reasoning(row: PersonRow, screen: Screen, indent: number): string {
  const { summary, findings, nextStep } = row.explanation;
  const item = (label: string, text: string | null | false) =>
    text ? screen.paragraph(text, { indent, label }) : "";
  return [
    item("", summary),
    ...findings.map(({ review, sentence }) => item("Also: ", review && sentence)),
    // Where the only return owed is the one that decided, the sentences name it.
    item(
      "Owed: ",
      row.owed.some(({ dueOn }, at) => at > 0 || dueOn !== row.decision.dueOn) && owedInWords(row.owed),
    ),
    item("Next: ", (row.toChase || row.notDecided || row.forReview) && nextStep),
    item("Needed: ", row.remedy),
  ].join("");
}

function modelQuotes({ checked: { register }, lines }: PersonRow, screen: Screen, indent: number): string {
  if (!register.extraction) return "";
  const mark = screen.paragraph(`Read by the model ${register.extraction.model}, from:`, {
    indent,
    style: "yellow",
  });
  return mark + quotedLines(lines, screen, indent);
}

/** Their role and the carried columns, which say whom to write to. */
function roleAndDetails(row: PersonRow, screen: Screen, indent: number): string {
  const role = roleInWords(row);
  const text = [role && `Role: ${role}`, detailsInWords(row)].filter(Boolean).join("; ");
  return text && screen.paragraph(text, { indent, style: "dim" });
}

/** What follows the reasoning in a list that runs across registers. */
function footer(row: PersonRow, screen: Screen): string {
  const { register, asAt } = row.checked;
  const onRoster = register.factLines[row.index]?.find(({ field }) => field === "roster");
  return [
    ...row.cautions.map((caution) => screen.paragraph(caution, { indent: 2, style: "yellow" })),
    roleAndDetails(row, screen, 2),
    `  ${screen.span(`${placeIn(quotedFileOf(register), onRoster ?? row.lines[0] ?? {})}, as at ${asAt}`, "dim")}\n`,
    modelQuotes(row, screen, 2),
  ].join("");
}

export function worklistRow(row: PersonRow, page: Page): string {
  const { screen } = page;
  const comingDue = owedInWords(row.comingDue);
  return [
    statusTitle(row, whereOf(row.checked, page), screen),
    reasoning(row, screen, 2),
    comingDue && screen.paragraph(comingDue, { indent: 2, label: "Coming due: " }),
    footer(row, screen),
  ].join("");
}

export function comingDueRow(row: PersonRow, page: Page): string {
  const { screen } = page;
  return [
    title("coming due", row, whereOf(row.checked, page), row.comingDue[0]?.dueOn ?? null, screen),
    screen.paragraph(owedInWords(row.comingDue), { indent: 2, label: "To file: " }),
    footer(row, screen),
  ].join("");
}

function registerTitle(checked: CheckedRegister, page: Page): string {
  const { register, asAt } = checked;
  const { screen } = page;
  const notice = modelNotice(register);
  const where = whereOf(checked, page).join("  ");
  // The files that were joined have a section of their own.
  const origin = register.sources ? `as at ${asAt}` : `${register.source}, as at ${asAt}`;
  const text = `${screen.span(where, "bold")}  ${screen.span(origin, "dim")}\n`;
  return notice ? text + screen.paragraph(notice, { indent: 2, style: "yellow" }) : text;
}

/** One missing section gives a whole roster the same reasoning, which is said once. */
function peopleText(entries: readonly PersonEntry[], screen: Screen): string {
  let text = "";
  let lastBody = "";
  for (const entry of entries) {
    const row = rowOf(entry);
    const body = row.toChase
      ? "    See the worklist.\n"
      : reasoning(row, screen, 4) + modelQuotes(row, screen, 4);
    const isRepeat = body === lastBody && row.notDecided;
    text += `  ${statusTitle(row, [], screen)}${isRepeat ? "    For the same reason.\n" : body}`;
    if (!row.toChase) text += roleAndDetails(row, screen, 4);
    lastBody = body;
  }
  return text;
}

/** The lines and the people that a register's owner must look at. With neither, it holds the warnings. */
export function ownerBlock(checked: CheckedRegister, people: readonly PersonEntry[], page: Page): string {
  const { screen } = page;
  const omitted = omittedNotice(checked);
  return [
    registerTitle(checked, page),
    ...checked.diagnostics.map((diagnostic) =>
      diagnosticText(quotedFileOf(checked.register), diagnostic, screen),
    ),
    omitted ? screen.paragraph(omitted, { indent: 2 }) : "",
    peopleText(people, screen),
  ].join("");
}

/** Those of whom nothing is needed. */
export function othersBlock(checked: CheckedRegister, people: readonly PersonEntry[], page: Page): string {
  return registerTitle(checked, page) + peopleText(people, page.screen);
}
