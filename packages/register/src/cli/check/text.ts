import type { Decision } from "@attest/rulebook";
import { counted, groupBy, inFigures } from "@attest/rulebook/internal";
import type { CheckedRegister, Outcome } from "../../check/outcome.js";
import { baseName } from "../../model/layout-sources.js";
import { asAtOf } from "../../report/audit-file.js";
import { hasErrors, MAY_BE_THEIRS, omittedNotice, passedOverNotice } from "../../report/cautions.js";
import { type DownloadNote, downloadNotesOf } from "../../report/downloads.js";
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
import { Tally, unseenSources } from "../../report/totals.js";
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
  readonly #days: { asAt: string }[] = [];
  readonly #engagements = new Set<string>();
  readonly #rulebooks = new Set<string>();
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
      if (list) this.#rows[list].push(standingRow(rowOf(entry), options.screen));
      if (isOnlyComingDue(entry)) this.#rows.comingDue.push(comingDueRow(rowOf(entry), options.screen));
      else if (!list && options.showsAll && !isIdle(entry))
        this.#rows.others.push(standingRow(rowOf(entry), options.screen));
    }
  }

  #addInputs(checked: CheckedRegister): void {
    const { screen } = this.options;
    const { register, asAt, rulebook } = checked;
    const source = register.sources ? register.engagementRef : quotedFileOf(register);
    for (const each of checked.diagnostics)
      this.#diagnostics[each.severity].add(diagnosticText(source, each, screen));
    const omitted = omittedNotice(checked);
    if (omitted)
      this.#diagnostics[hasErrors(checked) ? "error" : "warning"].add(
        screen.paragraph(`${source}: ${omitted}`, { indent: 2 }),
      );
    // Of a firm's downloads, the latest alone has its rows counted here.
    const earlier = new Set(
      register.downloads?.read.slice(0, -1).flatMap(({ files }) => files.map(({ name }) => name)),
    );
    for (const each of this.#unseenSources(checked).filter(({ file }) => !earlier.has(file))) {
      this.#sources.push(
        screen.paragraph(`${sourceNameOf({ ...each, file: baseName(each.file) })}: ${rowsInWords(each)}`),
      );
    }
    if (this.#downloads.length === 0) this.#downloads = downloadNotesOf([checked]);
    this.#days.push({ asAt });
    this.#engagements.add(register.engagementRef);
    this.#rulebooks.add(rulebook.id);
  }

  #emptyWorklist(): string {
    const { registers, registersToReview, failures } = this.#tally.totals;
    if (registers === 0) return "Nothing was checked, so there is no worklist.";
    if (
      registersToReview > 0 ||
      failures > 0 ||
      this.options.passedOver?.length ||
      this.#tally.doubts.size > 0
    ) {
      return "Nobody is on the worklist so far. Somebody may be, once what follows is dealt with.";
    }
    return this.#rows.comingDue.length > 0 ? "Nobody is on the worklist yet." : "Nobody needs chasing.";
  }

  #downloadsText(): string[] {
    const { screen, showsAll } = this.options;
    return Array.from(
      groupBy(this.#downloads, ({ what }) => what),
      ([what, notes]) => {
        const items = notes.map(({ who, detail }) => (detail ? `${who}, ${detail}` : who));
        return screen.paragraph(`${what}: ${showsAll ? items.join("; ") : someOf(items, "; ")}.`);
      },
    );
  }

  /** Those of whom the same is true stand together, and it is said once. What all rows share is not named. */
  #listed(rows: Waiting[]): string[] {
    const title = ({ lead, engagement, rulebook, dueOn }: Waiting) => {
      const rest = [
        this.#engagements.size > 1 && engagement,
        this.#rulebooks.size > 1 && rulebook,
        dueOn && `due ${dueOn}`,
      ];
      return `${[lead, ...rest.flatMap((part) => (part ? printable(part) : []))].join("  ")}\n`;
    };
    return [...groupBy(rows.sort(byUrgency), ({ body }) => body)].flatMap(([body, alike]) => [
      ...alike.map(title),
      body,
    ]);
  }

  /** An old register with nobody to chase says nothing of today, so the counts carry their date. */
  #countsText(): string {
    const { counts, people, registers } = this.#tally.totals;
    const figures = STATUSES.filter((status) => counts[status] > 0).map((status) => {
      const { length } = this.#rows.forReview.filter((row) => row.status === status);
      return `${inFigures(counts[status])} ${statusInWords(status)}${length > 0 ? ` (${inFigures(length)} for review)` : ""}`;
    });
    const scope = this.#engagements.size > 1 ? counted(registers, "register") : [...this.#engagements][0];
    return `${scope}, as at ${asAtOf(this.#days)}, under ${[...this.#rulebooks].join(", ")}: ${figures.join(", ")}; ${inFigures(people)} in all.`;
  }

  *end(): Iterable<string> {
    const { screen } = this.options;
    const { totals } = this.#tally;
    const rows = this.#rows;
    const { toChase, notDecided, forReview, comingDue = 0, sentence } = this.#tally.headline();
    const section = (title: string, blocks: readonly string[]) =>
      blocks.length > 0 ? [screen.heading(title), ...blocks, "\n"] : [];
    /** Somebody who is on several registers has a row for each, and somebody on the worklist has none elsewhere. */
    const list = (title: string, people: number, what: string, own: Waiting[]) =>
      section(
        `${title}: ${inFigures(people)} ${what}${people === own.length ? "" : `, in ${counted(own.length, "row")} here`}`,
        this.#listed(own),
      );
    yield* list("Worklist", toChase, "to chase", rows.toChase);
    if (toChase === 0) yield* section("Worklist", [screen.paragraph(this.#emptyWorklist())]);
    yield* list("Not decided", notDecided, "whose facts need mending", rows.notDecided);
    yield* list("For review", forReview, "for the owner to look at", rows.forReview);
    yield* list("Coming due", comingDue, "to remind", rows.comingDue);
    yield* section(`Not checked: ${inFigures(totals.failures)}, and in no count`, this.#failures);
    yield* section("Errors", [...this.#diagnostics.error]);
    yield* section("Warnings", [...this.#diagnostics.warning]);
    yield* section("Everybody else", this.#listed(rows.others));
    yield* section("Sources", [...this.#sources, ...this.#downloadsText()]);
    yield screen.paragraph(sentence, { style: "bold" });
    if (totals.registers > 0) yield screen.paragraph(this.#countsText());
    const passedOver = passedOverNotice(this.options);
    if (passedOver) yield screen.paragraph(passedOver, { style: "yellow" });
    for (const notice of totals.notices) yield screen.paragraph(notice);
    if (toChase + notDecided + forReview > 0)
      yield screen.paragraph("For all about one person, use attest explain.", { style: "dim" });
  }
}

export function textWriter(options: TextOptions): ReportWriter {
  return new TextReport(options);
}
