// A timeline shows the dates of the register and of the decision. It works none out.
import { cycleInWords, type PersonEntry } from "@attest/register/report";
import { type Attester, type Decision, type IsoDate, isIsoDate, type RosterEvent } from "@attest/rulebook";
import { countedReturns } from "@attest/rulebook/internal";

export interface TimelineEvent {
  on: IsoDate;
  kind: "opened" | "due" | "grace" | "filed" | "acquired" | "disposed" | "roster" | "setAside" | "asAt";
  words: string;
}

type PerhapsDated = Omit<TimelineEvent, "on"> & { on: IsoDate | null | undefined };

const ROSTER_CHANGES: Record<RosterEvent["kind"], string> = {
  role_vacated: "Left the role",
  joined: "Joined",
  joined_mid_cycle: "Joined, inside the new-joiner window",
  extended: "Extension granted",
  waived: "Waived",
};

function cycleEvents(
  { cycleOpenedOn }: Attester,
  { arithmetic, dueOn, graceEndsOn }: Decision,
): PerhapsDated[] {
  const owedFor = arithmetic && cycleInWords({ ...arithmetic, endsOn: arithmetic.countsFrom });
  const words =
    arithmetic && arithmetic.kind !== "recorded" ? `A return is owed: ${owedFor}` : "Cycle opened";
  return [
    { on: arithmetic?.countsFrom ?? cycleOpenedOn, kind: "opened", words },
    { on: dueOn, kind: "due", words: "Due" },
    { on: graceEndsOn === dueOn ? null : graceEndsOn, kind: "grace", words: "Last day of grace" },
  ];
}

function factEvents({ attester, checked: { asAt, rulebook } }: PersonEntry): PerhapsDated[] {
  const { returns, holdings, rosterEvents, events } = attester;
  const counted = new Set(countedReturns(attester, { asAt, rulebook }));
  return [
    ...returns.map((filed): PerhapsDated => {
      const { filedOn: on, coversTo, kind } = filed;
      const what = `${kind ? ` (${kind})` : ""}${coversTo ? `, covering to ${coversTo}` : ""}`;
      if (counted.has(filed)) return { on, kind: "filed", words: `Return filed${what}` };
      return { on, kind: "setAside", words: `Set aside, and not counted: a return${what}` };
    }),
    ...holdings.flatMap(({ relationship, acquiredOn, disposedOn }): PerhapsDated[] => [
      { on: acquiredOn, kind: "acquired", words: `Acquired ${relationship}` },
      { on: disposedOn, kind: "disposed", words: `Disposed of ${relationship}` },
    ]),
    ...(events ?? []).map(({ name, on }): PerhapsDated => ({ on, kind: "roster", words: `Event: ${name}` })),
    ...rosterEvents.map((event): PerhapsDated => {
      const until = "until" in event ? `, until ${event.until}` : "";
      const words = ROSTER_CHANGES[event.kind] + until;
      if (event.on && event.on > asAt)
        return { on: event.on, kind: "setAside", words: `Still to come: ${words}` };
      return { on: event.on, kind: "roster", words };
    }),
  ];
}

/** In order of date. What has no date is left to the source lines. */
export function eventsOf(entry: PersonEntry): TimelineEvent[] {
  const { attester, decision } = entry;
  const asAt: PerhapsDated = { on: decision.asAt, kind: "asAt", words: "As-at date" };
  return [...factEvents(entry), ...cycleEvents(attester, decision), asAt]
    .filter((event): event is TimelineEvent => isIsoDate(event.on))
    .sort((a, b) => Date.parse(a.on) - Date.parse(b.on));
}
