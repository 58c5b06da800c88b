// What the rules page says of somebody within the bounds. It uses none of the code that it checks.
import type { FindingCode, Gate, MatterCode, Reason, Status } from "@attest/rulebook";
import { dueOnOf, GRACE, LOAN, type Person } from "./people.js";

export interface Expected {
  status: Status;
  gate: Gate | null;
  reason: Reason;
  /** `null` if there is no cycle. */
  dueOn: number | null;
  /** The day on which each matter arose, or `null` if there is no such day. */
  since: Partial<Record<MatterCode, number | null>>;
  closed: MatterCode | null;
  /** Of the findings that have no matter and turn on a boundary, those that are found. */
  notes: FindingCode[];
}

type Returns = Person["returns"];

function governingOf(returns: Returns): Returns {
  if (returns.length < 2) return returns;
  const [a, b] = returns as [Returns[0], Returns[0]];
  const lead = a.filed - b.filed || (a.covers ?? -9999) - (b.covers ?? -9999);
  return lead === 0 ? returns : [lead > 0 ? a : b];
}

function rowOfGate1({ role, event, asAt }: Person): Reason | null {
  if (role === "engagement_administrator") return "role_exempt";
  if (!event || event.kind === "extended") return null;
  const hasHappened = (event.on ?? asAt) <= asAt;
  if (event.kind === "role_vacated") return hasHappened ? "role_vacated" : null;
  if (event.kind === "waived") return hasHappened && (event.until as number) >= asAt ? "waived" : null;
  if (!hasHappened) return "not_yet_joined";
  return event.kind === "joined_mid_cycle" ? "new_joiner" : null;
}

function isUnreadable({ holding }: Person): boolean {
  return (holding?.disposed ?? Infinity) < (holding?.acquired ?? -Infinity);
}

function rowOfGate2(person: Person, filed: Returns, governing: Returns): Reason | null {
  const { role, opened } = person;
  if (isUnreadable(person)) return "unreadable_fact";
  if (role === "visitor") return "role_unknown";
  if (opened === null) return "cycle_not_recorded";
  if (governing[0]?.covers === null) return "period_not_stated";
  return filed.some(({ declared }) => declared === "TBC") ? "declaration_not_stated" : null;
}

function mattersOfDeclaration({ holding }: Person, filed: Returns, governing: Returns): Expected["since"] {
  const tested = governing.filter(({ declared }) => declared !== "TBC");
  const day = tested[0]?.filed;
  const since: Expected["since"] = {};
  if (day === undefined) return since;
  const isDeclared = tested.some(({ declared }) => declared === LOAN);
  const isGone = (holding?.disposed ?? day) < day;
  if (filed.some(({ declared }) => declared !== filed[0]?.declared)) since.returns_disagree = day;
  if (isDeclared) since.declares_interest = day;
  if (isDeclared && isGone) since.declared_after_disposal = day;
  if (holding && !isDeclared && !isGone && (holding.acquired ?? day) <= day) since.undeclared_holding = day;
  return since;
}

function mattersOfTiming(
  { opened, end }: Person,
  { filed, covers }: Returns[0],
  dueOn: number,
): Expected["since"] {
  const since: Expected["since"] = {};
  const isEarly = filed < (opened as number);
  if (filed > dueOn + GRACE) since.filed_late = filed;
  if (covers === null ? isEarly : covers < end) since.wrong_period = filed;
  else if (isEarly) since.filed_before_period = filed;
  return since;
}

/** The rows of gates 4 and 5 that IAR-1 treats as a status, in order. */
const TESTS = ["returns_disagree", "declared_after_disposal", "filed_late", "wrong_period"] as const;

function verdictPastGate2(
  since: Expected["since"],
  closed: MatterCode | null,
  hasFiled: boolean,
  isPastDue: boolean,
): [Status, Gate | null, Reason] {
  if (!hasFiled) {
    if (closed === "no_return") return ["not_required", 3, "closed"];
    return [isPastDue ? "missing" : "not_yet_due", 3, "no_return"];
  }
  const row = TESTS.find((code) => since[code] !== undefined && code !== closed);
  if (!row) return ["satisfied", null, "in_order"];
  if (row === "returns_disagree" || row === "declared_after_disposal") return ["contradicted", 4, row];
  return [isPastDue ? "stale" : "not_yet_due", 5, row];
}

export function expectedOf(person: Person): Expected {
  const { asAt, role, opened, event, resolution } = person;
  const filed = person.returns.filter((each) => each.filed <= asAt);
  const governing = governingOf(filed);
  const hasCycle = opened !== null && (role === "engagement_lead" || role === "senior_manager");
  const dueOn = dueOnOf(person);
  const excuse = rowOfGate1(person);
  const unknown = rowOfGate2(person, filed, governing);
  const isPastGate2 = !excuse && !unknown;

  const followsOwing = excuse === "role_vacated" || excuse === "waived";
  const excusedOn = followsOwing ? (event?.on ?? (excuse === "waived" ? asAt : null)) : null;
  const isLookedInto = isPastGate2 || (followsOwing && hasCycle && !isUnreadable(person));
  const since = isLookedInto ? mattersOfDeclaration(person, filed, governing) : {};
  if (isLookedInto && governing[0] && dueOn < (excusedOn ?? Infinity))
    Object.assign(since, mattersOfTiming(person, governing[0], dueOn));
  if (isLookedInto && filed.length === 0 && dueOn < (isPastGate2 ? asAt : (excusedOn ?? dueOn)))
    since.no_return = dueOn + 1;
  if (excuse && isUnreadable(person)) since.excused_unchecked = null;
  else if (unknown && (excusedOn ?? -Infinity) > (opened ?? Infinity)) since.excused_unchecked = excusedOn;
  if (excuse === "role_vacated" && governing[0] && governing[0].filed > (excusedOn ?? Infinity) + 90)
    since.filed_after_leaving = governing[0].filed;
  const closes =
    resolution && resolution.on <= asAt && resolution.on >= (since[resolution.closes] ?? Infinity);
  const closed = closes ? resolution.closes : null;

  const [status, gate, reason]: [Status, Gate | null, Reason] = excuse
    ? ["not_required", 1, excuse]
    : unknown
      ? ["not_determinable", 2, unknown]
      : verdictPastGate2(since, closed, filed.length > 0, asAt > dueOn);

  const timed = governing[0]?.filed ?? dueOn;
  const notes: FindingCode[] = [];
  if (isPastGate2 && dueOn > person.end) notes.push("extended");
  if (isPastGate2 && timed > dueOn && timed <= dueOn + GRACE) notes.push("filed_in_grace");
  if ((status === "missing" || status === "stale") && asAt <= dueOn + GRACE) notes.push("still_in_grace");
  if (excuse && since.no_return !== undefined && !closed)
    notes.push(excuse === "waived" ? "overdue_before_waiver" : "left_while_overdue");
  if (filed.length < person.returns.length || (event?.on ?? asAt) > asAt || (resolution?.on ?? asAt) > asAt)
    notes.push("later_facts_set_aside");
  return { status, gate, reason, dueOn: hasCycle ? dueOn : null, since, closed, notes };
}
