// What the downloads show of people's pasts and no source says: their leavings, earlier spells and earlier roles.
import { addPeriod, findRole, history, type IsoDate } from "@attest/rulebook";
import { counted, groupBy, inFigures } from "@attest/rulebook/internal";
import type { RoleChange } from "../model/downloads.js";
import { gives } from "../model/layout-sources.js";
import type { ReadOptions } from "../model/options.js";
import { isListing, ownersIn } from "../model/owners.js";
import type { StatedTable } from "../model/stated-sources.js";
import { dayStated, type Fault } from "../model/statement.js";
import { type Absence, isList, type Listed, movements, type Stretch } from "./people.js";
import { isSameTitle, listedAs, roleChange, rolesOf } from "./roles.js";
import { aboutRow, keyOf, type Remembered, type Row, rowsOf, statementsOf } from "./rows.js";

const MAX_NAMED = 5;

/** A stay at the firm or on an engagement, as one stretch of downloads shows it. It is known by its joining. */
interface Spell extends Pick<Stretch, "firstSeenOn" | "absence"> {
  /** It is `""` if no joining is given. */
  joined: IsoDate;
  left: IsoDate | undefined;
  row: Row;
}

/** The latest first. */
function spellsOf({ rows, firstSeenOn, absence }: Stretch): Spell[] {
  const leavings = movements(rows, "role_vacated");
  const joinings = [...new Set(movements(rows, "joined"))].reverse();
  return (joinings.length > 0 ? joinings : [""]).map((joined, at) => {
    const left = leavings.findLast((day) => joined <= day && day <= (joinings[at - 1] ?? day));
    const row = rows.find((each) => movements([each], "joined")[0] === joined) ?? rows[0];
    return { joined, left, row, firstSeenOn, absence };
  });
}

function isIn({ firstSeenOn, rows }: Stretch, day: IsoDate): boolean {
  return firstSeenOn <= day && day <= rows[0].file.day;
}

function lastRowOf([{ rows }]: Listed): Row {
  return rows[0];
}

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
    return keyOf("", engagement) === keyOf("", lastRowOf(this.person).engagement);
  }

  /** Whether they have gone, and no source gives the date. `others` are their entries in every source. */
  isUnsettled(others: readonly Listed[]): boolean {
    const [{ rows, absence }] = this.person;
    const { source } = rows[0].file.table;
    if (!absence) return false;
    const joined = movements(this.own, "joined").at(-1) ?? "";
    // Somebody who was taken off an engagement did not stay on it until they left the firm.
    const ends = this.leavings.filter((left) => !source.absent || left <= absence.on);
    if ([...ends, ...movements(this.own, "role_vacated")].some((left) => left >= joined)) return false;
    // They have moved to another list, or are listed under another of their references.
    const isNew = (each: Listed) =>
      lastRowOf(each).file.day >= absence.on && !each.some((stretch) => isIn(stretch, rows[0].file.day));
    const isOnList = (row: Row) => this.isHere(row) && isList(row.file.table.source);
    if (others.filter(isNew).map(lastRowOf).some(isOnList)) return false;
    if (isList(source)) return true;
    // A job history or a form shows a going only of somebody whom no list has, and a form may just have been reset.
    if (this.own.some(isOnList)) return false;
    const hasFiled = statementsOf(rows).some(({ type }) => type === "return");
    return gives(source, "role") || source.absent !== undefined || !hasFiled;
  }

  /** A spell that ended before the next joining is an earlier one. Any other joining has been corrected. */
  addSpells(): void {
    const { person, leavings, remembered } = this;
    const shown = spellsOf(person[0]).map(({ joined }) => joined);
    const past = person.flatMap(spellsOf).filter(({ joined }) => !shown.includes(joined));
    const joinings = movements(this.own, "joined");
    let next = shown[0] as IsoDate;
    for (const [joined, spell] of groupBy(past, ({ joined }) => joined)) {
      const [{ row }] = spell;
      const isEnd = (day: IsoDate | undefined) => day !== undefined && joined <= day && day < next;
      const given = leavings.findLast(isEnd);
      // A system may list a rehire, or clear their leaving date, some days before it gives their new joining.
      const lastShown = [spell[0], spell.find(({ firstSeenOn }) => firstSeenOn < next)];
      const end = given ?? lastShown.flatMap((each) => [each?.left, each?.absence?.on]).find(isEnd);
      if (end === undefined) {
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
  private checkMoved(spell: readonly [Spell, ...Spell[]], next: IsoDate): void {
    const [{ row, joined }] = spell;
    const { firstSeenOn } = spell.at(-1) as Spell;
    const { ref, file } = row;
    const on = joined || firstSeenOn;
    // A start that was put off before it came has owed nothing.
    if (on > file.day || on >= next) return;
    const { rulebook, rulebooks = [rulebook] } = this.options;
    // They may have owed a return in any role that they had by then.
    const before = spell.filter((each) => each.firstSeenOn < next || each.firstSeenOn === firstSeenOn);
    const cycles = before.flatMap((shown) => {
      const stated = statementsOf([shown.row, ...this.own, ...this.rows]);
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
      return rulebooks.flatMap((each) => history(attester, { asAt: next, rulebook: each }));
    });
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
    return rolesOf(person).flatMap((run, at, runs) => {
      const { role, row, firstSeenOn } = run;
      const later = runs[at + 1];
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

/** More than five people, and more than a fifth of a list, seldom go at once. */
function areMany(going: readonly Row[], listed: number): boolean {
  return new Set(going.map(({ ref }) => keyOf(ref, null))).size > 5 && going.length * 5 > listed;
}

/** Those who went from one source at one download, with no leaving date, have left or are held. */
function settleGoings({ on, listedBefore }: Absence, going: readonly Listed[], remembered: Remembered): void {
  const rows = going.map(lastRowOf) as [Row, ...Row[]];
  const { source, summary } = rows[0].file.table;
  // Where each office has a file of its own, one may have been left out.
  const offices = groupBy(
    rows.filter(({ engagement }) => engagement === null),
    ({ file }) => file,
  );
  const isMass =
    areMany(rows, listedBefore) || [...offices].some(([file, own]) => areMany(own, file.table.summary.rows));
  const named = going.slice(0, MAX_NAMED).map((person) => {
    const { ref, name, engagement } = listedAs(person);
    return (name ? `${name} (${ref})` : ref) + (engagement ? ` on ${engagement}` : "");
  });
  if (going.length > MAX_NAMED) named.push(counted(going.length - MAX_NAMED, "other"));
  const fix = isMass
    ? `That is ${inFigures(going.length)} of ${inFigures(listedBefore)}, so the export may have been filtered, or a file left out. Download it again in full. If they did all leave, give the dates in a table of leavers.`
    : `Export the list with its leavers, or give the dates in a table of leavers. In the layout: read that table's date as "left" or, if whoever drops out has left, give the source "${source.file}" "absent": "left".`;
  const message = `The download of ${on} lacks people whom ${summary.file} lists, and who have no leaving date: ${named.join(", ")}. ${fix}`;
  const fault: Fault = { code: "absent_person", message };
  const detail = `they are not in the download of ${on}, and have no leaving date`;
  for (const row of rows) {
    if (source.absent && !isMass) remembered.move(row, "role_vacated", on);
    else remembered.hold(row, "rosterEvents", fault, detail);
  }
}

/** Adds to `remembered` what only the downloads show, and gives the roles among it. */
export function inferPasts(
  people: readonly Listed[],
  present: readonly StatedTable[],
  remembered: Remembered,
  options: ReadOptions,
): RoleChange[] {
  const changed = people.filter(([{ absence }, earlier]) => absence || earlier);
  // A leaving that the firm's roster shows settles the person on its other lists, so that roster is taken first.
  const turns = groupBy(
    changed,
    ([
      {
        rows: [row],
      },
    ]) => row.engagement === null && !!row.file.table.source.absent,
  );
  return [turns.get(true), turns.get(false)].flatMap((turn) => {
    if (!turn) return [];
    const tables = [...present, ...remembered.tables()];
    const owners = ownersIn(tables);
    const ownerOf = ({ ref, statements }: Row) => {
      const [owner, another] = owners.of(ref, statements[0].origin);
      return owner && !another ? owner : keyOf(ref, null);
    };
    const rows = groupBy(
      tables.flatMap((table) => rowsOf(table, "")),
      ownerOf,
    );
    const entries = groupBy(people, (each) => ownerOf(lastRowOf(each)));

    const unsettled: Listed[] = [];
    const inferred = turn.flatMap((person) => {
      const owner = ownerOf(lastRowOf(person));
      const past = new Past(person, rows.get(owner) ?? [], remembered, options);
      if (past.isUnsettled(entries.get(owner) ?? [])) unsettled.push(person);
      past.addSpells();
      return past.addRoles();
    });
    for (const [absence, going] of groupBy(unsettled, ([{ absence }]) => absence as Absence))
      settleGoings(absence, going, remembered);
    return inferred;
  });
}
