import { type Layout, parseLayout } from "@attest/register";
import {
  type CheckOptions,
  checkFiles,
  type DraftOptions,
  draftLayout,
  editLayout,
} from "@attest/register/files";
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
export function annual(more = {}) {
  return defineRulebook({
    formatVersion: 1,
    id: "A",
    grace: { days: 0 },
    periodFromFilingDay: true,
    roles: {
      staff: { due: { on: ["01-31"] }, aliases: ["Partner", "Manager", "Senior"] },
      clerk: { exempt: true },
    },
    recurring: { periodsEnd: ["12-31"], trackedFrom: "2025-10-01" },
    ...more,
  });
}

/** Checks a firm's folder of these files and this layout, which must be a valid one. */
export async function checked(files: Files, layout: Layout, options?: CheckOptions) {
  expect(parseLayout(layout)).toMatchObject({ ok: true });
  const folder = named({ ...files, "layout.json": [JSON.stringify(layout)] });
  const outcomes = await checkFiles(folder, { rulebook: annual(), asAt: "2026-02-16", ...options });
  return {
    /** Each person's status in the order of the roster, or why the files were not checked. */
    statuses: outcomes
      .flatMap((each) => (each.ok ? each.decisions.map(({ status }) => status) : each.diagnostics[0]?.code))
      .join(" "),
    /** What went wrong in reading. Whether a record has any effect is for the rules to say. */
    faults: outcomes
      .flatMap(({ diagnostics }) => diagnostics.map(({ code }) => code))
      .filter((code) => code !== "no_effect"),
    attesters: outcomes.flatMap((each) => (each.ok ? each.register.attesters : [])),
  };
}

/** Drafts a layout, makes its mends, and checks the files by it with no other edit. */
export async function drafted(files: Files, options?: DraftOptions, checking?: CheckOptions) {
  const draft = await draftLayout(named(files), options);
  const mended = editLayout(
    draft.layout,
    draft.mends.flatMap(({ edits }) => edits),
  );
  const questions = [draft, ...draft.tables].flatMap((each) => each.questions);
  return {
    ...draft,
    ...(await checked(files, mended, checking)),
    mended,
    sources: mended.sources ?? [],
    /** The key of each question. */
    asked: questions.map(({ key }) => key),
    /** The layout after the answer that has this label. */
    choose(label: string, typed?: string) {
      const [chosen] = questions.flatMap(({ choices }) => choices).filter((each) => each.label === label);
      if (!chosen) throw new Error(`No choice is labelled ${label}`);
      return editLayout(mended, chosen.edits, typed);
    },
  };
}
