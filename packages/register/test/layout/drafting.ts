import { parseLayout } from "@attest/register";
import { checkFiles, type DraftOptions, draftLayout } from "@attest/register/files";
import { defineRulebook } from "@attest/rulebook";
import { expect } from "vitest";
import { type Rows, workbook } from "../table/workbooks.js";

/** Each file's lines, or a workbook's sheets. */
export type Files = Record<string, string[] | Record<string, Rows>>;

export function named(files: Files) {
  return Object.entries(files).map(([name, content]) => ({
    name,
    bytes: Array.isArray(content) ? new TextEncoder().encode(`${content.join("\n")}\n`) : workbook(content),
  }));
}

export const STAFF = [
  "Employee ID,Full Name,Email,Job Title,Hire Date",
  "E101,Ada Lund,ada@f.example,Partner,2019-03-04",
  "E102,Ben Okoro,ben@f.example,Manager,2021-07-19",
  "E103,Cy Marsh,cy@f.example,Senior,2022-01-10",
];

/** A return for 2025 is due on 31 January 2026. */
const ANNUAL = defineRulebook({
  formatVersion: 1,
  id: "A",
  grace: { days: 0 },
  periodFromFilingDay: true,
  roles: {
    staff: { due: { on: ["01-31"] }, aliases: ["Partner", "Manager", "Senior"] },
    clerk: { exempt: true },
  },
  recurring: { periodsEnd: ["12-31"], trackedFrom: "2025-10-01" },
});

/** Drafts a layout, which must be a valid one, and checks the files by it with no edit. */
export async function drafted(files: Files, options?: DraftOptions) {
  const draft = await draftLayout(named(files), options);
  expect(parseLayout(draft.layout)).toMatchObject({ ok: true });
  const outcomes = await checkFiles(named(files), {
    layout: draft.layout,
    rulebook: ANNUAL,
    asAt: "2026-02-16",
  });
  return {
    ...draft,
    sources: draft.layout.sources ?? [],
    /** The key of each question. */
    asked: [draft, ...draft.tables].flatMap(({ questions }) => questions.map(({ key }) => key)),
    /** Each person's status in the order of the roster, or why the files were not checked. */
    statuses: outcomes
      .flatMap((each) => (each.ok ? each.decisions.map(({ status }) => status) : each.diagnostics[0]?.code))
      .join(" "),
    faults: outcomes.flatMap(({ diagnostics }) => diagnostics.map(({ code }) => code)),
  };
}
