// One row for each person. Every report and the viewer project it, so what is said here cannot be missing from one.
import {
  type Attester,
  type Decision,
  type ExplainedFinding,
  type Explanation,
  explain,
  isOnWorklist,
  needsOwnerReview,
  type Status,
} from "@attest/rulebook";
import { refuseNearMisses } from "@attest/rulebook/internal";
import type { CheckedRegister, Outcome } from "../check/outcome.js";
import type { PersonDetails, Register, SourceLine } from "../model/register.js";
import { chasingCautions } from "./cautions.js";
import { matterInWords } from "./exceptions.js";
import { comingDueOf, type OwedReturn, overdueOf } from "./owed.js";
import { STATUSES } from "./statuses.js";

/** What a report is told beside the outcomes of the check. */
export interface ReportOptions {
  /** Adds the returns that fall due on the day of the check, or up to this many days after it. */
  dueWithin?: number | undefined;
  /** The names of documents that lay among the inputs, in a format that is not read. */
  passedOver?: readonly string[] | undefined;
  /** The command that makes the report again, for the printed report and the workbook to quote. */
  command?: string | undefined;
}

/** The options, once it is known that none is misspelt. */
export function checkedOptions<Options extends ReportOptions>(options: Options): Options {
  refuseNearMisses(options, ["dueWithin", "passedOver", "command"]);
  return options;
}

/**
 * One person on one register, under one rulebook. It is cheap to make, so a long roster can be sorted and
 * searched as entries, and {@link rowOf} called for only those that are shown.
 */
export interface PersonEntry extends PersonDetails {
  /** Their register. */
  checked: CheckedRegister;
  /** Their place on its roster, counted from 0. */
  index: number;
  /** What the register says of them. */
  attester: Attester;
  /** Where they stand. Its `role` is the rulebook's name for their role. */
  decision: Decision;
  /** Their role as the register writes it. */
  roleAsWritten: string | null;
  /** Whether they are on the worklist. */
  toChase: boolean;
  /** Whether the register says too little to decide. Its owner must then open it. */
  notDecided: boolean;
  /** Whether they were decided, and the owner must look at something found. They may be on the worklist too. */
  forReview: boolean;
  /** What to show beside their name: their status, or `for_review` if that status would make them seem fine. */
  standing: Status | "for_review";
  /** The returns that fall due within `dueWithin` days, the earliest first. Empty without that option. */
  comingDue: OwedReturn[];
}

/** All that a report says of one person on one register. */
export interface PersonRow extends PersonEntry {
  /** Why they are on the worklist or with the owner, or else why they are not. A row leads with this. */
  why: string;
  /** The one thing to do next, or `null` if there is nothing. It quotes no declaration or holding. */
  next: string | null;
  /** The decision in words. */
  explanation: Explanation;
  /** What would have to be filed or recorded to resolve the row; `null` if nothing is needed. */
  remedy: string | null;
  /** Each return that is past its due date and still to be filed, the earliest first. */
  owed: OwedReturn[];
  /** The lines or rows that their facts came from. */
  lines: SourceLine[];
  /** What somebody must know before they act on this row. */
  cautions: string[];
}

/**
 * The person at one place on a roster.
 *
 * @throws TypeError if an option is misspelt, or `dueWithin` is not a whole number of days.
 */
export function entryOf(checked: CheckedRegister, index: number, options: ReportOptions = {}): PersonEntry {
  return entryAt(checked, index, checkedOptions(options));
}

function entryAt(checked: CheckedRegister, index: number, options: ReportOptions): PersonEntry {
  const attester = checked.register.attesters[index] as Attester;
  const decision = checked.decisions[index] as Decision;
  const person = checked.register.people?.[index];
  const notDecided = decision.status === "not_determinable";
  const toChase = isOnWorklist(decision.status);
  const forReview = !notDecided && needsOwnerReview(decision);
  return {
    checked,
    index,
    attester,
    decision,
    name: person?.name ?? null,
    alsoKnownAs: person?.alsoKnownAs ?? [],
    details: person?.details ?? {},
    roleAsWritten: typeof attester.role === "string" ? attester.role : null,
    toChase,
    notDecided,
    forReview,
    standing: forReview && !toChase ? "for_review" : decision.status,
    comingDue:
      options.dueWithin === undefined ? [] : comingDueOf(attester, decision, checked, options.dueWithin),
  };
}

/**
 * Everybody who was checked, one at a time, in the order of the registers and their rosters.
 *
 * @example
 * ```ts
 * const sheet = new TextEncoder().encode("person,role,cycle opened,filed\nP-1,engagement_lead,2025-11-03,\n");
 * const [entry] = entriesOf(await checkFile(sheet, { asAt: "2026-04-27" }), { dueWithin: 7 });
 * entry?.comingDue[0]?.dueOn; // => "2026-05-02"
 * ```
 */
export function entriesOf(outcomes: Iterable<Outcome>, options: ReportOptions = {}): Iterable<PersonEntry> {
  return entries(outcomes, checkedOptions(options));
}

function* entries(outcomes: Iterable<Outcome>, options: ReportOptions): Iterable<PersonEntry> {
  for (const outcome of outcomes) {
    if (!outcome.ok) continue;
    for (let index = 0; index < outcome.decisions.length; index++) yield entryAt(outcome, index, options);
  }
}

/** The rules say what would change a status. A matter can also be closed, and a finding changes no status. */
function remedyOf(
  { decision, toChase, forReview }: PersonEntry,
  { remedy, findings, matters }: Explanation,
): string | null {
  if (!forReview && (!toChase || decision.status === "missing")) return remedy;
  const codes = new Set<string>(findings.filter(({ review }) => review).map(({ code }) => code));
  if (decision.status !== "missing") codes.add(decision.reason);
  const open = matters.filter(({ code, closedBy }) => closedBy === null && codes.has(code));
  const closing = open.length > 0 && `A resolution would close: ${open.map(matterInWords).join("; ")}.`;
  return [remedy ?? "A correction, if the register is wrong.", closing].filter(Boolean).join(" ");
}

/** A finding's own sentence also tells of its closed matters. This leaves those out. */
export function stillOpen({ code, sentence }: ExplainedFinding, { matters }: Explanation): string {
  const own = matters.filter((matter) => matter.code === code);
  const open = own.filter(({ closedBy }) => closedBy === null);
  return open.length < own.length ? open.map((matter) => matter.sentence).join(" ") : sentence;
}

function whyOf({ standing }: PersonEntry, explanation: Explanation): string {
  const toReview = explanation.findings.map((each) => each.review && stillOpen(each, explanation));
  return [standing !== "for_review" && explanation.summary, ...toReview].filter(Boolean).join(" ");
}

/**
 * Puts an entry into words.
 *
 * @example
 * ```ts
 * const sheet = new TextEncoder().encode("person,role,cycle opened,filed\nP-1,engagement_lead,2025-11-03,\n");
 * const [row] = Array.from(entriesOf(await checkFile(sheet, { asAt: "2026-05-12" })), rowOf);
 * row?.owed[0]?.daysOverdue; // => 10
 * ```
 */
export function rowOf(entry: PersonEntry): PersonRow {
  const { checked, index, decision } = entry;
  const explanation = explain(decision);
  const isSettled = entry.standing === "satisfied" || entry.standing === "not_required";
  const isOwing = explanation.matters.some(({ code, closedBy }) => code === "no_return" && closedBy === null);
  return {
    why: whyOf(entry, explanation),
    next: isSettled && !isOwing ? null : explanation.nextStep,
    explanation,
    remedy: remedyOf(entry, explanation),
    owed: overdueOf(decision),
    lines: sourceLinesOf(checked.register, index),
    cautions: entry.toChase || entry.comingDue.length > 0 ? chasingCautions(entry) : [],
    ...entry,
  };
}

/** Whether somebody has never owed a return and has nothing to their name. A report for people leaves them out. */
export function isIdle({ decision, forReview, comingDue }: PersonEntry): boolean {
  return (
    decision.reason === "nothing_owed" && !forReview && !decision.matters?.length && comingDue.length === 0
  );
}

/** Whether somebody belongs in the list of those coming due. The worklist names its own people's dates. */
export function isOnlyComingDue({ toChase, comingDue }: PersonEntry): boolean {
  return !toChase && comingDue.length > 0;
}

/**
 * The order of a worklist, for `sort`: by status as {@link STATUSES} lists them, then the longest overdue first.
 * Ties stay in the order of the registers and their rosters.
 *
 * @example
 * ```ts
 * byUrgency({ status: "missing", dueOn: "2026-05-02" }, { status: "stale", dueOn: "2026-01-31" }) < 0; // => true
 * ```
 */
export function byUrgency(
  a: Pick<Decision, "status" | "dueOn">,
  b: Pick<Decision, "status" | "dueOn">,
): number {
  if (a.status !== b.status) return STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status);
  if (a.dueOn === b.dueOn) return 0;
  return b.dueOn === null || (a.dueOn !== null && a.dueOn < b.dueOn) ? -1 : 1;
}

/**
 * The order of a list of everybody, for `sort`: as {@link byUrgency}, with those who are for review after those
 * who could not be decided, and before all who need nothing.
 */
export function byNeed(a: PersonEntry, b: PersonEntry): number {
  const rank = ({ toChase, notDecided, forReview }: PersonEntry) =>
    toChase || notDecided ? 0 : forReview ? 1 : 2;
  return rank(a) - rank(b) || byUrgency(a.decision, b.decision);
}

/**
 * The lines that one person's facts came from: each once, file by file and sheet by sheet, in order.
 *
 * @param register - A register from any reader.
 * @param index - The person's place on the roster, counted from 0.
 *
 * @example
 * ```ts
 * const { registers } = parseRegisters("Attesters On Record\nP-1  engagement_lead  cycle opened 2025-11-03");
 * registers.flatMap((register) => sourceLinesOf(register, 0))[0]?.line; // => 2
 * ```
 */
export function sourceLinesOf(register: Register, index: number): SourceLine[] {
  return (register.factLines[index] ?? [])
    .toSorted(byPlace)
    .filter((line, at, lines) => at === 0 || byPlace(line, lines[at - 1] as SourceLine) !== 0)
    .map(({ line, file, sheet, text }) => {
      if (file === undefined) return sheet === undefined ? { line, text } : { line, sheet, text };
      return sheet === undefined ? { line, file, text } : { line, file, sheet, text };
    });
}

function byPlace(a: SourceLine, b: SourceLine): number {
  if (a.file !== b.file) return (a.file ?? "") < (b.file ?? "") ? -1 : 1;
  if (a.sheet !== b.sheet) return (a.sheet ?? "") < (b.sheet ?? "") ? -1 : 1;
  return a.line - b.line;
}

/** The file that a register's line numbers are in. Where a model read the facts, it is the one that the model read. */
export function quotedFileOf({ extraction, source }: Register): string {
  return extraction?.source ?? source;
}

/** The headers of the columns that a layout carried to the reports, in the order in which they first appear. */
export function carriedColumnsOf(outcomes: readonly Outcome[]): string[] {
  const headers = new Set<string>();
  for (const outcome of outcomes) {
    for (const { details } of (outcome.ok && outcome.register.people) || []) {
      for (const header of Object.keys(details)) headers.add(header);
    }
  }
  return [...headers];
}
