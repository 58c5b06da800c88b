import { createHash } from "node:crypto";
import { formatRegister } from "@attest/register";
import { checkFile, readRegisters, registerTemplate } from "@attest/register/files";
import { readSheets } from "@attest/register/table";
import { IAR1 } from "@attest/rulebook";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { xlsxReport } from "../../src/report/xlsx/index.js";
import { fixture, only, refusalOf } from "../table/results.js";
import { sheetXml } from "../table/workbooks.js";

const STATUSES = ["satisfied", "contradicted", "missing", "not_required", "stale"];
const clean = only(await readRegisters(fixture("clean.csv")));
const sha256 = (data: string | Uint8Array) => createHash("sha256").update(data).digest("hex");

describe("formats", () => {
  const files = {
    ...Object.fromEntries(
      ["clean.csv", "excel-semicolons.csv", "clean.xlsx", "sheet-per-section.xlsx"].map((name) => [
        name,
        fixture(name),
      ]),
    ),
    "UTF-16 with tabs": Buffer.from(
      `\uFEFF${fixture("clean.csv").toString().replaceAll(",", "\t")}`,
      "utf16le",
    ),
    text: strToU8(formatRegister(clean)),
    JSON: strToU8(JSON.stringify([{ formatVersion: 1, ...clean }])),
  };

  it.each(Object.entries(files))("reads %s under any name", async (_, bytes) => {
    for (const name of [undefined, "a.txt", "a.CSV", "a.xlsx", "a.json"]) {
      expect(await checkFile(bytes, { name })).toMatchObject([
        { diagnostics: [], decisions: STATUSES.map((status) => ({ status })) },
      ]);
    }
  });

  it("clears nobody when a column is misspelt", async () => {
    const statuses = STATUSES.map((status) => ({
      status: status === "not_required" ? status : "not_determinable",
    }));
    expect(await checkFile(fixture("misspelt-column.csv"))).toMatchObject([
      { diagnostics: [{ code: "unused_column" }], decisions: statuses },
    ]);
  });

  const officeFile = (stream: string) =>
    Buffer.concat([fixture("libreoffice.xls").subarray(0, 512), Buffer.from(`${stream}\0`, "utf16le")]);

  it.each([
    [/PDF.*\.txt/, strToU8("%PDF-1.7\n")],
    [/Word.*\.txt/, zipSync({ "word/document.xml": strToU8("<w/>") })],
    [/Word.*\(\.doc\).*\.txt/, officeFile("WordDocument")],
    [/password/, officeFile("EncryptedPackage")],
    [/old Excel.*\.xlsx/, fixture("libreoffice.xls")],
    [/OpenDocument.*\.xlsx/, fixture("libreoffice.ods")],
    [/web page/, strToU8("<html><table>")],
    [/a report/, strToU8("person_ref,role,status,grace_ends_on,next_step\nA,lead,missing,,\n")],
    [/a report/, strToU8('{"register_id":"a"}\n{"register_id":"b"}\n')],
  ])("tells what a file is: %s", async (message, bytes) => {
    expect(refusalOf(await readRegisters(bytes, { name: "a.xlsx" }))).toMatchObject({
      code: "not_a_register",
      message: expect.stringMatching(message),
    });
  });

  it("knows the workbook that attest writes for a report", async () => {
    const report = await xlsxReport(await checkFile(fixture("clean.csv")));
    expect(refusalOf(await readRegisters(report)).message).toContain("a report that attest wrote");
  });

  it("refuses an empty file, and one over 128 MiB", async () => {
    expect(refusalOf(await readRegisters(strToU8("\uFEFF \n"))).code).toBe("cannot_read");
    expect(refusalOf(await readRegisters(new Uint8Array(2 ** 27 + 1))).code).toBe("too_large");
  });
});

it("gives outcomes in a stable order, tied to the file and the rulebook", async () => {
  const bytes = strToU8(
    "engagement,as at,person,role,filed\nE1,,A,,2026-01-05\nE2,,A,lead\nE3,2026-01-05,A,lead\nE4,2026-01-06,A,lead\n",
  );
  const sorted = (_: string, value: unknown) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  expect(await checkFile(bytes)).toMatchObject([
    { engagementRef: "E2", sha256: sha256(bytes), diagnostics: [{ code: "no_as_at" }] },
    {
      register: { engagementRef: "E3" },
      sha256: sha256(bytes),
      rulebookSha256: sha256(JSON.stringify(IAR1, sorted)),
    },
    { register: { engagementRef: "E4" } },
    { engagementRef: "E1", diagnostics: [{ code: "no_roster" }] },
  ]);
});

describe("a template, once filled in, reads back with no diagnostic", () => {
  const row = [
    "E1",
    "2026-03-31",
    "",
    "P-1",
    "senior_manager",
    "2025-01-10",
    "2026-01-05",
    "2026-01-10",
    "none",
  ];
  const SATISFIED = [
    { diagnostics: [], decisions: [{ status: "satisfied" }], register: { engagementRef: "E1", note: null } },
  ];

  it("as text, from its own examples", async () => {
    const blank = strFromU8(await registerTemplate("text"));
    const example = (words: string) =>
      new RegExp(`PERSON.*${words}.*`).exec(blank)![0].replace("PERSON", "P-1");
    const filled = Object.entries({
      Engagement: "E1",
      "Register As At": "2026-03-31",
      "Attesters On Record": example("cycle opened").replace("DATE", "2025-01-10"),
      "Returns Filed": example("filed").replace("DATE", "2026-01-05").replace("DATE", "2026-01-10"),
    }).reduce((text, [heading, line]) => text.replace(new RegExp(`${heading}\n-+\n`), `$&${line}`), blank);
    expect(await checkFile(strToU8(filled))).toMatchObject(SATISFIED);
  });

  it("as CSV", async () => {
    expect(
      await checkFile(Buffer.concat([await registerTemplate("csv"), strToU8(row.join())])),
    ).toMatchObject(SATISFIED);
  });

  it("as XLSX, with its sheet of advice left in", async () => {
    const blank = await registerTemplate("xlsx");
    expect(readSheets(blank)).toMatchObject({
      sheets: [{ name: "Register", rows: [{ line: 1 }] }, { name: "How to fill in" }],
    });
    const parts = unzipSync(blank);
    const typed = /<row>.*<\/row>/.exec(sheetXml([row]))![0];
    const path = "xl/worksheets/sheet1.xml";
    parts[path] = strToU8(strFromU8(parts[path]!).replace(/<row r="2".*?<\/row>/, typed));
    expect(await checkFile(zipSync(parts))).toMatchObject(SATISFIED);
  });
});
