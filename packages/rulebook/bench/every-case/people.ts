// The people within the bounds: first what entries they have, and then on what days.
import type { Attester, MatterCode, RosterEvent } from "@attest/rulebook";
import type { Distances, Order } from "./orders.js";

/** IAR-1, stated again. A role is `null` if it has no cycle. */
const DUE_AFTER = {
  engagement_lead: 180,
  senior_manager: 365,
  engagement_administrator: null,
  visitor: null,
};
export const GRACE = 14;
export const LOAN = "a loan";

/** Somebody's facts, where a date is a `Day`. */
interface Facts<Day> {
  role: keyof typeof DUE_AFTER;
  opened: Day | null;
  returns: { filed: Day; covers: Day | null; declared: "none" | typeof LOAN | "TBC" }[];
  holding: { acquired: Day | null; disposed: Day | null } | null;
  event: { kind: RosterEvent["kind"]; on: Day | null; until: Day | null } | null;
  resolution: { closes: MatterCode; on: Day } | null;
}

/** A free day goes through every order. Any other is tied to the as-at date or to a boundary. */
type Place = "free" | "as at" | "opening" | "end" | "extended due date";
export type Outline = Facts<Place>;
export type Person = Facts<number> & { asAt: number; end: number };

function returnLists(): Outline["returns"][] {
  const returns = (["none", LOAN, "TBC"] as const).flatMap((declared) =>
    (["end", "free", null] as const).map((covers) => ({ filed: "free" as const, covers, declared })),
  );
  // Each pair is listed one way round. The promise Order tries the other.
  const pairs = returns.flatMap((first, index) => returns.slice(index).map((second) => [first, second]));
  return [[], ...returns.map((only) => [only]), ...pairs];
}

const BLANK_OR_FREE = [null, "free"] as const;

const HOLDINGS = BLANK_OR_FREE.flatMap((acquired) =>
  BLANK_OR_FREE.map((disposed) => ({ acquired, disposed })),
);

const EVENTS = BLANK_OR_FREE.flatMap((on): Outline["event"][] => [
  { kind: "role_vacated", on, until: null },
  { kind: "joined", on, until: null },
  { kind: "joined_mid_cycle", on, until: null },
  { kind: "waived", on, until: "free" },
  { kind: "extended", on, until: "free" },
  { kind: "extended", on, until: "extended due date" },
]);

/** A resolution for each matter that these entries could raise on some days. */
function resolutionsFor(returns: Outline["returns"], holding: Outline["holding"]): Outline["resolution"][] {
  const codes: MatterCode[] = ["no_return"];
  if (returns.length > 0) codes.push("filed_late", "filed_before_period");
  if (returns.some(({ covers }) => covers === "free")) codes.push("wrong_period");
  if (new Set(returns.map(({ declared }) => declared)).size > 1) codes.push("returns_disagree");
  if (returns.some(({ declared }) => declared === LOAN)) {
    codes.push("declares_interest");
    if (holding?.disposed) codes.push("declared_after_disposal");
  }
  if (holding && returns.some(({ declared }) => declared === "none")) codes.push("undeclared_holding");
  return codes.flatMap((closes) => (["free", "as at"] as const).map((on) => ({ closes, on })));
}

export function* everyOutline(): Generator<Outline> {
  const roles = Object.keys(DUE_AFTER) as Outline["role"][];
  const starts = roles.flatMap((role) => (["opening", null] as const).map((opened) => ({ role, opened })));
  for (const returns of returnLists()) {
    for (const holding of [null, ...HOLDINGS]) {
      for (const resolution of [null, ...resolutionsFor(returns, holding)]) {
        for (const event of [null, ...EVENTS]) {
          for (const { role, opened } of starts) yield { role, opened, returns, holding, event, resolution };
        }
      }
    }
  }
}

export function entriesOf({ returns, holding, event, resolution }: Outline): number {
  return returns.length + [holding, event, resolution].filter(Boolean).length;
}

function placesOf({ returns, holding, event, resolution }: Outline): unknown[] {
  return [...returns, holding, event, resolution].flatMap((entry) => Object.values(entry ?? {}));
}

/** The days that `everyOrder` must place: the as-at date, and each free day. */
export function daysToPlace(outline: Outline): number {
  return 1 + placesOf(outline).filter((place) => place === "free").length;
}

function raisesDueDate({ event }: Outline): boolean {
  return event?.until === "extended due date";
}

/** The days that can be anything. An extended due date is one, though it is placed as a boundary. */
export function freeDaysOf(outline: Outline): number {
  return daysToPlace(outline) + (raisesDueDate(outline) ? 1 : 0);
}

/** From the opening to the cycle's end, then to any extended due date, and then to the end of grace. */
export function distancesOf(outline: Outline): Distances {
  const toEnd = DUE_AFTER[outline.role] ?? DUE_AFTER.engagement_lead;
  return raisesDueDate(outline) ? [toEnd, null, GRACE] : [toEnd, GRACE];
}

/** The person with these entries on these days, or `null` if they belong to the other outline of an extension. */
export function personOf(outline: Outline, { boundaries, days }: Order): Person | null {
  const [asAt, end] = [days[0] as number, boundaries[1] as number];
  const tied = { "as at": asAt, opening: 0, end, "extended due date": boundaries[2] as number };
  const dates = { tied, days, used: 1 };
  const { role, opened, returns, holding, event, resolution } = outline;
  const person = {
    asAt,
    end,
    role,
    opened: opened && dayAt(opened, dates),
    returns: returns.map(({ filed, covers, declared }) => ({
      filed: dayAt(filed, dates),
      covers: covers && dayAt(covers, dates),
      declared,
    })),
    holding: holding && {
      acquired: holding.acquired && dayAt(holding.acquired, dates),
      disposed: holding.disposed && dayAt(holding.disposed, dates),
    },
    event: event && {
      kind: event.kind,
      on: event.on && dayAt(event.on, dates),
      until: event.until && dayAt(event.until, dates),
    },
    resolution: resolution && { closes: resolution.closes, on: dayAt(resolution.on, dates) },
  };
  return dueOnOf(person) > end === raisesDueDate(outline) ? person : null;
}

function dayAt(
  place: Place,
  dates: { tied: Record<Exclude<Place, "free">, number>; days: readonly number[]; used: number },
): number {
  return place === "free" ? (dates.days[dates.used++] as number) : dates.tied[place];
}

export function dueOnOf({ event, asAt, end }: Person): number {
  const isExtended = event?.kind === "extended" && (event.on ?? asAt) <= asAt;
  return isExtended ? Math.max(end, event.until as number) : end;
}

const EARLIEST = -100;
const DATES = Array.from({ length: 1500 }, (_, index) =>
  new Date(Date.UTC(2025, 10, 3 + EARLIEST + index)).toISOString().slice(0, 10),
);

/** Day 0 is 2025-11-03, as in the examples of the rules. */
export function dateOf(day: number): string {
  return DATES[day - EARLIEST] as string;
}

function dateOrBlank(day: number | null, shift: number): string | null {
  return day === null ? null : dateOf(day + shift);
}

/** The facts as `decide` takes them, with every date moved by `shift` days. A resolution names its matter rightly. */
export function attesterOf(
  { role, opened, end, returns, holding, event, resolution }: Person,
  shift = 0,
): Attester {
  return {
    ref: "P-1",
    role,
    cycleOpenedOn: dateOrBlank(opened, shift),
    returns: returns.map(({ filed, covers, declared }) => ({
      filedOn: dateOf(filed + shift),
      coversTo: dateOrBlank(covers, shift),
      declared,
    })),
    holdings: holding
      ? [
          {
            relationship: LOAN,
            acquiredOn: dateOrBlank(holding.acquired, shift),
            disposedOn: dateOrBlank(holding.disposed, shift),
          },
        ]
      : [],
    rosterEvents: event
      ? [
          {
            kind: event.kind,
            on: dateOrBlank(event.on, shift),
            until: dateOrBlank(event.until, shift) ?? undefined,
          } as RosterEvent,
        ]
      : [],
    resolutions: resolution
      ? [
          {
            closes: resolution.closes,
            endsOn: dateOf(end + shift),
            about: LOAN,
            on: dateOf(resolution.on + shift),
            by: "Ethics partner",
          },
        ]
      : [],
  };
}
