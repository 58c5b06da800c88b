// A timeline shows the dates of the register and of the decision. It works none out.
import {
  type Attester,
  type CycleKind,
  type Decision,
  type IsoDate,
  isIsoDate,
  type RosterEvent,
} from "@attest/rulebook";

export interface TimelineEvent {
  on: IsoDate;
  kind: "opened" | "due" | "grace" | "filed" | "acquired" | "disposed" | "roster" | "asAt";
  words: string;
}

type PerhapsDated = Omit<TimelineEvent, "on"> & { on: IsoDate | null | undefined };

const COUNTED_FROM: Record<CycleKind, string> = {
  recorded: "Cycle opened",
  joining: "Return owed for joining",
  period: "Period ended",
  leaving: "Return owed for leaving",
};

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
  const opened: PerhapsDated = arithmetic
    ? { on: arithmetic.countsFrom, kind: "opened", words: COUNTED_FROM[arithmetic.kind] }
    : { on: cycleOpenedOn, kind: "opened", words: COUNTED_FROM.recorded };
  return [
    opened,
    { on: dueOn, kind: "due", words: "Due" },
    { on: graceEndsOn, kind: "grace", words: "Last day of grace" },
  ];
}

function factEvents({ returns, holdings, rosterEvents }: Attester): PerhapsDated[] {
  return [
    ...returns.map(({ filedOn, coversTo }): PerhapsDated => {
      return {
        on: filedOn,
        kind: "filed",
        words: `Return filed${coversTo ? `, covering to ${coversTo}` : ""}`,
      };
    }),
    ...holdings.flatMap(({ relationship, acquiredOn, disposedOn }): PerhapsDated[] => [
      { on: acquiredOn, kind: "acquired", words: `Acquired ${relationship}` },
      { on: disposedOn, kind: "disposed", words: `Disposed of ${relationship}` },
    ]),
    ...rosterEvents.map((event): PerhapsDated => {
      const until = "until" in event ? `, until ${event.until}` : "";
      return { on: event.on, kind: "roster", words: ROSTER_CHANGES[event.kind] + until };
    }),
  ];
}

/** In order of date. What has no date is left to the source lines. */
export function eventsOf(attester: Attester, decision: Decision): TimelineEvent[] {
  const asAt: PerhapsDated = { on: decision.asAt, kind: "asAt", words: "As-at date" };
  return [...factEvents(attester), ...cycleEvents(attester, decision), asAt]
    .filter((event): event is TimelineEvent => isIsoDate(event.on))
    .sort((a, b) => Date.parse(a.on) - Date.parse(b.on));
}
