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
  return { file, source, ledger, rows: await reportOn(source), record, status, entries };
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
    const { rows, record, status } = await setUp(twenty);
    await record(saved(marked(rows)), "Q1");
    await record(saved(marked(rows), ";"), "Q2");
    await record(saved(marked(rows, last), "\t"), "Q3");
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

test("a register that was not checked is a row to mark, and is missed if it is deleted", async () => {
  const { file, source, record, entries } = await setUp();
  const sources = [source, file("scan.txt", "nothing to see")];
  const rows = marked(await reportOn(...sources));
  await record(saved(rows), "Q1", "--registers", ...sources);
  const { stderr } = await record(saved(rows.slice(0, 4)), "Q2", "--registers", ...sources);
  expect(stderr).toContain("scan.txt");
  expect(entries()).toMatchObject([
    { rows: 5, approved: 5 },
    { rows: 5, unmarked: 1 },
  ]);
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
  const { rows, record, status, file, entries } = await setUp();
  await record(saved(marked(rows)), "Q1");
  const kept = /[0-9a-f]{64}/.exec((await record(saved(marked(rows, ONE_OF_EACH)), "Q2")).stdout)![0];
  expect((await status("--hash", kept)).code).toBe(0);

  file("ledger.jsonl", JSON.stringify(entries()[0]));
  expect(await status()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("cannot show that the last periods were removed"),
  });
  expect((await status("--hash", kept)).code).toBe(2);
  await record(saved(marked(rows), ";"), "Q2");
  expect(entries()).toHaveLength(2);
});
