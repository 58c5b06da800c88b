// Spoils a firm's exports, or its layout, at random. Whatever comes of it must be a sound result.
import assert from "node:assert/strict";
import { type Layout, parseLayout } from "@attest/register";
import { checkFiles, type Outcome } from "@attest/register/files";
import { defineRulebook } from "@attest/rulebook";
import fc from "fast-check";
import { isError } from "../../src/model/diagnostics.js";
import { CSV_PIECES, edits, JSON_PIECES, JSON_TOKEN, spliced, swapped } from "./table.js";
import type { Target } from "./target.js";

const rulebook = defineRulebook({
  formatVersion: 1,
  id: "QTR",
  grace: { days: 0 },
  roles: { analyst: { due: { days: 30 } }, clerk: { exempt: true } },
  recurring: { periodsEnd: ["03-31", "06-30", "09-30", "12-31"], trackedFrom: "2026-01-01" },
});

const EXPORTS: Record<string, string> = {
  "staff.csv": `ID,First,Last,Email,Title,Hired,Left,Manager
001,Ann,Lund,ann@x.example,analyst,01/16/2020,,"Shah, Cy"
002,Bo,Pell,bo@x.example,analyst,02/03/2021,,"Shah, Cy"
003,Cy,Shah,cy@x.example,clerk,03/04/2015,05/06/2018,
003,Cy,Shah,cy@x.example,analyst,03/14/2022,,
`,
  "form.csv": `Status,Email,Signed,Subject,Interests,Confirm
Completed,ann.old@x.example,2026-04-15T23:30:00Z,Q1 report,Acme shares,Yes
Draft,bo@x.example,2026-04-15,Q1 report,,
Completed,cy@x.example,2026-04-20,Q1 report,none,No
`,
  "tracker.csv": "Who,Q1,Q2\n001,,2026-07-10\n002,Due,2026-07-11\n003,2026-04-20,Due\n",
  "jobs.csv": "Job,Who,As,Off\nA,ann@x.example,,\nA,002,analyst,2026-02-01\nB,001,,\n",
  "history.csv": "Who,Title,Ended\nbo@x.example,clerk,2025-06-30\n",
  "closed.csv": "Who,Matter,Period,On,By\n003,no_return,2026-06-30,2026-08-10,Ethics\n",
};

const LAYOUT: Layout = {
  formatVersion: 1,
  engagement: "Firm",
  timeZone: "Asia/Tokyo",
  sources: [
    {
      file: "staff*.csv",
      columns: {
        person: "ID",
        name: ["First", "Last"],
        "also known as": "Email",
        role: "Title",
        joined: "Hired",
        left: "Left",
      },
      dateOrder: "mdy",
      carry: ["Manager"],
    },
    {
      file: "form.csv",
      columns: { person: "Email", filed: "Signed", "covers to": "Subject", declared: "Interests" },
      rows: { Status: { keep: ["Completed"], drop: ["Draft"] } },
      values: { person: { "ann.old@x.example": "001" }, "covers to": { "Q1 report": "2026-03-31" } },
      answers: { complies: "Confirm" },
    },
    {
      file: "tracker.csv",
      columns: { person: "Who" },
      fixed: { declared: "none" },
      periods: { Q1: "2026-03-31", Q2: "2026-06-30", Q3: "2026-09-30" },
      blank: ["Due"],
    },
    { file: "jobs.csv", columns: { engagement: "Job", person: "Who", role: "As", left: "Off" } },
    { file: "history.csv", columns: { person: "Who", role: "Title", "role until": "Ended" }, optional: true },
    {
      file: "closed.csv",
      columns: { person: "Who", closes: "Matter", period: "Period", "closed on": "On", "closed by": "By" },
    },
  ],
};

const PIECES = [
  ...CSV_PIECES,
  "001",
  "2",
  "bo@x.example",
  "Completed",
  "Due",
  "A",
  "Firm",
  "#N/A",
  "2026-04-15",
  "__proto__",
];
const LAYOUT_PIECES = [
  ...JSON_PIECES,
  '"rest"',
  '"*"',
  '"Who"',
  '"Email"',
  '"role"',
  '"engagement"',
  '"as at"',
  '"note"',
  '"role from"',
  '"holding"',
  '"name"',
];

function check(texts: Record<string, string>, layout: Layout): Promise<Outcome[]> {
  const files = Object.entries(texts).map(([name, text]) => ({
    name,
    bytes: new TextEncoder().encode(text),
  }));
  return checkFiles(files, { layout, rulebook, asAt: "2026-08-15" });
}

function checkSound(outcomes: readonly Outcome[]): void {
  assert(outcomes.length > 0, "the files vanished");
  for (const outcome of outcomes) {
    const hasError = outcome.diagnostics.some(isError);
    assert(outcome.ok || hasError, "a failure has no reason");
    if (!outcome.ok || !outcome.register.sources) continue;
    const { attesters, factLines, sources } = outcome.register;
    assert(
      hasError || attesters.every(({ unreadable }) => !unreadable),
      "a field is unreadable with no error",
    );
    assert(
      factLines.flat().every(({ file }) => file),
      "a line names no file",
    );
    for (const { rows, read, dropped, notUnderstood } of sources) {
      assert(read >= 0 && rows === read + dropped + notUnderstood, "the rows do not add up");
      const isTold = outcomes.some(({ diagnostics }) => diagnostics.some(isError));
      assert(notUnderstood === 0 || isTold, "a row is not understood with no error");
    }
  }
}

const citedIn = (outcomes: readonly Outcome[]) =>
  outcomes.flatMap((each) => (each.ok ? each.register.factLines.flat().map(({ text }) => text) : []));

/** Where nothing is reported, each line that is still whole gives its facts to somebody. */
async function checkNothingLost(texts: Record<string, string>, outcomes: readonly Outcome[]): Promise<void> {
  if (outcomes.some(({ diagnostics }) => diagnostics.length > 0)) return;
  const [all, cited] = [Object.values(texts).join("\n"), citedIn(outcomes).join("\n")];
  for (const line of citedIn(await check(EXPORTS, LAYOUT))) {
    assert(!all.includes(`\n${line}\n`) || cited.includes(line), `this line vanished: ${line}`);
  }
}

export const sourcesTarget: Target = {
  name: "sources",
  property: fc.asyncProperty(
    fc.array(fc.tuple(fc.constantFrom(...Object.keys(EXPORTS)), edits(PIECES, 3)), {
      minLength: 1,
      maxLength: 2,
    }),
    async (spoilt) => {
      const texts = { ...EXPORTS };
      for (const [name, changes] of spoilt) texts[name] = spliced(texts[name] as string, changes);
      const outcomes = await check(texts, LAYOUT);
      checkSound(outcomes);
      await checkNothingLost(texts, outcomes);
    },
  ),
};

export const layoutTarget: Target = {
  name: "layout",
  property: fc.asyncProperty(edits(LAYOUT_PIECES, 2), async (changes) => {
    let value: unknown;
    try {
      value = JSON.parse(swapped(JSON.stringify(LAYOUT), JSON_TOKEN, changes));
    } catch {
      return;
    }
    const result = parseLayout(value);
    if (result.ok) checkSound(await check(EXPORTS, result.layout));
    else assert(result.problems.length > 0, "a layout is refused for no reason");
  }),
};
