// Every format is read back as its user would read it, and held to the same people, statuses and cautions.
import {
  csvReport,
  type RegisterRecord,
  type RegisterReport,
  STANDING_LABELS,
} from "@attest/register/report";
import { readSheets } from "@attest/register/table";
import { describe, expect, test, vi } from "vitest";
import { CHECK_FORMATS } from "../../src/cli/flags.js";
import { folderOf, unwrapped } from "../cli/files.js";
import { run } from "../cli/run.js";
import { checkFirm, csvRows, FILES, HALF_YEARLY, LAYOUT, QUARTERLY, WITH_ERROR } from "./firm.js";

const CAUTION = "before chasing";
const STATUS_OF = new Map(
  Object.entries(STANDING_LABELS).map(([status, label]) => [label.toLowerCase(), status]),
);

function firmIn(files: Record<string, string>, layout: object = LAYOUT) {
  const exports = Object.entries({ ...FILES, ...files }).map(([name, text]) => [`exports/${name}`, text]);
  const settings = { "layout.json": layout, "q.json": QUARTERLY, "y.json": HALF_YEARLY };
  const at = folderOf(
    Object.fromEntries([
      ...exports,
      ...Object.entries(settings).map(([name, value]) => [name, JSON.stringify(value)]),
    ]),
  );
  const flags = [
    "--layout",
    at("layout.json"),
    "--rulebook",
    at("q.json"),
    "--rulebook",
    at("y.json"),
    "--as-at",
    "2026-08-10",
  ];
  return {
    at,
    flags,
    report: (format: string) => run(["check", at("exports"), ...flags, "--all", "--format", format]),
  };
}

function sheetsIn(bytes: Uint8Array): Record<string, string[][]> {
  const result = readSheets(bytes);
  if (!result.ok) throw new Error(result.diagnostic.message);
  return Object.fromEntries(result.sheets.map(({ name, rows }) => [name, rows.map(({ cells }) => cells)]));
}

type Output = { stdout: string; bytes: Uint8Array };
type Person = [
  rulebook: string | undefined,
  ref: string | undefined,
  name: unknown,
  status: string | undefined,
  said: unknown,
];

const jsonLines = (text: string) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const inRegisters = (registers: RegisterReport[]) =>
  registers.flatMap(({ rulebook, people }) =>
    people.map((one): Person => [rulebook.id, one.ref, one.name, one.status, one.cautions]),
  );

/** A format that lists everybody must be added here, or the type check fails. */
const PEOPLE_IN: Record<
  Exclude<(typeof CHECK_FORMATS)[number], "reminders" | "history">,
  (output: Output) => Person[]
> = {
  json: ({ stdout }) => inRegisters(JSON.parse(stdout).registers),
  jsonl: ({ stdout }) => inRegisters(jsonLines(stdout)),
  record: ({ stdout }) =>
    jsonLines(stdout).flatMap(({ rulebook_id, attesters }: RegisterRecord) =>
      attesters.map((one): Person => [rulebook_id, one.person_ref, one.name, one.status, one.cautions]),
    ),
  csv: ({ stdout }) =>
    csvRows(stdout)
      .filter(({ kind }) => kind === "person")
      .map((row) => [row.rulebook_id, row.person_ref, row.name, row.status, row.caution]),
  xlsx: ({ bytes }) => {
    const [header, ...rows] = sheetsIn(bytes).Everyone!;
    return rows.map((row) => {
      const cell = (title: string) => row[header!.indexOf(title)];
      return [
        cell("Rulebook"),
        cell("Person"),
        cell("Name"),
        STATUS_OF.get(cell("Status")!.toLowerCase()),
        cell("Next step"),
      ];
    });
  },
  html: ({ stdout }) =>
    stdout
      .split('<div class="opening">')
      .slice(1)
      .flatMap((part) =>
        [...part.matchAll(/<bdi>(.*?) \((\d+)\)<\/bdi>.*?class="badge \w+">(.*?)<(.*?)<\/article>/gs)].map(
          ([, name, ref, status, said]): Person => [
            /under (\w+)/.exec(part)?.[1],
            ref,
            name,
            STATUS_OF.get(status!.toLowerCase()),
            said,
          ],
        ),
      ),
  text: ({ stdout }) =>
    [...stdout.matchAll(/^([a-z ]+?) {2}(\w+ \w+) \((\d+)\) {2}(\w+)(?=.*\n(?:\S.*\n)*((?: .*\n)+))/gm)].map(
      ([, status, name, ref, rulebook, said]): Person => [
        rulebook,
        ref,
        name,
        STATUS_OF.get(status!),
        unwrapped(said!),
      ],
    ),
};

const EVERYBODY = [
  "HALF 01 Ann Lee satisfied",
  "HALF 02 Bo Chan not_yet_due",
  "HALF 03 Cy Dow satisfied",
  "HALF 04 Di Roy not_required",
  "HALF 05 Ed Fox not_determinable",
  "HALF 06 Flo Gil satisfied",
  "QTR 01 Ann Lee satisfied",
  "QTR 02 Bo Chan missing cautioned",
  "QTR 03 Cy Dow stale",
  "QTR 04 Di Roy not_required",
  "QTR 05 Ed Fox not_determinable",
  "QTR 06 Flo Gil satisfied",
];

const textOf = (format: string, { stdout, bytes }: Output) =>
  unwrapped(
    format === "xlsx" ? Object.values(sheetsIn(bytes)).flat().join("\n") : stdout.replace(/<\/?time>/g, ""),
  );

describe.each(Object.entries(PEOPLE_IN))("%s", (format, peopleIn) => {
  test("has the same people, statuses and cautions, with the rulebooks apart", async () => {
    const people = peopleIn(await firmIn(WITH_ERROR).report(format)).map(
      ([rulebook, ref, name, status, said]) =>
        [rulebook, ref, name, status, ...(String(said).includes(CAUTION) ? ["cautioned"] : [])].join(" "),
    );
    // A format for people shows the leaver who owes a return by why she is listed.
    const shown = format === "text" || format === "html" ? "for_review" : "not_required";
    expect(people.sort()).toEqual(EVERYBODY.map((line) => line.replace(/(?<=QTR 04 Di Roy ).*/, shown)));
  });

  test("has the headline, the role as written, the carried cells, the remedy and each source's rows", async () => {
    const text = textOf(format, await firmIn(WITH_ERROR).report(format));
    expect(text).toContain("2 to chase, 1 not decided, 1 for review.");
    // The terminal leaves these to `attest explain`.
    for (const part of ["Analyst", "bo@firm.example", "covering to 2026-03-31 and 2026-06-30"]) {
      expect(text.includes(part)).toBe(format !== "text");
    }
    expect(text).toMatch(
      /7 rows: 6 read, 0 dropped, 1 not|"rows":7,"read":6,"dropped":0,"notUnderstood":1|,7,6,0,1|>7<.*>6<.*>0<.*>1</,
    );
  });
});

test("the history has everybody, also if they owed nothing, and the caution", async () => {
  const rows = csvRows((await firmIn(WITH_ERROR).report("history")).stdout);
  const people = new Set(rows.map((row) => `${row.rulebook_id} ${row.person_ref} ${row.name}`));
  // She left before the end of the half-year.
  expect(rows.filter(({ outcome }) => outcome === "nothing_owed")).toMatchObject([
    { name: "Di Roy", rulebook_id: "HALF" },
  ]);
  expect([...people].sort()).toEqual(EVERYBODY.map((line) => line.split(" ", 4).join(" ")));
  expect(rows.filter(({ caution }) => !caution?.includes("1 error"))).toEqual([]);
});

test.each(CHECK_FORMATS)("%s names a document that was passed over", async (format) => {
  const output = await firmIn({ "signed.pdf": "%PDF-1.4" }).report(format);
  expect(textOf(format, output)).toContain("signed.pdf");
});

describe("users' text stays text", () => {
  const FORMULA = '=HYPERLINK("x")<b>';
  const cell = `"${FORMULA.replaceAll('"', '""')}"`;
  const files = {
    "hr.csv": FILES["hr.csv"]!.replace("Bo Chan,bo@firm.example", `${cell},${cell}`).replace(
      "Email",
      "+Email",
    ),
    "forms.csv": FILES["forms.csv"]!.replace("secret bonds", cell),
    "closed.csv": FILES["closed.csv"]!.replace("Was in hospital,06,Ivy Oak", `${cell},06,${cell}`),
  };
  const layout = JSON.parse(JSON.stringify(LAYOUT).replaceAll('"Email"', '"+Email"'));

  test.each(["csv", "reminders", "history"])("in %s", async (format) => {
    const rows = csvRows((await firmIn(files, layout).report(format)).stdout);
    const cells = rows.flatMap((row) => Object.entries(row).flat());
    expect(cells).toContain(`'${FORMULA}`);
    expect(cells.filter((text) => /^[=+@-]/.test(text))).toEqual([]);
  });

  test("in the page and the workbook", async () => {
    const { report } = firmIn(files, layout);
    expect((await report("html")).stdout).not.toContain('")<b>');
    const sheets = sheetsIn((await report("xlsx")).bytes);
    for (const name of ["Worklist", "By person", "History", "Exceptions", "Interests"])
      expect(sheets[name]?.flat()).toContain(FORMULA);
  });

  test("and no CSV cell is longer than Excel's", async () => {
    const long = Array.from({ length: 4000 }, () => "ann@firm.example,2026-04-10,2026-03-31,none\n").join("");
    const files = { "forms.csv": FILES["forms.csv"] + long + long };
    const [ann] = csvRows(await csvReport(await checkFirm({ files })));
    expect(ann?.lines).toHaveLength(32_767);
    expect(ann?.lines).toMatch(/\(cut short\)$/);
  });
});

test("the printed report's command makes the same report on a later day", async () => {
  const { at, flags } = firmIn({});
  vi.useFakeTimers({ now: new Date(2026, 7, 10, 12), toFake: ["Date"] });
  const first = await run(["check", at("exports"), ...flags, "--as-at", "today", "--format", "html"]).finally(
    vi.useRealTimers,
  );
  const words = /<code>attest (check .*) --output report.html<\/code>/.exec(first.stdout)![1]!.split(" ");
  expect(words).toContain("2026-08-10");
  expect((await run([...words, "--format", "html"])).stdout).toBe(first.stdout);
});

describe("attest explain", () => {
  const explain = (who: string, files = {}) => {
    const { at, flags } = firmIn(files);
    return run(["explain", at("exports"), who, ...flags]);
  };

  test.each(["03", "cy dow", "CY@firm.example"])(
    "finds %s under each rulebook, with the row to paste",
    async (who) => {
      const { stdout } = await explain(who);
      expect(stdout.match(/^Cy Dow \(03\) on .*/gm)).toEqual([
        "Cy Dow (03) on Firm: stale",
        "Cy Dow (03) on Firm: satisfied",
      ]);
      expect(stdout).toContain("\n2026-08-10,Final,YOUR REASON,03,YOUR NAME,filed_late,,2026-06-30\n");
    },
  );

  test("says when a name fits two people", async () => {
    const { stdout } = await explain("Cy Dow", { "hr.csv": FILES["hr.csv"]!.replace("Bo Chan", "Cy Dow") });
    expect(stdout).toContain('"Cy Dow" fits 2 people: 02, 03.');
  });

  test("says who closed a matter, and offers no row for it", async () => {
    const { stdout } = await explain("Flo Gil");
    expect(unwrapped(stdout)).toMatch(/Closed matters - Filed late, 2026-06-30.*Ivy Oak.*Was in hospital/);
    expect(stdout).not.toContain("YOUR NAME");
  });

  test("says a closed matter once, and ends its note with one full stop", async () => {
    const closed = FILES["closed.csv"]!.replace("Was in hospital", "Was in hospital.");
    const text = unwrapped((await explain("Flo Gil", { "closed.csv": closed })).stdout);
    expect(text.match(/Closed by Ivy Oak.*?hospital\."./g)).toEqual([expect.stringMatching(/" $/)]);
  });
});
