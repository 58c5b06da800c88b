// A small firm's folder, whose downloads each test writes.
import type { Source } from "@attest/register";
import { type CheckOptions, checkFiles } from "@attest/register/files";
import { checked, csv } from "../sources/firm.js";

export const POLICY = {
  formatVersion: 1,
  id: "ANNUAL",
  grace: { days: 0 },
  periodFromFilingDay: true,
  roles: {
    staff: { due: { on: ["01-31"] }, aliases: ["Senior", "Manager"] },
    support: { exempt: true, aliases: ["Clerk"] },
  },
  recurring: { periodsEnd: ["12-31"], trackedFrom: "2024-10-01", joiners: { due: { days: 30 } } },
} as const;

export const STAFF: Source = {
  file: "staff*.csv",
  columns: { person: "ID", role: "Title", joined: "Hired", left: "Left" },
};
export const FORM: Source = {
  file: "form*.csv",
  optional: true,
  several: true,
  columns: { person: "ID", filed: "Signed" },
  fixed: { declared: "none" },
};

export const ANN = "ann,Senior,2020-01-06,";
export const BO = "bo,Senior,2020-01-06,";
export const staff = (...rows: string[]) => csv("ID,Title,Hired,Left", ...rows);
export const form = (...rows: string[]) => csv("ID,Signed", ...rows);

/** The same file in one download after another, by their days. */
export const each = (name: string, texts: Record<string, string>) =>
  Object.fromEntries(Object.entries(texts).map(([day, text]) => [`${day}/${name}`, text]));

export function folder(files: Record<string, string>, sources: Source[] = [STAFF, FORM]) {
  const settings = {
    "layout.json": JSON.stringify({ formatVersion: 1, engagement: "Firm", sources }),
    "annual.rulebook.json": JSON.stringify(POLICY),
  };
  return Object.entries({ ...settings, ...files }).map(([name, text]) => ({
    name: `firm/${name}`,
    bytes: Buffer.from(text),
  }));
}

export const check = (files: Record<string, string>, sources?: Source[], options?: CheckOptions) =>
  checkFiles(folder(files, sources), options);

/** The last register of a check, which is the firm's own unless there are engagements. */
export const one = async (...args: Parameters<typeof check>) => checked((await check(...args)).at(-1));

export async function refusal(...args: Parameters<typeof check>): Promise<string> {
  const outcomes = await check(...args);
  if (outcomes.some(({ ok }) => ok)) throw new Error("a register was checked");
  return outcomes
    .flatMap(({ diagnostics }) => diagnostics.map(({ code, message }) => `${code}: ${message}`))
    .join("\n");
}
