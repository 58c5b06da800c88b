// Facts that were read, and that cannot be relied on once the day, the rulebooks and the restricted list are known.
import {
  type Attester,
  type DecideOptions,
  type Decision,
  decide,
  type Field,
  type IsoDate,
  isIsoDate,
  type Rulebook,
} from "@attest/rulebook";
import { comparableRole, entitiesNamedIn, nearestWord } from "@attest/rulebook/internal";
import { rangeOf } from "../formats/text/lines.js";
import { shortened } from "../model/characters.js";
import type { DiagnosticCode } from "../model/diagnostics.js";
import type { DiagnosticLog } from "../model/floods.js";
import { type Place, placeName } from "../model/place.js";
import type { FactLine, Register } from "../model/register.js";

/** One register's check. */
interface Check {
  register: Partial<Register>;
  options: DecideOptions & { rulebook: Rulebook };
  /** All the rulebooks of the run. */
  rulebooks: readonly Rulebook[];
}

/** An error that makes a field of one person's unreadable. */
interface Doubt {
  field: Field;
  /** Why, as the end of a sentence. */
  detail: string;
  code: DiagnosticCode;
  message: string;
  /** The doubts that have one code and one cause are one error, where it is first met. */
  cause?: string;
  place(): Place | undefined;
}

/** Prepares a search for one kind of doubt. */
type Search = (check: Check) => (attester: Attester, lines: readonly FactLine[]) => Doubt[];

export function listOf<Entry>(list: readonly Entry[] | null | undefined): readonly Entry[] {
  return Array.isArray(list) ? list : [];
}

function lineOf(lines: readonly FactLine[], list: FactLine["field"], at: number): FactLine | undefined {
  return lines.find(({ field, index }) => field === list && index === at);
}

/** The words after "filed" on a line of a text register, up to the next part of the return. */
const FILING_DATE =
  /\bfiled(?::|\s+on\b)?\s+(\S.{0,80}?)(?=[\s,;|]{0,9}(?:\s\s|covering\b|(?:declared|kind|answers)\s?:|$))/i;

/** The range of some words in a line of text. A table's row, or an entry of JSON, is given whole. */
export function placeOf(words: string | undefined, line: FactLine, { headers }: Partial<Register>): Place {
  const isText = !headers && line.sheet === undefined && !line.text.startsWith("{ ");
  return isText ? rangeOf(line, words) : line;
}

/** A register cannot know of a filing after its own date, so that date is a slip, and not a later fact. */
const filedAfterRegister: Search = ({ register, options }) => {
  const lastKnownDay = register.asAt && (register.asAt > options.asAt ? register.asAt : options.asAt);
  return ({ ref, returns }, lines) =>
    listOf(returns).flatMap((filed, at) => {
      if (!(lastKnownDay && filed?.filedOn > lastKnownDay && isIsoDate(filed.filedOn))) return [];
      const detail = `a return is dated ${filed.filedOn}, after the date of the register`;
      const message = `For ${ref}, ${detail}. Correct the filing date, or bring the register's date up to it.`;
      const place = () => {
        const line = lineOf(lines, "returns", at);
        return line && placeOf(FILING_DATE.exec(line.text)?.[1], line, register);
      };
      return { field: "returns", detail, code: "filed_after_as_at", message, place };
    });
};

/** Nobody would owe a return for an event that none of the rulebooks lists. */
const unknownEvents: Search = ({ rulebooks }) => {
  const listed = rulebooks
    .flatMap(({ recurring, amendments = [] }) => [recurring, ...amendments])
    .flatMap((terms) => Object.keys(terms?.events ?? {}));
  const known = new Set(listed.map(comparableRole));
  return ({ events }, lines) =>
    listOf(events).flatMap((event, at) => {
      const cause = typeof event?.name === "string" && comparableRole(event.name);
      if (!cause || known.has(cause)) return [];
      const name = shortened(event.name);
      const nearest = nearestWord(name, listed);
      const detail = `no rulebook lists their event "${name}"`;
      const message = `No rulebook of this check lists the event "${name}", so nobody would owe a return for it. Correct its name${nearest ? `, perhaps to "${nearest}"` : ""}, or give the rulebook that is about it.`;
      const place = () => lineOf(lines, "events", at);
      return { field: "rosterEvents", detail, code: "unknown_event", message, cause, place };
    });
};

/** Under a rulebook that lists no kinds, a return of another rulebook's kind would pass for this one's too. */
const otherKinds: Search = ({ options: { rulebook }, rulebooks }) => {
  const others = rulebook.kinds ? [] : rulebooks;
  const owners = new Map(
    others.flatMap(({ id, kinds = [] }) => kinds.map((kind) => [comparableRole(kind), id])),
  );
  return ({ returns }, lines) =>
    listOf(returns).flatMap((filed, at) => {
      const owner = typeof filed?.kind === "string" && owners.get(comparableRole(filed.kind));
      if (!owner) return [];
      const detail = `rulebook "${rulebook.id}" lists no kinds, so it would count a return that is for "${owner}"`;
      const message = `A return of the kind "${shortened(filed.kind ?? "")}" cannot be told apart: ${detail}. Give "${rulebook.id}" its own "kinds".`;
      const place = () => lineOf(lines, "returns", at);
      return { field: "returns", detail, code: "kinds_not_listed", message, cause: "kinds", place };
    });
};

const restrictedRemarks: Search =
  ({ options: { restricted } }) =>
  (_, lines) =>
    lines.flatMap((line) =>
      listOf(line.remarks).flatMap((remark) => {
        const [entity] = restricted ? entitiesNamedIn(remark, restricted) : [];
        if (!entity) return [];
        const detail = `${placeName(line)} names a restricted entity beside a return`;
        const message = `"${shortened(remark)}" stands beside a return, is not read as a declaration, and names ${entity}, which is restricted. If it is an interest, have it declared or recorded as a holding. If not, reword it.`;
        return {
          field: "returns",
          detail,
          code: "unreadable_line",
          message,
          cause: remark,
          place: () => line,
        };
      }),
    );

/** A stamp in UTC falls on the day before in the far west until 11:00, and on the next in the far east from 10:00. */
const OTHER_DAYS = [
  { days: -1, isAt: (time: string) => time < "11:00" },
  { days: 1, isAt: (time: string) => time >= "10:00" },
];
const DAY_MS = 86_400_000;

/** Equal for decisions in which the same returns count, for the same periods. */
function outcomeOf({ status, findings, cycles = [] }: Decision): string {
  const codes = findings.filter(({ review }) => review).map(({ code }) => code);
  return JSON.stringify([
    status,
    codes,
    cycles.map(({ kind, status, endsOn }) => [kind, status, kind === "period" && endsOn]),
  ]);
}

/** The first return that is stamped in UTC, if the firm's zone could change what somebody's returns come to. */
function dependsOnZone(
  attester: Attester,
  stamped: readonly FactLine[],
  options: DecideOptions,
): FactLine | undefined {
  const outcome = outcomeOf(decide(attester, options));
  const changes = (lines: readonly FactLine[], days: number) => {
    const moved = new Set(lines.map(({ index }) => index));
    const returns = attester.returns.map((filed, at) => {
      const filedOn: IsoDate = moved.has(at)
        ? new Date(Date.parse(filed.filedOn) + days * DAY_MS).toISOString().slice(0, 10)
        : filed.filedOn;
      // What the files hold on the day of the check was filed by then, in any zone.
      return days > 0 && filed.filedOn === options.asAt ? filed : { ...filed, filedOn };
    });
    return lines.length > 0 && outcomeOf(decide({ ...attester, returns }, options)) !== outcome;
  };
  for (const { days, isAt } of OTHER_DAYS) {
    const lines = stamped.filter(({ utcTime }) => isAt(utcTime as string));
    if (changes(lines, days)) return lines.slice(0, 20).find((line) => changes([line], days)) ?? lines[0];
  }
  return undefined;
}

const zoneNeeded: Search =
  ({ options }) =>
  (attester, lines) => {
    const stamped = lines.filter(({ utcTime }) => utcTime);
    const line = stamped.length > 0 && dependsOnZone(attester, stamped, options);
    if (!line) return [];
    const detail = `the day of the return on ${placeName(line)} depends on the firm's time zone`;
    const message =
      'This return is stamped in UTC, and whether it counts, or for which period, depends on the day that makes it where the firm is. Give the firm\'s time zone. In the layout: give "timeZone", such as "Europe/London", or use --time-zone.';
    return [{ field: "returns", detail, code: "invalid_date", message, cause: "zone", place: () => line }];
  };

const SEARCHES = [filedAfterRegister, unknownEvents, otherKinds, restrictedRemarks, zoneNeeded];

/** Gives a function that logs what is doubtful about a person, and gives their facts with that marked unreadable. */
export function doubter(check: Check, log: DiagnosticLog): (attester: Attester, person: number) => Attester {
  const searches = SEARCHES.map((search) => search(check));
  const told = new Set<string>();
  return (given, person) => {
    let attester = given;
    for (const search of searches) {
      const doubts = search(attester, check.register.factLines?.[person] ?? []);
      for (const { code, message, cause, place } of doubts) {
        if (told.has(`${code} ${cause}`)) continue;
        if (cause) told.add(`${code} ${cause}`);
        log.add({ code, severity: "error", message }, log.wouldKeep("error") ? place() : undefined);
      }
      const last = doubts.at(-1);
      if (!last) continue;
      const { field, detail } = last;
      attester = { ...attester, unreadable: [...listOf(attester.unreadable), { field, detail }] };
    }
    return attester;
  };
}
