import { type Day, toIso } from "../dates/day.js";
import type { Problem } from "../decision.js";
import { roleNamed } from "../rulebook/edition.js";
import type { Policy } from "../rulebook/policy.js";
import { groupBy, isRecord } from "../values.js";
import { FIELDS, type Field } from "./attester.js";
import { Checker, wrongValue } from "./checker.js";
import {
  type Change,
  type CheckedConcern,
  type CheckedEvent,
  type CheckedResolution,
  type Filing,
  type Held,
  type Interest,
  type PastRole,
  readConcern,
  readEarlierRole,
  readEvent,
  readHolding,
  readResolution,
  readReturn,
  readRosterEvent,
} from "./entries.js";
import { comparableRole } from "./text.js";

/** An attester, checked. An unreadable value is `null` here, and an unreadable list is empty. */
export interface Facts {
  ref: string;
  role: string | null;
  /** In order of their ends. */
  earlierRoles: readonly PastRole[];
  cycleOpenedOn: Day | null;
  returns: readonly Filing[];
  holdings: readonly Interest[];
  /** The items of the holdings, by how they compare. */
  held: ReadonlyMap<string, readonly [Held, ...Held[]]>;
  rosterEvents: readonly Change[];
  resolutions: readonly CheckedResolution[];
  events: readonly CheckedEvent[];
  concerns: readonly CheckedConcern[];
  /** Whether both `role` and `rosterEvents` are readable. */
  rosterIsReadable: boolean;
  problems: Problem[];
}

type UnreadableMark = { field: Field; detail?: unknown };

const NONE: readonly never[] = [];

function isMark(value: unknown): value is UnreadableMark {
  return FIELDS.includes((value as UnreadableMark)?.field);
}

/** The marks of `unreadable`. If it makes no sense, it marks every field. */
function readMarks(marks: unknown, check: Checker): UnreadableMark[] | null {
  if (marks === undefined || marks === null) return null;
  if (Array.isArray(marks) && marks.findIndex((mark) => !isMark(mark)) < 0) return marks;
  check.key = "unreadable";
  check.report({
    message: `pass a list of { field, detail }, with one of ${FIELDS.join(", ")}`,
    code: "invalid",
  });
  return FIELDS.map((field) => ({ field }));
}

function readRef(ref: unknown, check: Checker): string {
  // Database rows often have numbers for keys, and a number says well enough who is meant.
  if (typeof ref === "string" || typeof ref === "number") return `${ref}`;
  check.key = "ref";
  check.report(wrongValue("text", ref));
  return "";
}

function readEarlierRoles(value: unknown, check: Checker, policy: Policy): readonly PastRole[] {
  const roles = check.list("earlierRoles", value ?? NONE, readEarlierRole);
  if (!check.isReadable()) return NONE;
  roles.sort((a, b) => a.until - b.until);
  const nameOf = ({ role }: PastRole) => role && comparableRole(roleNamed(role, policy)?.name ?? role);
  const clash = roles.find(
    (each, index) =>
      each.until === roles[index + 1]?.until && nameOf(each) !== nameOf(roles[index + 1] as PastRole),
  );
  if (clash) {
    const message = `has two different roles until ${toIso(clash.until)}: correct one of them`;
    check.report({ message, code: "conflict" });
  }
  return roles;
}

function heldOf(holdings: readonly Interest[]): Facts["held"] {
  const held: Held[] = [];
  for (const holding of holdings) for (const item of holding.items) held.push({ item, holding });
  return groupBy(held, ({ item }) => item.key);
}

export function readFacts(attester: unknown, policy: Policy): Facts {
  if (!isRecord(attester)) throw new TypeError(`attester: ${wrongValue("an object", attester).message}`);
  const check = new Checker();
  const ref = readRef(attester.ref, check);
  const marks = readMarks(attester.unreadable, check);

  check.begin("role", marks);
  const role = check.textOrNull(attester.role);
  const earlierRoles = readEarlierRoles(attester.earlierRoles, check, policy);
  const roleIsReadable = check.isReadable();

  check.begin("cycleOpenedOn", marks);
  const cycleOpenedOn = check.dateOrNull(
    policy.schedule.isRecorded ? attester.cycleOpenedOn : (attester.cycleOpenedOn ?? null),
  );
  const cycleIsReadable = check.isReadable();

  check.begin("returns", marks);
  const returns = check.list("returns", attester.returns, (entry) => readReturn(entry, check, policy));
  const returnsAreReadable = check.isReadable();

  check.begin("holdings", marks);
  const holdings = check.list("holdings", attester.holdings, (entry) => readHolding(entry, check, policy));
  const holdingsAreReadable = check.isReadable();

  check.begin("rosterEvents", marks);
  const rosterEvents = check.list("rosterEvents", attester.rosterEvents, readRosterEvent);
  const resolutions = check.list("resolutions", attester.resolutions ?? NONE, readResolution);
  const events = check.list("events", attester.events ?? NONE, readEvent);
  const concerns = check.list("concerns", attester.concerns ?? NONE, readConcern);
  const eventsAreReadable = check.isReadable();

  return {
    ref,
    role: roleIsReadable ? role : null,
    earlierRoles: roleIsReadable ? earlierRoles : NONE,
    cycleOpenedOn: cycleIsReadable ? cycleOpenedOn : null,
    returns: returnsAreReadable ? returns : NONE,
    holdings: holdingsAreReadable ? holdings : NONE,
    held: heldOf(holdingsAreReadable ? holdings : NONE),
    rosterEvents: eventsAreReadable ? rosterEvents : NONE,
    resolutions: eventsAreReadable ? resolutions : NONE,
    events: eventsAreReadable ? events : NONE,
    concerns: eventsAreReadable ? concerns : NONE,
    rosterIsReadable: roleIsReadable && eventsAreReadable,
    problems: check.problems,
  };
}
