// The roles that the downloads give somebody in turn, and what a report says has changed.
import type { IsoDate } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import type { Downloads, ListedPerson, RoleChange } from "../model/downloads.js";
import { referenceKey } from "../model/references.js";
import { type Listed, movements, type People, presentRole, type Stretch } from "./people.js";
import { keyOf, type Row, statementsOf } from "./rows.js";

/** A role, in downloads that follow one another. `row` is the last that gave it. */
interface RoleRun {
  role: string;
  row: Row;
  firstSeenOn: IsoDate;
  downloads: number;
}

export function isSameTitle(a: string | null | undefined, b: string): boolean {
  return referenceKey(a ?? "") === referenceKey(b);
}

/** Oldest first. */
export function rolesOf(stretches: readonly Stretch[]): RoleRun[] {
  const runs: RoleRun[] = [];
  for (const { rows, firstSeenOn, downloads } of stretches.toReversed()) {
    const present = presentRole(rows);
    if (!present) continue;
    // A role that one download alone shows, between two that agree, was a slip.
    if (runs.at(-1)?.downloads === 1 && isSameTitle(runs.at(-2)?.role, present.role)) runs.pop();
    const last = runs.at(-1);
    if (!last || !isSameTitle(last.role, present.role)) runs.push({ ...present, firstSeenOn, downloads });
    else Object.assign(last, { row: present.row, downloads: last.downloads + downloads });
  }
  return runs;
}

export function listedAs(person: Listed): ListedPerson {
  const [{ rows }] = person;
  const names = statementsOf(rows).map((each) => each.type === "identity" && each.name);
  const { ref, engagement } = rows[0];
  return { ref, name: names.find(Boolean) || null, engagement, role: rolesOf(person).at(-1)?.role ?? null };
}

export function roleChange(person: Listed, { role, row }: RoleRun, later: RoleRun): RoleChange {
  const days = { lastSeenOn: row.file.day, firstSeenOn: later.firstSeenOn };
  return { ...listedAs(person), role: later.role, earlierRole: role, ...days };
}

/** Two sources may list one person. */
function once<Entry extends ListedPerson>(entries: Entry[]): Entry[] {
  const byPerson = groupBy(entries, ({ ref, engagement }) => keyOf(ref, engagement));
  return Array.from(byPerson.values(), ([first]) => first);
}

function hasLeft({ rows }: Stretch): boolean {
  const joined = movements(rows, "joined").at(-1) ?? "";
  return movements(rows, "role_vacated").some((left) => left >= joined);
}

/** How the lists of one download differ from those of the one before. */
export function changesOn(
  day: IsoDate,
  lists: readonly People[],
): Pick<Downloads, "appeared" | "went" | "changedRole"> {
  const people = lists.flatMap(({ since, listed }) => (since === day ? [] : [...listed.values()]));
  const changed = people.filter(([last]) => last.firstSeenOn === day || last.absence?.on === day);
  const appeared = changed.filter(([last, before]) => !last.absence && (!before || before.absence));
  const went = changed.filter(
    ([last, before]) => last.absence || (before && !before.absence && hasLeft(last) && !hasLeft(before)),
  );
  const changedRole = changed.flatMap((person) => {
    const [earlier, later] = [rolesOf(person.slice(1)).at(-1), rolesOf([person[0]])[0]];
    const isChange = earlier && later?.firstSeenOn === day && !isSameTitle(earlier.role, later.role);
    return isChange ? roleChange(person, earlier, later) : [];
  });
  return {
    appeared: once(appeared.map(listedAs)),
    went: once(went.map(listedAs)),
    changedRole: once(changedRole),
  };
}
