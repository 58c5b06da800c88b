import type { RulebookData } from "../../rulebook/rulebook.js";
import type { CasesData } from "../cases/cases.js";
import { californiaHolidays } from "./holidays.js";
import { commonCases, deadlineCases, type UnparsedPreset } from "./starter-cases.js";

function rulebook(): RulebookData {
  const due = { on: ["04-01"] };
  return {
    formatVersion: 1,
    id: "annual-statement",
    name: "Annual statement, modelled on California's Form 700. Not advice.",
    illustrative: true,
    roles: {
      // Some commissioners file by 1 March and others by 1 April, so that word alone is nobody's alias.
      state_official: { due: { on: ["03-01"] }, aliases: ["judge", "court commissioner"] },
      official: { due, aliases: ["council member", "planning commissioner"] },
      designated_employee: { due, aliases: ["consultant"] },
      undesignated_employee: { exempt: true },
    },
    grace: { days: 0 },
    recurring: {
      periodsEnd: ["12-31"],
      trackedFrom: "2025-01-01",
      joiners: { due: { days: 30 }, skipWithin: { days: 91 } },
      leavers: { due: { days: 30 } },
    },
    calendar: { rollForward: true, holidays: californiaHolidays() },
  };
}

function cases(): CasesData {
  const first = {
    covering: { coversTo: "2025-12-31" },
    endsOn: "2025-12-31",
    dueOn: "2026-04-01",
    dayAfterDue: "2026-04-02",
    lastDayInTime: "2026-04-01",
    firstDayLate: "2026-04-02",
    nextDueOn: "2027-04-01",
  };
  const onJoining = { filedOn: "2025-10-20", coversTo: "2025-10-20" };
  return {
    formatVersion: 1,
    defaults: { role: "designated_employee", asAt: "2026-05-01" },
    cases: [
      ...deadlineCases(first),
      {
        name: "An official's statement for this year does not make up for last year's",
        role: "official",
        asAt: "2027-05-03",
        returns: [{ filedOn: "2027-03-10", coversTo: "2026-12-31" }],
        expect: { status: "missing", dueOn: "2026-04-01" },
      },
      {
        name: "A court commissioner is due on 1 March, moved past a Sunday",
        role: "court commissioner",
        expect: { status: "missing", dueOn: "2026-03-02" },
      },
      {
        name: "A commissioner could have either deadline",
        role: "commissioner",
        expect: { status: "not_determinable", reason: "role_unknown" },
      },
      {
        name: "A joiner has 30 days, moved past a weekend and a holiday",
        rosterEvents: [{ kind: "joined", on: "2026-04-23" }],
        expect: { status: "not_yet_due", dueOn: "2026-05-26" },
      },
      {
        name: "Joined on 30 September, and owes that year's statement too",
        returns: [onJoining],
        rosterEvents: [{ kind: "joined", on: "2025-09-30" }],
        expect: { status: "missing", dueOn: "2026-04-01" },
      },
      {
        name: "Joined on 1 October, and skips that year's statement",
        returns: [onJoining],
        rosterEvents: [{ kind: "joined", on: "2025-10-01" }],
        expect: { status: "satisfied" },
      },
      {
        name: "A leaver has 30 days",
        rosterEvents: [{ kind: "role_vacated", on: "2025-06-30" }],
        expect: { status: "missing", dueOn: "2025-07-30" },
      },
      ...commonCases(first, "undesignated_employee"),
    ],
  };
}

export function annualStatement(): UnparsedPreset {
  return { rulebook: rulebook(), cases: cases() };
}
