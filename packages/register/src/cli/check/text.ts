import type { Decision } from "@attest/rulebook";
import { counted, inFigures } from "@attest/rulebook/internal";
import type { CheckedRegister } from "../../check/outcome.js";
import type { SourceSummary } from "../../model/register.js";
import { passedOverNotice } from "../../report/cautions.js";
import {
  byUrgency,
  entriesOf,
  isOnlyComingDue,
  type PersonEntry,
  type ReportOptions,
  rowOf,
} from "../../report/row.js";
import { STATUSES } from "../../report/statuses.js";
import { Tally, type Totals, unseenSources } from "../../report/totals.js";
import { rowsInWords, sourceNameOf } from "../../report/wording.js";
import type { ReportWriter } from "../../report/writer.js";
import { failureText } from "../terminal/quotes.js";
import { type Page, type Screen, statusInWords, styleOf } from "../terminal/screen.js";
import { comingDueRow, othersBlock, ownerBlock, worklistRow } from "./text-blocks.js";

/** A row that is laid out, with what it is sorted by. */
type Waiting = Pick<Decision, "status" | "dueOn"> & { text: string };

/** The worklist runs across all registers, so its rows wait, already laid out, until the last is checked. */
interface Sections {
  worklist: Waiting[];
  comingDue: Waiting[];
  review: string[];
  failures: string[];
  warnings: string[];
  others: string[];
  sources: SourceSummary[];
  /** The days of the check. */
  days: Set<string>;
  /** The firm's own rulebooks. An illustrative one is named by its notice. */
  rulebooks: Set<string>;
}

export interface TextOptions extends ReportOptions, Page {
  /** Whether to list those who need nothing too. */
  showsAll: boolean;
}

function addRegister(sections: Sections, checked: CheckedRegister, options: TextOptions): void {
  const forOwner: PersonEntry[] = [];
  const others: PersonEntry[] = [];
  for (const entry of entriesOf([checked], options)) {
    const { status, dueOn } = entry.decision;
    if (entry.toChase) sections.worklist.push({ status, dueOn, text: worklistRow(rowOf(entry), options) });
    if (isOnlyComingDue(entry)) {
      const text = comingDueRow(rowOf(entry), options);
      sections.comingDue.push({ status: "not_yet_due", dueOn: entry.comingDue[0]?.dueOn ?? null, text });
    }
    if (entry.notDecided || entry.forReview) forOwner.push(entry);
    else if (options.showsAll && !entry.toChase && !isOnlyComingDue(entry)) others.push(entry);
  }
  sections.days.add(checked.asAt);
  if (!checked.rulebook.illustrative) sections.rulebooks.add(checked.rulebook.id);
  if (checked.needsOwnerReview) sections.review.push(ownerBlock(checked, forOwner, options));
  else if (checked.diagnostics.length > 0) sections.warnings.push(ownerBlock(checked, [], options));
  if (others.length > 0) sections.others.push(othersBlock(checked, others, options));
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

function emptyWorklist({ days, comingDue }: Sections, { totals, options }: Tally): string {
  const { registers, registersToReview, failures } = totals;
  if (registers === 0) return "Nothing was checked, so there is no worklist.";
  if (registersToReview > 0 || failures > 0 || options.passedOver?.length) {
    return "Nobody is on the worklist so far. Somebody may be, once what follows is dealt with.";
  }
  return `${comingDue.length > 0 ? "Nobody is on the worklist yet." : "Nobody needs chasing."} ${asAtInWords(days)}`;
}

/** Somebody who is on several registers has a row for each. */
function listSection(title: string, people: number, rows: Waiting[], screen: Screen): Iterable<string> {
  const texts = rows.sort(byUrgency).map(({ text }) => text);
  return section(
    people === rows.length ? title : `${title}, in ${counted(rows.length, "row")}`,
    texts,
    screen,
  );
}

function sourcesText(sources: readonly SourceSummary[], screen: Screen): string {
  return sources
    .map((source) => screen.paragraph(`${sourceNameOf(source)}: ${rowsInWords(source)}`))
    .join("");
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

function* reportText(sections: Sections, tally: Tally, screen: Screen): Iterable<string> {
  const { worklist, review, failures, warnings, others, sources } = sections;
  const { totals } = tally;
  const { toChase, comingDue = 0, sentence } = tally.headline();
  yield* worklist.length > 0
    ? listSection(`Worklist: ${inFigures(toChase)} to chase`, toChase, worklist, screen)
    : section("Worklist", [screen.paragraph(emptyWorklist(sections, tally))], screen);
  yield* listSection(`Coming due: ${inFigures(comingDue)} to remind`, comingDue, sections.comingDue, screen);
  yield* section(`Open the file: ${counted(review.length, "register")} for owner review`, review, screen);
  yield* section(`Not checked: ${inFigures(failures.length)}, and in no count`, failures, screen);
  yield* section("Warnings", warnings, screen);
  yield* section("Everybody else", others, screen);
  if (sources.length > 0) yield* section("Sources", [sourcesText(sources, screen)], screen);
  if (totals.registers > 0) yield* section("Counts", [countsTable(totals, screen)], screen);
  yield screen.paragraph(sentence, { style: "bold" });
  const passedOver = passedOverNotice(tally.options);
  if (passedOver) yield screen.paragraph(passedOver, { style: "yellow" });
  for (const id of sections.rulebooks) yield screen.paragraph(`Checked under rulebook ${id}.`);
  for (const notice of totals.notices) yield screen.paragraph(notice);
}

export function textWriter(options: TextOptions): ReportWriter {
  const sections: Sections = {
    worklist: [],
    comingDue: [],
    review: [],
    failures: [],
    warnings: [],
    others: [],
    sources: [],
    days: new Set(),
    rulebooks: new Set(),
  };
  const tally = new Tally(options);
  const sourcesToList = unseenSources();
  return {
    add(outcome) {
      tally.add(outcome);
      sections.sources.push(...sourcesToList(outcome));
      if (outcome.ok) addRegister(sections, outcome, options);
      else sections.failures.push(failureText(outcome, options.screen));
      return [];
    },
    end: () => reportText(sections, tally, options.screen),
  };
}
