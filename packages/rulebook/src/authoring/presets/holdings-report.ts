import type { RulebookData } from "../../rulebook/rulebook.js";
import type { CasesData } from "../cases/cases.js";
import { commonCases, deadlineCases, type UnparsedPreset } from "./starter-cases.js";

function rulebook(): RulebookData {
  return {
    formatVersion: 1,
    id: "holdings-report",
    name: "Holdings report, modelled on SEC rule 204A-1. Not advice.",
    illustrative: true,
    // An adviser's register holds quarterly reports too, and one of those must never pass for this.
    kinds: ["holdings", "holdings report", "initial holdings report", "annual holdings report"],
    roles: {
      // What was held on 31 December is 45 days old on the due date.
      access_person: { due: { days: 45 }, aliases: ["portfolio manager", "analyst", "trader"] },
      non_access_person: { exempt: true },
    },
    grace: { days: 0 },
    recurring: {
      periodsEnd: ["12-31"],
      trackedFrom: "2025-01-01",
      joiners: { due: { days: 10 }, lookBack: { days: 45 } },
    },
  };
}

function cases(): CasesData {
  const kind = "holdings";
  const first = {
    covering: { coversTo: "2025-12-31", kind },
    endsOn: "2025-12-31",
    dueOn: "2026-02-14",
    dayAfterDue: "2026-02-15",
    lastDayInTime: "2026-02-14",
    firstDayLate: "2026-02-15",
    nextDueOn: "2027-02-14",
  };
  const joined = { kind: "joined", on: "2026-02-16" } as const;
  return {
    formatVersion: 1,
    defaults: { role: "access_person", asAt: "2026-03-02" },
    cases: [
      ...deadlineCases(first),
      {
        name: "A joiner reports on the tenth day, with information from 45 days before joining",
        returns: [{ filedOn: "2026-02-26", coversTo: "2026-01-02", kind }],
        rosterEvents: [joined],
        expect: { status: "satisfied", dueOn: "2026-02-26", findings: [] },
      },
      {
        name: "A joiner's information is from 46 days before joining",
        returns: [{ filedOn: "2026-02-20", coversTo: "2026-01-01", kind }],
        rosterEvents: [joined],
        expect: { status: "missing", dueOn: "2026-02-26" },
      },
      {
        name: "Somebody who becomes an access person has 10 days",
        earlierRoles: [{ role: "non_access_person", until: "2026-02-15" }],
        expect: { status: "missing", dueOn: "2026-02-26" },
      },
      {
        name: "A quarterly report is not a holdings report",
        returns: [{ filedOn: "2026-01-20", coversTo: "2025-12-31", kind: "transactions" }],
        expect: { status: "missing", dueOn: "2026-02-14" },
      },
      {
        name: "A return that does not say what kind it is",
        returns: [{ filedOn: "2026-01-20", coversTo: "2025-12-31" }],
        expect: { status: "not_determinable", reason: "kind_not_stated" },
      },
      ...commonCases(first, "non_access_person"),
    ],
  };
}

export function holdingsReport(): UnparsedPreset {
  return { rulebook: rulebook(), cases: cases() };
}
