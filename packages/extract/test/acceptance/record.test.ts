import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { run } from "../support/run.js";
import { marked, REGISTER, type Row, reportOn, saved, scratch } from "./review.js";

async function setUp(register = REGISTER) {
  const file = scratch();
  const [source, ledger] = [file("eng-1.txt", register), file("ledger.jsonl")];
  const record = (content: string | Uint8Array, period = "Q1", ...flags: string[]) =>
    run(["accept", "record", file("marked.csv", content), "--ledger", ledger, "--period", period, ...flags]);
  const status = (...flags: string[]) => run(["accept", "status", "--ledger", ledger, ...flags]);
  const entries = () =>
    readFileSync(ledger, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const rowsAsAt = (day: string) => reportOn(file(`${day}.txt`, register.replace("2026-06-30", day)));
  return { file, source, ledger, rowsAsAt, rows: await reportOn(source), record, status, entries };
}

const ONE_OF_EACH = {
  "007": { review: "modify", critical: "no" },
  "P-3": { review: "skip" },
  "P-4": { review: "" },
};
const COUNTED = { rows: 4, approved: 1, modified: 1, skipped: 1, unmarked: 1, critical: 0 };

describe("as people save it, a report gives the same counts", () => {
  const eachCell = (rows: Row[], change: (cell: string) => string) =>
    rows.map((row) => Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, change(cell)])));
  const asExcelShows = (cell: string) =>
    cell.replace(/^(\d{4})-(\d\d)-(\d\d)$/, "$3/$2/$1").replace(/^0+(?=\d+$)/, "");

  test.each<[string, (rows: Row[]) => string | Uint8Array]>([
    ["UTF-8 with a mark", (rows) => `\uFEFF${saved(rows)}`],
    ["semicolons, in Windows-1252", (rows) => Buffer.from(saved(rows, ";"), "latin1")],
    ["a kind that was retyped", (rows) => saved(rows).replace('"person"', '"Person."')],
    ["a sep= line", (rows) => `sep=;\r\n${saved(rows, ";")}`],
    ["Unicode text", (rows) => Buffer.from(`\uFEFF${saved(rows, "\t")}`, "utf16le")],
    ["local dates, and no leading zeros", (rows) => saved(eachCell(rows, asExcelShows))],
    [
      "sorted, under a title, above empty rows",
      (rows) => `Q1 review,,\r\n${saved(rows.toReversed())},,,\r\n,,,`,
    ],
    [
      "typed freely",
      (rows) =>
        saved(rows)
          .replace('"review"', '" Review "')
          .replace('"critical"', "Critical?")
          .replace('"approve"', "Approved "),
    ],
  ])("%s", async (_, save) => {
    const { rows, record, entries, source } = await setUp();
    expect(await record(save(marked(rows, ONE_OF_EACH)), "Q1", "--registers", source)).toMatchObject({
      code: 0,
      stderr: "",
    });
    expect(entries()).toMatchObject([{ ...COUNTED, model: null, rulebook: { id: "IAR-1" } }]);
  });
});

test("three clean periods are eligible; an unmarked row, or one critical error, in the last is not", async () => {
  const twenty = REGISTER.replace(
    "P-4 ",
    `${Array.from({ length: 16 }, (_, at) => `Q-${at}   senior_manager\n`).join("")}P-4 `,
  );
  const verdictAfter = async (last: Record<string, Row>) => {
    const { rows, rowsAsAt, record, status } = await setUp(twenty);
    await record(saved(marked(rows)), "Q1");
    await record(saved(marked(await rowsAsAt("2026-09-30"))), "Q2");
    await record(saved(marked(await rowsAsAt("2026-12-31"), last)), "Q3");
    return JSON.parse((await status("--format", "json")).stdout);
  };
  const small = { review: "modify", critical: "no" };
  expect(await verdictAfter({ "P-3": small })).toMatchObject({ eligible: true, missing: [] });
  expect(await verdictAfter({ "P-3": small, "P-4": { review: "" } })).toMatchObject({
    eligible: false,
    periods: { 2: { result: "below_pass" } },
  });
  expect(await verdictAfter({ "P-3": { ...small, critical: "YES" } })).toMatchObject({
    eligible: false,
    periods: { 2: { result: "critical_error" } },
  });
});

test("a row that was deleted counts as unmarked, and approving a diagnostic counts for nothing", async () => {
  const { rows, record, entries, source } = await setUp(`${REGISTER}\nMinutes\n-------\nnone\n`);
  const warning = { ...rows[0], kind: "warning", person_ref: "" };
  await record(
    saved(marked([...rows.filter((row) => row.kind === "person").slice(1), warning])),
    "Q1",
    "--registers",
    source,
  );
  expect(entries()).toMatchObject([{ rows: 4, approved: 3, unmarked: 1 }]);
});

test.each<[string, Row, RegExp]>([
  ["an unknown mark", { review: "ok" }, /line 3: review is "ok"/],
  ["a change of unknown weight", { review: "modify" }, /line 3: critical is blank/],
  ["a critical row that is approved", { critical: "yes" }, /line 3: critical is yes/],
  ["an edited row that is approved", { status: "satisfied" }, /line 3: status is approved as "satisfied"/],
  ["a row taken off the worklist", { on_worklist: "no" }, /line 3: on_worklist is approved as "no"/],
  ["a changed flag", { register_needs_review: "yes" }, /line 3: register_needs_review is approved/],
  ["a changed reason", { reason: "filed_late" }, /line 3: reason is approved/],
  ["a changed end of grace", { grace_ends_on: "2026-05-17" }, /line 3: grace_ends_on is approved/],
  ["a row twice", { person_ref: "Zoë Lee" }, /line 3: .*has a row already/],
  ["another version of the register", { source_sha256: "f".repeat(64) }, /line 3: .*none of the registers/],
  ["two rulebooks", { rulebook_sha256: "f".repeat(64) }, /one model and one rulebook/],
  ["a model with no evidence", { model: "m" }, /m read these registers. Give its --scorecard/],
])("%s is refused, and nothing is recorded", async (_, cells, message) => {
  const { rows, record, ledger, source } = await setUp();
  const result = await record(saved(marked(rows, { "007": cells })), "Q1", "--registers", source);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(existsSync(ledger)).toBe(false);
});

test("years that were saved with two digits need only their order", async () => {
  const { rows, record, source } = await setUp();
  const short = saved(marked(rows)).replace(/"20(\d\d)-0?(\d+)-0?(\d+)"/g, "$2/$3/$1");
  expect((await record(short, "Q1", "--registers", source)).stderr).toMatch(/two-digit year.*--date-order/);
  expect((await record(short, "Q1", "--registers", source, "--date-order", "mdy")).stdout).toContain("4/4");
});

test.each<[string, Row | null, object]>([
  ["approved", {}, { rows: 4, approved: 4 }],
  ["unmarked", { review: "" }, { rows: 5, unmarked: 1 }],
  ["deleted", null, { rows: 5, unmarked: 1 }],
])("the row of a register that was not checked never raises the rate: %s", async (_, cells, counts) => {
  const { file, source, record, entries } = await setUp();
  const sources = [source, file("scan.txt", "nothing to see")];
  const rows = marked(await reportOn(...sources));
  const failure = rows.pop();
  await record(saved(cells ? [...rows, { ...failure, ...cells }] : rows), "Q1", "--registers", ...sources);
  expect(entries()).toMatchObject([counts]);
});

test.each<[string, Row, object]>([
  ["an unmarked warning", { kind: "warning" }, { rows: 5, unmarked: 1 }],
  [
    "a critical fault in words alone",
    { explanation: "Ann is left out", review: "modify", critical: "yes" },
    { rows: 5, critical: 1 },
  ],
  ["a mark that was filled down too far", { review: "approve" }, { rows: 4, approved: 4 }],
  ["a row that was added and approved", { person_ref: "P-9", review: "approve" }, { rows: 4, approved: 4 }],
])("below the people, %s", async (_, row, counts) => {
  const { rows, record, entries } = await setUp();
  await record(saved([...marked(rows), row]));
  expect(entries()).toMatchObject([counts]);
});

test("without the registers, a pasted row and a lost column are still refused, and the rest is on trust", async () => {
  const { rows, record, status } = await setUp();
  expect((await record(saved(marked([...rows, rows[0]!])))).stderr).toMatch(/line 6: .*has a row already/);
  expect((await record(saved(marked(rows.map(({ model: _, ...row }) => row))))).stderr).toContain(
    "column model is gone",
  );
  await record(saved(marked(rows)));
  expect((await status()).stdout).toMatch(/Recorded without --registers.*: Q1/);
});

test("one period cannot count twice under another name: marked again, saved again, or in part", async () => {
  const { rows, rowsAsAt, record, entries } = await setUp();
  const both = [...rows, ...(await rowsAsAt("2026-06-29"))];
  const dated = (as_at: string) => saved(marked(rows.map((row) => ({ ...row, as_at }))));
  await record(saved(marked(both, ONE_OF_EACH)), "Q1");
  for (const again of [saved(marked(both)), saved(marked(rows)), dated("30/06/2026"), dated("6/30/26")]) {
    expect((await record(again, "Q2")).stderr).toContain("Every register in this report is in the ledger");
  }
  await record(dated("2026-09-30"), "a later day");
  await record(
    saved(marked(rows.map((row) => ({ ...row, rulebook_sha256: "f".repeat(64) })))),
    "a new rulebook",
  );
  expect(entries().map(({ period }) => period)).toEqual(["Q1", "a later day", "a new rulebook"]);
});

test("what is not a marked report is refused, with the fix", async () => {
  const { rows, record } = await setUp();
  expect((await record(saved(rows))).stderr).toContain('Add a column "review"');
  expect((await record(REGISTER)).stderr).toContain("not a report of attest check");
});

test("a report, or a period's name, counts once", async () => {
  const { rows, record, entries } = await setUp();
  await record(saved(marked(rows)), "Q1");
  expect((await record(saved(marked(rows)), "Q2")).stderr).toContain("A report counts once");
  expect((await record(saved(marked(rows), ";"), "Q1")).stderr).toContain("A period counts once");
  expect(entries()).toHaveLength(1);
});

test("a broken ledger has no status, and takes no more periods", async () => {
  const { rows, record, status, file, ledger } = await setUp();
  await record(saved(marked(rows, ONE_OF_EACH)));
  const edited = readFileSync(ledger, "utf8").replace('"approved":1', '"approved":4');
  file("ledger.jsonl", edited);
  expect(await status()).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("Q1 was edited"),
  });
  expect((await record(saved(marked(rows)), "Q2")).code).toBe(2);
  expect(readFileSync(ledger, "utf8")).toBe(edited);
});

test("status says what it cannot detect, and a kept hash detects it", async () => {
  const { rows, rowsAsAt, record, status, file, entries } = await setUp();
  const later = saved(marked(await rowsAsAt("2026-09-30")));
  await record(saved(marked(rows)), "Q1");
  const kept = /[0-9a-f]{64}/.exec((await record(later, "Q2")).stdout)![0];
  expect((await status("--hash", kept)).code).toBe(0);

  file("ledger.jsonl", JSON.stringify(entries()[0]));
  expect(await status()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("cannot show that the last periods were removed"),
  });
  expect((await status("--hash", kept)).code).toBe(2);
  await record(later, "Q2");
  expect(entries()).toHaveLength(2);
});
