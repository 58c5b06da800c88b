// The list for a mail merge. It leaves the firm's compliance team, so it holds nothing that anybody declared.
import type { IsoDate } from "@attest/rulebook";
import { counted, groupBy, inFigures } from "@attest/rulebook/internal";
import type { CheckedRegister, Outcome } from "../check/outcome.js";
import { referenceKey } from "../model/references.js";
import { hasErrors, noticesOf } from "./cautions.js";
import { cycleInWords, type OwedReturn, overdueOf } from "./owed.js";
import { carriedColumnsOf, detailOf, entriesOf, type PersonEntry, type ReportOptions } from "./row.js";
import { carriedHeaders, csvHeader, csvLine } from "./safe-text.js";
import { someOf } from "./wording.js";
import { type ReportWriter, writeAll } from "./writer.js";

/**
 * What to ask of one person, across all their engagements and rulebooks.
 *
 * @public
 */
export interface Reminder {
  /** Who it is, as the first roster that has them writes it. */
  ref: string;
  /** What the register calls them, if it says. */
  name: string | null;
  /** The cells that a layout carries, such as their e-mail address, by their headers. */
  details: Record<string, string>;
  /** The earliest due date of what they owe. */
  dueOn: IsoDate;
  /** The days since then, or 0 if nothing is overdue yet. */
  daysOverdue: number;
  /** Each return that is asked for, in words. */
  owed: string;
  /** A short, polite request for them. */
  message: string;
  /** What the sender must know before they send it. */
  cautions: string[];
}

/**
 * Whom to ask for a return, and how many were left out.
 *
 * @public
 */
export interface Reminders {
  /** One for each person, the longest overdue first. */
  reminders: Reminder[];
  /**
   * How many people get no reminder. `alreadyFiled` counts those on the worklist who have filed all that they owe.
   * `errors` counts those who owe a return on a register with errors, since a line that was not read may be that
   * return.
   */
  heldBack: { alreadyFiled: number; errors: number };
  /** Those figures in words. */
  sentence: string;
}

/** One return, with what asks for it. */
interface Request extends OwedReturn {
  engagement: string;
  rulebook: string;
}

interface Recipient extends Pick<Reminder, "ref" | "name" | "details"> {
  requests: Request[];
  cautions: string[];
}

const FILED_LATER = "Facts dated after the day of the check were set aside. They may have filed since.";

function messageFor(overdue: string, comingDue: string): string {
  return [
    overdue && `We do not yet have your return for: ${overdue}. Please file as soon as you can.`,
    comingDue && `Your return will soon be due for: ${comingDue}. Please file by the due date.`,
    "If you have already done so, please let us know. Thank you.",
  ]
    .filter(Boolean)
    .join(" ");
}

function heldBackInWords(alreadyFiled: number, errors: number): string {
  const why = [
    alreadyFiled > 0 && `${inFigures(alreadyFiled)} who already filed`,
    errors > 0 && `${inFigures(errors)} whose register has errors`,
  ].filter(Boolean);
  return `${inFigures(alreadyFiled + errors)} held back${why.length > 0 ? `: ${why.join(", and ")}` : ""}.`;
}

/** Gathers the reminders as the outcomes arrive, and keeps none of them. */
class ReminderList {
  readonly #recipients = new Map<string, Recipient>();
  readonly #onWorklist = new Set<string>();
  readonly #heldForErrors = new Set<string>();
  readonly #engagements = new Set<string>();
  readonly #rulebooks = new Set<string>();
  readonly #notChecked = new Set<string>();

  constructor(readonly options: ReportOptions) {}

  add(outcome: Outcome): void {
    if (outcome.ok) this.#addRegister(outcome);
    else this.#notChecked.add(outcome.source);
  }

  #addRegister(checked: CheckedRegister): void {
    const engagement = checked.register.engagementRef;
    const rulebook = checked.rulebook.name ?? checked.rulebook.id;
    this.#engagements.add(engagement);
    this.#rulebooks.add(rulebook);
    const isHeldBack = hasErrors(checked);
    const notices = noticesOf(checked);
    for (const entry of entriesOf([checked], this.options)) {
      if (!entry.toChase && entry.comingDue.length === 0) continue;
      const key = referenceKey(entry.decision.ref);
      const owed = [...overdueOf(entry.decision), ...entry.comingDue];
      if (owed.length === 0) this.#onWorklist.add(key);
      else if (isHeldBack) this.#heldForErrors.add(key);
      else {
        const recipient = this.#recipientOf(key, entry);
        for (const each of owed) recipient.requests.push({ ...each, engagement, rulebook });
        recipient.cautions.push(...notices);
        if (entry.decision.findings.some(({ code }) => code === "later_facts_set_aside"))
          recipient.cautions.push(FILED_LATER);
      }
    }
  }

  #recipientOf(key: string, { decision: { ref }, name, details }: PersonEntry): Recipient {
    const recipient = this.#recipients.get(key) ?? { ref, name, details, requests: [], cautions: [] };
    recipient.name ??= name;
    recipient.details = { ...details, ...recipient.details };
    this.#recipients.set(key, recipient);
    return recipient;
  }

  /** A return that several engagements ask for is named once. What the whole check shares is not named. */
  #inWords(requests: readonly Request[]): string {
    const returns = groupBy(requests, (each) => `${each.rulebook} ${cycleInWords(each)} ${each.dueOn}`);
    return Array.from(returns.values(), (same) => {
      const [first] = same;
      const engagements = [...new Set(same.map(({ engagement }) => engagement))].join(" and ");
      const askedBy = [this.#rulebooks.size > 1 && first.rulebook, this.#engagements.size > 1 && engagements];
      return `${cycleInWords(first)} (${[...askedBy.filter(Boolean), `due ${first.dueOn}`].join(", ")})`;
    }).join(", ");
  }

  #cautionsOfCheck(): string[] {
    const { passedOver = [] } = this.options;
    return [
      this.#notChecked.size > 0 && `Not checked: ${someOf([...this.#notChecked])}.`,
      passedOver.length > 0 && `Left out, being in another format: ${someOf(passedOver)}.`,
    ].filter((caution) => caution !== false);
  }

  result(): Reminders {
    const ofCheck = this.#cautionsOfCheck();
    const reminders = Array.from(this.#recipients.values(), ({ requests, cautions, ...who }): Reminder => {
      const sorted = requests.toSorted((a, b) => Date.parse(a.dueOn) - Date.parse(b.dueOn));
      const { dueOn, daysOverdue } = sorted[0] as Request;
      const overdue = this.#inWords(sorted.filter((each) => each.daysOverdue > 0));
      const comingDue = this.#inWords(sorted.filter((each) => each.daysOverdue === 0));
      return {
        ...who,
        dueOn,
        daysOverdue,
        owed: [overdue, comingDue].filter(Boolean).join(", "),
        message: messageFor(overdue, comingDue),
        cautions: [...new Set(cautions), ...ofCheck],
      };
    }).sort((a, b) => Date.parse(a.dueOn) - Date.parse(b.dueOn));

    const owesNothing = (key: string) => !this.#recipients.has(key) && !this.#heldForErrors.has(key);
    const alreadyFiled = [...this.#onWorklist].filter(owesNothing).length;
    const errors = this.#heldForErrors.size;
    const sentence = `${counted(reminders.length, "reminder")}. ${heldBackInWords(alreadyFiled, errors)}`;
    return { reminders, heldBack: { alreadyFiled, errors }, sentence };
  }
}

/**
 * Lists each person from whom a return is needed, once. Nobody is asked for a return that they have filed, late
 * or not, or for one on a register with errors. attest sends nothing.
 *
 * @example
 * ```ts
 * const sheet = new TextEncoder().encode("person,role,cycle opened,filed\nP-1,engagement_lead,2025-11-03,\n");
 * const { reminders } = remindersOf(await checkFile(sheet, { asAt: "2026-05-12" }));
 * reminders[0]?.owed; // => "cycle to 2026-05-02 (due 2026-05-02)"
 * ```
 *
 * @public
 */
export function remindersOf(outcomes: readonly Outcome[], options: ReportOptions = {}): Reminders {
  const list = new ReminderList(options);
  for (const outcome of outcomes) list.add(outcome);
  return list.result();
}

const WHO = ["person_ref", "name"];
const WHAT = ["due_on", "days_overdue", "owed", "message", "caution"];

function* csvLines(reminders: readonly Reminder[], carried: readonly string[]): Iterable<string> {
  yield csvHeader([...WHO, ...carriedHeaders(carried, [...WHO, ...WHAT]), ...WHAT]);
  for (const reminder of reminders) {
    const { ref, name, dueOn, daysOverdue, owed, message, cautions } = reminder;
    const details = carried.map((header) => detailOf(reminder, header));
    yield csvLine([ref, name, ...details, dueOn, daysOverdue, owed, message, cautions.join(" ")]);
  }
}

export function remindersWriter(options: ReportOptions, carried: readonly string[]): ReportWriter {
  const list = new ReminderList(options);
  let sentence = "";
  return {
    add(outcome) {
      list.add(outcome);
      return [];
    },
    end() {
      const result = list.result();
      sentence = result.sentence;
      return csvLines(result.reminders, carried);
    },
    remark: () => sentence,
  };
}

/**
 * Writes the same text as `attest check --format reminders`: the reminders of {@link remindersOf}, as a CSV file
 * for a mail merge.
 *
 * @example
 * ```ts
 * remindersReport([]).includes("person_ref,name,due_on"); // => true
 * ```
 *
 * @public
 */
export function remindersReport(outcomes: readonly Outcome[], options: ReportOptions = {}): string {
  return writeAll(remindersWriter(options, carriedColumnsOf(outcomes)), outcomes);
}
