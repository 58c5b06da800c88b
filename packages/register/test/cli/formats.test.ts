import { readFileSync } from "node:fs";
import { checkFile } from "@attest/register/files";
import { buildReport, csvReport, jsonReport, type Report, registerRecord } from "@attest/register/report";
import { Ajv } from "ajv";
import { strFromU8, unzipSync } from "fflate";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import schema from "../../schemas/report.schema.json";
import { CHECK_FORMATS } from "../../src/cli/flags.js";
import { filed, folderOf, lead, register, SAMPLES, unwrapped } from "./files.js";
import { run } from "./run.js";

const MODEL_READ = readFileSync(new URL("fixtures/model-read.json", import.meta.url));
const SPOILT = register({ roster: [lead("P-1"), lead("Zoë Ash")], returns: [filed("P-1", "2026-02-30")] });

async function report(format: string, ...paths: string[]): Promise<string> {
  const { bytes, stdout } = await run(["check", ...paths, "--format", format]);
  return format === "xlsx"
    ? Object.values(unzipSync(bytes))
        .map((part) => strFromU8(part))
        .join("")
    : stdout;
}

const rowsOf = (csv: string) =>
  Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true }).data;
const linesOf = (text: string) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

// The reminders and the history quote no line of a register, and have tests of their own.
describe.each(CHECK_FORMATS.filter((format) => format !== "reminders" && format !== "history"))(
  "%s",
  (format) => {
    test("shows the failures, the errors and the notice, with the same bytes each time", async () => {
      const folder = folderOf({ "a.txt": SPOILT, "letter.txt": "Dear all," })();
      const text = await report(format, folder);
      for (const part of [
        "letter",
        "not_a_register",
        "invalid_date",
        "Zoë Ash",
        "Rulebook IAR-1 is illustrative",
      ]) {
        expect(unwrapped(text)).toContain(part);
      }
      expect(await report(format, folder)).toBe(text);
    });

    test("marks what a model read, and quotes its source", async () => {
      const text = await report(format, folderOf({ "read.json": MODEL_READ })());
      expect(text).toContain("tiny-model");
      expect(text).toContain("Ines leads, and her cycle opened 3 November 2025.");
    });
  },
);

test.each(["text", "json", "jsonl", "record", "csv", "history"])(
  "%s lets no escape code or reversal through",
  async (format) => {
    const attesters = [
      {
        ref: "P\u001b[2J\u009b\u202e-1",
        role: "a\u0007\nb",
        cycleOpenedOn: null,
        returns: [],
        holdings: [],
        rosterEvents: [],
      },
    ];
    const facts = {
      formatVersion: 1,
      engagementRef: "E\u001b]0;",
      asAt: "2026-06-30",
      rulebookId: null,
      note: "\u2066",
      attesters,
    };
    const text = await report(format, folderOf({ "a.json": JSON.stringify(facts) })());
    expect(text).toContain("not_determinable".replace("_", format === "text" ? " " : "_"));
    expect(text.replace(/\r?\n/g, "")).not.toMatch(/[\p{Cc}\u202e\u2066]/u);
  },
);

describe("json", () => {
  test("fits its schema, and its counts add up to the rosters", async () => {
    const folder = folderOf({ "a.txt": SPOILT, "b.txt": "", "c.json": MODEL_READ })();
    const json: Report = JSON.parse(await report("json", SAMPLES, folder));
    const validate = new Ajv().compile(schema);
    expect(validate(json) || validate.errors).toBe(true);
    const people = json.registers.flatMap((register) => register.people);
    for (const [status, count] of Object.entries(json.counts)) {
      expect(people.filter((person) => person.status === status)).toHaveLength(count);
    }
    expect(Object.values(json.counts).reduce((sum, count) => sum + count)).toBe(people.length);
  });

  test("jsonl holds the same registers and failures, a line each", async () => {
    const folder = folderOf({ "a.txt": SPOILT, "b.txt": "" })();
    const { registers, failures }: Report = JSON.parse(await report("json", folder));
    expect(linesOf(await report("jsonl", folder))).toMatchObject([
      { ok: true, ...registers[0] },
      { ok: false, ...failures[0] },
    ]);
  });
});

test("the library's reports are the command's, however many chunks they take", async () => {
  const stdin = register({ roster: Array.from({ length: 250 }, (_, index) => lead(`P-${index}`)) });
  const outcomes = await checkFile(Buffer.from(stdin), { name: "stdin" });
  const printed = async (format: string) => (await run(["check", "-", "--format", format], { stdin })).stdout;
  expect(await printed("json")).toBe(jsonReport(outcomes));
  expect(JSON.parse(jsonReport(outcomes))).toEqual(buildReport(outcomes));
  expect(await printed("csv")).toBe(await csvReport(outcomes));
  expect(rowsOf(await printed("csv"))).toHaveLength(250);
  expect(linesOf(await printed("record"))).toEqual(
    outcomes.filter((outcome) => outcome.ok).map(registerRecord),
  );
});

test("record flattens the last return, the one that differs from it, and the disposal", async () => {
  const returns = [
    filed("P-1", "2026-03-01", "bonds"),
    filed("P-1", "2026-04-01", "shares"),
    filed("P-1", "2026-05-01", "shares"),
  ];
  const text = register({ returns, holdings: ["P-1   shares -- disposed 2026-06-01"] });
  const [record, failure] = linesOf(await report("record", folderOf({ "eng.1.txt": text, "z.txt": "" })()));
  expect(record).toMatchObject({
    register_id: "eng.1",
    engagement_ref: "ENG-1",
    as_at_date: "2026-06-30",
    needs_owner_review: true,
  });
  expect(record.attesters).toEqual([
    {
      person_ref: "P-1",
      role: "engagement_lead",
      roster_event: "none",
      cycle_opened_on: "2025-11-03",
      return_filed_on: "2026-05-01",
      return_covers_to: "2026-05-02",
      declared_relationship: "shares",
      earlier_declared_relationship: "bonds",
      relationship_disposed_on: "2026-06-01",
      due_on: "2026-05-02",
      status: "contradicted",
    },
  ]);
  expect(failure).toMatchObject({ register_id: "z", not_checked: true, needs_owner_review: true });
  expect(failure).not.toHaveProperty("attesters");
});

describe("csv", () => {
  test("has a row for each person, diagnostic and failure, as Excel reads it", async () => {
    const csv = await report("csv", folderOf({ "a.txt": SPOILT, "b.txt": "" })());
    expect(csv).toMatch(/^\ufeffkind,.*\r\n/);
    expect(rowsOf(csv)).toMatchObject([
      { kind: "person", person_ref: "P-1", status: "not_determinable", needs_review: "yes", lines: "11; 16" },
      {
        kind: "person",
        person_ref: "Zoë Ash",
        on_worklist: "yes",
        due_on: "2026-05-02",
        register_needs_review: "yes",
        rulebook_id: "IAR-1",
      },
      { kind: "error", reason: "invalid_date", lines: "16", source_text: filed("P-1", "2026-02-30") },
      { kind: "failure", status: "not_checked", reason: "cannot_read" },
    ]);
  });

  test.each(["=1+1", "+1+1", "@SUM(1)", "-1+1", "＝1+1"])("keeps %s as text", async (engagement) => {
    const facts = {
      ...JSON.parse(MODEL_READ.toString()).registers[0],
      formatVersion: 1,
      engagementRef: engagement,
    };
    const [row] = rowsOf(await report("csv", folderOf({ "a.json": JSON.stringify(facts) })()));
    expect(row?.engagement_ref).toBe(`'${engagement}`);
  });
});
