// The yearly disclosures of public officials.
import type { IsoDate } from "../../dates/day.js";
import { illustrative, type PresetSource } from "./starter-cases.js";

function datesOf(daysByYear: Record<number, string>): IsoDate[] {
  return Object.entries(daysByYear).flatMap(([year, days]) => days.split(" ").map((day) => `${year}-${day}`));
}

/** The yearly federal holidays of the United States, on the weekdays on which they are observed. */
function federalHolidays(): IsoDate[] {
  return datesOf({
    2025: "01-01 01-20 02-17 05-26 06-19 07-04 09-01 10-13 11-11 11-27 12-25",
    2026: "01-01 01-19 02-16 05-25 06-19 07-03 09-07 10-12 11-11 11-26 12-25",
    2027: "01-01 01-18 02-15 05-31 06-18 07-05 09-06 10-11 11-11 11-25 12-24 12-31",
  });
}

/** The days on which California's state offices close. One that falls on a Sunday is kept on the Monday. */
function californiaHolidays(): IsoDate[] {
  return datesOf({
    2025: "01-01 01-20 02-17 03-31 05-26 07-04 09-01 11-11 11-27 11-28 12-25",
    2026: "01-01 01-19 02-16 03-31 05-25 07-04 09-07 11-11 11-26 11-27 12-25",
    2027: "01-01 01-18 02-15 03-31 05-31 07-05 09-06 11-11 11-25 11-26 12-25",
  });
}

export const annualDisclosure = (): PresetSource => ({
  title: "A yearly disclosure, due on 15 February",
  rulebook: {
    ...illustrative("annual-disclosure", "Annual disclosure, modelled on OGE Form 450"),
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
  },
  defaults: { role: "confidential_filer", asAt: "2026-03-02" },
  // 15 February 2026 is a Sunday, and the Monday is a holiday.
  first: { covering: { coversTo: "2025-12-31" }, endsOn: "2025-12-31", dueOn: "2026-02-17" },
  next: { filedOn: "2027-01-20", coversTo: "2026-12-31" },
  joiner: { on: "2026-02-09", dueOn: "2026-03-11" },
  cases: [
    {
      name: "Joined on 1 November, and owes that year's disclosure too",
      returns: [{ filedOn: "2025-11-20", coversTo: "2025-11-20" }],
      rosterEvents: [{ kind: "joined", on: "2025-11-01" }],
      expect: { status: "missing", dueOn: "2026-02-17" },
    },
    {
      name: "Joined on 2 November, and skips that year's disclosure",
      returns: [{ filedOn: "2025-11-20", coversTo: "2025-11-20" }],
      rosterEvents: [{ kind: "joined", on: "2025-11-02" }],
      expect: { status: "satisfied" },
    },
  ],
});

export const annualStatement = (): PresetSource => ({
  title: "A yearly statement, due on 1 April, and one on leaving",
  rulebook: {
    ...illustrative("annual-statement", "Annual statement, modelled on California's Form 700"),
    roles: {
      // Some commissioners file by 1 March and others by 1 April, so that word alone is nobody's alias.
      state_official: { due: { on: ["03-01"] }, aliases: ["judge", "court commissioner"] },
      official: { due: { on: ["04-01"] }, aliases: ["council member", "planning commissioner"] },
      designated_employee: { due: { on: ["04-01"] }, aliases: ["consultant"] },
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
  },
  defaults: { role: "designated_employee", asAt: "2026-05-01" },
  first: { covering: { coversTo: "2025-12-31" }, endsOn: "2025-12-31", dueOn: "2026-04-01" },
  next: { filedOn: "2027-03-10", coversTo: "2026-12-31" },
  // Thirty days end on a Saturday, and the Monday is a holiday.
  joiner: { on: "2026-04-23", dueOn: "2026-05-26" },
  cases: [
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
      name: "Joined on 30 September, and owes that year's statement too",
      returns: [{ filedOn: "2025-10-20", coversTo: "2025-10-20" }],
      rosterEvents: [{ kind: "joined", on: "2025-09-30" }],
      expect: { status: "missing", dueOn: "2026-04-01" },
    },
    {
      name: "Joined on 1 October, and skips that year's statement",
      returns: [{ filedOn: "2025-10-20", coversTo: "2025-10-20" }],
      rosterEvents: [{ kind: "joined", on: "2025-10-01" }],
      expect: { status: "satisfied" },
    },
    {
      name: "An official who leaves has 30 days",
      role: "official",
      rosterEvents: [{ kind: "role_vacated", on: "2025-06-30" }],
      expect: { status: "missing", dueOn: "2025-07-30" },
    },
  ],
});
