// Events, concerns, follow-up dates and the kinds of extensions.
import { expect, test } from "vitest";
import { annual, drafted, STAFF } from "./drafting.js";

const rulebook = annual({
  recurring: {
    trackedFrom: "2025-10-01",
    events: { "report signed": { due: { days: 0 }, lookBack: { days: 30 } } },
  },
});
const withStaff = (...lines: string[]) =>
  drafted({ "staff.csv": STAFF, "export.csv": lines }, { rulebooks: [rulebook] }, { rulebook });

test.each(["Client,Email,Report Signing Date", "Job,Email,Signing date", "Engagement,Email,Report date"])(
  "%j dates an event, and no return",
  async (header) => {
    const lines = [header, "ALD-25,ada@f.example,2026-01-20", "ALD-25,ben@f.example,2026-01-20"];
    const { attesters, faults } = await withStaff(...lines);
    expect(faults).toEqual([]);
    expect(attesters.find(({ ref }) => ref === "E101")).toMatchObject({
      events: [{ name: "report signed", on: "2026-01-20" }],
      returns: [],
    });
    const unlisted = await drafted({ "staff.csv": STAFF, "export.csv": lines });
    expect([unlisted.statuses, unlisted.asked.includes("columns.event date")]).toEqual([
      "missing missing missing",
      true,
    ]);
  },
);

test("a day that each team shares is not the day on which its members filed", async () => {
  const { attesters } = await withStaff(
    "Client,Email,Completed",
    "Alder,ada@f.example,2026-01-20",
    "Alder,ben@f.example,2026-01-20",
  );
  expect(attesters.flatMap(({ returns }) => returns)).toEqual([]);
});

test.each([
  [
    "Email,Event,Event date",
    "report signed,2026-01-20",
    { events: [{ name: "report signed", on: "2026-01-20" }] },
  ],
  [
    "Email,Concern,Date raised",
    "Ten years on Alder,2026-01-20",
    { concerns: [{ about: "Ten years on Alder", on: "2026-01-20" }] },
  ],
  [
    "Email,Matter,Closed on,Closed by,Follow-up date",
    "no_return,2026-02-02,Ben,2026-03-13",
    { resolutions: [{ closes: "no_return", until: "2026-03-13" }] },
  ],
  [
    "Email,Roster change,Change date,Until,Kind",
    "extended,2026-01-20,2026-02-27,holdings",
    {
      rosterEvents: expect.arrayContaining([
        expect.objectContaining({ until: "2026-02-27", returnKind: "holdings" }),
      ]),
    },
  ],
])("%j is read", async (header, cells, facts) => {
  const { attesters, faults } = await withStaff(header, `ada@f.example,${cells}`);
  expect([attesters[0], faults]).toMatchObject([facts, []]);
});
