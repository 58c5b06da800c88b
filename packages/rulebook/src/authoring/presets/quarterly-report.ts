import type { RulebookData } from "../../rulebook/rulebook.js";
import type { CasesData } from "../cases/cases.js";
import { commonCases, deadlineCases, type UnparsedPreset } from "./starter-cases.js";

function rulebook(): RulebookData {
  return {
    formatVersion: 1,
    id: "quarterly-report",
    name: "Quarterly report, modelled on SEC rule 204A-1. Not advice.",
    illustrative: true,
    roles: {
      access_person: { due: { days: 30 }, aliases: ["portfolio manager", "analyst", "trader"] },
      non_access_person: { exempt: true },
    },
    grace: { days: 0 },
    // A report lists dealings, not what is held. So a holding asks for review only if it is restricted.
    treat: {
      declared_after_disposal: "note",
      undeclared_holding: "note",
      unmatched_disposal: "note",
      implausible_date: "note",
    },
    recurring: {
      periodsEnd: ["03-31", "06-30", "09-30", "12-31"],
      trackedFrom: "2025-01-01",
      joiners: { due: { days: 10 } },
    },
  };
}

function cases(): CasesData {
  const first = {
    covering: { coversTo: "2025-03-31" },
    endsOn: "2025-03-31",
    dueOn: "2025-04-30",
    dayAfterDue: "2025-05-01",
    lastDayInTime: "2025-04-30",
    firstDayLate: "2025-05-01",
    nextDueOn: "2025-07-30",
  };
  return {
    formatVersion: 1,
    defaults: { role: "access_person", asAt: "2025-06-02" },
    cases: [
      ...deadlineCases(first),
      {
        name: "The second quarter's report does not make up for the first",
        asAt: "2025-08-01",
        returns: [{ filedOn: "2025-07-10", coversTo: "2025-06-30" }],
        expect: { status: "missing", dueOn: "2025-04-30" },
      },
      {
        name: "A joiner has 10 days",
        rosterEvents: [{ kind: "joined", on: "2025-05-27" }],
        expect: { status: "not_yet_due", dueOn: "2025-06-06" },
      },
      ...commonCases(first, "non_access_person", { testsHoldings: false }),
    ],
  };
}

export function quarterlyReport(): UnparsedPreset {
  return { rulebook: rulebook(), cases: cases() };
}
