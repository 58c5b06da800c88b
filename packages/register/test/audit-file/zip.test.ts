// Excel's own packaging is stricter than the reader in attest, so each workbook goes through a strict one.
import { registerTemplate } from "@attest/register/files";
import { xlsxReport } from "@attest/register/report";
import { TextWriter, Uint8ArrayReader, ZipReader } from "@zip.js/zip.js";
import { expect, test } from "vitest";
import { checkFirm } from "../report/firm.js";

async function partsOf(bytes: Uint8Array): Promise<string[]> {
  const options = { strictness: "strict", checkSignature: true, checkOverlappingEntry: true } as const;
  const entries = await new ZipReader(new Uint8ArrayReader(bytes), options).getEntries();
  for (const entry of entries) if (!entry.directory) await entry.getData(new TextWriter());
  return entries.map(({ filename }) => filename);
}

test.each([
  ["a report", async () => xlsxReport(await checkFirm())],
  ["a report of nothing", () => xlsxReport([])],
  ["the template", async () => (await registerTemplate("xlsx")) as Uint8Array],
])("%s is a well-formed zip", async (_, write) => {
  expect(await partsOf(await write())).toContain("[Content_Types].xml");
});

test("the reader refuses a zip whose directory disagrees with a part's header", async () => {
  const bytes = Buffer.from(await xlsxReport([]));
  bytes[bytes.indexOf("PK\x01\x02", 0, "latin1") + 8] = 0;
  await expect(partsOf(bytes)).rejects.toThrow(/ambiguous/i);
});
