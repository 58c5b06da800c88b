// Whose each reference is, where people have several.
import type { Field } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import { shortened } from "../model/characters.js";
import { firstPlace, type Origin, placeName } from "../model/place.js";
import { referenceKey } from "../model/references.js";
import type { RowStatement } from "../model/stated-sources.js";
import type {
  DatedRoleStatement,
  Fault,
  IdentityStatement,
  PersonStatement,
  RosterStatement,
  Statement,
} from "../model/statement.js";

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

export function isDated(listing: Listing): boolean {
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
    const keys = new Set([first]);
    for (const key of keys) {
      if (!this.byKey.get(key)?.push(owner)) this.byKey.set(key, [owner]);
      for (const { origin, alsoKnownAs } of this.aliases.get(key) ?? []) {
        if ((this.byRow.get(origin) ?? owner) !== owner) continue;
        for (const alias of alsoKnownAs) keys.add(referenceKey(alias));
      }
    }
    owner.keys = [...keys];
  }
}

/** The fields that are in question if it is not known whose a statement is. */
export function fieldsStated(statement: RowStatement): readonly Field[] {
  switch (statement.type) {
    case "unread":
      return statement.fields;
    case "identity":
      return [];
    case "roster":
      return [statement.role === null && statement.cycleOpenedOn ? "cycleOpenedOn" : "role"];
    case "datedRole":
      return ["role"];
    case "return":
      return ["returns"];
    case "holding":
      return ["holdings"];
    default:
      return ["rosterEvents"];
  }
}

export const SHARED_REFERENCE = "has a reference that is somebody else's too";

export function ambiguousPerson(ref: string, owners: readonly Owner[]): Fault {
  const named = owners.slice(0, 5).map((owner) => `"${shortened(owner.ref)}"`);
  const whose = owners.length > named.length ? `${named.join(", ")} and others` : named.join(" and ");
  const message = `"${shortened(ref)}" is a reference of ${whose}, so it is not known whose this is. Give each of them references of their own.`;
  return { code: "ambiguous_person", message };
}

/**
 * Gives each statement the reference that its person is listed under. One that fits several people is unreadable
 * for them all. The statements are not changed.
 */
export function withOwners(statements: Statement[]): Statement[] {
  const aliases = statements.filter(hasAliases);
  if (aliases.length === 0) return statements;
  const owners = new Owners(aliases);
  const listings = statements.filter(isListing);
  owners.addNew(listings.filter((each) => !isDated(each)));
  owners.addNew(listings.filter(isDated));

  const refsOf = (ref: string, origin: Origin) => owners.of(ref, origin).map((owner) => owner.ref);
  const owned = (statement: PersonStatement): Statement => {
    const { ref, origin } = statement;
    const found = owners.of(ref, origin);
    if (found.length < 2) return found[0] ? { ...statement, ref: found[0].ref } : statement;
    const fields = fieldsStated(statement);
    const detail = `${placeName(firstPlace(origin))} ${SHARED_REFERENCE}`;
    return {
      type: "unread",
      origin,
      fault: ambiguousPerson(ref, found),
      refs: refsOf(ref, origin),
      fields,
      detail,
    };
  };
  return statements.map((each) => {
    if (each.type !== "unread") return isAboutSomebody(each) ? owned(each) : each;
    const refs = each.refs.flatMap((ref) => (owners.of(ref).length > 0 ? refsOf(ref, each.origin) : ref));
    return { ...each, refs };
  });
}

function isAboutSomebody(statement: Statement): statement is PersonStatement {
  return "ref" in statement;
}
