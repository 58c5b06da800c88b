import { DEFAULT_NIL_DECLARATIONS } from "../../rulebook/defaults.js";
import type { RulebookData } from "../../rulebook/rulebook.js";
import type { CasesData } from "../cases/cases.js";
import { commonCases, deadlineCases, type UnparsedPreset } from "./starter-cases.js";

function rulebook(): RulebookData {
  const due = { on: ["01-31"] };
  return {
    formatVersion: 1,
    id: "annual-confirmation",
    name: "Annual confirmation, modelled on those that audit firms take under ISQM 1. Not advice.",
    illustrative: true,
    roles: {
      partner: { due, aliases: ["engagement partner", "director"] },
      professional_staff: { due, aliases: ["senior manager", "manager", "senior", "associate"] },
      support_staff: { exempt: true },
    },
    grace: { days: 0 },
    // A confirmation that declares an interest is not a clean one, so somebody must read it.
    treat: { declares_interest: "review" },
    // A register of filing dates says neither what a return covers nor what it declares.
    periodFromFilingDay: true,
    nilDeclarations: ["", ...DEFAULT_NIL_DECLARATIONS],
    // The period ends when signing opens, so that an early signature counts for the year that it is meant for.
    recurring: { periodsEnd: ["12-15"], trackedFrom: "2025-01-01", joiners: { due: { days: 30 } } },
  };
}

function cases(): CasesData {
  const first = {
    covering: {},
    endsOn: "2025-12-15",
    dueOn: "2026-01-31",
    dayAfterDue: "2026-02-01",
    lastDayInTime: "2026-01-31",
    firstDayLate: "2026-02-01",
    nextDueOn: "2027-01-31",
  };
  return {
    formatVersion: 1,
    defaults: { role: "professional_staff", asAt: "2026-03-02" },
    cases: [
      ...deadlineCases(first),
      {
        name: "A partner signs on the day that signing opens, and only the date is recorded",
        role: "partner",
        returns: [{ filedOn: "2025-12-15", declared: null }],
        expect: { status: "satisfied", needsOwnerReview: false },
      },
      {
        name: "Signed the day before signing opens",
        returns: [{ filedOn: "2025-12-14" }],
        expect: { status: "missing", dueOn: "2026-01-31" },
      },
      {
        name: "This year's confirmation does not make up for last year's",
        asAt: "2026-12-31",
        returns: [{ filedOn: "2026-12-16" }],
        expect: { status: "missing", dueOn: "2026-01-31" },
      },
      {
        name: "A joiner has 30 days",
        rosterEvents: [{ kind: "joined", on: "2026-02-09" }],
        expect: { status: "not_yet_due", dueOn: "2026-03-11" },
      },
      {
        name: "A declared interest goes to review",
        returns: [{ filedOn: "2026-01-12", declared: "a loan" }],
        expect: {
          status: "satisfied",
          needsOwnerReview: true,
          openMatters: [{ code: "declares_interest", about: "a loan" }],
        },
      },
      ...commonCases(first, "support_staff"),
    ],
  };
}

export function annualConfirmation(): UnparsedPreset {
  return { rulebook: rulebook(), cases: cases() };
}
