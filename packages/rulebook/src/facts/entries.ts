// One entry of each of an attester's lists, checked, with its dates as days and its text as items.
import type { Day } from "../dates/day.js";
import type { Policy } from "../rulebook/policy.js";
import type { FiledReturn, RosterEvent } from "./attester.js";
import { type Checker, OR_NULL } from "./checker.js";
import { passInstead } from "./fixes.js";
import { type Declaration, type Item, itemsIn, readDeclaration } from "./items.js";

export interface Filing extends Declaration {
  filedOn: Day;
  coversTo: Day | null;
  asWritten: FiledReturn;
}

export interface Interest {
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

type Entry = Record<string, unknown>;

const KINDS: readonly unknown[] = ["role_vacated", "joined_mid_cycle", "joined", "extended", "waived"];

function isDeclared(value: unknown): value is FiledReturn["declared"] {
  if (Array.isArray(value)) return value.findIndex((item) => typeof item !== "string") < 0;
  return typeof value === "string" || value === null;
}

export function readReturn(entry: Entry, check: Checker, policy: Policy): Filing {
  const filedOn = check.date(entry.filedOn, "filedOn");
  let coversTo = check.dateOrNull(entry.coversTo, "coversTo");
  if (policy.recurring && policy.periodFromFilingDay) coversTo ??= filedOn;

  let declared: FiledReturn["declared"] = null;
  if (isDeclared(entry.declared)) declared = entry.declared;
  else check.report(passInstead(`text or a list of texts${OR_NULL}`, entry.declared), "declared");

  const { items, stated } = readDeclaration(declared, policy);
  return { filedOn, coversTo, items, stated, asWritten: entry as unknown as FiledReturn };
}

export function readHolding(entry: Entry, check: Checker, policy: Policy): Interest {
  const { relationship } = entry;
  const items = typeof relationship === "string" ? itemsIn(relationship, policy) : null;
  if (!items) check.report(passInstead("text that names what is held", relationship), "relationship");
  return {
    items: items ?? [],
    acquiredOn: check.dateOrNull(entry.acquiredOn ?? null, "acquiredOn"),
    disposedOn: check.dateOrNull(entry.disposedOn, "disposedOn"),
  };
}

export function readRosterEvent(entry: Entry, check: Checker): Change {
  const kind = entry.kind as Change["kind"];
  if (!KINDS.includes(kind)) check.report(passInstead(`one of ${KINDS.join(", ")}`, kind), "kind");
  return {
    kind,
    on: check.dateOrNull(entry.on, "on"),
    until: kind === "extended" || kind === "waived" ? check.date(entry.until, "until") : 0,
  };
}
