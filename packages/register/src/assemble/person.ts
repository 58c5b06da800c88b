// What has been gathered under one reference, and how each kind of fact is added to it.
import type { Attester, Field, FiledReturn, Holding, RosterEvent } from "@attest/rulebook";
import { nameKey, shortened } from "../model/characters.js";
import { isWrapped, type Origin, type Place } from "../model/place.js";
import { isFormOf, referenceKey, wordsKey } from "../model/references.js";
import type { FactLine, PersonDetails } from "../model/register.js";
import {
  type ChangeStatement,
  type ConcernStatement,
  type DatedRoleStatement,
  dayStated,
  type EventStatement,
  type HoldingStatement,
  type IdentityStatement,
  type ResolutionStatement,
  type ReturnStatement,
  type UnreadStatement,
} from "../model/statement.js";

/** Somebody whom a statement is about, who may or may not prove to be on the roster. */
export interface GatheredPerson {
  key: string;
  attester: Attester;
  lines: FactLine[];
  /** The line that first put them on the roster. */
  listedAt: Place | null;
  datedRoles: DatedRoleStatement[] | null;
  identity: PersonDetails | null;
  /** Their returns whose declarations may have a line for each item. */
  withLines: FiledReturn[] | null;
}

/** A few reasons for each field are enough to act on, however many lines were bad. */
const MAX_DETAILS = 3;
/** The bullet or number before an item of a list, and the mark after it. */
const LIST_MARKS = /^(?:[•·◦▪]\s*|(?:[-*–]|\d\d?[.)])\s+)|[;,]$/g;
/** What is left where a name was to be written over it. */
const PLACEHOLDER =
  /^(?:(?:enter|insert)?(?:your)?(?:full)?name(?:here)?|you|me|tb[acd]|todo|na|none|unknown|x{2,})$/;

export function newPerson(ref: string, key: string): GatheredPerson {
  const attester = { ref, role: null, cycleOpenedOn: null, returns: [], holdings: [], rosterEvents: [] };
  return { key, attester, lines: [], listedAt: null, datedRoles: null, identity: null, withLines: null };
}

export function lineField(field: Field): FactLine["field"] {
  return field === "role" || field === "cycleOpenedOn" ? "roster" : field;
}

/** The field that is unreadable if a line of this kind cannot be relied on. */
export function fieldOfLine({ field }: FactLine): Field {
  if (field === "roster") return "role";
  return field === "returns" || field === "holdings" ? field : "rosterEvents";
}

export function cite(
  person: GatheredPerson,
  origin: Origin,
  field: FactLine["field"],
  index: number | null,
): void {
  if (isWrapped(origin)) for (const place of origin) citeLine(person, place, field, index);
  else citeLine(person, origin, field, index);
}

function citeLine(
  person: GatheredPerson,
  place: Place,
  field: FactLine["field"],
  index: number | null,
): void {
  const { line, file, sheet, text } = place;
  const last = index === null ? person.lines.at(-1) : undefined;
  if (last?.line === line && last.file === file && last.sheet === sheet && last.field === field) return;
  const cited: FactLine =
    file === undefined ? { line, text, field, index } : { line, file, text, field, index };
  if (sheet !== undefined) cited.sheet = sheet;
  person.lines.push(cited);
}

export function markUnreadable({ attester }: GatheredPerson, field: Field, detail: string): void {
  attester.unreadable ??= [];
  const known = attester.unreadable.filter((entry) => entry.field === field);
  if (known.length < MAX_DETAILS && known.every((entry) => entry.detail !== detail)) {
    attester.unreadable.push({ field, detail });
  }
}

export function addReturn(person: GatheredPerson, statement: ReturnStatement): void {
  const { origin, filedOn, coversTo, declared, kind, answers } = statement;
  const filed: FiledReturn = { filedOn: dayStated(filedOn), coversTo: dayStated(coversTo), declared };
  if (kind !== undefined) filed.kind = kind;
  if (answers !== undefined) filed.answers = answers;
  if (statement.hasLines) {
    person.withLines ??= [];
    person.withLines.push(filed);
  }
  cite(person, origin, "returns", person.attester.returns.length);
  const line = person.lines.at(-1) as FactLine;
  if (statement.remarks) line.remarks = statement.remarks;
  if (statement.utcTime) line.utcTime = statement.utcTime;
  person.attester.returns.push(filed);
}

/** Makes an item of each line of a declaration, unless the whole of it is one of the person's holdings. */
export function splitDeclarations({ withLines, attester }: GatheredPerson): void {
  if (!withLines) return;
  const held = new Set(attester.holdings.map(({ relationship }) => referenceKey(relationship)));
  for (const filed of withLines) {
    const whole = String(filed.declared);
    if (held.has(referenceKey(whole))) continue;
    const items = whole.split(/[\r\n]+/).map((line) => line.trim().replace(LIST_MARKS, ""));
    filed.declared = items.filter(Boolean).join("; ");
  }
}

/** Gives the error for a holding whose dates are the wrong way round. */
export function addHolding(person: GatheredPerson, statement: HoldingStatement): UnreadStatement | null {
  const { origin, relationship, disposedOn, acquiredOn } = statement;
  const holding: Holding = { relationship, disposedOn: dayStated(disposedOn) };
  if (acquiredOn !== undefined) holding.acquiredOn = dayStated(acquiredOn);
  if (holding.acquiredOn && holding.disposedOn && holding.disposedOn < holding.acquiredOn) {
    const message = `This holding is disposed of on ${holding.disposedOn}, before it is acquired on ${holding.acquiredOn}. Correct the dates.`;
    return {
      type: "unread",
      origin,
      fault: { code: "invalid_date", message },
      refs: [statement.ref],
      fields: ["holdings"],
    };
  }
  cite(person, origin, "holdings", person.attester.holdings.length);
  person.attester.holdings.push(holding);
  return null;
}

export function addChange(person: GatheredPerson, statement: ChangeStatement): void {
  const { origin, kind, on, until, note, returnKind } = statement;
  const change = {
    kind,
    on: dayStated(on),
    ...(until !== undefined && { until: dayStated(until) }),
    ...(note !== undefined && { note }),
    ...(returnKind !== undefined && { returnKind }),
  };
  cite(person, origin, "rosterEvents", person.attester.rosterEvents.length);
  person.attester.rosterEvents.push(change as RosterEvent);
}

/** Why somebody's matter cannot have been closed by whoever is named, if it cannot. */
function whyNotClosedBy(by: string, { key, identity }: GatheredPerson): string | undefined {
  if (PLACEHOLDER.test(nameKey(by))) return `"${shortened(by)}" does not say who closed this matter`;
  const own = [key, identity?.name ?? "", ...(identity?.alsoKnownAs ?? [])].map(wordsKey).filter(Boolean);
  // A surname alone may be a colleague's too.
  const isOwn = own.includes(wordsKey(by)) || (/[ .]/.test(by) && own.some((name) => isFormOf(by, name)));
  return isOwn || /^(?:self|themselves)$/i.test(by) ? "Nobody can close a matter of their own" : undefined;
}

/** Gives the error for a resolution that closes nothing. */
export function addResolution(
  person: GatheredPerson,
  statement: ResolutionStatement,
): UnreadStatement | null {
  const { origin, closes, endsOn, about, on, by, kind, note, until } = statement;
  const cause = whyNotClosedBy(by, person);
  if (cause) {
    const fault = {
      code: "unreadable_line",
      message: `${cause}. Write the name of whoever looked into it.`,
    } as const;
    return { type: "unread", origin, fault, refs: [statement.ref], fields: ["rosterEvents"] };
  }
  const resolution = {
    closes,
    ...(endsOn !== undefined && { endsOn: dayStated(endsOn) }),
    ...(about !== undefined && { about }),
    on: dayStated(on),
    by,
    ...(kind !== undefined && { kind }),
    ...(note !== undefined && { note }),
    ...(until !== undefined && { until: dayStated(until) }),
  };
  person.attester.resolutions ??= [];
  cite(person, origin, "resolutions", person.attester.resolutions.length);
  person.attester.resolutions.push(resolution);
  return null;
}

export function addEvent(person: GatheredPerson, { origin, name, on }: EventStatement): void {
  person.attester.events ??= [];
  cite(person, origin, "events", person.attester.events.length);
  person.attester.events.push({ name, on: dayStated(on) });
}

export function addConcern(person: GatheredPerson, { origin, about, on }: ConcernStatement): void {
  person.attester.concerns ??= [];
  cite(person, origin, "concerns", person.attester.concerns.length);
  person.attester.concerns.push({ about, on: dayStated(on) });
}

/** The first name stands, and so does the first value of each detail. */
export function addIdentity(person: GatheredPerson, { name, alsoKnownAs, details }: IdentityStatement): void {
  if (!name && !details && alsoKnownAs.length === 0) return;
  person.identity ??= { name, alsoKnownAs: [], details: details ?? {} };
  const { identity } = person;
  identity.name ??= name;
  for (const ref of alsoKnownAs) {
    if (!identity.alsoKnownAs.includes(ref)) identity.alsoKnownAs.push(ref);
  }
  for (const [header, text] of Object.entries(details ?? {})) {
    if (!Object.hasOwn(identity.details, header) || (identity.details[header] === "" && text !== "")) {
      identity.details = { ...identity.details, [header]: text };
    }
  }
}
