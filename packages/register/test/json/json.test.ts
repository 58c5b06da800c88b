import { readdirSync, readFileSync } from "node:fs";
import { checkFiles, formatJsonRegisters, parseJsonRegisters } from "@attest/register/files";
import { Ajv } from "ajv";
import { expect, it } from "vitest";
import { csv, faults, only, refusalOf } from "../table/results.js";

const filed = { filedOn: "2026-01-05", coversTo: null, declared: ["a loan"] };
const A = { ref: "A", role: "lead", cycleOpenedOn: null, returns: [filed], holdings: [], rosterEvents: [] };
const REGISTER = { formatVersion: 1, engagementRef: "E1", asAt: "2026-03-31", attesters: [A] };
const read = (value: unknown) => parseJsonRegisters(JSON.stringify(value), { name: "in.json" });
const schema = JSON.parse(
  readFileSync(new URL("../../schemas/register.schema.json", import.meta.url), "utf8"),
);
const isValid = new Ajv({ strict: false }).compile(schema);

it("reads a register, with the line of each fact", () => {
  const register = only(parseJsonRegisters(JSON.stringify(REGISTER, null, 2)));
  expect(register).toMatchObject({ engagementRef: "E1", rulebookId: null, attesters: [A], diagnostics: [] });
  expect(register.factLines[0]).toMatchObject([
    { line: 6, field: "roster" },
    { line: 11, field: "returns", index: 0 },
  ]);
  expect([isValid(REGISTER), isValid([REGISTER])]).toEqual([true, true]);
});

it("goes on past a bad entry of a list", () => {
  const { registers, failures } = read([7, REGISTER, { ...REGISTER, attesters: [] }]);
  expect(registers).toHaveLength(1);
  expect(failures.map(({ diagnostics }) => diagnostics[0]?.code)).toEqual(["not_a_register", "no_roster"]);
});

it.each([
  [{ role: 7 }, "unreadable_line", "role"],
  [{ cycleOpenedOn: "5 Jan 2026" }, "invalid_date", "cycleOpenedOn"],
  [{ returns: undefined }, "unreadable_line", "returns"],
  [{ returns: [filed, null] }, "unreadable_line", "returns"],
  [{ returns: [{ ...filed, filedOn: "2026-02" }] }, "invalid_date", "returns"],
  [{ holdings: [{ relationship: "a loan" }] }, "unreadable_line", "holdings"],
  [{ rosterEvents: [{ kind: "left", on: null }] }, "unreadable_line", "rosterEvents"],
  [{ rosterEvents: [{ kind: "waived", on: null }] }, "unreadable_line", "rosterEvents"],
])("%j spoils one field of one person, and the schema rejects it too", (change, code, field) => {
  const register = {
    ...REGISTER,
    attesters: [
      { ...A, ...change },
      { ...A, ref: "B" },
    ],
  };
  expect(faults(read(register))).toEqual([`error ${code} 1`, `A ${field}`]);
  expect(isValid(JSON.parse(JSON.stringify(register)))).toBe(false);
});

it("reports a person with no reference, a repeated person, and an unknown key once", () => {
  const attesters = [
    { ...A, office: 1 },
    { ...A, ref: " " },
    { ...A, ref: "a", office: 2 },
  ];
  expect(faults(read({ ...REGISTER, attesters }))).toEqual([
    "warning unused_column 1",
    "error unreadable_line 1",
    "error duplicate_person 1",
    "A role",
  ]);
});

it.each(["acquired_on", "aquiredOn", "acquired"])("takes %s for a slip that spoils the holdings", (key) => {
  const holdings = [{ relationship: "a loan", disposedOn: null, [key]: "2026-01-01" }];
  expect(faults(read({ ...REGISTER, attesters: [{ ...A, holdings }] }))).toEqual([
    "error unused_column 1",
    "A holdings",
  ]);
});

it("sees facts that stand under nobody", () => {
  expect(faults(read({ ...REGISTER, holdings: [{ ref: "A" }] }))).toEqual([
    "error unreadable_line 1",
    "warning unused_column 1",
    "A holdings",
  ]);
});

it("is not troubled by a note, or by a misspelt key that names IAR-1", () => {
  const rosterEvents = [
    { kind: "waived", on: null, until: "2026-06-01", note: null },
    { kind: "joined", on: null, note: "from Leeds" },
  ];
  expect(faults(read({ ...REGISTER, rulebook: "IAR-1", attesters: [{ ...A, rosterEvents }] }))).toEqual([
    "warning unused_column 1",
  ]);
});

it("offers null only where it is allowed", () => {
  const returns = [
    { ...filed, filedOn: undefined },
    { ...filed, coversTo: undefined },
  ];
  const { diagnostics } = only(read({ ...REGISTER, attesters: [{ ...A, returns }] }));
  expect(diagnostics.map(({ message }) => message.includes("null"))).toEqual([false, true]);
});

it("sees a key that is given twice", () => {
  const text = JSON.stringify(REGISTER).replace('"holdings"', '"holdings":[{}],"holdings"');
  expect(faults(parseJsonRegisters(text))).toEqual(["error unreadable_line 1", "A holdings"]);
});

it.each([
  [{ ...REGISTER, formatVersion: 2 }, "cannot_read", "Upgrade attest"],
  [{ formatVersion: 2, registers: [] }, "cannot_read", "Upgrade attest"],
  [{ ...REGISTER, formatVersion: undefined }, "not_a_register", '"formatVersion": 1'],
  [{ ...REGISTER, diagnostics: [{}] }, "cannot_read", "diagnostics[0].code"],
  [{ ...REGISTER, rulebookId: 2 }, "unknown_rulebook", "rulebookId"],
  [{ ...REGISTER, rulebookID: "F-2" }, "unknown_rulebook", 'a slip for "rulebookId"'],
  [{ formatVersion: 1, id: "F-1", roles: {} }, "not_a_register", "a rulebook"],
  [{ formatVersion: 1, columns: {} }, "not_a_register", "a layout"],
  [{ formatVersion: 1, toolVersion: "0.1.0", registers: [] }, "not_a_register", "a report"],
  [[1, 2, 3], "not_a_register", "attesters"],
  [[], "cannot_read", "empty"],
])("refuses %j", (value, code, words) => {
  expect(refusalOf(read(value))).toMatchObject({ code, message: expect.stringContaining(words) });
});

it("places a fault of syntax", () => {
  expect(refusalOf(parseJsonRegisters('{\n  "a": 1,\n}'))).toMatchObject({
    code: "cannot_read",
    line: 3,
    column: 1,
  });
});

it("reads back whole what it writes", () => {
  const result = csv(
    ["engagement,person,role,filed", "E1,A,lead,soon", "E1,B,lead,2026-01-05", "E2,C,,2026-01-05"],
    { name: "mail.txt" },
  );
  result.registers[0]!.extraction = {
    model: "m",
    source: "mail.txt",
    dismissed: [{ line: 9, text: "Regards" }],
  };
  result.registers[0]!.diagnosticsOmitted = 3;
  expect(result.failures).toHaveLength(1);
  const text = formatJsonRegisters(result);
  expect(parseJsonRegisters(text, { name: "-" })).toEqual(result);
  expect(isValid(JSON.parse(text))).toBe(true);
});

it("keeps all that was read of a firm's downloads", async () => {
  const firm = new URL("../../../../examples/audit-firm/", import.meta.url);
  const names = readdirSync(firm, { recursive: true, encoding: "utf8" }).filter((name) => name.includes("."));
  const [{ register }] = await checkFiles(
    names.map((name) => ({ name, bytes: readFileSync(new URL(name, firm)) })),
  );
  const written = formatJsonRegisters({ registers: [register], failures: [] });
  expect(register.downloads.read.length).toBeGreaterThan(1);
  expect(only(parseJsonRegisters(written))).toEqual(register);
  expect(isValid(JSON.parse(written))).toBe(true);
});
