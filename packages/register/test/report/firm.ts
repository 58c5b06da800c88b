// A small adviser's exports, with somebody for each thing that a report must show.
import { type Layout, parseLayout } from "@attest/register";
import { checkFiles, type Outcome } from "@attest/register/files";
import { defineRulebook } from "@attest/rulebook";
import Papa from "papaparse";

export const QUARTERLY = {
  formatVersion: 1,
  id: "QTR",
  grace: { days: 2 },
  roles: { staff: { due: { days: 30 }, aliases: ["Analyst"] }, support: { exempt: true } },
  recurring: { periodsEnd: ["03-31", "06-30", "09-30", "12-31"], trackedFrom: "2026-01-01" },
} as const;

export const HALF_YEARLY = {
  ...QUARTERLY,
  id: "HALF",
  roles: { ...QUARTERLY.roles, staff: { due: { days: 60 }, aliases: ["Analyst"] } },
  recurring: { periodsEnd: ["06-30", "12-31"], trackedFrom: "2026-01-01" },
} as const;

export const LAYOUT = {
  formatVersion: 1,
  engagement: "Firm",
  sources: [
    {
      file: "hr.csv",
      columns: { person: "ID", name: "Name", "also known as": "Email", role: "Title", left: "Left" },
      carry: ["Email"],
    },
    {
      file: "forms.csv",
      columns: { person: "Who", filed: "Signed", "covers to": "Quarter", declared: "Interests" },
    },
    {
      file: "closed*.csv",
      optional: true,
      columns: {
        person: "Staff",
        closes: "What",
        period: "For",
        about: "Item",
        "closed on": "Day",
        "closed by": "Approver",
        note: "Why",
      },
      rows: { State: { keep: ["Final"], drop: ["Draft"] } },
    },
    { file: "jobs.csv", optional: true, columns: { person: "ID", engagement: "Client" } },
  ],
};

export const CLOSED_HEADER = "Day,State,Why,Staff,Approver,What,Item,For";

/**
 * As at 2026-08-10: Ann was on time, and declares an interest. Bo has filed nothing. Cy was late in the second
 * quarter. Di left owing the first. Ed's role is unknown. Flo was in grace, and then late, which is closed.
 */
export const FILES: Record<string, string> = {
  "hr.csv": `ID,Name,Email,Title,Left
01,Ann Lee,ann@firm.example,Analyst,
02,Bo Chan,bo@firm.example,Analyst,
03,Cy Dow,cy@firm.example,Analyst,
04,Di Roy,di@firm.example,Analyst,2026-06-01
05,Ed Fox,ed@firm.example,Pilot,
06,Flo Gil,flo@firm.example,Analyst,
`,
  "forms.csv": `Who,Signed,Quarter,Interests
ann@firm.example,2026-04-10,2026-03-31,secret bonds
ann@firm.example,2026-07-10,2026-06-30,none
cy@firm.example,2026-04-30,2026-03-31,none
cy@firm.example,2026-08-04,2026-06-30,secret shares
flo@firm.example,2026-05-01,2026-03-31,none
flo@firm.example,2026-08-03,2026-06-30,none
`,
  "closed.csv": `${CLOSED_HEADER}\n2026-08-05,Final,Was in hospital,06,Ivy Oak,filed_late,,2026-06-30\n`,
};

export interface Changes {
  /** Files to add or replace. `null` takes one away. */
  files?: Record<string, string | null>;
  asAt?: string;
  rulebooks?: readonly (typeof QUARTERLY | typeof HALF_YEARLY)[];
}

export function layoutOf(): Layout {
  const result = parseLayout(LAYOUT);
  if (!result.ok) throw new Error(JSON.stringify(result.problems));
  return result.layout;
}

export function checkFirm({
  files,
  asAt = "2026-08-10",
  rulebooks = [QUARTERLY],
}: Changes = {}): Promise<Outcome[]> {
  const inputs = Object.entries({ ...FILES, ...files }).flatMap(([name, text]) =>
    text === null ? [] : { name, bytes: Buffer.from(text) },
  );
  return checkFiles(inputs, {
    asAt,
    layout: layoutOf(),
    rulebooks: rulebooks.map((each) => defineRulebook(each)),
  });
}

/** The same, with a return of somebody who is not on the roster. */
export const withReturnOf = (who: string) => ({
  "forms.csv": `${FILES["forms.csv"]}${who},2026-04-10,2026-03-31,none\n`,
});

/** It may be Bo's. */
export const WITH_ERROR = withReturnOf("b.chan@home.example");

export const csvRows = (csv: string) =>
  Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true }).data;
