import type { Day } from "../dates/day.js";
import type { Problem } from "../decision.js";
import type { Policy } from "../rulebook/policy.js";
import { isRecord } from "../values.js";
import type { Field } from "./attester.js";
import { Checker, OR_NULL } from "./checker.js";
import {
  type Change,
  type Filing,
  type Interest,
  readHolding,
  readReturn,
  readRosterEvent,
} from "./entries.js";
import { passInstead } from "./fixes.js";

/** An attester, checked. An unreadable value is `null` here, and an unreadable list is empty. */
export interface Facts {
  ref: string;
  role: string | null;
  cycleOpenedOn: Day | null;
  returns: Filing[];
  holdings: Interest[];
  rosterEvents: Change[];
  /** Whether both `role` and `rosterEvents` are readable. */
  rosterIsReadable: boolean;
  /** The latest date in a readable field. */
  latestDate: Day;
  problems: Problem[];
}

type Mark = { field: Field; detail?: unknown };

const FIELDS: readonly Field[] = ["role", "cycleOpenedOn", "returns", "holdings", "rosterEvents"];

function isMark(value: unknown): value is Mark {
  return FIELDS.includes((value as Mark)?.field);
}

/** The marks of `unreadable`. If it makes no sense, it marks every field. */
function readMarks(marks: unknown, check: Checker): Mark[] | null {
  if (marks === undefined || marks === null) return null;
  if (Array.isArray(marks) && marks.findIndex((mark) => !isMark(mark)) < 0) return marks;
  check.begin("unreadable");
  check.report(`pass a list of { field, detail }, with one of ${FIELDS.join(", ")}`);
  return FIELDS.map((field) => ({ field }));
}

function begin(field: Field, check: Checker, marks: readonly Mark[] | null): void {
  check.begin(field);
  const mark = marks?.find((each) => each.field === field);
  if (mark) check.report((typeof mark.detail === "string" && mark.detail) || "is marked unreadable");
}

function readRef(ref: unknown, check: Checker): string {
  // Database rows often have numbers for keys, and a number says well enough who is meant.
  if (typeof ref === "string" || typeof ref === "number") return `${ref}`;
  check.begin("ref");
  check.report(passInstead("text", ref));
  return "";
}

export function readFacts(attester: unknown, policy: Policy): Facts {
  if (!isRecord(attester)) throw new TypeError(`attester: ${passInstead("an object", attester)}`);
  const check = new Checker();
  const ref = readRef(attester.ref, check);
  const marks = readMarks(attester.unreadable, check);

  begin("role", check, marks);
  const role = attester.role as string | null;
  if (typeof role !== "string" && role !== null) check.report(passInstead(`text${OR_NULL}`, role));
  const roleIsReadable = check.end();

  begin("cycleOpenedOn", check, marks);
  const cycleOpenedOn = check.dateOrNull(attester.cycleOpenedOn);
  const cycleIsReadable = check.end();

  begin("returns", check, marks);
  const returns = check.list(attester.returns, readReturn, policy);
  const returnsAreReadable = check.end();

  begin("holdings", check, marks);
  const holdings = check.list(attester.holdings, readHolding, policy);
  const holdingsAreReadable = check.end();

  begin("rosterEvents", check, marks);
  const rosterEvents = check.list(attester.rosterEvents, readRosterEvent, policy);
  const eventsAreReadable = check.end();

  return {
    ref,
    role: roleIsReadable ? role : null,
    cycleOpenedOn: cycleIsReadable ? cycleOpenedOn : null,
    returns: returnsAreReadable ? returns : [],
    holdings: holdingsAreReadable ? holdings : [],
    rosterEvents: eventsAreReadable ? rosterEvents : [],
    rosterIsReadable: roleIsReadable && eventsAreReadable,
    latestDate: check.latestDate,
    problems: check.problems,
  };
}
