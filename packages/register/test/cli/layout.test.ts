import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf, unwrapped } from "./files.js";
import { run } from "./run.js";

const STAFF =
  "Email,Job Title,Status,Salary\nada@f.example,Partner,Active,91000\nben@f.example,Se\u001b[2Jnior,Away,52000\n";

test("the layout goes to standard output, and the account beside it", async () => {
  const path = folderOf({ "staff.csv": STAFF, "signed.pdf": "%PDF-1.7" });
  const { code, stdout, stderr } = await run(["layout", "init", path(), "--time-zone", "Europe/London"]);
  expect([code, JSON.parse(stdout)]).toMatchObject([
    0,
    { timeZone: "Europe/London", sources: [{ file: "staff.csv" }] },
  ]);
  for (const said of [
    'role "Job Title". Its header names a role.',
    "Partner (1)",
    "signed.pdf: Only CSV and XLSX are read.",
    'Does somebody still work here who has "Away" under "Status"?',
    '"Away" has left: "values": { "in post": { "Away": "no" } }',
  ]) {
    expect(unwrapped(stderr)).toContain(said);
  }
  expect(stderr).not.toContain("\u001b");
  expect(stderr).not.toContain("91000");
});

test("a file that is there is never replaced", async () => {
  const path = folderOf({ "staff.csv": STAFF, "mine.json": "mine" });
  const { code, stderr } = await run(["layout", "init", path(), "-o", path("mine.json")]);
  expect([code, readFileSync(path("mine.json"), "utf8")]).toEqual([2, "mine"]);
  expect(stderr).toContain("exists already");
});

test("a firm's folder is written in only with --write, which keeps earlier choices", async () => {
  const form = (question: string) =>
    `Timestamp,Email,Holdings,${question}\n2026-01-12,ada@f.example,none,Yes\n`;
  const path = folderOf({ "2026-01-19/staff.csv": STAFF, "2026-01-19/form.csv": form("I have complied") });
  const saved = () => JSON.parse(readFileSync(path("layout.json"), "utf8"));
  const init = (...flags: string[]) => run(["layout", "init", path(), ...flags]);
  expect([(await init()).stderr, existsSync(path("layout.json"))]).toEqual([
    expect.stringContaining("add --write"),
    false,
  ]);
  await init("--write", "--time-zone", "Europe/London");
  const first = saved();
  expect(unwrapped((await init("--write")).stderr)).toContain("needs no mend");

  mkdirSync(path("2026-02-16"));
  writeFileSync(path("2026-02-16/staff.csv"), STAFF);
  writeFileSync(path("2026-02-16/form.csv"), form("I complied all year"));
  expect((await init()).stderr).toContain('"alsoHeaded": { "I have complied": ["I complied all year"] }');
  expect(saved()).toEqual(first);
  await init("--write");
  first.sources[1].alsoHeaded = { "I have complied": ["I complied all year"] };
  expect(saved()).toEqual(first);
});

test.each([
  ["prices.csv", "no file was recognised as a list of people"],
  ["absent.csv", "The file cannot be read"],
  ["-", "not standard input"],
])("%s gives no layout", async (name, why) => {
  const path = folderOf({ "prices.csv": "Fruit,Price\nfig,2\n" });
  const { code, stderr } = await run([
    "layout",
    "init",
    name === "-" ? name : path(name),
    "-o",
    path("layout.json"),
  ]);
  expect([code, existsSync(path("layout.json"))]).toEqual([2, false]);
  expect(unwrapped(stderr)).toContain(why);
});

const RULEBOOKS = { "audit-firm": ["independence"], adviser: ["transactions", "holdings"] };
type Firm = keyof typeof RULEBOOKS;

const inFirm = (firm: Firm, name: string) => join(import.meta.dirname, "../downloads/fixtures", firm, name);
const rulebooksOf = (firm: Firm) =>
  RULEBOOKS[firm].flatMap((name) => ["--rulebook", inFirm(firm, `${name}.rulebook.json`)]);

/** For each register, those who are to be chased or have an open matter. */
async function openMatters(firm: Firm, asAt: string, layout = inFirm(firm, "layout.json")) {
  const flags = ["--layout", layout, "--restricted", inFirm(firm, "restricted.csv"), "--as-at", asAt];
  const { stdout } = await run([
    "check",
    inFirm(firm, "exports"),
    ...rulebooksOf(firm),
    ...flags,
    "--format",
    "json",
  ]);
  const { registers } = JSON.parse(stdout);
  return registers.map(({ people, diagnostics }) => {
    expect(diagnostics.filter(({ code }) => code !== "no_effect")).toEqual([]);
    return people.flatMap(({ name, status, matters }) => {
      const open = matters
        .filter(({ closedBy, code }) => !closedBy && code !== "declares_interest")
        .map(({ code }) => code);
      return open.length > 0 || status === "not_determinable" ? [`${name}: ${status} ${open.join(" ")}`] : [];
    });
  });
}

test.each<[Firm, string, string[][]]>([
  ["audit-firm", "2025-02-14", [["Callum Reyes: missing no_return", "Hye-jin Seo: stale filed_late"]]],
  ["audit-firm", "2025-03-20", [["Callum Reyes: not_required no_return"]]],
  ["audit-firm", "2025-07-15", [[]]],
  [
    "audit-firm",
    "2026-02-16",
    [
      [
        "Rafael Quintero: stale filed_late",
        "Tobias Wren: missing no_return",
        "Declan Foy: satisfied restricted_interest",
        "Samir Haddad: satisfied unexpected_answer",
        "Noel Abara: missing no_return",
      ],
    ],
  ],
  ["adviser", "2025-08-08", [["Ines Carvalho: stale filed_late"], []]],
  ["adviser", "2025-08-12", [[], []]],
  [
    "adviser",
    "2026-02-16",
    [
      ["Marcus Oyelaran: missing no_return", "Kenji Morrow: stale filed_late"],
      ["Ines Carvalho: missing no_return", "Kenji Morrow: satisfied restricted_interest"],
    ],
  ],
])("the example %s as at %s", async (firm, asAt, expected) => {
  expect(await openMatters(firm, asAt)).toEqual(expected);
});

test("the adviser's draft gives the answers of its finished layout", async () => {
  const draft = folderOf()("layout.json");
  await run(["layout", "init", inFirm("adviser", "exports"), ...rulebooksOf("adviser"), "-o", draft]);
  expect(await openMatters("adviser", "2026-02-16", draft)).toEqual(
    await openMatters("adviser", "2026-02-16"),
  );
});
