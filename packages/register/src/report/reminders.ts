// The list for a mail merge. It leaves the firm's compliance team, so it holds nothing that anybody declared.
import type { IsoDate } from "@attest/rulebook";
import { counted, groupBy, inFigures } from "@attest/rulebook/internal";
import type { Outcome } from "../check/outcome.js";
import { chasingCautions, MAY_BE_THEIRS, noticesOf } from "./cautions.js";
import { byDueDate, cycleInWords, type OwedReturn, overdueOf } from "./owed.js";
import { byPerson } from "./people.js";
import { carriedColumnsOf, entriesOf, type ReportOptions } from "./row.js";
import { type Column, carriedColumns, csvOf } from "./table.js";
import { Tally } from "./totals.js";
import { someOf } from "./wording.js";
import { type ReportWriter, writeAll } from "./writer.js";

/** What to ask of one person, across all their engagements and rulebooks. */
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
  /** A polite request for them, of at most 255 characters. */
  message: string;
  /** What the sender must know before they send it. */
  cautions: string[];
}

/** Whom to ask for a return, and how many were left out. */
export interface Reminders {
  /** One for each person, the longest overdue first. */
  reminders: Reminder[];
  /**
   * How many people get no reminder. `alreadyFiled` counts those on the worklist who have filed all that they owe.
   * `errors` counts those who owe a return and whom an error could concern, since a line that was not read may be
   * that return.
   */
  heldBack: { alreadyFiled: number; errors: number };
  /** Those figures in words. */
  sentence: string;
}

/** One return, with what asks for it. In a reminder, what the whole check shares is blank. */
interface Request extends OwedReturn {
  engagement: string;
  rulebook: string;
}

/** Somebody on one register who is on its worklist, or coming due. */
interface Listed extends Pick<Reminder, "ref" | "name" | "details" | "cautions"> {
  requests: Request[];
}

const FILED_LATER = "Facts dated after the day of the check were set aside. They may have filed since.";
const THANKS = "If you have already done so, please let us know. Thank you.";
/** Word is said to cut a merge field here. */
const LONGEST_MESSAGE = 255;

const LONG_DATE = /* @__PURE__ */ new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

function sentenceFor(request: Request): string {
  const { kind, event, endsOn, dueOn, daysOverdue, engagement, rulebook } = request;
  const [ends, due] = [endsOn, dueOn].map((day) => LONG_DATE.format(Date.parse(day))) as [string, string];
  const isDue = daysOverdue > 0 ? "was due" : "is due";
  const cycle = `${kind === "joining" || kind === "leaving" ? "" : "the "}${cycleInWords(request).replace(endsOn, ends)}`;
  const lead = rulebook ? `${rulebook}: your return` : "Your return";
  const where = rulebook.includes(engagement) ? "" : ` on ${engagement}`;
  return event && endsOn === dueOn
    ? `${lead}${where} ${isDue} before the event "${event}", on ${due}.`
    : `${lead}${where} for ${cycle} ${isDue} on ${due}.`;
}

/** It names each return if there is room, and otherwise counts them and names the first. */
function messageFor(requests: readonly Request[]): string {
  const [first] = requests as [Request];
  const count = requests.length > 1 ? `We need ${counted(requests.length, "return")} from you. ` : "";
  const ask = `Please file ${first.daysOverdue > 0 ? "as soon as you can" : "in time"}. ${THANKS}`;
  const briefs = [first, { ...first, rulebook: "" }, { ...first, rulebook: "", engagement: "" }];
  const messages = [requests.map(sentenceFor).join(" "), ...briefs.map((each) => count + sentenceFor(each))];
  const fitting = messages.find((message) => message.length + ask.length < LONGEST_MESSAGE);
  return `${fitting ?? `We need ${counted(requests.length, "return")} from you.`} ${ask}`;
}

function heldBackInWords({ alreadyFiled, errors }: Reminders["heldBack"]): string {
  const why = [
    alreadyFiled > 0 && `${inFigures(alreadyFiled)} who already filed`,
    errors > 0 && `${inFigures(errors)} whom an error may concern`,
  ].filter(Boolean);
  return `${inFigures(alreadyFiled + errors)} held back${why.length > 0 ? `: ${why.join(", and ")}` : ""}.`;
}

function listedOn(outcome: Outcome, options: ReportOptions): Listed[] {
  if (!outcome.ok) return [];
  const askedBy = {
    engagement: outcome.register.engagementRef,
    rulebook: outcome.rulebook.name ?? outcome.rulebook.id,
  };
  const notices = noticesOf(outcome);
  const listed: Listed[] = [];
  for (const entry of entriesOf([outcome], options)) {
    if (!entry.toChase && entry.comingDue.length === 0) continue;
    const { decision, name, details, comingDue } = entry;
    const requests = [...overdueOf(decision), ...comingDue].map((each) => ({ ...each, ...askedBy }));
    const cautions = [...chasingCautions(entry), ...notices];
    if (decision.findings.some(({ code }) => code === "later_facts_set_aside")) cautions.push(FILED_LATER);
    listed.push({ ref: decision.ref, name, details, requests, cautions });
  }
  return listed;
}

/** The earliest first. A return that several engagements ask for is one return. */
function requestsOf(rows: readonly Listed[], tally: Tally): Request[] {
  const requests = rows.flatMap((row) => row.requests).sort(byDueDate);
  const alike = groupBy(requests, (each) => `${each.rulebook} ${cycleInWords(each)} ${each.dueOn}`);
  return Array.from(alike.values(), (same) => ({
    ...same[0],
    rulebook: tally.hasSeveralRulebooks() ? same[0].rulebook : "",
    engagement:
      tally.engagements.size > 1 || (same[0].event && tally.sources.size === 0)
        ? [...new Set(same.map(({ engagement }) => engagement))].join(" and ")
        : "",
  }));
}

function cautionsOfCheck({ failures, options: { passedOver = [] } }: Tally): string[] {
  return [
    failures.length > 0 && `Not checked: ${someOf([...new Set(failures.map(({ source }) => source))])}.`,
    passedOver.length > 0 && `Left out, being in another format: ${someOf(passedOver)}.`,
  ].filter((caution) => caution !== false);
}

function reminderOf(rows: readonly Listed[], tally: Tally, ofCheck: readonly string[]): Reminder {
  const requests = requestsOf(rows, tally);
  const { dueOn, daysOverdue } = requests[0] as Request;
  const owed = requests.map((each) => {
    const notes = [each.rulebook, tally.engagements.size > 1 && each.engagement, `due ${each.dueOn}`];
    return `${cycleInWords(each)} (${notes.filter(Boolean).join(", ")})`;
  });
  return {
    ref: (rows[0] as Listed).ref,
    name: rows.find(({ name }) => name !== null)?.name ?? null,
    details: Object.fromEntries(rows.toReversed().flatMap(({ details }) => Object.entries(details))),
    dueOn,
    daysOverdue,
    owed: owed.join(", "),
    message: messageFor(requests),
    cautions: [...new Set(rows.flatMap(({ cautions }) => cautions)), ...ofCheck],
  };
}

function remindersFor(listed: readonly Listed[], tally: Tally): Reminders {
  const reminders: Reminder[] = [];
  const heldBack = { alreadyFiled: 0, errors: 0 };
  const ofCheck = cautionsOfCheck(tally);
  for (const rows of byPerson(listed, (who) => who)) {
    const owing = rows.filter(({ requests }) => requests.length > 0);
    const toAsk = owing.filter(({ cautions }) => !cautions.includes(MAY_BE_THEIRS));
    if (owing.length === 0) heldBack.alreadyFiled += 1;
    if (toAsk.length < owing.length) heldBack.errors += 1;
    if (toAsk.length > 0) reminders.push(reminderOf(toAsk, tally, ofCheck));
  }
  const sentence = `${counted(reminders.length, "reminder")}. ${heldBackInWords(heldBack)}`;
  return { reminders: reminders.sort(byDueDate), heldBack, sentence };
}

/**
 * Lists each person from whom a return is needed, once. Nobody is asked for a return that they have filed, late
 * or not, or for one that an error could be about. attest sends nothing.
 *
 * @example
 * ```ts
 * const sheet = new TextEncoder().encode("person,role,cycle opened,filed\nP-1,engagement_lead,2025-11-03,\n");
 * const { reminders } = remindersOf(await checkFile(sheet, { asAt: "2026-05-12" }));
 * reminders[0]?.owed; // => "cycle to 2026-05-02 (due 2026-05-02)"
 * ```
 */
export function remindersOf(outcomes: readonly Outcome[], options: ReportOptions = {}): Reminders {
  const listed = outcomes.flatMap((outcome) => listedOn(outcome, options));
  return remindersFor(listed, new Tally(options).addAll(outcomes));
}

const WHO: Column<Reminder>[] = [
  { key: "person_ref", cell: ({ ref }) => ref },
  { key: "name", cell: ({ name }) => name },
];

const WHAT: Column<Reminder>[] = [
  { key: "due_on", cell: ({ dueOn }) => dueOn },
  { key: "days_overdue", cell: ({ daysOverdue }) => daysOverdue },
  { key: "owed", cell: ({ owed }) => owed },
  { key: "message", cell: ({ message }) => message },
  { key: "caution", cell: ({ cautions }) => cautions },
];

export function remindersWriter(options: ReportOptions, carried: readonly string[]): ReportWriter {
  const listed: Listed[][] = [];
  const { header, line } = csvOf([
    ...WHO,
    ...carriedColumns(carried, [...WHO, ...WHAT], (who) => who),
    ...WHAT,
  ]);
  let sentence = "";
  return {
    start: header,
    add(outcome) {
      listed.push(listedOn(outcome, options));
      return [];
    },
    end(tally) {
      const result = remindersFor(listed.flat(), tally);
      sentence = result.sentence;
      return result.reminders.map(line);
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
 */
export function remindersReport(outcomes: readonly Outcome[], options: ReportOptions = {}): string {
  return writeAll(remindersWriter(options, carriedColumnsOf(outcomes)), outcomes, options);
}
