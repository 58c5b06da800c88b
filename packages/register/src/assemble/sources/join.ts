import { sharedOut } from "../../model/floods.js";
import { gives } from "../../model/layout-sources.js";
import { isListing, type Owner } from "../../model/owners.js";
import { firstPlace, type Origin } from "../../model/place.js";
import { referenceKey } from "../../model/references.js";
import type { ReadSources, RowStatement, StatedTable } from "../../model/stated-sources.js";
import {
  dayStated,
  type RegisterStatement,
  type StatedFile,
  type StatedRegister,
  type Statement,
} from "../../model/statement.js";
import {
  duplicates,
  hasOwnTerms,
  onEngagement,
  postBelied,
  withoutRepeats,
  withPresentDetails,
  withSpells,
} from "./person.js";
import { type Scope, sortRows } from "./rows.js";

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

/** Gathers one register's statements. */
class RegisterStatements {
  readonly statements: Statement[];
  people = 0;

  constructor(
    name: string | null,
    private readonly mayRepeat: ReadonlySet<string>,
  ) {
    this.statements = name === null ? [] : [{ type: "engagement", text: name }];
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
    for (const each of statements) this.statements.push(each);
  }
}

/** Cites the row that puts somebody on an engagement, which may state nothing else. */
function placement({ ref }: Owner, [first]: readonly RowStatement[]): RowStatement[] {
  if (!first || isListing(first)) return [];
  return [{ type: "roster", ref, origin: first.origin, role: null, cycleOpenedOn: null, mayRepeat: true }];
}

/** The registers that some tables make: the firm's own if anybody is on it, and then each engagement's. */
export function joinSources(stated: ReadSources, firmName: string | null): StatedFile {
  const { tables, resolutionSheet } = stated;
  const { firm, engagements, sources, omitted } = sortRows(tables);
  const mayRepeat = repeatableIn(tables);
  const rosters = tables.filter(({ source }) => gives(source, "role"));
  const listsPeople = (origin: Origin) => {
    const { file, sheet } = firstPlace(origin);
    return rosters.some(({ header }) => header.file === file && header.sheet === sheet);
  };

  const about = aboutRegisters(tables);
  const asAtIn = (key: string | null) => {
    const stated = about.get(key)?.find((each) => each.type === "asAt");
    return stated && dayStated(stated.day);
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
    const facts = withSpells(withPresentDetails(stated));
    facts.push(...duplicates(facts, own, listsPeople), ...postBelied(facts, facts, asAtIn(null)));
    firm.people.set(owner, facts);
    const isKept = own.length === 0 || (own.some(hasOwnTerms) && (hasRoster || facts.some(isListing)));
    const first = facts[0] ?? own[0]?.[0];
    if (isKept && first) ofFirm.addPerson(owner, facts, first.origin);
  }

  const ofEngagement = ([key, { name, people, unowned }]: [string, Scope]) => {
    const register = new RegisterStatements(name as string, mayRepeat);
    for (const [owner, own] of people) {
      const facts = [
        ...onEngagement(firm.people.get(owner) ?? [], withSpells(own)),
        ...placement(owner, own),
      ];
      facts.push(...postBelied(own, facts, asAtIn(key) ?? asAtIn(null)));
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
    ...notices.flatMap((each) => (each.type !== "gap" && each.diagnostic.severity === "error" ? each : [])),
    ...(hasFirm ? [] : firm.unowned),
  ];
  const repeated = sharedOut(errors, registers.length);
  const headers = tables.map(({ header }) => header);
  return {
    registers: registers.map((register, at): StatedRegister => {
      register.add([...(about.get(null) ?? []), ...(at === 0 ? [...notices, ...firm.unowned] : repeated)]);
      return {
        ok: true,
        statements: register.statements,
        omitted: at === 0 ? omitted : 0,
        headers,
        ...(!tables[0]?.isInferred && { sources }),
        resolutionSheet,
      };
    }),
    dates: tables.map(({ dates }) => dates),
  };
}
