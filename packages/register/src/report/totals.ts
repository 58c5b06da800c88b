import type { IsoDate, Rulebook } from "@attest/rulebook";
import { counted, inFigures } from "@attest/rulebook/internal";
import type { NotChecked, Outcome } from "../check/outcome.js";
import type { Downloads } from "../model/downloads.js";
import type { SourceSummary } from "../model/register.js";
import { doubtsOf, hasErrors, noticesOf, passedOverNotice } from "./cautions.js";
import { byPerson, type Named } from "./people.js";
import type { Counts } from "./report.js";
import { checkedOptions, entriesOf, isOnlyComingDue, type ReportOptions } from "./row.js";
import { countStatuses, noCounts } from "./statuses.js";
import { daysInWords } from "./wording.js";

/** What a whole check came to. */
export interface Totals {
  /** The registers that were checked. */
  registers: number;
  /** Those of them that need their owner's review. */
  registersToReview: number;
  /** The files and registers that were not checked. */
  failures: number;
  /** The people on the rosters. Somebody on two rosters counts twice. */
  people: number;
  /** Those of them who are on the worklist. */
  worklist: number;
  /** How many of `people` have each status. */
  counts: Counts;
  /** What a reader must be told, each once: illustrative rulebooks, and what a model read. */
  notices: Set<string>;
}

/**
 * Adds up a check.
 *
 * @example
 * ```ts
 * const outcomes = await checkFile(new TextEncoder().encode("Dear all,"), { name: "mail.txt" });
 * totalsOf(outcomes).failures; // => 1
 * ```
 */
export function totalsOf(outcomes: readonly Outcome[]): Totals {
  return new Tally().addAll(outcomes).totals;
}

/**
 * The result of a check, counted in people. Somebody who is on several registers, or under several rulebooks,
 * counts once in each figure that is true of them.
 */
export interface Headline {
  /** How many are on the worklist. */
  toChase: number;
  /** How many could not be decided. Any of them may need chasing. */
  notDecided: number;
  /** How many were decided, and have something for the owner to look at. They may be on the worklist too. */
  forReview: number;
  /**
   * How many have a return coming due on a register where they are not on the worklist. Present if `dueWithin` was
   * given.
   */
  comingDue?: number;
  /**
   * The figures in words. It also counts any registers with errors, inputs that were not checked and documents that
   * were left out, and says if a rulebook passes over a period or finds no returns.
   */
  sentence: string;
}

export type Figure = "toChase" | "notDecided" | "forReview" | "comingDue";

/** What there is to say of a whole check. It is gathered as the outcomes arrive, and keeps no register. */
export class Tally {
  readonly totals: Totals = {
    registers: 0,
    registersToReview: 0,
    failures: 0,
    people: 0,
    worklist: 0,
    counts: noCounts(),
    notices: new Set(),
  };
  /** Those behind each figure of the headline. */
  readonly #people: Record<Figure, Named[]> = { toChase: [], notDecided: [], forReview: [], comingDue: [] };
  /** Why the check may be wrong as a whole. */
  readonly doubts = new Set<string>();
  readonly failures: NotChecked[] = [];
  readonly engagements = new Set<string>();
  readonly rulebooks = new Set<Rulebook>();
  readonly days = new Set<IsoDate>();
  /** The registers that a layout's sources make share those sources, and their downloads. */
  readonly sources = new Map<string, SourceSummary>();
  downloads: Downloads | undefined;
  registersWithErrors = 0;

  constructor(readonly options: ReportOptions = {}) {
    checkedOptions(options);
  }

  add(outcome: Outcome): void {
    const { totals } = this;
    if (!outcome.ok) {
      totals.failures = this.failures.push(outcome);
      return;
    }
    const { engagementRef, sources = [], downloads } = outcome.register;
    this.engagements.add(engagementRef);
    this.rulebooks.add(outcome.rulebook);
    this.days.add(outcome.asAt);
    for (const source of sources) this.sources.set(JSON.stringify(source), source);
    this.downloads ??= downloads;
    totals.registers += 1;
    if (outcome.needsOwnerReview) totals.registersToReview += 1;
    if (hasErrors(outcome)) this.registersWithErrors += 1;
    totals.people += outcome.register.attesters.length;
    totals.worklist += outcome.worklist.length;
    countStatuses(outcome.decisions, totals.counts);
    for (const notice of noticesOf(outcome)) totals.notices.add(notice);
    for (const [brief] of doubtsOf(outcome)) this.doubts.add(brief);
    for (const entry of entriesOf([outcome], this.options)) {
      const person = { ref: entry.decision.ref, name: entry.name };
      if (entry.toChase) this.#people.toChase.push(person);
      if (entry.notDecided) this.#people.notDecided.push(person);
      if (entry.forReview) this.#people.forReview.push(person);
      if (isOnlyComingDue(entry)) this.#people.comingDue.push(person);
    }
  }

  addAll(outcomes: readonly Outcome[]): this {
    for (const outcome of outcomes) this.add(outcome);
    return this;
  }

  /** The day of the check, or the span of days where registers differ. */
  asAt(): string {
    return daysInWords(this.days);
  }

  /** Each rulebook that was applied, with the firm's label for its edition. */
  rulebookNames(): string {
    return [
      ...new Set(Array.from(this.rulebooks, ({ id, version }) => (version ? `${id} (${version})` : id))),
    ].join(", ");
  }

  hasSeveralRulebooks(): boolean {
    return new Set(Array.from(this.rulebooks, ({ id }) => id)).size > 1;
  }

  /** What stands under the headline. */
  notices(): string[] {
    return [passedOverNotice(this.options) ?? [], ...this.totals.notices].flat();
  }

  headline(): Headline {
    const count = (figure: Figure) =>
      (this.totals.registers > 1 ? byPerson(this.#people[figure], (who) => who) : this.#people[figure])
        .length;
    const figures = {
      toChase: count("toChase"),
      notDecided: count("notDecided"),
      forReview: count("forReview"),
      ...(this.options.dueWithin !== undefined && { comingDue: count("comingDue") }),
    };
    return { ...figures, sentence: this.#inWords(figures) };
  }

  #inWords({ toChase, notDecided, forReview, comingDue }: Omit<Headline, "sentence">): string {
    const { registers, people, failures } = this.totals;
    if (registers === 0) return "Nothing was checked.";
    const { dueWithin = 0, passedOver = [] } = this.options;
    const whom = registers === 1 ? counted(people, "person", "people") : "everybody checked";
    const soon =
      comingDue === undefined
        ? ""
        : `, ${inFigures(comingDue)} coming due within ${counted(dueWithin, "day")}`;
    const sentence = (count: number, one: string, many: string, rest: string) =>
      count > 0 ? [`${counted(count, one, many)} ${rest}.`] : [];
    return [
      `Of ${whom}: ${inFigures(toChase)} to chase, ${inFigures(notDecided)} not decided, ${inFigures(forReview)} for review${soon}.`,
      ...sentence(this.registersWithErrors, "register has", "registers have", "errors"),
      ...sentence(failures, "input was", "inputs were", "not checked"),
      ...sentence(passedOver.length, "document was", "documents were", "left out"),
      ...this.doubts,
    ].join(" ");
  }
}

/**
 * Counts the people to chase, those who could not be decided, and those for review.
 *
 * @example
 * ```ts
 * const sheet = new TextEncoder().encode("person,role,cycle opened,filed\nP-1,pilot,2025-11-03,\n");
 * const { sentence } = headlineOf(await checkFile(sheet, { asAt: "2026-06-30" }));
 * sentence; // => "Of 1 person: 0 to chase, 1 not decided, 0 for review."
 * ```
 */
export function headlineOf(outcomes: readonly Outcome[], options: ReportOptions = {}): Headline {
  return new Tally(options).addAll(outcomes).headline();
}

/** What became of the rows of each file that a layout's sources read, each once. */
export function sourcesOf(outcomes: readonly Outcome[]): SourceSummary[] {
  return [...new Tally().addAll(outcomes).sources.values()];
}
