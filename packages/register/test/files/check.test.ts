import { createHash } from "node:crypto";
import { assess, type Diagnostic, parseRegisters } from "@attest/register";
import { checkFile, checkFiles, checkRegister, type Outcome } from "@attest/register/files";
import { buildReport } from "@attest/register/report";
import { defineRestricted, defineRulebook, IAR1, rulebookHash } from "@attest/rulebook";
import { describe, expect, test } from "vitest";
import { planChecks } from "../../src/check/run.js";
import { filed, IN_ORDER, lead, POLICY, register } from "../cli/files.js";
import { checked, codes } from "../sources/firm.js";

const file = (name: string, text: string) => ({ name, bytes: Buffer.from(text) });
const ACME = defineRulebook(POLICY);

describe("a file", () => {
  test("may be bytes, a buffer or a blob", async () => {
    const bytes = new TextEncoder().encode(IN_ORDER);
    const outcomes = await checkFile(bytes);
    expect(outcomes[0]?.sha256).toBe(createHash("sha256").update(bytes).digest("hex"));
    expect(await checkFile(bytes.buffer)).toEqual(outcomes);
    expect(await checkFile(new Blob([bytes]))).toEqual(outcomes);
  });

  test("over maxBytes is refused unread, and one that cannot be read is a failure", async () => {
    const blob = Object.assign(new Blob([IN_ORDER]), {
      arrayBuffer: () => Promise.reject(new Error("gone")),
    });
    const [refused] = await checkFile(blob, { maxBytes: blob.size - 1 });
    expect(refused).toMatchObject({ ok: false, sha256: null, diagnostics: [{ code: "too_large" }] });
    expect((await checkFile(blob, { maxBytes: blob.size })).map(codes)).toEqual([["cannot_read"]]);
  });

  test.each([{ maxBytes: Number.NaN }, { timeZone: "Mars/Olympus" }, { encoding: "klingon" }])(
    "%j is the caller's bug",
    (options) => expect(checkFile(Buffer.from(IN_ORDER), options)).rejects.toThrow(TypeError),
  );

  test("says what it was checked with", async () => {
    const restricted = defineRestricted([{ name: "Acme" }]);
    const text = register({ returns: [filed("P-1", "2026-05-01", "Acme shares")] });
    const layout = { formatVersion: 1, timeZone: "Asia/Tokyo" } as const;
    const outcome = checked(
      (await checkFile(Buffer.from(text), { restricted, layout, dateOrder: "dmy" }))[0],
    );
    const hash = (json: string) => createHash("sha256").update(json).digest("hex");
    expect(outcome.readWith).toEqual({
      dateOrder: "dmy",
      timeZone: "Asia/Tokyo",
      encoding: null,
      layoutSha256: hash('{"formatVersion":1,"timeZone":"Asia/Tokyo"}'),
      restrictedSha256: hash('[{"name":"Acme"}]'),
    });
    expect(outcome.restricted).toBe(restricted);
    expect(outcome.rulebookSha256).toBe(await rulebookHash(IAR1));
    expect(outcome.decisions[0]?.findings.map(({ code }) => code)).toContain("restricted_interest");
  });
});

describe("several rulebooks", () => {
  const later = defineRulebook({ ...POLICY, id: "ACME-2", grace: { days: 50 } });

  test("each give an outcome, from one reading where their roles are the same", async () => {
    const outcomes = (
      await checkFiles([file("a.txt", register())], { rulebooks: [ACME, later, IAR1, ACME] })
    ).map(checked);
    expect(outcomes.map(({ rulebook, decisions }) => [rulebook.id, decisions[0]?.status])).toEqual([
      ["ACME-1", "not_yet_due"],
      ["ACME-2", "not_yet_due"],
      ["IAR-1", "missing"],
    ]);
    expect(outcomes[0]?.register).toBe(outcomes[1]?.register);
    expect(outcomes.flatMap(codes)).toEqual([]);
  });

  test("share one failure", async () => {
    const files = [file("a.txt", "Dear all"), file("b.txt", register().replace("2026-06-30", ""))];
    const outcomes = await checkFiles(files, { rulebooks: [ACME, later, IAR1] });
    expect(outcomes.map((each) => codes(each)[0])).toEqual(["not_a_register", "no_as_at"]);
  });
});

describe("one engagement on one day, twice in a run", () => {
  const marks = (outcomes: Outcome[]) =>
    outcomes
      .map(checked)
      .map(({ register, needsOwnerReview, diagnostics }) => [
        register.source,
        needsOwnerReview,
        ...diagnostics.map(({ code, severity }) => `${code} ${severity}`),
      ]);

  test("is counted once if the bytes are the same", async () => {
    expect(marks(await checkFiles([file("a.txt", IN_ORDER), file("b.txt", IN_ORDER)]))).toEqual([
      ["a.txt", false, "repeated_register warning"],
    ]);
  });

  test("otherwise sends both to review, in two files or in one", async () => {
    const other = register({ engagement: "eng-1" });
    const both = (a: string, b: string) => [a, b].map((name) => [name, true, "repeated_register error"]);
    expect(marks(await checkFiles([file("a.txt", IN_ORDER), file("b.txt", other)]))).toEqual(
      both("a.txt", "b.txt"),
    );
    expect(marks(await checkFiles([file("a.txt", `${IN_ORDER}\n${other}`)]))).toEqual(both("a.txt", "a.txt"));
  });

  test("is nothing on two days, or where the files' names are the engagements", async () => {
    const sheet = "person,role,filed,as at,cycle opened\nP-1,engagement_lead,,2026-06-30,2026-06-01\n";
    const files = [
      file("a.txt", IN_ORDER),
      file("b.txt", IN_ORDER.replace("06-30", "06-29")),
      file("c.csv", sheet),
      file("d.csv", sheet),
    ];
    expect((await checkFiles(files)).map(codes)).toEqual([[], [], [], []]);
  });

  test("marks the later one if the earlier has had to be given up, and reads no file before its turn", async () => {
    const loaded: string[] = [];
    const texts = [IN_ORDER, register({ engagement: "ENG-2" }), register()];
    const files = texts.map((text, at) => ({
      name: `${at}.txt`,
      load: async () => {
        loaded.push(`${at}.txt`);
        return { ok: true as const, bytes: Buffer.from(text) };
      },
    }));
    const steps: unknown[] = [];
    for (const step of await planChecks(files, {}, 1)) steps.push([marks(await step()), loaded.length]);
    expect(steps).toEqual([
      [[], 1],
      [[["0.txt", false]], 2],
      [
        [
          ["1.txt", false],
          ["2.txt", true, "repeated_register error"],
        ],
        3,
      ],
    ]);
  });
});

test("a role that the rulebook lacks has one warning, around its first use", () => {
  const roster = [
    lead("P-1"),
    "P-2   senior_manger   cycle opened 2025-11-03",
    "P-3   Senior_Manger   cycle opened 2025-11-03",
  ];
  expect(assess(parseRegisters(register({ roster })).registers[0]!).diagnostics).toMatchObject([
    {
      code: "unknown_role",
      severity: "warning",
      line: 12,
      column: 7,
      endLine: 12,
      endColumn: 20,
      message: expect.stringMatching(/2 people.*"senior_manager"/),
    },
  ]);
});

test("facts from no file make an outcome, and so a report", async () => {
  const { attesters } = parseRegisters(register()).registers[0]!;
  const outcome = await checkRegister(
    { engagementRef: "ENG-1", attesters },
    { asAt: "2026-06-30", name: "the database" },
  );
  expect(buildReport([outcome]).registers).toMatchObject([
    { source: "the database", people: [{ ref: "P-1", status: "missing" }] },
  ]);
  const other = await checkRegister({ engagementRef: "ENG-2", attesters });
  expect(other).toMatchObject({ ok: false, source: "ENG-2", diagnostics: [{ code: "no_as_at" }] });
  expect(other.sha256).not.toBe(outcome.sha256);
  expect(other.diagnostics[0]?.message).not.toContain("--");
});

test("a filing after the register's date is shown around its date in text, and has no range in JSON", async () => {
  const parsed = parseRegisters(register({ returns: [filed("P-1", "1 July 2026")] }));
  const [{ text, column, endColumn }] = assess(parsed.registers[0]!).diagnostics as [Diagnostic];
  expect(text?.slice(column! - 1, endColumn! - 1)).toBe("1 July 2026");
  const { attesters, asAt } = parsed.registers[0]!;
  const [outcome] = await checkFile(Buffer.from(JSON.stringify({ formatVersion: 1, asAt, attesters })));
  expect(outcome?.diagnostics.map(({ code, endColumn }) => [code, endColumn])).toEqual([
    ["filed_after_as_at", undefined],
  ]);
});

test("a register whose own date cannot be read is not told that it gives none", async () => {
  const [outcome] = await checkFile(Buffer.from(register().replace("2026-06-30", "2026-06-31")));
  expect(outcome?.diagnostics[0]).toMatchObject({
    code: "no_as_at",
    message: expect.stringContaining("no as-at date that can be read"),
  });
});
