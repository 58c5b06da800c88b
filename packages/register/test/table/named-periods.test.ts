import { expect, test } from "vitest";
import { meaningsLike, periodEndsLike } from "../../src/table/named-periods.js";

test.each([
  ["Q1 2025 Trade Report", "2025-03-31", "Q2 2025 Trade Report", "2025-06-30"],
  ["Q4 2025 Trade Report", "2025-12-31", "trade report - 2026Q1", "2026-03-31"],
  ["1Q25", "2025-03-31", "4Q24", "2024-12-31"],
  ["H1 2025", "2025-06-30", "H2 2025", "2025-12-31"],
  ["January 2024 statement", "2024-01-31", "Feb 2024 statement", "2024-02-29"],
  ["Jul-Sep 2025", "2025-09-30", "Oct-Dec 2025", "2025-12-31"],
  ["2025 confirmation", "2025-12-15", "2026 confirmation", "2026-12-15"],
  ["Confirmation 2026", "2025-12-31", "Confirmation 2027", "2026-12-31"],
  ["Q1 FY26", "2025-06-30", "Q4 FY26", "2026-03-31"],
  ["FY2026 Q4", "2026-06-30", "Q1FY27", "2026-09-30"],
  ["Q1 2025-26", "2025-06-30", "Q4 2025/2026", "2026-03-31"],
  ["Q1 2025", "2025-06-30", "Q2 2025", "2025-09-30"],
  ["Q4 2025", "2026-03-31", "Q4 2026", "2027-03-31"],
])("where %j ends on %s, %j ends on %s", (known, day, text, end) => {
  expect(periodEndsLike({ [known]: day })(text)).toBe(end);
});

test.each<[string, Record<string, string | null>, string]>([
  ["no example", {}, "Q2 2025"],
  ["other words", { "Q1 2025 Trade Report": "2025-03-31" }, "Q2 2025 Expense Report"],
  ["a further word", { "Q1 2025 Trade Report": "2025-03-31" }, "Reminder: Q2 2025 Trade Report"],
  ["another length", { "Q1 2025 report": "2025-03-31" }, "2025 report"],
  ["no year", { "Q1 2025": "2025-03-31" }, "Q2"],
  ["a financial year after calendar ones", { "Q1 2025": "2025-03-31" }, "Q2 FY25"],
  ["two years after calendar ones", { "Q1 2025": "2025-03-31" }, "Q2 2025-26"],
  ["a year that may be that of its start or its end", { "Q1 2025": "2025-06-30" }, "Q4 2025"],
  ["the same, a year on", { "Q1 2025": "2025-06-30" }, "Q4 2026"],
  ["examples that disagree", { "Q1 2025": "2025-03-31", "Q2 2025": "2025-09-30" }, "Q3 2025"],
  ["quarters of 13 weeks", { "Q1 2025": "2025-03-29" }, "Q2 2025"],
  ["an example that means nothing", { "Q1 2025": null }, "Q2 2025"],
  ["two quarters", { "Q1 2025": "2025-03-31" }, "Q2 Q3 2025"],
  ["two years", { "Q1 2025": "2025-03-31" }, "Q2 2025 2027"],
  ["a day", { "Mar 2025": "2025-03-31" }, "Jun 12, 2025"],
  ["a day with no year", { "Mar 2025": "2025-03-31" }, "12 Jun 2025"],
])("%s gives no day", (_, listed, text) => {
  expect(periodEndsLike(listed)(text)).toBeUndefined();
});

test("a kind is that of the same words for other periods", () => {
  const kindOf = meaningsLike({ "Q1 2025 Trades": "transactions", "2024 Holdings": "holdings" });
  expect(["Q3 2026 Trades", "2025 Holdings", "Q3 2026 Gifts"].map(kindOf)).toEqual([
    "transactions",
    "holdings",
    undefined,
  ]);
  expect(meaningsLike({ "Q1 2025": "transactions", "Q4 2025": "holdings" })("Q1 2026")).toBeUndefined();
});
