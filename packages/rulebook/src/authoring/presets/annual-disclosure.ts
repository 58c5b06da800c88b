import type { RulebookData } from "../../rulebook/rulebook.js";
import type { CasesData } from "../cases/cases.js";
import { federalHolidays } from "./holidays.js";
import { commonCases, deadlineCases, type UnparsedPreset } from "./starter-cases.js";

function rulebook(): RulebookData {
  return {
    formatVersion: 1,
    id: "annual-disclosure",
    name: "Annual disclosure, modelled on OGE Form 450. Not advice.",
    illustrative: true,
    roles: {
      confidential_filer: {
        due: { on: ["02-15"] },
        aliases: ["contracting officer", "grants officer", "inspector"],
      },
      non_filer: { exempt: true },
    },
    grace: { days: 0 },
    recurring: {
      periodsEnd: ["12-31"],
      trackedFrom: "2025-01-01",
      joiners: { due: { days: 30 }, skipWithin: { days: 59 } },
    },
    calendar: { rollForward: true, holidays: federalHolidays() },
  };
}

function cases(): CasesData {
  // 15 February 2026 is a Sunday, and the Monday is a holiday.
  const first = {
    covering: { coversTo: "2025-12-31" },
    endsOn: "2025-12-31",
    dueOn: "2026-02-17",
    dayAfterDue: "2026-02-18",
    lastDayInTime: "2026-02-17",
    firstDayLate: "2026-02-18",
    nextDueOn: "2027-02-16",
  };
  const onJoining = { filedOn: "2025-11-20", coversTo: "2025-11-20" };
  return {
    formatVersion: 1,
    defaults: { role: "confidential_filer", asAt: "2026-03-02" },
    cases: [
      ...deadlineCases(first),
      {
        name: "This year's disclosure does not make up for last year's",
        asAt: "2027-03-01",
        returns: [{ filedOn: "2027-01-20", coversTo: "2026-12-31" }],
        expect: { status: "missing", dueOn: "2026-02-17" },
      },
      {
        name: "A joiner has 30 days",
        rosterEvents: [{ kind: "joined", on: "2026-02-09" }],
        expect: { status: "not_yet_due", dueOn: "2026-03-11" },
      },
      {
        name: "Joined on 1 November, and owes that year's disclosure too",
        returns: [onJoining],
        rosterEvents: [{ kind: "joined", on: "2025-11-01" }],
        expect: { status: "missing", dueOn: "2026-02-17" },
      },
      {
        name: "Joined on 2 November, and skips that year's disclosure",
        returns: [onJoining],
        rosterEvents: [{ kind: "joined", on: "2025-11-02" }],
        expect: { status: "satisfied" },
      },
      ...commonCases(first, "non_filer"),
    ],
  };
}

export function annualDisclosure(): UnparsedPreset {
  return { rulebook: rulebook(), cases: cases() };
}
