// What the downloads show of people's pasts and no source says: their leavings, earlier spells and earlier roles.
import { addPeriod, findRole, history, type IsoDate } from "@attest/rulebook";
import { groupBy, inFigures } from "@attest/rulebook/internal";
import type { RoleChange } from "../model/downloads.js";
import { gives } from "../model/layout-sources.js";
import type { ReadOptions } from "../model/options.js";
import { isListing, ownersIn } from "../model/owners.js";
import type { StatedTable } from "../model/stated-sources.js";
import { dayStated, type Fault } from "../model/statement.js";
import { isList, isSameTitle, type Listed, listedAs, movements, roleChange, type Spell } from "./people.js";
import { aboutRow, keyOf, placeOf, type Remembered, type Row, rowsOf, statementsOf } from "./rows.js";

/** More than this many people, and more than this share of a list, seldom go at once. */
const MOST_TO_GO = { people: 5, share: 1 / 5 };

/** One person of one source, with what all the sources say of them. */
class Past {
  /** Their rows in any source, on the same engagement or else on none. */
  private readonly own: Row[];
  /** A leaving from the firm ends a spell on an engagement too. */
  private readonly leavings: IsoDate[];
  /** The last day of each earlier spell, by its last row. */
  private readonly ends = new Map<Row, IsoDate>();

  constructor(
    private readonly person: Listed,
    private readonly rows: readonly Row[],
    private readonly remembered: Remembered,
    private readonly options: ReadOptions,
  ) {
    this.own = rows.filter((row) => this.isHere(row));
    const ofFirm = rows.filter(({ engagement }) => engagement === null);
    this.leavings = movements([...this.own, ...ofFirm], "role_vacated");
  }

  private isHere({ engagement }: Row): boolean {
    return keyOf("", engagement) === keyOf("", this.person.rows[0].engagement);
  }

  /** Whether they have gone, and no source gives the date. `others` are their entries in every source. */
  isUnsettled(others: readonly Listed[]): boolean {
    const { source, absence } = this.person;
    const joined = movements(this.own, "joined").at(-1) ?? "";
    if (!absence || this.leavings.some((left) => left >= joined)) return false;
    // They have moved to another list, or are listed under another of their references.
    const isNew = (each: Listed) => isList(each.source) && !each.absence && each.firstSeenOn >= absence.on;
    if (others.some((each) => isNew(each) && this.isHere(each.rows[0]))) return false;
    if (isList(source)) return true;
    // A job history or a form shows a going only of somebody whom no list has, and a form may just have been reset.
    if (this.own.some(({ file }) => isList(file.table.source))) return false;
    const hasFiled = statementsOf(this.person.rows).some(({ type }) => type === "return");
    return gives(source, "role") || source.absent !== undefined || !hasFiled;
  }

  /** A spell that ended before the next joining is an earlier one. Any other joining has been corrected. */
  addSpells(): void {
    const { person, leavings, remembered } = this;
    const order = ({ row, joined }: Spell) => `${row.file.day} ${joined}`;
    const past = person.spells.filter(({ row }) => row.file.day !== person.rows[0].file.day);
    const joinings = movements(this.own, "joined");
    let next = movements(person.rows, "joined").at(-1) ?? "";
    for (const spell of past.sort((a, b) => order(b).localeCompare(order(a)))) {
      const { row, joined, left, absentOn } = spell;
      const given = leavings.findLast((day) => joined <= day && day < next);
      const end = given ?? left ?? absentOn;
      if (end === null || end >= next || end < joined) {
        this.checkMoved(spell, next);
        continue;
      }
      const isOfSpell = (day: IsoDate) => day <= end && !leavings.some((each) => day <= each && each < end);
      if (joined && !joinings.some(isOfSpell)) remembered.move(row, "joined", joined);
      if (!given) remembered.move(row, "role_vacated", end);
      this.ends.set(row, end);
      next = joined;
    }
  }

  /** Taken for a correction, a later joining would erase what they owed before it. */
  private checkMoved({ row, joined, firstSeenOn }: Spell, next: IsoDate): void {
    const { ref, file } = row;
    const on = joined || firstSeenOn;
    // A start that was put off before it came has owed nothing.
    if (on > file.day || on >= next) return;
    const stated = statementsOf([row, ...this.own, ...this.rows]);
    const [opened = null] = stated.flatMap((each) => (each.type === "roster" && each.cycleOpenedOn) || []);
    const attester = {
      ref,
      role: stated.filter(isListing).find(({ role }) => role)?.role ?? null,
      cycleOpenedOn: dayStated(opened),
      returns: [],
      holdings: [],
      rosterEvents: [{ kind: "joined" as const, on }],
      events: stated.flatMap((each) => (each.type === "event" ? { ...each, on: dayStated(each.on) } : [])),
    };
    const { rulebook, rulebooks = [rulebook] } = this.options;
    const cycles = rulebooks.flatMap((each) => history(attester, { asAt: next, rulebook: each }));
    const owed = cycles.find(({ kind, endsOn, dueOn }) => (kind === "period" ? endsOn : dueOn) < next);
    if (!owed) return;
    const message = `${ref} ${joined ? `joined on ${joined}` : "is listed"} here, and joined on ${next} in a later download, so the return that was due on ${owed.dueOn} would be forgotten. If they left and came back, give the day that they left in a table of leavers. If the earlier date was wrong, correct it in the downloads from ${firstSeenOn} to ${file.day}.`;
    const detail = `their joining has moved from ${on} to ${next}`;
    this.remembered.hold(row, "rosterEvents", { code: "moved_joining", message }, detail);
  }

  /** A role that a download showed before another is an earlier role, unless a source gives their role of that time. */
  addRoles(): RoleChange[] {
    const { person } = this;
    const terms = statementsOf(this.own)
      .filter((each) => each.type === "datedRole")
      .map(({ role, from, until }) => ({ role, from: dayStated(from) ?? "", until: dayStated(until) ?? "" }));
    let before = "";
    return person.roles.flatMap((run, at) => {
      const { role, row, firstSeenOn } = run;
      const later = person.roles[at + 1];
      const isGiven = terms.some(
        ({ role: title, from, until }) =>
          (isSameTitle(title, role) && from <= row.file.day) ||
          (from !== "" && from <= firstSeenOn) ||
          until >= firstSeenOn,
      );
      if (!later || isGiven) return [];
      const [begins] = terms.flatMap(({ from }) => (from && from <= later.firstSeenOn ? from : [])).sort();
      // The days between two downloads excuse nobody.
      const isExempt = !begins && findRole(role, this.options.rulebook)?.exempt;
      const last = isExempt ? row.file.day : addPeriod(begins ?? later.firstSeenOn, { days: -1 });
      const until = this.ends.get(row) ?? last;
      if (until <= before) return [];
      before = until;
      this.remembered.add(row, { ...aboutRow(row), type: "datedRole", role, from: null, until });
      return roleChange(person, run, later);
    });
  }
}

/** Those who went from one source at one download, with no leaving date, have left or are held. */
function settleGoings(going: readonly [Listed, ...Listed[]], remembered: Remembered): void {
  const { source, absence, rows } = going[0];
  const { on, listedBefore } = absence as NonNullable<Listed["absence"]>;
  const { size } = new Set(going.map((person) => keyOf(person.rows[0].ref, null)));
  const isMass = size > MOST_TO_GO.people && going.length > listedBefore * MOST_TO_GO.share;
  const message = `${inFigures(going.length)} of the ${inFigures(listedBefore)} who are listed in ${placeOf(rows[0]).file} are not in the download of ${on}, and have no leaving date. The export may have been filtered, so download it again in full. If they did all leave, give the dates in a table of leavers.`;
  const ofAll: Fault = { code: "absent_person", message };
  const detail = `they are not in the download of ${on}, and have no leaving date`;
  for (const person of going) {
    const { ref, name, engagement } = listedAs(person);
    const who = `${name ? `${name} (${ref})` : ref} is ${engagement ? `on ${engagement}` : "listed"} here`;
    const message = `${who}, is not in the download of ${on}, and has no leaving date. Export the list with its leavers, or give the date in a table of leavers. In the layout: read that table's date as "left" or, if whoever drops out has left, give the source "${source.file}" "absent": "left".`;
    if (source.absent && !isMass) remembered.move(person.rows[0], "role_vacated", on);
    else remembered.hold(person.rows[0], "rosterEvents", isMass ? ofAll : { ...ofAll, message }, detail);
  }
}

/** Adds to `remembered` what only the downloads show, and gives the roles among it. `tables` are all that is stated. */
export function inferPasts(
  people: readonly Listed[],
  tables: readonly StatedTable[],
  remembered: Remembered,
  options: ReadOptions,
): RoleChange[] {
  const changed = people.filter(({ absence, rows, roles, spells }) =>
    absence ? remembered.rows.has(rows[0]) : roles.length > 1 || spells.length > 1,
  );
  if (changed.length === 0) return [];
  const owners = ownersIn(tables);
  const ownerOf = ({ ref, statements }: Row) => {
    const [owner, another] = owners.of(ref, statements[0].origin);
    return owner && !another ? owner : keyOf(ref, null);
  };
  const rows = groupBy(
    tables.flatMap((table) => rowsOf(table, "")),
    ownerOf,
  );
  const entries = groupBy(people, (each) => ownerOf(each.rows[0]));

  const unsettled: Listed[] = [];
  const inferred = changed.flatMap((person) => {
    const owner = ownerOf(person.rows[0]);
    const past = new Past(person, rows.get(owner) ?? [], remembered, options);
    if (past.isUnsettled(entries.get(owner) ?? [])) unsettled.push(person);
    past.addSpells();
    return past.addRoles();
  });
  for (const going of groupBy(unsettled, ({ absence }) => absence).values()) settleGoings(going, remembered);
  return inferred;
}
