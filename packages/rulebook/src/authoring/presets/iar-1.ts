import { IAR1 } from "../../rulebook/defaults.js";
import type { PresetSource } from "./starter-cases.js";

export const iar1 = (): PresetSource => ({
  title: "One return each, counted from an opening date",
  rulebook: IAR1,
  defaults: { role: "engagement_lead", cycleOpenedOn: "2025-11-03", asAt: "2026-06-30" },
  first: {
    covering: { coversTo: "2026-05-02" },
    endsOn: "2026-05-02",
    dueOn: "2026-05-02",
    graceEndsOn: "2026-05-16",
  },
  cases: [
    {
      name: "A quality reviewer has 180 days",
      role: "quality_reviewer",
      expect: { status: "missing", dueOn: "2026-05-02" },
    },
    ...["senior_manager", "specialist_advisor"].map((role) => ({
      name: `The role ${role} has 365 days`,
      role,
      expect: { status: "not_yet_due", dueOn: "2026-11-03" } as const,
    })),
    {
      name: "Covers to the day before the cycle ends",
      returns: [{ filedOn: "2026-05-01", coversTo: "2026-05-01" }],
      expect: { status: "stale", reason: "wrong_period" },
    },
    {
      name: "Inside the new-joiner window",
      rosterEvents: [{ kind: "joined_mid_cycle", on: "2026-06-15" }],
      expect: { status: "not_required", reason: "new_joiner" },
    },
    {
      name: "No opening date",
      cycleOpenedOn: null,
      expect: { status: "not_determinable", reason: "cycle_not_recorded" },
    },
  ],
});
