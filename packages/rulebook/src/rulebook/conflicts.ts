// Problems between the parts of a rulebook. They are looked for even when its shape is wrong, so that one
// run lists everything, and so nothing here trusts that shape.

import { isIsoDate } from "../dates/day.js";
import { WEEKDAYS } from "../dates/due.js";
import type { Problem } from "../decision.js";
import { comparable, comparableRole } from "../facts/text.js";
import { isRecord, nearestWord } from "../values.js";

type Fields = Record<string, unknown>;
type Conflict = Omit<Problem, "code">;

function* recurringConflicts(
  { periodsEnd, events, renewal }: Fields,
  amendments: unknown,
): Generator<Conflict> {
  if (periodsEnd === undefined && events === undefined && renewal === undefined) {
    yield { path: "recurring.periodsEnd", message: 'is absent: write it, or "events" or "renewal"' };
  }
  const isEmpty = isRecord(events) && Object.keys(events).length === 0;
  const isAmended = Array.isArray(amendments) && amendments.some((each) => each?.events);
  if (isEmpty && periodsEnd === undefined && renewal === undefined && !isAmended) {
    yield {
      path: "recurring.events",
      message: "has no events, so nobody would owe anything: add at least one",
    };
  }
  if (isRecord(renewal) && !renewal.months && !renewal.days) {
    yield { path: "recurring.renewal", message: "is no time at all: write at least one day" };
  }
  yield* keyConflicts("recurring.events", events, comparableRole);
}

function* roleConflicts(path: string, role: Fields, rulebook: Fields): Generator<Conflict> {
  const { due, exempt, periodsEnd } = role;
  if (exempt === true && due !== undefined) {
    yield { path, message: 'is both exempt and due: remove "exempt" or "due"' };
  }
  if (!exempt && due === undefined) {
    yield { path, message: 'is neither exempt nor due: add "due", or "exempt": true' };
  }
  if (isRecord(due) && due.on !== undefined && (due.months !== undefined || due.days !== undefined)) {
    yield { path: `${path}.due`, message: 'has both "on" and a period: keep one of them' };
  }
  if (periodsEnd !== undefined && rulebook.recurring === undefined) {
    yield { path: `${path}.periodsEnd`, message: 'needs "recurring": add that, or remove "periodsEnd"' };
  }
  if (periodsEnd !== undefined && isRecord(rulebook.recurring) && !rulebook.recurring.periodsEnd) {
    const message = 'needs "periodsEnd" in "recurring": add that, or remove this';
    yield { path: `${path}.periodsEnd`, message };
  }
}

function* namesOf(roles: Fields): Generator<{ path: string; name: string }> {
  for (const [name, role] of Object.entries(roles)) {
    yield { path: `roles.${name}`, name };
    if (!isRecord(role) || !Array.isArray(role.aliases)) continue;
    for (const [index, alias] of role.aliases.entries()) {
      if (typeof alias === "string") yield { path: `roles.${name}.aliases[${index}]`, name: alias };
    }
  }
}

/** Names that are blank, or that the rules could not tell apart. */
function* nameConflicts(
  names: Iterable<{ path: string; name: string }>,
  keyOf: (name: string) => string,
): Generator<Conflict> {
  const firstUse = new Map<string, string>();
  for (const { path, name } of names) {
    const key = keyOf(name);
    const other = firstUse.get(key);
    if (key === "") yield { path, message: "is blank: write a name" };
    else if (!other) firstUse.set(key, path);
    else yield { path, message: `compares alike with ${other}: remove or rename one of them` };
  }
}

function keyConflicts(path: string, byName: unknown, keyOf: (name: string) => string): Iterable<Conflict> {
  if (!isRecord(byName)) return [];
  return nameConflicts(
    Object.keys(byName).map((name) => ({ path: `${path}.${name}`, name })),
    keyOf,
  );
}

function* amendmentConflicts(path: string, amendment: Fields, rulebook: Fields): Generator<Conflict> {
  for (const key of ["joiners", "leavers", "events"]) {
    if (amendment[key] !== undefined && rulebook.recurring === undefined) {
      yield { path: `${path}.${key}`, message: `needs "recurring": add that, or remove "${key}"` };
    }
  }
  yield* keyConflicts(`${path}.questions`, amendment.questions, comparable);
  yield* keyConflicts(`${path}.events`, amendment.events, comparableRole);
  if (!isRecord(amendment.roles) || !isRecord(rulebook.roles)) return;
  const names = Object.keys(rulebook.roles);
  for (const [name, role] of Object.entries(amendment.roles)) {
    if (!names.includes(name)) {
      const nearest = nearestWord(name, names);
      const fix = `${nearest ? `write "${nearest}" if that is meant, or ` : ""}list it in "roles", as exempt if it comes into scope only later`;
      yield { path: `${path}.roles.${name}`, message: `is not the name of a role of the rulebook: ${fix}` };
    }
    if (isRecord(role)) yield* roleConflicts(`${path}.roles.${name}`, role, rulebook);
  }
}

function* amendmentsConflicts(amendments: readonly unknown[], rulebook: Fields): Generator<Conflict> {
  const firstFrom = new Map<unknown, string>();
  for (const [index, amendment] of amendments.entries()) {
    if (!isRecord(amendment)) continue;
    const path = `amendments[${index}]`;
    const other = firstFrom.get(amendment.from);
    if (other)
      yield { path: `${path}.from`, message: `is the same day as ${other}.from: join the two amendments` };
    else if (isIsoDate(amendment.from)) firstFrom.set(amendment.from, path);
    yield* amendmentConflicts(path, amendment, rulebook);
  }
}

export function* conflictsIn(rulebook: Fields): Generator<Conflict> {
  const { roles, recurring, calendar, questions, amendments } = rulebook;
  if (isRecord(roles)) {
    if (Object.keys(roles).length === 0) yield { path: "roles", message: "has no roles: add at least one" };
    for (const [name, role] of Object.entries(roles)) {
      if (isRecord(role)) yield* roleConflicts(`roles.${name}`, role, rulebook);
    }
    yield* nameConflicts(namesOf(roles), comparableRole);
  }
  if (isRecord(recurring)) yield* recurringConflicts(recurring, amendments);
  yield* keyConflicts("questions", questions, comparable);
  if (Array.isArray(amendments)) yield* amendmentsConflicts(amendments, rulebook);
  const weekend = isRecord(calendar) && calendar.weekend;
  if (Array.isArray(weekend) && WEEKDAYS.every((day) => weekend.includes(day))) {
    yield { path: "calendar.weekend", message: "leaves no working day: remove at least one day" };
  }
}
