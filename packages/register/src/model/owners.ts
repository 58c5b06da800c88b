// Whose each reference is, where people have several.
import { groupBy } from "@attest/rulebook/internal";
import { gives } from "./layout-sources.js";
import { firstPlace, type Origin } from "./place.js";
import { referenceKey } from "./references.js";
import type { StatedTable } from "./stated-sources.js";
import type { DatedRoleStatement, IdentityStatement, RosterStatement, Statement } from "./statement.js";

export type Listing = RosterStatement | DatedRoleStatement;

/** Somebody on the roster. */
export interface Owner {
  /** The reference that they are listed under. */
  ref: string;
  /** The keys of that and of their other references. */
  keys: string[];
}

const NOBODY: readonly Owner[] = [];

export function isListing(statement: Statement): statement is Listing {
  return statement.type === "roster" || statement.type === "datedRole";
}

function isDated(listing: Listing): boolean {
  return listing.type === "datedRole" && (listing.from !== null || listing.until !== null);
}

export function hasAliases(statement: Statement): statement is IdentityStatement {
  return statement.type === "identity" && statement.alsoKnownAs.length > 0;
}

export class Owners {
  readonly all: Owner[] = [];
  private readonly byKey = new Map<string, Owner[]>();
  /** A row that lists somebody is theirs, whoever else has its reference. */
  private readonly byRow = new Map<Origin, Owner>();
  private readonly aliases: Map<string, IdentityStatement[]>;

  constructor(aliases: readonly IdentityStatement[]) {
    this.aliases = groupBy(aliases, ({ ref }) => referenceKey(ref));
  }

  /** Puts on the roster those of these people whose reference nobody has yet. */
  addNew(listings: readonly Listing[]): void {
    const added = new Map<string, Owner>();
    for (const { ref, origin } of listings) {
      const key = referenceKey(ref);
      if (this.byKey.has(key)) continue;
      let owner = added.get(key);
      if (!owner) {
        owner = { ref, keys: [] };
        added.set(key, owner);
        this.all.push(owner);
      }
      this.byRow.set(origin, owner);
    }
    // Only now, so that nobody here is taken for another reference of somebody else here.
    for (const [key, owner] of added) this.claim(key, owner);
  }

  /** Those who have a reference. Given the row that it is on, a row that lists somebody is theirs alone. */
  of(ref: string, origin?: Origin): readonly Owner[] {
    const owners = this.byKey.get(referenceKey(ref)) ?? NOBODY;
    const listed = owners.length > 1 && origin && this.byRow.get(origin);
    return listed ? [listed] : owners;
  }

  isListedBy(origin: Origin): boolean {
    return this.byRow.has(origin);
  }

  /** Gives somebody a reference, and with it those that any row with that reference adds. */
  private claim(first: string, owner: Owner): void {
    const waiting = [first];
    for (const key of waiting) {
      const owners = this.byKey.get(key);
      if (owners?.at(-1) === owner) continue;
      if (!owners?.push(owner)) this.byKey.set(key, [owner]);
      owner.keys.push(key);
      for (const { origin, alsoKnownAs } of this.aliases.get(key) ?? []) {
        if ((this.byRow.get(origin) ?? owner) !== owner) continue;
        for (const alias of alsoKnownAs) waiting.push(referenceKey(alias));
      }
    }
  }
}

/** A staffing list or a job history speaks of people whom the roster may know by another reference. */
export function isSupplement({ source }: StatedTable): boolean {
  return gives(source, "engagement") || gives(source, "role from") || gives(source, "role until");
}

/** Whether a table's rows may put people on the roster. In a plain sheet a cycle date does, as a role does. */
export function listsPeople({ source, isInferred }: StatedTable): boolean {
  return gives(source, "role") || (isInferred === true && gives(source, "cycle opened"));
}

export function ownersIn(tables: readonly StatedTable[]): Owners {
  const owners = new Owners(tables.flatMap(({ statements }) => statements.filter(hasAliases)));
  const listing = tables.filter(listsPeople);
  const rosters = listing.filter((table) => !isSupplement(table));
  owners.addNew(rosters.flatMap(({ statements }) => statements.filter(isListing)));
  for (const { statements, engagements } of listing.filter(isSupplement)) {
    const listings = groupBy(statements.filter(isListing), (each) =>
      isDated(each) || engagements.has(firstPlace(each.origin).line) ? "last" : "first",
    );
    owners.addNew(listings.get("first") ?? []);
    owners.addNew(listings.get("last") ?? []);
  }
  return owners;
}
