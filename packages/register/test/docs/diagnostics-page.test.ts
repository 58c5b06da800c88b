import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");
const found = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, code]) => code).sort();

test("the page of diagnostics has one row for each code", () => {
  const codes = found(read("../../src/model/diagnostics.ts"), /^ {2}\| "(\w+)"/gm);
  expect(codes).toContain("unreadable_line");
  expect(found(read("../../../../docs/diagnostics.md"), /^\| `(\w+)` \|/gm)).toEqual(codes);
});
