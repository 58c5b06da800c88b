import { checkFile } from "@attest/register/files";
import { expect, test } from "vitest";
import { checkUnhashed } from "../../src/check/check.js";
import { IN_ORDER, register } from "./files.js";

test("the terminal's check differs from checkFile in nothing but the hashes", async () => {
  const undated = register().replace("2026-06-30", "");
  const bytes = Buffer.from([register({ roster: [] }), undated, register(), IN_ORDER].join("\n"));
  const [hashed, unhashed] = await Promise.all(
    [checkFile, checkUnhashed].map(async (check) =>
      (await check(bytes, { name: "a.txt" })).map((outcome) => ({
        ...outcome,
        sha256: 0,
        rulebookSha256: 0,
      })),
    ),
  );
  expect(hashed?.map(({ ok }) => ok)).toEqual([false, true, true, false]);
  expect(unhashed).toEqual(hashed);
});
