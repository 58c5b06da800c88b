// The confirmations of independence that an audit firm takes.
import type { Due } from "../../dates/due.js";
import { DEFAULT_NIL_DECLARATIONS } from "../../rulebook/defaults.js";
import type { RulebookData } from "../../rulebook/rulebook.js";
import { illustrative, type PresetSource } from "./starter-cases.js";

function confirmations(due: Due): Omit<RulebookData, "formatVersion" | "id"> {
  return {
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
  };
}

export const annualConfirmation = (): PresetSource => ({
  title: "A yearly confirmation, due on 31 January",
  rulebook: {
    ...illustrative(
      "annual-confirmation",
      "Annual confirmation, modelled on those that audit firms take under ISQM 1",
    ),
    ...confirmations({ on: ["01-31"] }),
    // The period ends when signing opens, so that an early signature counts for the year that it is meant for.
    recurring: { periodsEnd: ["12-15"], trackedFrom: "2025-01-01", joiners: { due: { days: 30 } } },
  },
  defaults: { role: "professional_staff", asAt: "2026-03-02" },
  first: { covering: {}, endsOn: "2025-12-15", dueOn: "2026-01-31" },
  next: { filedOn: "2026-12-16" },
  joiner: { on: "2026-02-09", dueOn: "2026-03-11" },
  cases: [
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
      name: "A declared interest goes to review",
      returns: [{ filedOn: "2026-01-12", declared: "a loan" }],
      expect: {
        status: "satisfied",
        needsOwnerReview: true,
        openMatters: [{ code: "declares_interest", about: "a loan" }],
      },
    },
  ],
});

export function engagementConfirmation(): PresetSource {
  const kind = "engagement";
  const events = [{ name: "report signed", on: "2026-02-27" }];
  return {
    title: "A confirmation before each report is signed",
    rulebook: {
      ...illustrative(
        "engagement-confirmation",
        "Confirmation before an audit report is signed, modelled on firms' own policies",
      ),
      // The yearly confirmation names no client, and must never pass for this.
      kinds: [kind, "engagement confirmation"],
      ...confirmations({ days: 0 }),
      recurring: {
        trackedFrom: "2025-01-01",
        events: { "report signed": { due: { days: 0 }, lookBack: { days: 30 } } },
      },
    },
    defaults: { role: "professional_staff", asAt: "2026-03-02" },
    first: { covering: { kind }, events, endsOn: "2026-02-27", dueOn: "2026-02-27" },
    cases: [
      {
        name: "A partner confirms 30 days before the report is signed",
        role: "partner",
        events,
        returns: [{ filedOn: "2026-01-28", declared: null, kind }],
        expect: { status: "satisfied", needsOwnerReview: false },
      },
      {
        name: "Confirmed 31 days before the report is signed",
        events,
        returns: [{ filedOn: "2026-01-27", kind }],
        expect: { status: "missing", dueOn: "2026-02-27" },
      },
      { name: "No report is planned", expect: { status: "not_required", reason: "nothing_owed" } },
    ],
  };
}
