// What the downloads show of people's pasts and no source says: their leavings, earlier spells and earlier roles.
import { addPeriod, findRole, history, type IsoDate } from "@attest/rulebook";
import { groupBy, inFigures } from "@attest/rulebook/internal";
import { isListing } from "../assemble/owners.js";
import { ownersIn } from "../assemble/sources/rows.js";
import type { RoleChange } from "../model/downloads.js";
import type { Source } from "../model/layout.js";
import { gives } from "../model/layout-sources.js";
import type { ReadOptions } from "../model/options.js";
import type { StatedTable } from "../model/stated-sources.js";
import { dayStated, type Fault } from "../model/statement.js";
import { isSameTitle, type Listed, listedAs, movements, type RoleRun, type Spell } from "./people.js";
import { isAboutReturns, keyOf, placeOf, type Remembered, type Row, rowsOf } from "./rows.js";

/** More than this many people, and more than this share of a list, seldom go at once. */
const MOST_TO_GO = { people: 5, share: 1 / 5 };

/** A roster or a staffing list, as opposed to a job history, or a form that asks for the engagement. */
export function isList(source: Source): boolean {
  return gives(source, "role")
    ? !gives(source, "role until") && (!gives(source, "role from") || gives(source, "joined"))
    : !gives(source, "filed");
}

export function roleChange(
  person: Listed,
  earlier: RoleRun,
  later: RoleRun,
  firstSeenOn = later.firstSeenOn,
): RoleChange {
  const lastSeenOn = earlier.row.file.day;
  return { ...listedAs(person), role: later.role, earlierRole: earlier.role, lastSeenOn, firstSeenOn };
}

/** Somebody who is absent stays, with their last rows. */
export function keepAbsent(people: readonly Listed[], remembered: Remembered): void {
  for (const { source, rows, absence } of people) {
    // A joining that had yet to come was called off.
    if (!absence || (source.absent && (movements(rows, "joined")[0] ?? "") >= absence.on)) continue;
    for (const row of rows) {
      const { ref, statements } = row;
      const isKept = (each: Row["statements"][0]) =>
        gives(source, "role") || (each.type !== "return" && !isAboutReturns(each));
      const { origin } = statements[0];
      remembered.add(row, ...statements.filter(isKept), {
        type: "identity",
        ref,
        origin,
        name: null,
        alsoKnownAs: [],
      });
    }
  }
}

/** One person of one source, with what all the sources say of them. */
class Past {
  /** Their rows in any source, on the same engagement or else on none. */
  private readonly own: Row[];
  /** A leaving from the firm ends a spell on an engagement too. */
  private readonly leavings: IsoDate[];
  /** The last day of each earlier spell. */
  private readonly ends = new Map<Spell, IsoDate>();

  constructor(
    readonly person: Listed,
    private readonly rows: readonly Row[],
    private readonly remembered: Remembered,
    private readonly options: ReadOptions,
  ) {
    const scope = keyOf("", person.rows[0].engagement);
    this.own = rows.filter(({ engagement }) => keyOf("", engagement) === scope);
    this.leavings = movements(
      [...this.own, ...rows.filter(({ engagement }) => engagement === null)],
      "role_vacated",
    );
  }

  /** Whether their absence is a going that no source gives a date for. */
  isUnsettled(others: readonly Listed[]): boolean {
    const { source, rows, absence } = this.person;
    if (!absence) return false;
    const joined = movements(this.own, "joined").at(-1) ?? "";
    if (this.leavings.some((left) => left >= joined)) return false;
    const alongside = others.filter(
      (each) => keyOf("", each.rows[0].engagement) === keyOf("", rows[0].engagement),
    );
    // They have moved to another list, or are listed under another of their references.
    if (alongside.some((each) => isList(each.source) && !each.absence && each.firstSeenOn >= absence.on))
      return false;
    if (isList(source)) return true;
    const isListed = this.own.some(({ file }) => file.table.source !== source && isList(file.table.source));
    const hasFiled = rows.some(({ statements }) => statements.some(({ type }) => type === "return"));
    return !isListed && (gives(source, "role") || source.absent !== undefined || !hasFiled);
  }

  addMovement(row: Row, kind: "joined" | "role_vacated", on: IsoDate): void {
    this.remembered.add(row, { type: "change", ref: row.ref, origin: row.statements[0].origin, kind, on });
  }

  /** A spell that ended before the next joining is an earlier one. Any other joining has been corrected. */
  addSpells(): void {
    const { spells, rows } = this.person;
    const isPresent = ({ row }: Spell) => row.file.day === rows[0].file.day;
    const order = ({ row, joined }: Spell) => `${row.file.day} ${joined ?? ""}`;
    const joinings = movements(this.own, "joined");
    let next = movements(rows, "joined").at(-1) ?? "";
    for (const spell of spells
      .filter((each) => !isPresent(each))
      .sort((a, b) => order(b).localeCompare(order(a)))) {
      const { row, joined, left, absentOn } = spell;
      if ((joined ?? "") >= next) continue;
      const given = this.leavings.findLast((day) => (joined ?? "") <= day && day < next);
      const end = given ?? left ?? absentOn;
      if (end === null || end >= next || end < (joined ?? "")) {
        this.checkMoved(spell, next);
        continue;
      }
      const isOfSpell = (day: IsoDate) =>
        day <= end && !this.leavings.some((other) => day <= other && other < end);
      if (joined && !joinings.some(isOfSpell)) this.addMovement(row, "joined", joined);
      if (!given) this.addMovement(row, "role_vacated", end);
      this.ends.set(spell, end);
      next = joined ?? "";
    }
  }

  /** Taken for a correction, a later joining would erase what they owed before it. */
  private checkMoved({ row, joined, firstSeenOn }: Spell, next: IsoDate): void {
    const { ref, file } = row;
    const on = joined ?? firstSeenOn;
    if (on > file.day || on >= next) return;
    const listings = [row, ...this.rows].flatMap(({ statements }) => statements.filter(isListing));
    const role = listings.find((each) => each.role)?.role ?? null;
    const opened = listings
      .map((each) => each.type === "roster" && dayStated(each.cycleOpenedOn))
      .find(Boolean);
    const facts = { ref, role, cycleOpenedOn: opened || null, returns: [], holdings: [] };
    const attester = { ...facts, rosterEvents: [{ kind: "joined" as const, on }] };
    const { rulebook, rulebooks = [rulebook] } = this.options;
    const owed = rulebooks
      .flatMap((each) => history(attester, { asAt: next, rulebook: each }))
      .find(
        ({ kind, endsOn, dueOn, outcome }) =>
          outcome !== "excused" && (kind === "period" ? endsOn : dueOn) < next,
      );
    if (!owed) return;
    const message = `${ref} ${joined ? `joined on ${joined}` : "is listed"} here, and joined on ${next} in a later download, so the return that was due on ${owed.dueOn} would be forgotten. If they left and came back, give the day that they left in any source. If the earlier date was wrong, correct it in the downloads from ${firstSeenOn} to ${file.day}.`;
    this.remembered.hold(
      row,
      "rosterEvents",
      { code: "moved_joining", message },
      `their joining has moved from ${on} to ${next}`,
    );
  }

  /** Each role that a download showed before another is an earlier role, unless a source dates the roles of that time. */
  addRoles(): RoleChange[] {
    const { person } = this;
    const terms = this.own
      .flatMap(({ statements }) => statements.filter((each) => each.type === "datedRole"))
      .map(({ role, from, until }) => ({ role, from: dayStated(from), until: dayStated(until) }));
    const inferred: RoleChange[] = [];
    let before = "";
    for (const [at, run] of person.roles.slice(0, -1).entries()) {
      const { role, row, firstSeenOn } = run;
      const later = person.roles[at + 1] as RoleRun;
      const isGiven = terms.some(
        ({ role: title, from, until }) =>
          (isSameTitle(title, role) && (from ?? "") <= row.file.day) ||
          (from ?? "9") <= firstSeenOn ||
          (until ?? "") >= firstSeenOn,
      );
      if (isGiven) continue;
      const [begins] = terms.flatMap(({ from }) => (from && from <= later.firstSeenOn ? from : [])).sort();
      const spell = [...this.ends].find(([each]) => each.row.file.day === row.file.day);
      // The days between two downloads excuse nobody.
      const isExempt = !begins && findRole(role, this.options.rulebook)?.exempt;
      const until =
        spell?.[1] ?? (isExempt ? row.file.day : addPeriod(begins ?? later.firstSeenOn, { days: -1 }));
      if (until <= before) continue;
      before = until;
      this.remembered.add(row, {
        type: "datedRole",
        ref: row.ref,
        origin: row.statements[0].origin,
        role,
        from: null,
        until,
      });
      inferred.push(roleChange(person, run, later));
    }
    return inferred;
  }
}

/** Those who went from one source at one download, with no leaving date, have left or are held. */
function settleGoings(going: readonly [Past, ...Past[]], remembered: Remembered): void {
  const { source, absence, rows } = going[0].person;
  const { on, listedBefore } = absence as NonNullable<Listed["absence"]>;
  const { size } = new Set(going.map(({ person }) => keyOf(person.rows[0].ref, null)));
  const message = `${inFigures(going.length)} of the ${inFigures(listedBefore)} who are listed in ${placeOf(rows[0]).file} are not in the download of ${on}, and nothing gives their leaving dates. The export may have been filtered, so download it again in full. If they did all leave, give the dates in any source.`;
  const isMass = size > MOST_TO_GO.people && going.length > listedBefore * MOST_TO_GO.share;
  const ofAll: Fault | null = isMass ? { code: "absent_person", message } : null;
  for (const past of going) {
    const [row] = past.person.rows;
    if (source.absent && !isMass) {
      past.addMovement(row, "role_vacated", on);
      continue;
    }
    const { ref, name, engagement } = listedAs(past.person);
    const who = `${name ? `${name} (${ref})` : ref} is ${engagement ? `on ${engagement}` : "listed"} here`;
    const message = `${who}, is not in the download of ${on}, and has no leaving date. Export the list with its leavers, or give the date in a table of leavers. In the layout: read that table's date as "left" or, if whoever drops out has left, give the source "${source.file}" "absent": "left".`;
    remembered.hold(
      row,
      "rosterEvents",
      ofAll ?? { code: "absent_person", message },
      `they are not in the download of ${on}, and have no leaving date`,
    );
  }
}

/** Adds to `remembered` what the downloads alone show. `tables` are all that the sources state. Gives the inferred roles. */
export function inferPasts(
  people: readonly Listed[],
  tables: readonly StatedTable[],
  remembered: Remembered,
  options: ReadOptions,
): RoleChange[] {
  const changed = people.filter(
    ({ absence, roles, spells }) => absence || roles.length > 1 || spells.length > 1,
  );
  if (changed.length === 0) return [];
  const owners = ownersIn(tables);
  const ownerOf = ({ ref, statements }: Row) => {
    const found = owners.of(ref, statements[0].origin);
    return found.length === 1 ? found[0] : keyOf(ref, null);
  };
  const wanted = new Set(changed.map(({ rows }) => ownerOf(rows[0])));
  const isWanted = (row: Row) => wanted.has(ownerOf(row));
  const rows = groupBy(
    tables.flatMap((table) => rowsOf(table, "").filter(isWanted)),
    ownerOf,
  );
  const listed = groupBy(
    people.filter((each) => isWanted(each.rows[0])),
    (each) => ownerOf(each.rows[0]),
  );

  const unsettled: Past[] = [];
  const inferred = changed.flatMap((person) => {
    const owner = ownerOf(person.rows[0]);
    if (person.absence && !remembered.rows.has(person.rows[0])) return [];
    const past = new Past(person, rows.get(owner) ?? [], remembered, options);
    if (past.isUnsettled(listed.get(owner) ?? [])) unsettled.push(past);
    past.addSpells();
    return past.addRoles();
  });
  for (const going of groupBy(
    unsettled,
    ({ person }) => `${person.absence?.on} ${JSON.stringify([person.source.file, person.source.sheet])}`,
  ).values())
    settleGoings(going, remembered);
  return inferred;
}
