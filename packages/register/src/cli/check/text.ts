import type { Decision } from "@attest/rulebook";
import { counted, groupBy, inFigures } from "@attest/rulebook/internal";
import type { Outcome } from "../../check/outcome.js";
import { baseName } from "../../model/layout-sources.js";
import { hasErrors, MAY_BE_THEIRS, omittedNotice } from "../../report/cautions.js";
import { notesOn } from "../../report/downloads.js";
import { owedInWords } from "../../report/owed.js";
import {
  byUrgency,
  entriesOf,
  isIdle,
  isOnlyComingDue,
  type PersonRow,
  quotedFileOf,
  type ReportOptions,
  rowOf,
} from "../../report/row.js";
import { printable } from "../../report/safe-text.js";
import { STATUSES } from "../../report/statuses.js";
import type { Figure, Tally } from "../../report/totals.js";
import { personInWords, rowsInWords, someOf, sourceNameOf } from "../../report/wording.js";
import type { ReportWriter } from "../../report/writer.js";
import { diagnosticText, failureText, quotedLines } from "../terminal/quotes.js";
import { type Screen, statusInWords, styleOf } from "../terminal/screen.js";

export interface TextOptions extends ReportOptions {
  screen: Screen;
  /** Whether to list those who need nothing too. */
  showsAll: boolean;
}

/** A row, with what it is sorted by. The lists run across all registers, so it waits for the last of them. */
interface Waiting extends Pick<Decision, "status" | "dueOn"> {
  /** Where they stand, and who it is. */
  lead: string;
  engagement: string;
  rulebook: string;
  body: string;
}

function waiting(row: PersonRow, label: string, dueOn: string | null, body: string, screen: Screen): Waiting {
  const { decision, name, checked } = row;
  return {
    status: decision.status,
    dueOn,
    lead: `${label}  ${screen.span(personInWords(decision.ref, name), "bold")}`,
    engagement: checked.register.engagementRef,
    rulebook: checked.rulebook.id,
    body: body + warningsFor(row, screen),
  };
}

/** What a reader must know before they act on a row. */
function warningsFor({ checked: { register }, cautions, lines }: PersonRow, screen: Screen): string {
  const warn = (text: string) => screen.paragraph(text, { indent: 2, style: "yellow" });
  const model = register.extraction?.model;
  return (
    (cautions.includes(MAY_BE_THEIRS) ? warn(MAY_BE_THEIRS) : "") +
    (model ? warn(`Read by the model ${model}, from:`) + quotedLines(lines, screen, 2) : "")
  );
}

function standingRow(row: PersonRow, screen: Screen): Waiting {
  const { standing, why, next, toChase } = row;
  const item = (label: string, text: string | null | false) =>
    text ? screen.paragraph(text, { indent: 2, label }) : "";
  const dueOn = toChase || standing === "not_yet_due" ? row.decision.dueOn : null;
  const body =
    // The first line has the due date.
    item("", why.replace(` It was due on ${dueOn}.`, "")) +
    item("Next: ", standing !== "not_yet_due" && next) +
    item("Coming due: ", toChase && owedInWords(row.comingDue));
  return waiting(row, screen.span(statusInWords(standing), styleOf(standing)), dueOn, body, screen);
}

function comingDueRow(row: PersonRow, screen: Screen): Waiting {
  const toFile = screen.paragraph(owedInWords(row.comingDue), { indent: 2, label: "To file: " });
  return {
    ...waiting(row, "coming due", row.comingDue[0]?.dueOn ?? null, toFile, screen),
    status: "not_yet_due",
  };
}

/** Those of whom the same is true stand together, and it is said once. What all rows share is not named. */
function listed(rows: Waiting[], tally: Tally): string[] {
  const [namesEngagements, namesRulebooks] = [tally.engagements.size > 1, tally.hasSeveralRulebooks()];
  const title = ({ lead, engagement, rulebook, dueOn }: Waiting) => {
    const rest = [namesEngagements && engagement, namesRulebooks && rulebook, dueOn && `due ${dueOn}`];
    return `${[lead, ...rest.flatMap((part) => (part ? printable(part) : []))].join("  ")}\n`;
  };
  const groups = groupBy(rows.sort(byUrgency), ({ body }) => body);
  return [...groups].flatMap(([body, alike]) => [...alike.map(title), body]);
}

function emptyWorklist({ totals, doubts, options }: Tally, comingDue: number): string {
  if (totals.registers === 0) return "Nothing was checked, so there is no worklist.";
  if (totals.registersToReview > 0 || totals.failures > 0 || options.passedOver?.length || doubts.size > 0) {
    return "Nobody is on the worklist so far. Somebody may be, once what follows is dealt with.";
  }
  return comingDue > 0 ? "Nobody is on the worklist yet." : "Nobody needs chasing.";
}

/** Of a firm's downloads, the latest alone has its rows counted. */
function sourcesInWords({ sources, downloads }: Tally, showsAll: boolean): string[] {
  const earlier = new Set(downloads?.read.slice(0, -1).flatMap(({ files }) => files.map(({ name }) => name)));
  const latest = [...sources.values()].filter(({ file }) => !earlier.has(file));
  const kinds = groupBy(notesOn(downloads), ({ what }) => what);
  return [
    ...latest.map((each) => `${sourceNameOf({ ...each, file: baseName(each.file) })}: ${rowsInWords(each)}`),
    ...Array.from(kinds, ([what, notes]) => {
      const items = notes.map(({ who, detail }) => (detail ? `${who}, ${detail}` : who));
      return `${what}: ${showsAll ? items.join("; ") : someOf(items, "; ")}.`;
    }),
  ];
}

/** An old register with nobody to chase says nothing of today, so the counts carry their date. */
function countsInWords(tally: Tally, forReview: readonly Waiting[]): string {
  const { counts, people, registers } = tally.totals;
  const figures = STATUSES.filter((status) => counts[status] > 0).map((status) => {
    const { length } = forReview.filter((row) => row.status === status);
    return `${inFigures(counts[status])} ${statusInWords(status)}${length > 0 ? ` (${inFigures(length)} for review)` : ""}`;
  });
  const scope = tally.engagements.size > 1 ? counted(registers, "register") : [...tally.engagements][0];
  return `${scope}, as at ${tally.asAt()}, under ${tally.rulebookNames()}: ${figures.join(", ")}; ${inFigures(people)} in all.`;
}

export function textWriter(options: TextOptions): ReportWriter {
  const { screen, showsAll } = options;
  const rows: Record<Figure | "others", Waiting[]> = {
    toChase: [],
    notDecided: [],
    forReview: [],
    comingDue: [],
    others: [],
  };
  // Registers that are made from the same files share their diagnostics, which are said once.
  const diagnostics = { error: new Set<string>(), warning: new Set<string>() };

  function add(checked: Outcome): string[] {
    if (!checked.ok) return [];
    for (const entry of entriesOf([checked], options)) {
      const list = (["toChase", "notDecided", "forReview"] as const).find((name) => entry[name]);
      if (list) rows[list].push(standingRow(rowOf(entry), screen));
      if (isOnlyComingDue(entry)) rows.comingDue.push(comingDueRow(rowOf(entry), screen));
      else if (!list && showsAll && !isIdle(entry)) rows.others.push(standingRow(rowOf(entry), screen));
    }
    const { register } = checked;
    const source = register.sources ? register.engagementRef : quotedFileOf(register);
    for (const each of checked.diagnostics)
      diagnostics[each.severity].add(diagnosticText(source, each, screen));
    const omitted = omittedNotice(checked);
    const last = hasErrors(checked) ? diagnostics.error : diagnostics.warning;
    if (omitted) last.add(screen.paragraph(`${source}: ${omitted}`, { indent: 2 }));
    return [];
  }

  function* end(tally: Tally): Iterable<string> {
    const headline = tally.headline();
    const paragraphs = (texts: readonly string[]) => texts.map((text) => screen.paragraph(text));
    const section = (title: string, blocks: readonly string[]) =>
      blocks.length > 0 ? [screen.heading(title), ...blocks, "\n"] : [];
    /** Somebody who is on several registers has a row for each, and somebody on the worklist has none elsewhere. */
    const list = (figure: Figure, title: string, what: string) => {
      const [people = 0, { length }] = [headline[figure], rows[figure]];
      const inRows = people === length ? "" : `, in ${counted(length, "row")} here`;
      return section(`${title}: ${inFigures(people)} ${what}${inRows}`, listed(rows[figure], tally));
    };
    yield* list("toChase", "Worklist", "to chase");
    if (headline.toChase === 0)
      yield* section("Worklist", paragraphs([emptyWorklist(tally, rows.comingDue.length)]));
    yield* list("notDecided", "Not decided", "whose facts need mending");
    yield* list("forReview", "For review", "for the owner to look at");
    yield* list("comingDue", "Coming due", "to remind");
    const failures = tally.failures.map((failure) => failureText(failure, screen));
    yield* section(`Not checked: ${inFigures(failures.length)}, and in no count`, failures);
    yield* section("Errors", [...diagnostics.error]);
    yield* section("Warnings", [...diagnostics.warning]);
    yield* section("Everybody else", listed(rows.others, tally));
    yield* section("Sources", paragraphs(sourcesInWords(tally, showsAll)));
    yield screen.paragraph(headline.sentence, { style: "bold" });
    if (tally.totals.registers > 0) yield screen.paragraph(countsInWords(tally, rows.forReview));
    yield* paragraphs(tally.notices());
    if (headline.toChase + headline.notDecided + headline.forReview > 0) {
      yield screen.paragraph("For all about one person, use attest explain.", { style: "dim" });
    }
  }

  return { add, end };
}
