// From what a layout's sources state to the statements of each register: the firm's own, and each engagement's.
import type { IsoDate } from "@attest/rulebook";
import { groupBy, sortedJson } from "@attest/rulebook/internal";
import { shortened } from "../model/characters.js";
import { cellKey, gives } from "../model/layout-sources.js";
import { firstPlace, type Origin, placeName } from "../model/place.js";
import { looksOf, referenceKey } from "../model/references.js";
import type { RowStatement, StatedSources, StatedTable } from "../model/stated-sources.js";
import {
  type ChangeStatement,
  dayStated,
  type Fault,
  type IdentityStatement,
  type RegisterStatement,
  type StatedDate,
  type StatedFile,
  type StatedRegister,
  type Statement,
  type UnreadStatement,
} from "../model/statement.js";
import { isListing, type Owner } from "./owners.js";
import { allot, type Scope } from "./source-people.js";

/** Each register repeats the errors that may concern any of them, so many registers share out this number. */
const MAX_REPEATED = 100_000;

function isJoining(statement: RowStatement): statement is ChangeStatement {
  return (
    statement.type === "change" && (statement.kind === "joined" || statement.kind === "joined_mid_cycle")
  );
}

function isLeaving(statement: RowStatement): statement is ChangeStatement {
  return statement.type === "change" && statement.kind === "role_vacated";
}

function hasRole(statement: RowStatement): boolean {
  return isListing(statement) && statement.role !== null;
}

/** An undated change sorts before every day. */
function dayOf({ on }: ChangeStatement): IsoDate {
  return dayStated(on) ?? "";
}

/** Two names under one reference are two people, unless one is the other written another way. */
function twoNames(
  facts: readonly RowStatement[],
  listsPeople: (origin: Origin) => boolean,
): UnreadStatement[] {
  const named = facts.filter(
    (each): each is IdentityStatement => each.type === "identity" && each.name !== null,
  );
  const [first, ...rest] = named.length > 1 ? named.filter(({ origin }) => listsPeople(origin)) : [];
  if (!first) return [];
  const looks = looksOf(referenceKey(first.name ?? ""));
  const other = rest.find(
    ({ name }) => !looksOf(referenceKey(name ?? "")).some((look) => looks.includes(look)),
  );
  if (!other) return [];
  const { ref, origin } = other;
  const [one, another] = [first, other].map((each) => placeName(firstPlace(each.origin)));
  const message = `${ref} is "${shortened(other.name ?? "")}" here, and "${shortened(first.name ?? "")}" on ${one}. Give two people different references, or correct the name.`;
  const fault: Fault = { code: "duplicate_person", message };
  return [
    {
      type: "unread",
      origin,
      fault,
      refs: [ref],
      fields: ["role"],
      detail: `${one} and ${another} give two names`,
    },
  ];
}

/** A rehire has a row for each spell. The role on the row of an earlier spell ended with that spell. */
function withSpells(facts: RowStatement[]): RowStatement[] {
  const roles = facts.filter((each) => each.type === "roster" && each.role !== null);
  if (roles.length < 2) return facts;
  const rows = new Set(roles.map(({ origin }) => origin));
  const joinings = facts.filter(isJoining).filter(({ origin }) => rows.has(origin));
  const last = joinings.sort((a, b) => dayOf(a).localeCompare(dayOf(b))).at(-1);
  const leavings = facts
    .filter(isLeaving)
    .filter((each) => last && each.origin !== last.origin && dayOf(each) <= dayOf(last));
  const ends = new Map(leavings.map(({ origin, on }) => [origin, on]));
  const present = roles.find(({ origin }) => origin === last?.origin);
  return facts.map((each) => {
    const until = ends.get(each.origin);
    if (!until || each.type !== "roster" || (present?.type === "roster" && present.role === each.role))
      return each;
    return { type: "datedRole", ref: each.ref, origin: each.origin, role: each.role, from: null, until };
  });
}

/** The firm's facts about somebody, less the role and the joining that an engagement gives in their place. */
function onEngagement(firm: readonly RowStatement[], own: readonly RowStatement[]): RowStatement[] {
  const replacesRole = own.some(hasRole);
  const joined = own.filter(isJoining).map(dayOf).sort().at(-1);
  const leavings = joined === undefined ? [] : firm.filter(isLeaving).map(dayOf);
  // Without their return to the firm, somebody who left it while on the engagement would stay gone.
  const isReturn = (day: IsoDate) => leavings.some((left) => (joined as IsoDate) <= left && left <= day);
  const kept = firm.filter((each) => joined === undefined || !isJoining(each) || isReturn(dayOf(each)));
  const withoutRole = (each: RowStatement): RowStatement | [] =>
    each.type === "datedRole" ? [] : each.type === "roster" ? { ...each, role: null } : each;
  return [...(replacesRole ? kept.flatMap(withoutRole) : kept), ...own];
}

/** Whether an engagement gives somebody a role, a joining or a leaving, or may be meant to. */
function hasOwnTerms(own: readonly RowStatement[]): boolean {
  const mayHave = ({ fields }: UnreadStatement) => fields.includes("role") || fields.includes("rosterEvents");
  return own.some((each) =>
    each.type === "unread" ? mayHave(each) : hasRole(each) || isJoining(each) || isLeaving(each),
  );
}

/** Equal for statements of one fact. */
function factKey(statement: RowStatement): string | undefined {
  const day = (date: StatedDate | null | undefined) => dayStated(date ?? null);
  const text = (words: unknown) => (typeof words === "string" ? cellKey(words) : (words ?? null));
  switch (statement.type) {
    case "return": {
      const { filedOn, coversTo, declared, kind, answers } = statement;
      const answered = Object.entries(answers ?? {}).map(([question, answer]) => [question, text(answer)]);
      return sortedJson([
        0,
        day(filedOn),
        day(coversTo),
        text(declared),
        text(kind),
        Object.fromEntries(answered),
      ]);
    }
    case "holding":
      return JSON.stringify([
        1,
        text(statement.relationship),
        day(statement.acquiredOn),
        day(statement.disposedOn),
      ]);
    case "change":
      return JSON.stringify([
        2,
        statement.kind,
        day(statement.on),
        day(statement.until),
        text(statement.note),
      ]);
    case "resolution": {
      const { closes, endsOn, about, on, by, kind } = statement;
      return JSON.stringify([3, closes, day(endsOn), text(about), day(on), text(by), text(kind)]);
    }
    default:
      return undefined;
  }
}

/** The same fact in two exports is one fact, with both rows. So is a joining that each of somebody's rows repeats. */
function withoutRepeats(facts: RowStatement[], mayRepeat: ReadonlySet<string>): RowStatement[] {
  const candidates = facts.filter(({ type }) => mayRepeat.has(type));
  if (candidates.length < 2) return facts;
  const merged = new Map<RowStatement, RowStatement | []>();
  for (const [first, ...same] of groupBy(candidates, (each) => factKey(each) ?? "").values()) {
    const { file, sheet, line } = firstPlace(first.origin);
    const repeats = same.filter(({ type, origin }) => {
      const other = firstPlace(origin);
      return type === "change" || other.file !== file || other.sheet !== sheet || other.line === line;
    });
    if (repeats.length === 0) continue;
    const others = repeats.map(({ origin }) => firstPlace(origin));
    merged.set(first, { ...first, origin: [firstPlace(first.origin), ...others] });
    for (const each of repeats) merged.set(each, []);
  }
  return merged.size === 0 ? facts : facts.flatMap((each) => merged.get(each) ?? each);
}

/** The kinds of fact that more than one table gives, and roster changes. */
function repeatableIn(tables: readonly StatedTable[]): Set<string> {
  const isShared = (type: string) =>
    tables.filter(({ statements }) => statements.some((each) => each.type === type)).length > 1;
  return new Set(["change", ...["return", "holding", "resolution"].filter(isShared)]);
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
  const { firm, engagements, sources } = allot(tables);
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
    facts.push(...twoNames(own.length > 0 ? [facts, ...own].flat() : facts, listsPeople));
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
