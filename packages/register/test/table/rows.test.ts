import { describe, expect, it } from "vitest";
import { csv, faults, only, refusalOf } from "./results.js";

const HEADER =
  "person,role,cycle opened,filed,covers to,declared,holding,acquired,disposed,roster change,change date,until,note";
const withRow = (cells: Record<string, string>) =>
  csv([
    HEADER,
    "A,senior_manager,2025-01-10",
    HEADER.split(",")
      .map((name) => ({ person: "A", ...cells })[name] ?? "")
      .join(","),
  ]);
const [DAY, LATER] = ["2026-01-05", "2026-02-10"];

describe("the facts of a row", () => {
  it.each([
    [
      { filed: DAY, "covers to": LATER, declared: "a; b" },
      { returns: [{ filedOn: DAY, coversTo: LATER, declared: "a; b" }] },
    ],
    [{ filed: DAY, "covers to": "N/A" }, { returns: [{ filedOn: DAY, coversTo: null, declared: null }] }],
    [{ filed: DAY, declared: "None" }, { returns: [{ declared: "None" }] }],
    [
      { filed: DAY, declared: "-- not stated", "covers to": "not recorded" },
      { returns: [{ coversTo: null, declared: null }] },
    ],
    [
      { filed: "-", declared: "nil", holding: "none", disposed: "–", role: "n/a" },
      { returns: [], holdings: [], role: "senior_manager" },
    ],
    [
      { holding: "a loan", acquired: DAY },
      { holdings: [{ relationship: "a loan", acquiredOn: DAY, disposedOn: null }] },
    ],
    [
      { filed: DAY, declared: "a loan", disposed: LATER },
      { holdings: [{ relationship: "a loan", disposedOn: LATER }] },
    ],
    [
      { "roster change": "Vacated", "change date": DAY },
      { rosterEvents: [{ kind: "role_vacated", on: DAY }] },
    ],
    [{ "roster change": "joined" }, { rosterEvents: [{ kind: "joined", on: null }] }],
    [{ "roster change": "joined mid-cycle" }, { rosterEvents: [{ kind: "joined_mid_cycle" }] }],
    [
      { "roster change": "joined", note: "inside the new-joiner window" },
      { rosterEvents: [{ kind: "joined_mid_cycle" }] },
    ],
    [
      { "roster change": "extended", until: DAY, note: "ill" },
      { rosterEvents: [{ kind: "extended", until: DAY, note: "ill" }] },
    ],
    [{ "roster change": "on leave", until: DAY }, { rosterEvents: [{ kind: "waived", until: DAY }] }],
    [
      { person: " a ", role: "Senior Manager", filed: DAY },
      { ref: "A", role: "senior_manager", cycleOpenedOn: "2025-01-10" },
    ],
  ])("%j", (cells, facts) => {
    expect(only(withRow(cells))).toMatchObject({ attesters: [facts], diagnostics: [], note: null });
  });

  it.each([
    [{ declared: "a loan" }, "unreadable_line", "returns"],
    [{ disposed: DAY }, "unreadable_line", "holdings"],
    [{ filed: DAY, declared: "none", disposed: DAY }, "unreadable_line", "holdings"],
    [{ filed: DAY, declared: "Nothing to declare.", disposed: DAY }, "unreadable_line", "holdings"],
    [{ acquired: DAY }, "unreadable_line", "holdings"],
    [{ "change date": DAY }, "unreadable_line", "rosterEvents"],
    [{ "roster change": "extended" }, "unreadable_line", "rosterEvents"],
    [{ "roster change": "vacated", until: DAY }, "unreadable_line", "rosterEvents"],
    [{ "roster change": "promoted" }, "unreadable_line", "rosterEvents"],
    [{ person: "", holding: "a loan" }, "unreadable_line", "holdings"],
    [{ filed: "2026-02-30" }, "invalid_date", "returns"],
    [{ filed: "not recorded" }, "invalid_date", "returns"],
    [{ holding: "a loan", disposed: "yes" }, "invalid_date", "holdings"],
    [{ holding: "a loan", acquired: LATER, disposed: DAY }, "invalid_date", "holdings"],
    [{ holding: "?" }, "unreadable_line", "holdings"],
    [{ "cycle opened": "spring" }, "invalid_date", "cycleOpenedOn"],
    [{ role: "engagement_lead" }, "duplicate_person", "role"],
    [{ person: "A.", filed: DAY }, "unknown_person", "returns"],
  ])("%j is an error that spoils one field", (cells, code, field) => {
    expect(faults(withRow(cells))).toEqual([`error ${code} 3`, `A ${field}`]);
  });

  it("does not lose somebody who is only named", () => {
    expect(faults(withRow({ person: "B" }))).toEqual(["error unknown_person 3"]);
  });

  it("takes a cycle date as a place on the roster, and Nil as a name", () => {
    expect(only(withRow({ person: "Nil", "cycle opened": DAY })).attesters[1]).toMatchObject({
      ref: "Nil",
      role: null,
    });
  });

  it("gives the register any note that is not on a roster change", () => {
    expect(only(withRow({ note: "Checked." })).note).toBe("Checked.");
  });

  it("says to format a serial number as a date, and points at its cell", () => {
    const [diagnostic] = only(withRow({ filed: "46027" })).diagnostics;
    expect(diagnostic).toMatchObject({
      code: "invalid_date",
      column: 4,
      message: expect.stringContaining("Format the column as dates"),
    });
  });

  it("takes the order of dates from date columns, never from notes", () => {
    expect(refusalOf(withRow({ filed: "05/01/2026", note: "25/01/2026" })).code).toBe("ambiguous_date");
    expect(
      only(withRow({ filed: "05/01/2026", "covers to": "01/25/2026" })).attesters[0]?.returns[0]?.filedOn,
    ).toBe("2026-05-01");
  });
});

describe("engagements", () => {
  const of = (...rows: string[]) =>
    csv(["engagement,as at,rulebook,person,role,filed", ...rows], { name: "in/eng-9.csv" });
  const summary = (...rows: string[]) =>
    of(...rows).registers.map(
      (each) =>
        `${each.engagementRef} ${each.asAt} ${each.rulebookId} ${each.attesters.map(({ ref }) => ref)}`,
    );

  it("names the only one for blanks, and the file for none", () => {
    expect(summary(",,,A,x", `E1,${DAY},R,B,x`, "e1,5 Jan 2026,,C,x")).toEqual([`E1 ${DAY} R A,B,C`]);
    expect(summary(",,,A,x")).toEqual(["eng-9 null null A"]);
  });

  it("fills down when each is written once, and shares the file's only date and rulebook", () => {
    expect(summary(`E1,${DAY},R,A,x`, ",,,B,x", "E2,,,A,x", ",,,C,x")).toEqual([
      `E1 ${DAY} R A,B`,
      `E2 ${DAY} R A,C`,
    ]);
  });

  it("shares no date when the file has several", () => {
    expect(summary(`E1,${DAY},,A,x`, `E2,${LATER},,A,x`, "E3,,,A,x")[2]).toBe("E3 null null A");
  });

  it.each([[["E1,,,A,x", "E1,,,B,x", ",,,C,x", "E2,,,D,x"]], [[",,,A,x", "E1,,,B,x", "E2,,,C,x"]]])(
    "refuses to guess in %j",
    (rows) => {
      expect(refusalOf(of(...rows)).code).toBe("mixed_registers");
    },
  );

  it("refuses a file in which over 10,000 have no roster", () => {
    const strays = Array.from({ length: 10_001 }, (_, at) => `stray ${at}`);
    expect(refusalOf(of("E1,,,A,x", ...strays))).toMatchObject({ code: "no_roster", line: 3 });
  });

  it("fails an engagement with two dates, and goes on with the others", () => {
    const { registers, failures } = of(`E1,${DAY},,A,x`, `E1,${LATER},,B,x`, `E2,${DAY},,A,x`);
    expect(registers).toMatchObject([{ engagementRef: "E2" }]);
    expect(failures).toMatchObject([
      { engagementRef: "E1", diagnostics: [{ code: "mixed_registers", line: 3 }] },
    ]);
  });
});
