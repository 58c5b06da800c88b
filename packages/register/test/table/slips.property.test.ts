// A clean sheet in which somebody is on the worklist, and one slip that would clear them if it went unseen.
import { assess, type ParseResult } from "@attest/register";
import { parseCsv, parseWorkbook } from "@attest/register/table";
import { isOnWorklist } from "@attest/rulebook";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sheetXml, styledText, styledWorkbook } from "./workbooks.js";

type Row = Record<string, string>;
const COLUMNS = ["person", "role", "cycle opened", "filed", "covers to", "declared", "holding", "disposed"];
const LISTED = { role: "engagement_lead", "cycle opened": "2025-11-03" };
const RETURN = { filed: "2026-04-20", "covers to": "2026-05-02", declared: "none" };
const SOLD = { ...RETURN, declared: "Acme shares", holding: "Acme shares" };

/** A sheet, and the choices that a slip may make in it. */
interface Scene {
  who: string;
  above: Row[];
  below: Row[];
  columns: string[];
  isSwapped: boolean;
  isWorkbook: boolean;
  pick<Value>(...values: Value[]): Value;
}

function grid({ columns }: Scene, rows: Row[]): string[][] {
  const names = [...new Set([...columns, ...rows.flatMap(Object.keys)])];
  return [names, ...rows.map((row) => names.map((name) => row[name] ?? ""))];
}

const around = (scene: Scene, ...own: Row[]) => grid(scene, [...scene.above, ...own, ...scene.below]);
const asCsv = (rows: string[][]) => rows.map((row) => `${row.join(",")}\n`).join("");
const book = (sheets: Parameters<typeof styledWorkbook>[0]) => parseWorkbook(styledWorkbook(sheets));

function read(scene: Scene, ...own: Row[]): ParseResult {
  const rows = around(scene, ...(scene.isSwapped ? own.toReversed() : own));
  return scene.isWorkbook ? book({ Team: rows }) : parseCsv(asCsv(rows));
}

const missing = ({ who }: Scene, more: Row = {}) => ({ person: who, ...LISTED, ...more });
const filed = (scene: Scene, more: Row = {}) => missing(scene, { ...RETURN, ...more });

const SLIPS: Record<string, (scene: Scene) => ParseResult> = {
  "a namesake with another reference": (scene) => {
    const name = scene.pick("Email", "Employee No", "Surname", "Client", "Office", "Mandant");
    return read(scene, missing(scene, { [name]: "a-one" }), filed(scene, { [name]: "b-two" }));
  },
  "a namesake on a later row": (scene) => read({ ...scene, isSwapped: false }, filed(scene), missing(scene)),
  "a namesake who joined on another day": (scene) =>
    read(scene, missing(scene, { "Hire date": "2019-04-01" }), filed(scene, { "Hire date": "2022-09-05" })),
  "a tab for each client": (scene) => {
    const tabs = [around(scene, missing(scene)), grid(scene, [filed(scene)])];
    return book({ One: tabs[Number(scene.isSwapped)]!, Two: tabs[Number(!scene.isSwapped)]! });
  },
  "no reference": (scene) => {
    const person = scene.pick("n/a", "#N/A", "1.23457E+11");
    return read(scene, missing(scene, { person, filed: "" }), filed(scene, { person }));
  },
  "a disposal under another name": (scene) =>
    read(scene, missing(scene, { ...SOLD, [scene.pick("Exit", "Ceased")]: "2026-01-09" })),
  "an unfinished return": (scene) =>
    read(
      scene,
      filed(scene, {
        Status: scene.pick("Draft", "Rejected", "Voided", "Declined", "Sent", "Pending", "In progress"),
      }),
    ),
  "an exempt role beside the real one": (scene) =>
    read(scene, missing(scene, { role: "engagement_administrator", Grade: LISTED.role })),
  "a tab with no header": (scene) =>
    book({ Team: around(scene), More: grid(scene, [missing(scene)]).slice(1) }),
  "a row pasted to one side": (scene) => {
    const [names, own] = grid(scene, [missing(scene)]) as [string[], string[]];
    return book({ Team: [...around(scene), [...names.map(() => ""), ...own]] });
  },
  "a formula's value for a declaration": (scene) =>
    read(
      scene,
      missing(scene, {
        ...SOLD,
        disposed: "2026-01-09",
        declared: scene.pick("0", "TRUE", "FALSE", "#REF!", "2026-01-09"),
      }),
    ),
  "a date for never": (scene) => {
    const never = scene.pick("1899-12-30", "1900-01-01", "1970-01-01");
    return read(scene, scene.isSwapped ? filed(scene, { filed: never }) : missing(scene, { left: never }));
  },
  "a return that is struck through": (scene) =>
    book({ Team: around(scene, filed(scene, { filed: styledText(1, RETURN.filed) })) }),
  "a return on a hidden sheet": (scene) =>
    book({
      Team: around(scene, missing(scene)),
      Hidden: [
        ["person", ...Object.keys(RETURN)],
        [scene.who, ...Object.values(RETURN)],
      ],
    }),
  "a filing date that is merged down": (scene) => {
    const letter = "ABCDEFGH"[scene.columns.indexOf("filed")];
    const merge = `<mergeCell ref="${letter}${scene.above.length + 1}:${letter}${scene.above.length + 2}"/>`;
    return book({ Team: sheetXml(around(scene, filed(scene, { filed: "" })), merge) });
  },
  "a file that stops above their row": (scene) => {
    const rows = grid(scene, [...scene.above, { ...scene.above[0], person: "Last" }]);
    const last = rows.pop()!;
    // A file that stops before anything on its last line looks whole.
    const kept = last.slice(0, Math.max(scene.pick(1, 2, 3, 4, 5, 6, 7), last.findIndex(Boolean) + 1));
    return parseCsv(asCsv(rows) + kept.join(","));
  },
};

const scenes: fc.Arbitrary<Scene> = fc
  .record({
    style: fc.constantFrom(
      (n: number) => `P-10${n}`,
      (n: number) => `Sam ${"ABCDEFGHIJ"[n]}ell`,
      (n: number) => `s${n}@firm.example`,
    ),
    before: fc.integer({ min: 1, max: 4 }),
    after: fc.integer({ min: 0, max: 4 }),
    columns: fc.shuffledSubarray(COLUMNS, { minLength: COLUMNS.length }),
    isSwapped: fc.boolean(),
    isWorkbook: fc.boolean(),
    choice: fc.nat(1000),
  })
  .map(({ style, before, after, choice, ...rest }) => {
    const others = Array.from({ length: before + after }, (_, n) => ({
      person: style(n + 1),
      ...LISTED,
      ...RETURN,
    }));
    const pick = <Value>(...values: Value[]) => values[choice % values.length]!;
    return { who: style(0), above: others.slice(0, before), below: others.slice(before), pick, ...rest };
  });

function checked({ registers: [register] }: ParseResult, who: string) {
  const result = register && assess(register, { asAt: "2026-06-30" });
  if (!result?.ok) return { isChased: false, needsReview: true };
  const status = result.decisions[register!.attesters.findIndex(({ ref }) => ref === who)]?.status;
  return { isChased: Boolean(status && isOnWorklist(status)), needsReview: result.needsOwnerReview };
}

test.each(Object.entries(SLIPS))("%s never clears anybody without owner review", (_, slip) => {
  const property = fc.property(scenes, (scene) => {
    expect(checked(read(scene, missing(scene)), scene.who)).toEqual({ isChased: true, needsReview: false });
    const { isChased, needsReview } = checked(slip(scene), scene.who);
    expect(isChased || needsReview).toBe(true);
  });
  fc.assert(property, { numRuns: 40 });
});
