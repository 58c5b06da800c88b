// A plain sheet that gives each person's name beside their ID.
import { checkFiles } from "@attest/register/files";
import { buildReport, headlineOf } from "@attest/register/report";
import { expect, test } from "vitest";

const HEADER = "Staff ID,Name,role,cycle opened,filed,covers to,declared";
const listed = (name) => `1,${name},senior_manager,2025-01-01,,,`;
const check = (...sheets) =>
  checkFiles(
    sheets.map((rows, at) => ({ name: `${at}.csv`, bytes: Buffer.from([HEADER, ...rows, ""].join("\n")) })),
    { asAt: "2026-06-01" },
  );

test.each([
  ["Bo Roe", 2],
  ["LEE Ann", 1],
])("Ann Lee's ID on another sheet, as %s, makes %i to chase", async (name, toChase) => {
  expect(headlineOf(await check([listed("Ann Lee")], [listed(name)]))).toMatchObject({ toChase });
});

test.each([
  ["Lee Ann", "satisfied"],
  ["A Lee", "satisfied"],
  ["", "satisfied"],
  ["Bo Roe", "not_determinable"],
  ["pp Ann Lee", "not_determinable"],
  ["Not signing", "not_determinable"],
])("a return under her ID and the name %j leaves her %s", async (name, status) => {
  const report = buildReport(await check([listed("Ann Lee"), `1,${name},,,2025-12-01,2026-06-01,none`]));
  expect(report.registers[0].people).toMatchObject([{ name: "Ann Lee", status }]);
});
