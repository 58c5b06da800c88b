// What has been gathered under one reference, and how each kind of fact is added to it.
import type { Attester, Field, FiledReturn, Holding, RosterEvent } from "@attest/rulebook";
import { isWrapped, type Origin, type Place } from "../model/place.js";
import { referenceKey } from "../model/references.js";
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
  person.lines.push({
    line,
    ...(file !== undefined && { file }),
    ...(sheet !== undefined && { sheet }),
    text,
    field,
    index,
  });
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
  if (statement.hasLines) person.withLines = [...(person.withLines ?? []), filed];
  cite(person, origin, "returns", person.attester.returns.length);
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

export function addHolding(person: GatheredPerson, statement: HoldingStatement): void {
  const { origin, relationship, disposedOn, acquiredOn } = statement;
  const holding: Holding = { relationship, disposedOn: dayStated(disposedOn) };
  if (acquiredOn !== undefined) holding.acquiredOn = dayStated(acquiredOn);
  cite(person, origin, "holdings", person.attester.holdings.length);
  person.attester.holdings.push(holding);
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

export function addResolution(person: GatheredPerson, statement: ResolutionStatement): void {
  const { origin, closes, endsOn, about, on, by, kind, note, until } = statement;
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
