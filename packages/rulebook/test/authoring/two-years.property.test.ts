import { decide, isOnWorklist, needsOwnerReview } from "@attest/rulebook";
import { preset } from "@attest/rulebook/authoring";
import { describe, expect, test } from "vitest";
import { after, POLICIES, returnsOwed, type Tenure } from "./policies.js";

// Two whole years, and on to the last deadline of the second.
const DAYS = Array.from({ length: 2 * 365 + 120 }, (_, index) => after("2025-01-01", index));

// The joiners fall on each side of every preset's skipping day and period end, and before weekends and holidays.
const JOININGS = [
  "01-01",
  "04-24",
  "06-04",
  "09-30",
  "10-01",
  "10-28",
  "11-01",
  "11-02",
  "12-15",
  "12-16",
  "12-31",
];
const TEAM: Tenure[] = [
  {},
  ...JOININGS.map((day) => ({ joined: `2025-${day}` })),
  ...["2025-08-02", "2025-12-31", "2026-01-01", "2026-06-30"].map((left) => ({ left })),
  { joined: "2025-03-10", left: "2026-10-12" },
];

describe.each(Object.entries(POLICIES))("%s, day by day", (name, policy) => {
  const { rulebook } = preset(name);

  /** The days on which somebody is on the worklist, if they file each return on the day that `filedOn` gives. */
  function daysOnWorklist(
    tenure: Tenure,
    filedOn: (owed: { end: string; deadline: string }) => string | null,
  ) {
    const returns = returnsOwed(policy, tenure)
      .map((owed) => ({
        filedOn: filedOn(owed),
        coversTo: policy.filingDatesOnly ? null : owed.end,
        declared: policy.filingDatesOnly ? null : "none",
        kind: policy.kind,
      }))
      .filter((filed) => filed.filedOn !== null);
    const rosterEvents = [
      { kind: "joined", on: tenure.joined },
      { kind: "role_vacated", on: tenure.left },
    ].filter(({ on }) => on);
    return DAYS.filter((asAt) => {
      const filed = returns.filter(({ filedOn }) => filedOn <= asAt);
      const facts = {
        ref: "P",
        role: policy.role,
        cycleOpenedOn: null,
        returns: filed,
        holdings: [],
        rosterEvents,
      };
      const decision = decide(facts, { asAt, rulebook });
      if (needsOwnerReview([decision])) throw new Error(`Sent for review on ${asAt}: ${decision.reason}`);
      return isOnWorklist(decision.status);
    });
  }

  test.each(TEAM)("%j files on time, and never reaches the worklist", (tenure) => {
    expect(daysOnWorklist(tenure, ({ end }) => end)).toEqual([]);
    expect(daysOnWorklist(tenure, ({ deadline }) => deadline)).toEqual([]);
  });

  test.each(TEAM.filter(({ left }) => !left || policy.leaverDays))(
    "%j never files, and is listed from the day after the deadline",
    (tenure) => {
      const [first] = returnsOwed(policy, tenure)
        .map(({ deadline }) => deadline)
        .sort();
      expect(daysOnWorklist(tenure, () => null)).toEqual(DAYS.filter((day) => day > first));
    },
  );

  const periods = returnsOwed(policy, {}).filter(({ deadline }) => DAYS.includes(after(deadline, 1)));
  test.each(periods)("whoever skips the period to $end never leaves the worklist", (skipped) => {
    const listed = daysOnWorklist({}, ({ end, deadline }) => (end === skipped.end ? null : deadline));
    expect(listed).toEqual(DAYS.filter((day) => day > skipped.deadline));
  });

  test("lists the holidays that their rules give", () => {
    expect(rulebook.calendar?.holidays).toEqual(policy.holidays?.toSorted());
  });
});

describe("holdings-report, day by day", () => {
  const { rulebook } = preset("holdings-report");

  function daysOnWorklist(filingDays: string[], daysOld: number) {
    const returns = filingDays.map((filedOn) => ({
      filedOn,
      coversTo: after(filedOn, -daysOld),
      declared: "none",
      kind: "holdings",
    }));
    const facts = { ref: "P", role: "trader", returns, holdings: [], rosterEvents: [] };
    return DAYS.filter((asAt) => isOnWorklist(decide(facts, { asAt, rulebook }).status));
  }

  test.each(["01-02", "02-28", "06-30", "12-31"])(
    "whoever reports each year on %s is never listed",
    (day) => {
      const filingDays = [2024, 2025, 2026, 2027].map((year) => `${year}-${day}`);
      expect([0, 45].flatMap((daysOld) => daysOnWorklist(filingDays, daysOld))).toEqual([]);
    },
  );

  test("reports that are 13 months apart are listed from the day after the twelfth month", () => {
    expect(daysOnWorklist(["2025-01-10", "2026-01-09", "2027-02-09"], 10)).toEqual(
      DAYS.filter((day) => day > "2027-01-09"),
    );
  });
});
