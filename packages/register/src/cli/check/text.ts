import { isOnWorklist } from "@attest/rulebook";
import type { CheckedRegister } from "../../check/outcome.js";
import { personReport } from "../../report/build.js";
import { byUrgency } from "../../report/groups.js";
import type { PersonReport } from "../../report/report.js";
import { STATUSES } from "../../report/statuses.js";
import { addToTotals, type Totals, totalsOf } from "../../report/totals.js";
import { counted, inFigures } from "../../report/wording.js";
import type { ReportWriter } from "../../report/writer.js";
import { failureText } from "../terminal/quotes.js";
import { type Screen, statusInWords, styleOf } from "../terminal/screen.js";
import { summaryOf } from "./summary.js";
import { othersBlock, ownerBlock, worklistRow } from "./text-blocks.js";

/** The worklist runs across all registers, so its rows wait, already laid out, until the last is checked. */
interface Sections {
  worklist: (Pick<PersonReport, "status" | "dueOn"> & { text: string })[];
  review: string[];
  failures: string[];
  warnings: string[];
  others: string[];
  /** The days of the check. */
  days: Set<string>;
  /** The firm's own rulebooks. An illustrative one is named by its notice. */
  rulebooks: Set<string>;
}

function addRegister(sections: Sections, checked: CheckedRegister, screen: Screen): void {
  for (const [index, { status, dueOn }] of checked.decisions.entries()) {
    if (!isOnWorklist(status)) continue;
    sections.worklist.push({
      status,
      dueOn,
      text: worklistRow(personReport(checked, index), checked, screen),
    });
  }
  sections.days.add(checked.asAt);
  if (!checked.rulebook.illustrative) sections.rulebooks.add(checked.rulebook.id);
  if (checked.needsOwnerReview) sections.review.push(ownerBlock(checked, screen));
  else if (checked.diagnostics.length > 0) sections.warnings.push(ownerBlock(checked, screen));
}

function* section(title: string, blocks: readonly string[], screen: Screen): Iterable<string> {
  if (blocks.length > 0) yield screen.heading(title);
  for (const block of blocks) yield `${block}\n`;
}

/** An old register with nobody to chase says nothing of today, so the answer carries its date. */
function asAtInWords(days: ReadonlySet<string>): string {
  const [first, ...later] = [...days].sort();
  return later.length === 0
    ? `That is as at ${first}.`
    : `That is as at days from ${first} to ${later.at(-1)}.`;
}

function emptyWorklist({ days }: Sections, { registers, registersToReview, failures }: Totals): string {
  if (registers === 0) return "Nothing was checked, so there is no worklist.";
  if (registersToReview + failures === 0) return `Nobody needs chasing. ${asAtInWords(days)}`;
  return "Nobody is on the worklist so far. Somebody may be, once what follows is dealt with.";
}

function* worklistSection(sections: Sections, totals: Totals, screen: Screen): Iterable<string> {
  const rows = sections.worklist.sort(byUrgency).map(({ text }) => text);
  yield* rows.length > 0
    ? section(`Worklist: ${inFigures(rows.length)} to chase`, rows, screen)
    : section("Worklist", [screen.paragraph(emptyWorklist(sections, totals))], screen);
}

function countsTable({ counts, people, registers }: Totals, screen: Screen): string {
  const figure = (count: number) => inFigures(count).padStart(inFigures(people).length + 2);
  const rows = STATUSES.map((status) => {
    const style = counts[status] === 0 ? "dim" : styleOf(status);
    return `${figure(counts[status])}  ${screen.span(statusInWords(status), style)}\n`;
  });
  const total = `${figure(people)}  in all, on the ${registers === 1 ? "roster" : "rosters"} of ${counted(registers, "register")}`;
  return `${rows.join("")}${screen.span(total, "bold")}\n`;
}

export function textWriter(screen: Screen, showsAll: boolean): ReportWriter {
  const sections: Sections = {
    worklist: [],
    review: [],
    failures: [],
    warnings: [],
    others: [],
    days: new Set(),
    rulebooks: new Set(),
  };
  const totals = totalsOf([]);
  return {
    add(outcome) {
      addToTotals(totals, outcome);
      if (outcome.ok) addRegister(sections, outcome, screen);
      else sections.failures.push(failureText(outcome, screen));
      const others = outcome.ok && showsAll && othersBlock(outcome, screen);
      if (others) sections.others.push(others);
      return [];
    },
    *end() {
      const { review, failures, warnings, others } = sections;
      yield* worklistSection(sections, totals, screen);
      yield* section(`Open the file: ${counted(review.length, "register")} for owner review`, review, screen);
      yield* section(`Not checked: ${inFigures(failures.length)}, and in no count`, failures, screen);
      yield* section("Warnings", warnings, screen);
      yield* section("Everybody else", others, screen);
      if (totals.registers > 0) yield* section("Counts", [countsTable(totals, screen)], screen);
      yield screen.paragraph(summaryOf(totals), { style: "bold" });
      for (const id of sections.rulebooks) yield screen.paragraph(`Checked under rulebook ${id}.`);
      for (const notice of totals.notices) yield screen.paragraph(notice);
    },
  };
}
