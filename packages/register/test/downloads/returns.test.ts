import type { Source } from "@attest/register";
import type { CheckedRegister } from "@attest/register/files";
import { describe, expect, test } from "vitest";
import { checked, codes, csv, factsOf, unreadable } from "../sources/firm.js";
import { ANN, BO, check, each, FORM, form, one, refusal, STAFF, staff } from "./firm.js";

const DAYS = ["2025-03-03", "2025-06-02", "2026-03-02"];
const inTurn = (name: string, texts: string[]) =>
  each(name, Object.fromEntries(texts.map((text, at) => [DAYS.at(at - texts.length), text])));
const forms = (...texts: string[]) => ({ "staff.csv": staff(ANN, BO), ...inTurn("form.csv", texts) });
const filings = ({ register }: CheckedRegister) =>
  register.attesters.flatMap(({ ref, returns }) => returns.map(({ filedOn }) => `${ref} ${filedOn}`)).sort();

const FIRST = form("ann,2025-01-10", "bo,2025-01-20");
const RESET = forms(FIRST, FIRST, form("ann,2026-01-12"));
const ALL = ["ann 2025-01-10", "ann 2026-01-12", "bo 2025-01-20"];

describe("a return that the latest download lacks", () => {
  test('counts once, with "several": true', async () => {
    const result = await one(RESET);
    expect([codes(result), filings(result)]).toEqual([[], ALL]);
  });

  test("counts where the export covers only recent months", async () => {
    const result = await one(forms(FIRST, form("bo,2025-01-20"), form("ann,2026-01-12")));
    expect([codes(result), filings(result)]).toEqual([[], ALL]);
  });

  test("counts where the form was empty for a while", async () => {
    const result = await one(forms(FIRST, form(), form("ann,2026-01-12")), [
      STAFF,
      { ...FORM, optional: false },
    ]);
    expect([codes(result), filings(result)]).toEqual([[], ALL]);
  });

  test('does not count, with "several": false', async () => {
    const result = await one(RESET, [STAFF, { ...FORM, several: false }]);
    expect([codes(result), filings(result)]).toEqual([[], ["ann 2026-01-12"]]);
  });

  test("is one error that asks which is meant, with neither", async () => {
    const result = await one(RESET, [STAFF, { ...FORM, several: undefined }]);
    expect([codes(result), unreadable(result)]).toEqual([["lost_return"], ["ann returns", "bo returns"]]);
    expect(result.diagnostics[0]?.message).toMatch(/lacks 2 returns.*"several": true.*"several": false/);
  });

  test("asks nothing while the form only grows", async () => {
    const files = forms(form("ann,2025-01-10"), FIRST);
    expect(codes(await one(files, [STAFF, { ...FORM, several: undefined }]))).toEqual([]);
  });

  test.each([
    ["deleted", [FIRST, form("ann,2025-01-10")]],
    ["deleted before the form was reset", [FIRST, form("ann,2025-01-10"), form("ann,2026-01-12")]],
    [
      "missing from a full export after a recent one",
      [FIRST, form("ann,2025-05-12"), form("ann,2025-01-10", "ann,2025-05-12")],
    ],
    ["dated long after its download", [form("bo,2026-01-20"), form("ann,2026-01-12")]],
    ["given a later date", [FIRST, form("ann,2025-01-10", "bo,2025-01-25")]],
    ["given an earlier date", [form("bo,2025-02-20"), form("bo,2025-01-25")]],
  ])("holds its person if it was %s", async (_, texts) => {
    const result = await one(forms(...texts));
    expect([codes(result), unreadable(result)]).toEqual([["lost_return"], ["bo returns"]]);
  });

  test("holds nobody once it is back", async () => {
    expect(codes(await one(forms(FIRST, form("ann,2025-01-10"), FIRST)))).toEqual([]);
  });

  test("is not taken for deleted because an archive beside the downloads has earlier ones", async () => {
    const result = await one({ ...RESET, "form-2024.csv": form("ann,2024-01-09") });
    expect([codes(result), filings(result)]).toEqual([[], ["ann 2024-01-09", ...ALL]]);
  });
});

describe("a later row for the same person and filing day", () => {
  test("replaces the return", async () => {
    const source = { ...FORM, columns: { ...FORM.columns, declared: "Holds" }, fixed: {} };
    const texts = ["bo,2025-01-20,none", "bo,2025-01-20,Alder Foods", "ann,2026-01-12,none"];
    const result = await one(forms(...texts.map((row) => csv("ID,Signed,Holds", row))), [STAFF, source]);
    expect(factsOf(result, "bo").returns.map(({ declared }) => declared)).toEqual(["Alder Foods"]);
  });

  test("replaces it even if it is for another engagement", async () => {
    const source = { ...FORM, columns: { ...FORM.columns, engagement: "Job" } };
    const texts = ["bo,2025-01-20,A", "bo,2025-01-20,B"].map((row) => csv("ID,Signed,Job", row));
    const jobs = { file: "jobs.csv", columns: { engagement: "Job", person: "ID" } };
    const files = { ...forms(...texts), "jobs.csv": csv("Job,ID", "A,bo", "B,bo") };
    const registers = (await check(files, [STAFF, jobs, source])).map(checked);
    expect(Object.fromEntries(registers.map((each) => [each.register.engagementRef, filings(each)]))).toEqual(
      {
        Firm: [],
        A: [],
        B: ["bo 2025-01-20"],
      },
    );
  });

  test("replaces it even if it is dropped", async () => {
    const source = { ...FORM, rows: { Status: { keep: ["Done"], drop: ["Voided"] } } };
    const texts = ["bo,2025-01-20,Done", "bo,2025-01-20,Voided", "ann,2026-01-12,Done"];
    const result = await one(forms(...texts.map((row) => csv("ID,Signed,Status", row))), [STAFF, source]);
    expect([codes(result), filings(result)]).toEqual([[], ["ann 2026-01-12"]]);
  });
});

describe("a row that was not understood", () => {
  const BAD = form("ann,2025-01-10", "bo,2025-01-32");

  test("still holds its person after the form is reset", async () => {
    const result = await one(forms(BAD, BAD, form("ann,2026-01-12")));
    expect([codes(result), unreadable(result)]).toEqual([["invalid_date"], ["bo returns"]]);
  });

  test("shares one error with the others of its cause", async () => {
    const unexplained = csv("ID,Signed,Agreed", "ann,2025-01-10,Ja", "bo,2025-01-20,Nein");
    const result = await one(forms(unexplained, form("ann,2026-01-12")));
    expect([codes(result), unreadable(result)]).toEqual([["unused_column"], ["ann returns", "bo returns"]]);
  });

  test("is forgotten once the form has been mended", async () => {
    const result = await one(forms(BAD, FIRST, form("ann,2026-01-12")));
    expect([codes(result), filings(result)]).toEqual([[], ALL]);
  });
});

describe("in a tracker that gives both roles and returns", () => {
  const TRACKER: Source = {
    ...FORM,
    file: "tracker.csv",
    absent: "left",
    columns: { ...FORM.columns, role: "Title" },
  };
  const trackers = (...rows: string[][]) =>
    inTurn(
      "tracker.csv",
      rows.map((each) => csv("ID,Title,Signed", ...each)),
    );
  const FILLED = ["ann,Senior,2025-01-10", "bo,Senior,2025-01-20"];

  test.each([true, false, undefined])(
    "a leaver keeps the return on their row, with several: %s",
    async (several) => {
      const result = await one(trackers(FILLED, ["ann,Senior,2025-01-10"]), [{ ...TRACKER, several }]);
      expect([codes(result), filings(result)]).toEqual([[], ["ann 2025-01-10", "bo 2025-01-20"]]);
    },
  );

  test("a rehire's empty row does not show that their earlier return was deleted", async () => {
    const rows = [FILLED, ["ann,Senior,2025-01-10"], ["ann,Senior,2026-01-12", "bo,Senior,"]];
    const result = await one(trackers(...rows), [TRACKER]);
    expect([codes(result), filings(result)]).toEqual([[], ALL]);
  });

  test("the returns of a tracker that was cleared still count", async () => {
    const result = await one(trackers(FILLED, ["ann,Senior,2026-01-12", "bo,Senior,"]), [TRACKER]);
    expect([codes(result), filings(result)]).toEqual([[], ALL]);
  });
});

describe("a form whose columns have changed", () => {
  const files = forms(csv("ID,Date", "ann,2025-01-10", "bo,2025-01-20"), form("ann,2026-01-12"));

  test("is read under its other wordings", async () => {
    const result = await one(files, [STAFF, { ...FORM, alsoHeaded: { Signed: ["Date"] } }]);
    expect([codes(result), filings(result)]).toEqual([[], ALL]);
  });

  test("fails the check if an earlier download's filing dates cannot be found", async () => {
    expect(await refusal(files)).toMatch(/^missing_column: firm\/2025-06-02\/form.csv/);
  });

  test("may lack a column that came later", async () => {
    const source = { ...FORM, rows: { Status: { keep: ["Done"], drop: [] } } };
    const result = await one(forms(FIRST, csv("ID,Signed,Status", "ann,2026-01-12,Done")), [STAFF, source]);
    expect([codes(result), filings(result)]).toEqual([[], ALL]);
  });

  test("fails the check if an earlier download's dates could be in either order", async () => {
    expect(await refusal(forms(form("ann,03/01/2025"), form("ann,2026-01-12")))).toMatch(/^ambiguous_date/);
  });
});
