// Follows the people of one source from download to download: when each was listed, in which role, and since when.
import type { IsoDate } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import type { ListedPerson, RoleChange } from "../model/downloads.js";
import type { Source } from "../model/layout.js";
import { gives } from "../model/layout-sources.js";
import { isListing } from "../model/owners.js";
import { referenceKey } from "../model/references.js";
import { dayStated } from "../model/statement.js";
import { aboutRow, detach, isAboutReturns, type Remembered, type Row, statementsOf } from "./rows.js";

/** Something that downloads have shown since a day. `row` is the last that showed it. */
interface Seen {
  firstSeenOn: IsoDate;
  row: Row;
}

/** A role, in downloads that follow one another. */
export interface RoleRun extends Seen {
  role: string;
  downloads: number;
}

/** A stay at the firm or on an engagement, which is known by its joining. */
export interface Spell extends Seen {
  /** It is `""` if no joining is given. */
  joined: IsoDate;
  left: IsoDate | null;
  /** The first download that lacked the person, unless they came back with this joining. */
  absentOn: IsoDate | null;
}

/** One person in one source, on the firm's roster or on one engagement. */
export interface Listed {
  source: Source;
  firstSeenOn: IsoDate;
  /** Their rows in the last download that listed them. */
  rows: [Row, ...Row[]];
  /** The first download that has lacked them, and how many the one before listed. Those who went with them share it. */
  absence: { on: IsoDate; listedBefore: number } | null;
  roles: RoleRun[];
  spells: Spell[];
}

/** The days of the joinings or the vacancies on some rows, in order. */
export function movements(rows: readonly Row[], kind: "joined" | "role_vacated"): IsoDate[] {
  const days: IsoDate[] = [];
  for (const { statements } of rows) {
    for (const each of statements) {
      if (each.type === "change" && each.kind.startsWith(kind) && each.on) days.push(dayStated(each.on));
    }
  }
  return days.sort();
}

/** The role that has no end. Of several, it is that of the latest spell, or the one that began last. */
function presentRole(rows: readonly Row[]): { role: string; row: Row } | undefined {
  let present: { role: string; row: Row; since: string } | undefined;
  for (const row of rows) {
    const listing = row.statements.find(isListing);
    if (!listing?.role || (listing.type === "datedRole" && listing.until)) continue;
    const from = listing.type === "datedRole" ? dayStated(listing.from) : null;
    const since = from ?? (rows.length > 1 ? movements([row], "joined").at(-1) : null) ?? "";
    if (!present || since > present.since) present = { role: listing.role, row, since };
  }
  return present;
}

export function isSameTitle(a: string | null | undefined, b: string): boolean {
  return a === b || referenceKey(a ?? "") === referenceKey(b);
}

export function listedAs({ rows, roles }: Listed): ListedPerson {
  const [{ ref, engagement }] = rows;
  const names = statementsOf(rows).map((each) => each.type === "identity" && each.name);
  return { ref, name: names.find(Boolean) || null, engagement, role: roles.at(-1)?.role ?? null };
}

export function roleChange(person: Listed, { role, row }: RoleRun, later: RoleRun): RoleChange {
  const days = { lastSeenOn: row.file.day, firstSeenOn: later.firstSeenOn };
  return { ...listedAs(person), role: later.role, earlierRole: role, ...days };
}

/** A roster or a staffing list, as opposed to a job history, or a form that asks for the engagement. */
export function isList(source: Source): boolean {
  if (!gives(source, "role")) return gives(source, "engagement") && !gives(source, "filed");
  return !gives(source, "role until") && (!gives(source, "role from") || gives(source, "joined"));
}

export class People {
  readonly listed = new Map<string, Listed>();
  /** What the last download changed. */
  changes = { appeared: [] as Listed[], went: [] as Listed[], changedRole: [] as RoleChange[] };
  private count = 0;

  constructor(private readonly source: Source) {}

  add(day: IsoDate, all: readonly Row[]): void {
    const changes: People["changes"] = { appeared: [], went: [], changedRole: [] };
    const isFirst = this.listed.size === 0;
    const people = groupBy(
      all.filter(({ ref }) => ref !== ""),
      ({ key }) => key,
    );
    for (const [key, rows] of people) {
      let person = this.listed.get(key);
      const isNew = !person || person.absence !== null;
      if (!person) {
        person = { source: this.source, firstSeenOn: day, rows, absence: null, roles: [], spells: [] };
        this.listed.set(structuredClone(key), person);
      }
      keepReferences(person.rows, rows);
      person.rows = rows;
      person.absence = null;
      const earlier = addRole(person, day);
      const hasLeft = addSpells(person, day);
      if (earlier)
        changes.changedRole.push({
          ...roleChange(person, earlier, person.roles.at(-1) as RoleRun),
          firstSeenOn: day,
        });
      if (!isFirst && (isNew || hasLeft)) (isNew ? changes.appeared : changes.went).push(person);
    }

    const absence = { on: day, listedBefore: this.count };
    for (const person of this.listed.values()) {
      if (person.absence) continue;
      const lastSeenOn = person.rows[0].file.day;
      if (lastSeenOn !== day) {
        person.absence = absence;
        for (const spell of person.spells) if (spell.row.file.day === lastSeenOn) spell.absentOn = day;
        for (const row of person.rows) detach(row);
        changes.went.push(person);
      }
      for (const { row } of person.roles) if (row.file.day !== day) detach(row);
      for (const { row } of person.spells) if (row.file.day !== day) detach(row);
    }
    this.changes = changes;
    this.count = people.size;
  }

  /** Somebody who is absent stays, with their last rows. Where those give no role, their returns are not kept here. */
  remember(remembered: Remembered): void {
    const hasRoles = gives(this.source, "role");
    for (const { rows, absence, spells } of this.listed.values()) {
      // A joining that had yet to come was called off.
      if (!absence || (this.source.absent && spells.every(({ joined }) => joined >= absence.on))) continue;
      for (const row of rows) {
        const kept = row.statements.filter((each) => hasRoles || !isAboutReturns(each));
        remembered.add(row, ...kept, { ...aboutRow(row), type: "identity", name: null, alsoKnownAs: [] });
      }
    }
  }
}

/** An old address is not taken to be theirs, since it may have passed to somebody else. It only shows whom to ask. */
function keepReferences(earlier: readonly Row[], rows: readonly Row[]): void {
  const [was, is] = [earlier, rows].map((each) => each[0]?.statements.find((one) => one.type === "identity"));
  if (!was || !is) return;
  const lost = [...(was.formerly ?? []), ...was.alsoKnownAs].filter((ref) => !is.alsoKnownAs.includes(ref));
  if (lost.length > 0) is.formerly = structuredClone(lost);
}

/** Notes the role that a download gives, and returns the one before if that differs. */
function addRole({ rows, roles }: Listed, day: IsoDate): RoleRun | undefined {
  const present = presentRole(rows);
  if (!present) return undefined;
  const last = roles.at(-1);
  const isChange = !isSameTitle(last?.role, present.role);
  // A role that one download alone shows, between two that agree, was a slip.
  if (isChange && last?.downloads === 1 && isSameTitle(roles.at(-2)?.role, present.role)) roles.pop();
  else if (isChange)
    roles.push({ role: structuredClone(present.role), row: present.row, firstSeenOn: day, downloads: 0 });
  const run = roles.at(-1) as RoleRun;
  run.row = present.row;
  run.downloads += 1;
  return isChange ? last : undefined;
}

/** Notes the spells that a download gives, and says whether it is the first to end the last of them. */
function addSpells({ rows, spells }: Listed, day: IsoDate): boolean {
  const leavings = movements(rows, "role_vacated");
  const joinings = [...new Set(movements(rows, "joined"))];
  let hasLeft = false;
  for (const [at, joined] of (joinings.length > 0 ? joinings : [""]).entries()) {
    const next = joinings[at + 1];
    const left = leavings.findLast((each) => joined <= each && (!next || each <= next));
    const row = rows.find((each) => rows.length > 1 && movements([each], "joined")[0] === joined) ?? rows[0];
    let spell = spells.find((each) => each.joined === joined);
    if (!spell) {
      spell = { joined, left: null, absentOn: null, firstSeenOn: day, row };
      spells.push(spell);
    }
    hasLeft = left !== undefined && spell.left === null;
    // A system may clear a rehire's leaving date some days before it gives their new joining.
    spell.left = left ?? spell.left;
    spell.absentOn = null;
    spell.row = row;
  }
  return hasLeft;
}
