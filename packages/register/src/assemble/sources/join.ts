import { gives } from "../../model/layout-sources.js";
import { firstPlace, type Origin } from "../../model/place.js";
import { referenceKey } from "../../model/references.js";
import type { RowStatement, StatedSources, StatedTable } from "../../model/stated-sources.js";
import {
  dayStated,
  type Fault,
  type RegisterStatement,
  type StatedFile,
  type StatedRegister,
  type Statement,
} from "../../model/statement.js";
import { isListing, type Owner } from "../owners.js";
import { duplicates, hasOwnTerms, onEngagement, withoutRepeats, withSpells } from "./person.js";
import { type Scope, sortRows } from "./rows.js";

/** Each register repeats the errors that may concern any of them, so many registers share out this number. */
const MAX_REPEATED = 100_000;

/** The kinds of fact that more than one table gives, and roster changes. */
function repeatableIn(tables: readonly StatedTable[]): Set<string> {
  const isShared = (type: string) =>
    tables.filter(({ statements }) => statements.some((each) => each.type === type)).length > 1;
  return new Set(["change", ...["return", "holding", "resolution", "event", "concern"].filter(isShared)]);
}

/** What the sources say of each register, by the key of its engagement. What they say of all is under `null`. */
function aboutRegisters(tables: readonly StatedTable[]): Map<string | null, RegisterStatement[]> {
  const about = new Map<string | null, RegisterStatement[]>([[null, []]]);
  const dates = tables.flatMap(({ aboutRegister }) => aboutRegister.filter((each) => each.type === "asAt"));
  // As in a plain sheet, the only as-at date serves for every register.
  const hasOneDate = new Set(dates.map(({ day }) => dayStated(day))).size === 1;
  for (const { aboutRegister, engagements } of tables) {
    for (const each of aboutRegister) {
      const name = each.origin && engagements.get(firstPlace(each.origin).line);
      const key = name === undefined || (each.type === "asAt" && hasOneDate) ? null : referenceKey(name);
      if (!about.get(key)?.push(each)) about.set(key, [each]);
    }
  }
  return about;
}

/** Gathers one register's statements. A fault that several rows or people share is told once. */
class RegisterStatements {
  readonly statements: Statement[];
  people = 0;
  private readonly told = new Set<Fault>();

  constructor(
    name: string,
    private readonly mayRepeat: ReadonlySet<string>,
  ) {
    this.statements = [{ type: "engagement", text: name }];
  }

  /** `listedAt` puts them on the roster if none of their facts does. */
  addPerson({ ref }: Owner, facts: RowStatement[], listedAt: Origin): void {
    this.people += 1;
    if (!facts.some(isListing)) {
      this.statements.push({
        type: "roster",
        ref,
        origin: listedAt,
        role: null,
        cycleOpenedOn: null,
        mayRepeat: true,
      });
    }
    this.add(withoutRepeats(facts, this.mayRepeat));
  }

  add(statements: readonly Statement[]): void {
    for (const each of statements) {
      const isTold = each.type === "unread" && each.fault !== null && this.told.has(each.fault);
      if (each.type === "unread" && each.fault) this.told.add(each.fault);
      this.statements.push(isTold ? { ...each, fault: null } : each);
    }
  }
}

/** Cites the row that puts somebody on an engagement, which may state nothing else. */
function placement({ ref }: Owner, [first]: readonly RowStatement[]): RowStatement[] {
  if (!first || isListing(first)) return [];
  return [{ type: "roster", ref, origin: first.origin, role: null, cycleOpenedOn: null, mayRepeat: true }];
}

/** The registers that a layout's sources make: the firm's own if anybody is on it, and then each engagement's. */
export function joinSources(stated: Extract<StatedSources, { ok: true }>, firmName: string): StatedFile {
  const { tables, resolutionSheet } = stated;
  const { firm, engagements, sources } = sortRows(tables);
  const mayRepeat = repeatableIn(tables);
  const rosters = tables.filter(({ source }) => gives(source, "role"));
  const listsPeople = (origin: Origin) => {
    const { file, sheet } = firstPlace(origin);
    return rosters.some(({ header }) => header.file === file && header.sheet === sheet);
  };

  const places = new Map<Owner, RowStatement[][]>();
  for (const { people } of engagements.values()) {
    for (const [owner, own] of people) if (!places.get(owner)?.push(own)) places.set(owner, [own]);
  }
  // Where only engagements list people, the firm has no roster of its own to keep anybody on.
  const hasRoster = rosters.some(({ source }) => !gives(source, "engagement"));
  const ofFirm = new RegisterStatements(firmName, mayRepeat);
  for (const [owner, stated] of firm.people) {
    const own = places.get(owner) ?? [];
    const facts = withSpells(stated);
    facts.push(...duplicates(facts, own, listsPeople));
    firm.people.set(owner, facts);
    const isKept = own.length === 0 || (own.some(hasOwnTerms) && (hasRoster || facts.some(isListing)));
    const first = facts[0] ?? own[0]?.[0];
    if (isKept && first) ofFirm.addPerson(owner, facts, first.origin);
  }

  const about = aboutRegisters(tables);
  const ofEngagement = ([key, { name, people, unowned }]: [string, Scope]) => {
    const register = new RegisterStatements(name as string, mayRepeat);
    for (const [owner, own] of people) {
      const facts = [
        ...onEngagement(firm.people.get(owner) ?? [], withSpells(own)),
        ...placement(owner, own),
      ];
      register.addPerson(owner, facts, (own[0] as RowStatement).origin);
    }
    register.add([...unowned, ...(about.get(key) ?? [])]);
    return register;
  };
  const hasFirm = ofFirm.people > 0 || engagements.size === 0;
  const registers = [...(hasFirm ? [ofFirm] : []), ...[...engagements].map(ofEngagement)];

  // A warning is given once. An error that is about nobody in particular may concern any register.
  const notices = [...stated.notices, ...tables.flatMap((table) => table.notices)];
  const errors = [
    ...notices.filter(({ diagnostic }) => diagnostic.severity === "error"),
    ...(hasFirm ? [] : firm.unowned),
  ];
  const repeated = errors.slice(0, Math.max(20, MAX_REPEATED / registers.length));
  const headers = tables.map(({ header }) => header);
  return {
    registers: registers.map((register, at): StatedRegister => {
      register.add([...(about.get(null) ?? []), ...(at === 0 ? [...notices, ...firm.unowned] : repeated)]);
      return { ok: true, statements: register.statements, headers, sources, resolutionSheet };
    }),
    dates: tables.map(({ dates }) => dates),
  };
}
