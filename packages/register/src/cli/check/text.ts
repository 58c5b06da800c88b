import type { Decision } from "@attest/rulebook";
import { counted, groupBy, inFigures } from "@attest/rulebook/internal";
import type { CheckedRegister, Outcome } from "../../check/outcome.js";
import { baseName } from "../../model/layout-sources.js";
import { asAtOf } from "../../report/audit-file.js";
import { hasErrors, MAY_BE_THEIRS, omittedNotice, passedOverNotice } from "../../report/cautions.js";
import { type DownloadNote, downloadNotesOf } from "../../report/downloads.js";
import { owedInWords } from "../../report/owed.js";
import { byUrgency, entriesOf, isIdle, isOnlyComingDue, type PersonRow, quotedFileOf, type ReportOptions, rowOf } from "../../report/row.js";
import { STATUSES } from "../../report/statuses.js";
import { Tally, unseenSources } from "../../report/totals.js";
import { personInWords, rowsInWords, someOf, sourceNameOf } from "../../report/wording.js";
import type { ReportWriter } from "../../report/writer.js";
import { diagnosticText, failureText, quotedLines } from "../terminal/quotes.js";
import { type Page, type Screen, statusInWords, styleOf } from "../terminal/screen.js";

export interface TextOptions extends ReportOptions, Page {
  /** Whether to list those who need nothing too. */
  showsAll: boolean;
}

/** A row that is laid out, with what it is sorted by. The lists run across all registers, so it waits for the last. */
interface Waiting extends Pick<Decision, "status" | "dueOn"> {
  title: string;
  body: string;
}

/** Who, where they stand and when it was due, on one line, so that `grep` finds them together. */
function titleOf(row: PersonRow, label: string, dueOn: string | null, { screen, namesRulebooks }: Page): string {
  const { register, rulebook } = row.checked;
  const who = screen.span(personInWords(row.decision.ref, row.name), "bold");
  const rest = [register.engagementRef, namesRulebooks && rulebook.id, dueOn && `due ${dueOn}`];
  return `${label}  ${who}  ${screen.span(rest.filter(Boolean).join("  "))}\n`;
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

function standingRow(row: PersonRow, page: Page): Waiting {
  const { screen } = page;
  const { standing, why, next, toChase, decision: { status, dueOn } } = row;
  const item = (label: string, text: string | null | false) => (text ? screen.paragraph(text, { indent: 2, label }) : "");
  const isAwaited = toChase || standing === "not_yet_due";
  return {
    status,
    dueOn,
    title: titleOf(row, screen.span(statusInWords(standing), styleOf(standing)), isAwaited ? dueOn : null, page),
    body: [
      // The title has the due date.
      item("", isAwaited ? why.replace(` It was due on ${dueOn}.`, "") : why),
      item("Next: ", standing !== "not_yet_due" && next),
      item("Coming due: ", toChase && owedInWords(row.comingDue)),
      warningsFor(row, screen),
    ].join(""),
  };
}

function comingDueRow(row: PersonRow, page: Page): Waiting {
  const dueOn = row.comingDue[0]?.dueOn ?? null;
  const toFile = page.screen.paragraph(owedInWords(row.comingDue), { indent: 2, label: "To file: " });
  const body = toFile + warningsFor(row, page.screen);
  return { status: "not_yet_due", dueOn, title: titleOf(row, "coming due", dueOn, page), body };
}

/** Those of whom the same is true stand together, and it is said once. */
function listed(rows: Waiting[]): string[] {
  const alike = groupBy(rows.sort(byUrgency), ({ body }) => body);
  return [...alike].flatMap(([body, group]) => [...group.map(({ title }) => title), body]);
}

class TextReport implements ReportWriter {
  readonly #rows: Record<"toChase" | "notDecided" | "forReview" | "comingDue" | "others", Waiting[]> = {
    toChase: [],
    notDecided: [],
    forReview: [],
    comingDue: [],
    others: [],
  };
  /** Registers that are made from the same files share their diagnostics, which are said once. */
  readonly #diagnostics = { error: new Set<string>(), warning: new Set<string>() };
  readonly #failures: string[] = [];
  readonly #sources: string[] = [];
  readonly #checks: { asAt: string; rulebookId: string }[] = [];
  readonly #unseenSources = unseenSources();
  readonly #tally: Tally;
  #downloads: DownloadNote[] = [];

  constructor(readonly options: TextOptions) {
    this.#tally = new Tally(options);
  }

  add(outcome: Outcome): string[] {
    this.#tally.add(outcome);
    if (outcome.ok) {
      this.#addPeople(outcome);
      this.#addInputs(outcome);
    } else this.#failures.push(failureText(outcome, this.options.screen));
    return [];
  }

  #addPeople(checked: CheckedRegister): void {
    const { options } = this;
    for (const entry of entriesOf([checked], options)) {
      const list = (["toChase", "notDecided", "forReview"] as const).find((name) => entry[name]);
      if (list) this.#rows[list].push(standingRow(rowOf(entry), options));
      if (isOnlyComingDue(entry)) this.#rows.comingDue.push(comingDueRow(rowOf(entry), options));
      else if (!list && options.showsAll && !isIdle(entry)) this.#rows.others.push(standingRow(rowOf(entry), options));
    }
  }

  #addInputs(checked: CheckedRegister): void {
    const { screen } = this.options;
    const { register, asAt, rulebook } = checked;
    const source = register.sources ? register.engagementRef : quotedFileOf(register);
    for (const each of checked.diagnostics) this.#diagnostics[each.severity].add(diagnosticText(source, each, screen));
    const omitted = omittedNotice(checked);
    if (omitted) this.#diagnostics[hasErrors(checked) ? "error" : "warning"].add(screen.paragraph(`${source}: ${omitted}`, { indent: 2 }));
    for (const each of this.#unseenSources(checked)) {
      this.#sources.push(screen.paragraph(`${sourceNameOf({ ...each, file: baseName(each.file) })}: ${rowsInWords(each)}`));
    }
    if (this.#downloads.length === 0) this.#downloads = downloadNotesOf([checked]);
    this.#checks.push({ asAt, rulebookId: rulebook.id });
  }

  #emptyWorklist(): string {
    const { registers, registersToReview, failures } = this.#tally.totals;
    if (registers === 0) return "Nothing was checked, so there is no worklist.";
    if (registersToReview > 0 || failures > 0 || this.options.passedOver?.length || this.#tally.doubts.size > 0) {
      return "Nobody is on the worklist so far. Somebody may be, once what follows is dealt with.";
    }
    return this.#rows.comingDue.length > 0 ? "Nobody is on the worklist yet." : "Nobody needs chasing.";
  }

  #downloadsText(): string[] {
    const { screen, showsAll } = this.options;
    return Array.from(groupBy(this.#downloads, ({ what }) => what), ([what, notes]) => {
      const items = notes.map(({ who, detail }) => (detail ? `${who}, ${detail}` : who));
      return screen.paragraph(`${what}: ${showsAll ? items.join("; ") : someOf(items, "; ")}.`);
    });
  }

  /** An old register with nobody to chase says nothing of today, so the counts carry their date. */
  #countsText(): string {
    const { counts, people, registers } = this.#tally.totals;
    const figures = STATUSES.filter((status) => counts[status] > 0).map(
      (status) => `${inFigures(counts[status])} ${statusInWords(status)}`,
    );
    const rulebooks = [...new Set(this.#checks.map(({ rulebookId }) => rulebookId))].join(", ");
    return `As at ${asAtOf(this.#checks)}, under ${rulebooks}: ${figures.join(", ")}; ${inFigures(people)} in all, on ${counted(registers, "register")}.`;
  }

  *end(): Iterable<string> {
    const { screen } = this.options;
    const { totals } = this.#tally;
    const rows = this.#rows;
    const { toChase, notDecided, forReview, comingDue = 0, sentence } = this.#tally.headline();
    const section = (title: string, blocks: readonly string[]) =>
      blocks.length > 0 ? [screen.heading(title), ...blocks, "\n"] : [];
    /** Somebody who is on several registers has a row for each, and somebody on the worklist has none elsewhere. */
    const list = (title: string, people: number, what: string, waiting: Waiting[]) =>
      section(
        `${title}: ${inFigures(people)} ${what}${people === waiting.length ? "" : `, in ${counted(waiting.length, "row")} here`}`,
        listed(waiting),
      );
    yield* list("Worklist", toChase, "to chase", rows.toChase);
    if (toChase === 0) yield* section("Worklist", [screen.paragraph(this.#emptyWorklist())]);
    yield* list("Not decided", notDecided, "whose facts need mending", rows.notDecided);
    yield* list("For review", forReview, "for the owner to look at", rows.forReview);
    yield* list("Coming due", comingDue, "to remind", rows.comingDue);
    yield* section(`Not checked: ${inFigures(totals.failures)}, and in no count`, this.#failures);
    yield* section("Errors", [...this.#diagnostics.error]);
    yield* section("Warnings", [...this.#diagnostics.warning]);
    yield* section("Everybody else", listed(rows.others));
    yield* section("Sources", [...this.#sources, ...this.#downloadsText()]);
    yield screen.paragraph(sentence, { style: "bold" });
    if (totals.registers > 0) yield screen.paragraph(this.#countsText());
    const passedOver = passedOverNotice(this.options);
    if (passedOver) yield screen.paragraph(passedOver, { style: "yellow" });
    for (const notice of totals.notices) yield screen.paragraph(notice);
    if (toChase + notDecided + forReview > 0) yield screen.paragraph("For all about one person, use attest explain.", { style: "dim" });
  }
}

export function textWriter(options: TextOptions): ReportWriter {
  return new TextReport(options);
}
