// Gives each row of a table to its person. One that fits nobody, or several people, is not understood,
// and is unreadable for everybody whose it might be.
import type { Field } from "@attest/rulebook";
import { shortened } from "../../model/characters.js";
import { isFlood } from "../../model/floods.js";
import { gives } from "../../model/layout-sources.js";
import {
  isListing,
  isSupplement,
  listsPeople,
  type Owner,
  type Owners,
  ownersIn,
} from "../../model/owners.js";
import { firstPlace, type Origin, placeName } from "../../model/place.js";
import { referenceKey } from "../../model/references.js";
import type { SourceSummary } from "../../model/register.js";
import { fieldsStated, type RowStatement, type StatedTable } from "../../model/stated-sources.js";
import type { Fault, UnreadStatement } from "../../model/statement.js";
import { UnknownReferences } from "./faults.js";

/** What the rows of one engagement, or those of none, state. */
export interface Scope {
  name: string | null;
  /** In the order in which each person was first met. */
  people: Map<Owner, RowStatement[]>;
  /** Rows that were not understood, and that put nobody here. */
  unowned: UnreadStatement[];
}

export interface SourcePeople {
  firm: Scope;
  /** By the keys of their names. */
  engagements: Map<string, Scope>;
  sources: SourceSummary[];
  /** How many errors of a flood were only counted. */
  omitted: number;
}

/** Rosters come first, and then those tables that give people's other references. */
function rank(table: StatedTable): number {
  if (table.isInferred) return 0;
  if (!gives(table.source, "role")) return 4;
  if (!isSupplement(table)) return 0;
  if (gives(table.source, "also known as")) return 1;
  return gives(table.source, "engagement") ? 3 : 2;
}

function ambiguousPerson(ref: string, owners: readonly Owner[]): Fault {
  const named = owners.slice(0, 5).map((owner) => `"${shortened(owner.ref)}"`);
  const whose = owners.length > named.length ? `${named.join(", ")} and others` : named.join(" and ");
  const message = `"${shortened(ref)}" is a reference of ${whose}, so it is not known whose this is. Give each of them references of their own.`;
  return { code: "ambiguous_person", message };
}

/** A row's own person is the last whom it names. A merged cell also names the person of a row above. */
function refOf(statement: RowStatement): string | undefined {
  return statement.type === "unread" ? statement.refs.at(-1) : statement.ref;
}

/** Calls `visit` with the statements of each row in turn. */
function forEachRow(
  statements: readonly RowStatement[],
  visit: (row: [RowStatement, ...RowStatement[]]) => void,
): void {
  let start = 0;
  for (let end = 1; end <= statements.length; end++) {
    if (statements[end]?.origin === statements[start]?.origin) continue;
    visit(statements.slice(start, end) as [RowStatement]);
    start = end;
  }
}

class RowSorter {
  readonly firm: Scope = { name: null, people: new Map(), unowned: [] };
  readonly engagements = new Map<string, Scope>();
  omitted = 0;
  private readonly owners: Owners;
  private readonly unknown: UnknownReferences;
  /** The first row with a reference is enough to make a field unreadable, however many people it may be of. */
  private readonly marked = new Set<string>();

  constructor(tables: readonly StatedTable[]) {
    this.owners = ownersIn(tables);
    this.unknown = new UnknownReferences(this.owners, tables);
    // People stand in the order of the rows that list them, whichever of those settled who is who.
    const inOrder = tables.some(isSupplement)
      ? tables.filter(listsPeople).flatMap(({ statements }) => statements.filter(isListing))
      : [];
    for (const { ref, origin } of inOrder)
      for (const owner of this.owners.of(ref, origin)) this.firm.people.set(owner, []);
    for (const owner of this.owners.all) this.firm.people.set(owner, []);
  }

  add(table: StatedTable): SourceSummary {
    const unknown: string[] = [];
    const told: UnreadStatement[] = [];
    const mentions = [...table.mentions];
    let notUnderstood = table.omitted?.rows ?? 0;
    this.omitted += table.omitted?.errors ?? 0;
    forEachRow(table.statements, (row) => {
      const [{ origin }] = row;
      const ref = refOf(row[0]);
      const scope = this.scopeOf(table, origin);
      const owners = ref === undefined ? [] : this.ownersOfRow(ref, row, table);
      const faults = row.filter((each) => each.type === "unread");
      for (const each of faults)
        if (each.refs.length > 1) mentions.push({ ...each, refs: each.refs.slice(0, -1) });
      if (owners.length !== 1 || faults.length > 0) notUnderstood += 1;
      const written = table.translated.get(origin) ?? ref ?? "";
      if (ref === undefined) scope.unowned.push(...faults);
      else if (owners.length === 1) for (const each of row) give(scope, owners[0] as Owner, each);
      else if (owners.length > 1) this.addUnowned(written, ref, row, owners, scope);
      else if (isFlood(unknown.push(ref)) && this.unknown.mayBe(written, ref).length === 0)
        this.omitted += Number(faults.length < row.length);
      else told.push(...this.addUnowned(written, ref, row, owners, scope));
    });
    for (const mention of mentions) {
      const named = new Set(mention.refs.flatMap((ref) => this.owners.of(ref)));
      for (const owner of named) give(this.firm, owner, { ...mention });
    }
    const wrongColumn = this.unknown.wrongColumn(unknown, table);
    for (const each of wrongColumn ? told : []) each.fault = wrongColumn;
    const { rows, dropped, ...file } = table.summary;
    return { ...file, rows, read: rows - dropped - notUnderstood, dropped, notUnderstood };
  }

  private scopeOf({ engagements }: StatedTable, origin: Origin): Scope {
    const name = engagements.get(firstPlace(origin).line);
    if (name === undefined) return this.firm;
    const scope = this.engagements.get(referenceKey(name)) ?? { name, people: new Map(), unowned: [] };
    this.engagements.set(referenceKey(name), scope);
    return scope;
  }

  /** A cell that `values` translate is still the reference of whoever has it. */
  private ownersOfRow(
    ref: string,
    row: [RowStatement, ...RowStatement[]],
    { translated }: StatedTable,
  ): readonly Owner[] {
    const [{ origin }] = row;
    const owners = this.owners.of(ref, origin);
    // The file of closed matters is opened and saved by hand, and a spreadsheet then drops an ID's leading zeros.
    if (owners.length === 0 && row.every(({ type }) => type === "resolution" || type === "concern"))
      return this.unknown.withZeros(ref);
    const written = translated.get(origin);
    if (written === undefined || this.owners.isListedBy(origin)) return owners;
    const others = this.owners.of(written).filter((owner) => !owners.includes(owner));
    return owners.length === 0 ? owners : [...owners, ...others];
  }

  /** Puts an error in the place of a row that fits nobody or several people, and gives what it has put. */
  private addUnowned(
    written: string,
    ref: string,
    row: [RowStatement, ...RowStatement[]],
    owners: readonly Owner[],
    scope: Scope,
  ): UnreadStatement[] {
    const [{ origin }] = row;
    const isShared = owners.length > 0;
    const { fault, affected } = isShared
      ? { fault: ambiguousPerson(written, owners), affected: owners }
      : this.unknown.lookUp(written, ref);
    const stated = row.flatMap(fieldsStated);
    // The row's own errors stand. If nothing else was read from it, they say all that is wrong.
    const own = row.filter((each) => each.type === "unread");
    for (const each of own) if (each.fault) scope.unowned.push({ ...each, refs: [] });
    // Either of two people may be the one who is on the engagement.
    const fields: Field[] = stated.length === 0 && scope !== this.firm ? ["role"] : [...new Set(stated)];
    const why = isShared
      ? "has a reference that is somebody else's too"
      : "has a reference that looks like theirs";
    const detail = `${placeName(firstPlace(origin))} ${why}`;
    const statement: UnreadStatement = {
      type: "unread",
      origin,
      fault: own.length < row.length && this.owners.all.length > 0 ? { ...fault } : null,
      refs: [],
      fields,
      detail,
    };

    const mark = JSON.stringify([scope.name, referenceKey(written), referenceKey(ref), fields]);
    const marked = this.marked.has(mark) ? [] : affected;
    if (affected.length > 0) this.marked.add(mark);
    if (marked.length > 0 && (isShared || scope === this.firm)) {
      return marked.map((owner) => give(scope, owner, { ...statement }));
    }
    // Nobody is put on an engagement for a likeness.
    statement.refs = marked.map((owner) => owner.ref);
    scope.unowned.push(statement);
    return [statement];
  }
}

/** The statements are the join's own, and there may be a million, so each is changed where it stands. */
function give<Stated extends RowStatement>({ people }: Scope, owner: Owner, statement: Stated): Stated {
  if (statement.type === "unread") statement.refs = [owner.ref];
  else statement.ref = owner.ref;
  if (!people.get(owner)?.push(statement)) people.set(owner, [statement]);
  return statement;
}

export function sortRows(tables: readonly StatedTable[]): SourcePeople {
  // The first name that somebody is given stands, and it should be the roster's.
  const ranked = [...tables].sort((a, b) => rank(a) - rank(b));
  const sorter = new RowSorter(ranked);
  const summaries = new Map(ranked.map((table) => [table, sorter.add(table)]));
  const { firm, engagements } = sorter;
  // An engagement none of whose rows fits anybody has no register, and its errors are the firm's.
  for (const [key, { people, unowned }] of engagements) {
    if (people.size > 0) continue;
    for (const each of unowned) firm.unowned.push(each);
    engagements.delete(key);
  }
  return {
    firm,
    engagements,
    omitted: sorter.omitted,
    sources: tables.map((table) => summaries.get(table) as SourceSummary),
  };
}
