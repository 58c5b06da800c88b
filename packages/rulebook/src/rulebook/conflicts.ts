// Problems between the parts of a rulebook. They are looked for even when its shape is wrong, so that one
// run lists everything, and so nothing here trusts that shape.
import { WEEKDAYS } from "../dates/calendar.js";
import type { Problem } from "../decision.js";
import { comparableRole } from "../facts/text.js";
import { isRecord } from "../values.js";

type Fields = Record<string, unknown>;

function* roleConflicts(path: string, role: Fields, rulebook: Fields): Generator<Problem> {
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

function* nameConflicts(roles: Fields): Generator<Problem> {
  const firstUse = new Map<string, string>();
  for (const { path, name } of namesOf(roles)) {
    const key = comparableRole(name);
    const other = firstUse.get(key);
    if (key === "") yield { path, message: "is blank: write a name" };
    else if (!other) firstUse.set(key, path);
    else yield { path, message: `compares alike with ${other}: remove or rename one of them` };
  }
}

export function* conflictsIn(rulebook: Fields): Generator<Problem> {
  const { roles, calendar } = rulebook;
  if (isRecord(roles)) {
    if (Object.keys(roles).length === 0) yield { path: "roles", message: "has no roles: add at least one" };
    for (const [name, role] of Object.entries(roles)) {
      if (isRecord(role)) yield* roleConflicts(`roles.${name}`, role, rulebook);
    }
    yield* nameConflicts(roles);
  }
  const weekend = isRecord(calendar) && calendar.weekend;
  if (Array.isArray(weekend) && WEEKDAYS.every((day) => weekend.includes(day))) {
    yield { path: "calendar.weekend", message: "leaves no working day: remove at least one day" };
  }
}
