import type { Layout, Source } from "@attest/register";
import { checkFiles, draftLayout, type Outcome } from "@attest/register/files";
import fc from "fast-check";
import { expect, test } from "vitest";
import { csvSheets, readPlain } from "../../src/table/plain.js";
import { csv, RULEBOOK } from "../sources/firm.js";

function checkOf(files: Record<string, string>, layout?: Layout): Promise<Outcome[]> {
  const named = Object.entries(files).map(([name, text]) => ({ name, bytes: Buffer.from(text) }));
  return checkFiles(named, { asAt: "2026-05-15", rulebook: RULEBOOK, layout });
}

const withSources = (...sources: Source[]): Layout => ({ formatVersion: 1, sources });
const syllable = fc.constantFrom("zor", "vek", "qua", "mip", "dru", "olx", "тар", "κυ", "ñu");
const word = fc.array(syllable, { minLength: 2, maxLength: 3 }).map((parts) => parts.join(""));
const words = fc.array(word, { minLength: 1, maxLength: 3 }).map((each) => each.join(" "));

test("somebody whose row differs in a column of made-up words is never cleared, by any way in", async () => {
  const scenes = fc.record({
    people: fc.integer({ min: 2, max: 7 }),
    odd: fc.nat(),
    header: words,
    cells: fc.uniqueArray(fc.oneof({ arbitrary: words, weight: 4 }, fc.constant("")), {
      minLength: 2,
      maxLength: 2,
    }),
  });
  const property = fc.asyncProperty(scenes, async ({ people, odd, header, cells: [usual, other] }) => {
    const who = `E10${odd % people}`;
    const table = (names: string, row: (ref: string) => string) =>
      csv(names, ...Array.from({ length: people }, (_, at) => row(`E10${at}`)));
    const cellOf = (ref: string) => (ref === who ? other : usual);
    const exports = (cell: typeof cellOf) => ({
      "staff.csv": table("Employee ID,Work Email,Job Title", (ref) => `${ref},${ref}@x.example,analyst`),
      "form.csv": table(
        `Email,Completion time,Period end,Interests to declare,${header}`,
        (ref) => `${ref}@x.example,2026-04-15,2026-03-31,none,${cell(ref)}`,
      ),
    });
    const [now, then] = [exports(cellOf), exports(() => usual)];
    const drafted = async (files: typeof now) => {
      const named = Object.entries(files).map(([name, text]) => ({ name, bytes: Buffer.from(text) }));
      return (await draftLayout(named, { rulebooks: [RULEBOOK] })).layout;
    };
    const written = withSources(
      {
        file: "staff.csv",
        columns: { person: "Employee ID", "also known as": "Work Email", role: "Job Title" },
      },
      {
        file: "form.csv",
        columns: {
          person: "Email",
          filed: "Completion time",
          "covers to": "Period end",
          declared: "Interests to declare",
        },
      },
    );
    const sheet = (cell: typeof cellOf) => ({
      "sheet.csv": table(
        `person,role,filed,covers to,declared,${header}`,
        (ref) => `${ref},analyst,2026-04-15,2026-03-31,none,${cell(ref)}`,
      ),
    });
    const isCleared = async (...args: Parameters<typeof checkOf>) =>
      (await checkOf(...args)).some(
        (outcome) =>
          outcome.ok &&
          outcome.decisions.some(
            ({ ref, status, findings }) =>
              ref === who && status === "satisfied" && !findings.some(({ review }) => review),
          ),
      );

    expect([await isCleared(sheet(() => usual)), await isCleared(then, written)]).toEqual([true, true]);
    expect({
      plain: await isCleared(sheet(cellOf)),
      layout: await isCleared(now, written),
      draft: await isCleared(now, await drafted(now)),
      earlierDraft: await isCleared(now, await drafted(then)),
    }).toEqual({ plain: false, layout: false, draft: false, earlierDraft: false });
  });
  await fc.assert(property, { numRuns: 40 });
});

/** Each column's headers, and the cells that it may have: mostly sound ones, with a slip here and there. */
const COLUMNS: [headers: string[], cells: string[]][] = [
  [
    ["covers to", "Period ending"],
    ["2026-03-31", "2026-03-31", "2025-12-31", ""],
  ],
  [
    ["declared", "Interests"],
    ["none", "none", "a loan", "", "#REF!"],
  ],
  [["holding"], ["", "", "a loan"]],
  [["Hire date"], ["2020-01-06", "2020-01-06", "2026-04-20", ""]],
  [
    ["Left", "Leaving date"],
    ["", "", "2026-02-14"],
  ],
  [["Status"], ["Completed", "Completed", "Completed", "Draft", "Active"]],
  [
    ["Office", "Mandant"],
    ["Leeds", "Leeds", "York"],
  ],
  [["Notes"], ["", "", "chased", "withdrawn"]],
  [["Exit"], ["", "", "", "2026-01-09"]],
];

test("a sheet gives the same answers plain, and under the layout that is inferred for it", async () => {
  const sheets = fc.subarray(COLUMNS).chain((columns) => {
    const all = [
      [
        ["person", "Name"],
        ["Ann Lee", "Bo Chan", "Cy Dean", "Di Fox", "Ed Gray", "n/a"],
      ],
      [
        ["role", "Job title"],
        ["analyst", "analyst", "analyst", "partner", "clerk"],
      ],
      [
        ["filed", "Date filed"],
        ["2026-04-08", "2026-04-15", "2026-05-10", "", "Outstanding", "soon"],
      ],
      ...columns,
    ];
    const rowOf = (part: number) =>
      fc.tuple(...all.map((each) => fc.constantFrom(...each[part]!))).map((cells) => cells.join());
    return fc
      .tuple(rowOf(0), fc.array(rowOf(1), { minLength: 1, maxLength: 6 }))
      .map(([names, rows]) => csv(names, ...rows));
  });
  const answers = (outcomes: Outcome[]) =>
    outcomes.map((outcome) => ({
      decisions:
        outcome.ok &&
        outcome.decisions.map(({ ref, status, reason, findings }) => [ref, status, reason, findings]),
      errors: [
        ...new Set(
          outcome.diagnostics.filter(({ severity }) => severity === "error").map(({ code }) => code),
        ),
      ].sort(),
    }));
  const property = fc.asyncProperty(sheets, async (text) => {
    const options = { name: "sheet.csv", rulebook: RULEBOOK };
    const layout = withSources(readPlain(csvSheets(text, options), options)[0]!.tables[0]!.source);
    const files = { "sheet.csv": text };
    expect(answers(await checkOf(files, layout))).toEqual(answers(await checkOf(files)));
  });
  await fc.assert(property, { numRuns: 200 });
});
