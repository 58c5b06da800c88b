// One entry of each of an attester's lists, checked, with its dates as days and its text as items.
import type { Day } from "../dates/day.js";
import { MATTER_CODES } from "../decision.js";
import type { ReturnEvidence } from "../evidence.js";
import type { Naming } from "../restricted/mentions.js";
import type { Policy } from "../rulebook/policy.js";
import { isRecord } from "../values.js";
import { type FiledReturn, type Resolution, ROSTER_EVENT_KINDS, type RosterEvent } from "./attester.js";
import { type Checker, OR_NULL, wrongValue } from "./checker.js";
import { type Declaration, type Item, itemsIn, readDeclaration } from "./items.js";
import { comparable, comparableRole, isBlank } from "./text.js";

export interface Filing extends Declaration {
  filedOn: Day;
  coversTo: Day | null;
  /** As it compares, or `null` if it is blank. */
  kind: string | null;
  asWritten: FiledReturn;
  /** The restricted entities that it names, once they have been looked for. */
  namings: readonly Naming[] | null;
}

export interface Interest {
  relationship: string;
  items: Item[];
  acquiredOn: Day | null;
  disposedOn: Day | null;
  /** The restricted entities that it names, once they have been looked for. */
  namings: readonly Naming[] | null;
}

/** One item of a holding on file. */
export interface Held {
  item: Item;
  holding: Interest;
}

export interface Change {
  kind: RosterEvent["kind"];
  on: Day | null;
  /** Only an extension or a waiver has one; for a movement it is 0. */
  until: Day;
  /** As it compares, or `null` if it is blank or this is a movement. */
  returnKind: string | null;
}

export interface PastRole {
  role: string | null;
  until: Day;
}

export interface CheckedResolution {
  on: Day;
  endsOn: Day | null;
  /** As it compares, or `null` if it is blank. */
  kind: string | null;
  /** A copy of the keys that a resolution has, so that a decision which quotes it is plain JSON. */
  resolution: Resolution;
  /** As it compares. */
  about: string;
  until: Day | null;
}

export interface CheckedEvent {
  /** Its name, as it compares. */
  key: string;
  on: Day;
}

export interface CheckedConcern {
  about: Item;
  on: Day;
}

type GivenEntry = Record<string, unknown>;

const RESOLUTION_KEYS = ["closes", "endsOn", "about", "on", "by", "kind", "note", "until"];

function checkOneOf(allowed: readonly unknown[], entry: GivenEntry, key: string, check: Checker): void {
  if (!allowed.includes(entry[key]))
    check.report(wrongValue(`one of ${allowed.join(", ")}`, entry[key]), key);
}

function isDeclared(value: unknown): value is FiledReturn["declared"] {
  if (Array.isArray(value)) return value.findIndex((item) => typeof item !== "string") < 0;
  return typeof value === "string" || value === null;
}

function readWording(entry: GivenEntry, key: string, wanted: string, check: Checker): string {
  const text = entry[key];
  if (typeof text === "string" && !isBlank(text)) return text;
  check.report(wrongValue(`text that ${wanted}`, text), key);
  return "";
}

function readKind(entry: GivenEntry, key: string, check: Checker): string | null {
  const kind = check.textOrNull(entry[key] ?? null, key);
  return kind === null || isBlank(kind) ? null : comparableRole(kind);
}

function checkAnswers(answers: unknown, check: Checker): void {
  if (answers === undefined || answers === null) return;
  if (isRecord(answers))
    for (const [question, answer] of Object.entries(answers))
      check.textOrNull(answer ?? null, `answers.${question}`);
  else check.report(wrongValue("an object that has each answer under its question", answers), "answers");
}

export function readReturn(entry: GivenEntry, check: Checker, policy: Policy): Filing {
  const filedOn = check.date(entry.filedOn, "filedOn");
  let coversTo = check.dateOrNull(entry.coversTo, "coversTo");
  if (!policy.schedule.isRecorded && policy.periodFromFilingDay) coversTo ??= filedOn;

  let declared: FiledReturn["declared"] = null;
  if (isDeclared(entry.declared)) declared = entry.declared;
  else check.report(wrongValue(`text or a list of texts${OR_NULL}`, entry.declared), "declared");
  const { items, stated } = readDeclaration(declared, policy);

  const kind = readKind(entry, "kind", check);
  checkAnswers(entry.answers, check);
  return {
    filedOn,
    coversTo,
    items,
    stated,
    kind,
    asWritten: entry as unknown as FiledReturn,
    namings: null,
  };
}

export function quoteReturn(filing: Filing, items: readonly Item[] = filing.items): ReturnEvidence {
  const { filedOn, coversTo } = filing.asWritten;
  return { filedOn, coversTo, items: items.map(({ text }) => text) };
}

export function readHolding(entry: GivenEntry, check: Checker, policy: Policy): Interest {
  const relationship = entry.relationship as string;
  const items = typeof relationship === "string" ? itemsIn(relationship, policy) : null;
  if (!items) check.report(wrongValue("text that names what is held", relationship), "relationship");
  const acquiredOn = check.dateOrNull(entry.acquiredOn ?? null, "acquiredOn");
  const disposedOn = check.dateOrNull(entry.disposedOn, "disposedOn");
  // It would be held on no day, and so would be missed from no return and restricted on none.
  if (acquiredOn && disposedOn && disposedOn < acquiredOn) {
    const message = `is before "acquiredOn", ${entry.acquiredOn}: correct one of them`;
    check.report({ message, code: "conflict" }, "disposedOn");
  }
  return { relationship, items: items ?? [], acquiredOn, disposedOn, namings: null };
}

export function readRosterEvent(entry: GivenEntry, check: Checker): Change {
  checkOneOf(ROSTER_EVENT_KINDS, entry, "kind", check);
  const kind = entry.kind as Change["kind"];
  const isConcession = kind === "extended" || kind === "waived";
  return {
    kind,
    on: check.dateOrNull(entry.on, "on"),
    until: isConcession ? check.date(entry.until, "until") : 0,
    returnKind: isConcession ? readKind(entry, "returnKind", check) : null,
  };
}

export function readEarlierRole(entry: GivenEntry, check: Checker): PastRole {
  return { role: check.textOrNull(entry.role, "role"), until: check.date(entry.until, "until") };
}

export function readResolution(entry: GivenEntry, check: Checker): CheckedResolution {
  checkOneOf(MATTER_CODES, entry, "closes", check);
  const endsOn = check.dateOrNull(entry.endsOn ?? null, "endsOn");
  const about = comparable(check.textOrNull(entry.about ?? null, "about") ?? "");
  const on = check.date(entry.on, "on");
  readWording(entry, "by", "says who closed it", check);
  const kind = readKind(entry, "kind", check);
  const until = check.dateOrNull(entry.until ?? null, "until");

  const isGiven = (key: string) => typeof entry[key] === "string" || (entry[key] === null && key !== "note");
  const resolution = Object.fromEntries(RESOLUTION_KEYS.filter(isGiven).map((key) => [key, entry[key]]));
  return { on, endsOn, kind, resolution: resolution as unknown as Resolution, about, until };
}

export function readEvent(entry: GivenEntry, check: Checker): CheckedEvent {
  const key = comparableRole(readWording(entry, "name", "names the event", check));
  return { key, on: check.date(entry.on, "on") };
}

export function readConcern(entry: GivenEntry, check: Checker): CheckedConcern {
  const text = readWording(entry, "about", "says what the concern is", check);
  return { about: { key: comparable(text), text }, on: check.date(entry.on, "on") };
}
