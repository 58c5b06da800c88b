// One entry of each of an attester's lists, checked, with its dates as days and its text as items.
import type { Day } from "../dates/day.js";
import { MATTER_CODES } from "../decision.js";
import type { Policy } from "../rulebook/policy.js";
import { isRecord } from "../values.js";
import { type FiledReturn, type Resolution, ROSTER_EVENT_KINDS, type RosterEvent } from "./attester.js";
import { type Checker, OR_NULL, wrongValue } from "./checker.js";
import { type Declaration, type Item, itemsIn, readDeclaration } from "./items.js";
import { comparableRole, isBlank } from "./text.js";

export interface Filing extends Declaration {
  filedOn: Day;
  coversTo: Day | null;
  /** As it compares, or `null` if it is blank. */
  kind: string | null;
  asWritten: FiledReturn;
}

export interface Interest {
  relationship: string;
  items: Item[];
  acquiredOn: Day | null;
  disposedOn: Day | null;
}

export interface Change {
  kind: RosterEvent["kind"];
  on: Day | null;
  /** Only an extension or a waiver has one; for a movement it is 0. */
  until: Day;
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
}

type GivenEntry = Record<string, unknown>;

const RESOLUTION_KEYS = ["closes", "endsOn", "about", "on", "by", "kind", "note"];

function checkOneOf(allowed: readonly unknown[], entry: GivenEntry, key: string, check: Checker): void {
  if (!allowed.includes(entry[key]))
    check.report(wrongValue(`one of ${allowed.join(", ")}`, entry[key]), key);
}

function isDeclared(value: unknown): value is FiledReturn["declared"] {
  if (Array.isArray(value)) return value.findIndex((item) => typeof item !== "string") < 0;
  return typeof value === "string" || value === null;
}

function readKind(entry: GivenEntry, check: Checker): string | null {
  const kind = check.textOrNull(entry.kind ?? null, "kind");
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
  if (policy.recurring && policy.periodFromFilingDay) coversTo ??= filedOn;

  let declared: FiledReturn["declared"] = null;
  if (isDeclared(entry.declared)) declared = entry.declared;
  else check.report(wrongValue(`text or a list of texts${OR_NULL}`, entry.declared), "declared");
  const { items, stated } = readDeclaration(declared, policy);

  const kind = readKind(entry, check);
  checkAnswers(entry.answers, check);
  return { filedOn, coversTo, items, stated, kind, asWritten: entry as unknown as FiledReturn };
}

export function readHolding(entry: GivenEntry, check: Checker, policy: Policy): Interest {
  const relationship = entry.relationship as string;
  const items = typeof relationship === "string" ? itemsIn(relationship, policy) : null;
  if (!items) check.report(wrongValue("text that names what is held", relationship), "relationship");
  return {
    relationship,
    items: items ?? [],
    acquiredOn: check.dateOrNull(entry.acquiredOn ?? null, "acquiredOn"),
    disposedOn: check.dateOrNull(entry.disposedOn, "disposedOn"),
  };
}

export function readRosterEvent(entry: GivenEntry, check: Checker): Change {
  checkOneOf(ROSTER_EVENT_KINDS, entry, "kind", check);
  const kind = entry.kind as Change["kind"];
  return {
    kind,
    on: check.dateOrNull(entry.on, "on"),
    until: kind === "extended" || kind === "waived" ? check.date(entry.until, "until") : 0,
  };
}

export function readEarlierRole(entry: GivenEntry, check: Checker): PastRole {
  return { role: check.textOrNull(entry.role, "role"), until: check.date(entry.until, "until") };
}

export function readResolution(entry: GivenEntry, check: Checker): CheckedResolution {
  checkOneOf(MATTER_CODES, entry, "closes", check);
  const endsOn = check.dateOrNull(entry.endsOn ?? null, "endsOn");
  check.textOrNull(entry.about ?? null, "about");
  const on = check.date(entry.on, "on");
  if (typeof entry.by !== "string" || isBlank(entry.by))
    check.report(wrongValue("text that says who closed it", entry.by), "by");
  const kind = readKind(entry, check);

  const isGiven = (key: string) => typeof entry[key] === "string" || (entry[key] === null && key !== "note");
  const resolution = Object.fromEntries(RESOLUTION_KEYS.filter(isGiven).map((key) => [key, entry[key]]));
  return { on, endsOn, kind, resolution: resolution as unknown as Resolution };
}
