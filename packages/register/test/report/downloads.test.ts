// What every format says of a firm's dated downloads.
import { checkFiles } from "@attest/register/files";
import {
  buildReport,
  csvReport,
  downloadNotesOf,
  entriesOf,
  htmlReport,
  jsonReport,
  rowOf,
} from "@attest/register/report";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import schema from "../../schemas/report.schema.json";
import { placesOf } from "../../src/report/wording.js";
import { folderOf, unwrapped } from "../cli/files.js";
import { run } from "../cli/run.js";
import { csvRows, FILES, LAYOUT, QUARTERLY } from "./firm.js";

const [roster, ...sources] = LAYOUT.sources;
const hr = "ID,Name,Email,Title,Left\n01,Ann Lee,ann@firm.example,Analyst,\n";
const forms = "Who,Signed,Quarter,Interests\nann@firm.example,2026-04-10,2026-03-31,none\n";
const FIRM = {
  "layout.json": JSON.stringify({ ...LAYOUT, sources: [{ ...roster, absent: "left" }, ...sources] }),
  "q.rulebook.json": JSON.stringify(QUARTERLY),
  "2026-05-04/hr.csv": `${hr}02,Bo Chan,bo@firm.example,support,\n04,Di Roy,di@firm.example,Analyst,\n`,
  "2026-05-04/forms.csv": forms,
  "2026-05-04/closed.csv": `${FILES["closed.csv"]!.split("\n")[0]}\n2026-05-02,Final,Ill,04,Ivy Oak,no_return,,2026-03-31\n`,
  "2026-05-11/hr.csv": `${hr}02,Bo Chan,bo@firm.example,Analyst,\n03,Cy Dow,cy@firm.example,Analyst,\n`,
  "2026-05-11/forms.csv": forms,
};
const outcomes = await checkFiles(
  Object.entries(FIRM).map(([name, text]) => ({ name, bytes: Buffer.from(text) })),
);

const NOTES = [
  "Read: 2 downloads, from 2026-05-04 to 2026-05-11.",
  "From an earlier download: closed*.csv, of 2026-05-04, which is 7 days old.",
  "Appeared since 2026-05-04: Cy Dow (03), Analyst.",
  "Went since 2026-05-04: Di Roy (04), Analyst.",
  "Changed role since 2026-05-04: Bo Chan (02), now Analyst.",
  "Earlier role inferred: Bo Chan (02), support on 2026-05-04 and Analyst on 2026-05-11.",
];

test("the terminal and the CSV report say what was read, what changed and what was inferred", async () => {
  expect(downloadNotesOf(outcomes).map(({ sentence }) => sentence)).toEqual(NOTES);
  expect(unwrapped((await run(["check", folderOf(FIRM)()])).stdout)).toContain(NOTES.join(" "));
  const rows = csvRows(await csvReport(outcomes)).filter(({ kind }) => kind === "download");
  expect(rows.map(({ explanation }) => explanation)).toEqual(NOTES);
});

test("the printed report has those, and the hash of each download's files", () => {
  expect(htmlReport(outcomes)).toMatch(
    /id="downloads".*Earlier role inferred.*id="inputs".*2026-05-04<\/time>\/forms.csv/s,
  );
});

test("the JSON report has them once, and fits its schema", () => {
  const report = JSON.parse(jsonReport(outcomes));
  expect(report).toEqual(buildReport(outcomes));
  expect(report.downloads.went).toMatchObject([{ ref: "04" }]);
  expect(new Ajv().validate(schema, report)).toBe(true);
});

test("a line is cited with the day of its download", () => {
  const di = [...entriesOf(outcomes)].find(({ name }) => name === "Di Roy")!;
  expect(placesOf(rowOf(di).lines)).toContain("2026-05-04/hr.csv line 4");
});
