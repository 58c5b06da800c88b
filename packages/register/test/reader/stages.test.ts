import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { assemble, readText, type StatedRegister } from "@attest/register/stages";
import { expect, test } from "vitest";

const SOURCE = fileURLToPath(new URL("../../src", import.meta.url));
/** Each folder may import from those before it. */
const STAGES = [
  "model",
  "read",
  "formats",
  "table",
  "assemble",
  "downloads",
  "parse",
  "check",
  "draft",
  "report",
  "files",
  "node",
  "cli",
];

function importsOf(stage: string): { file: string; target: string }[] {
  const files = readdirSync(join(SOURCE, stage), { recursive: true, encoding: "utf8" });
  return files
    .filter((file) => file.endsWith(".ts") && file !== "index.ts")
    .flatMap((file) => {
      const path = join(SOURCE, stage, file);
      return [...readFileSync(path, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, to]) => ({
        file: join(stage, file),
        target: relative(SOURCE, join(dirname(path), to!)).split(sep)[0]!,
      }));
    });
}

test.each(STAGES)("%s imports from no later stage", (stage) => {
  const later = STAGES.slice(STAGES.indexOf(stage) + 1);
  const imports = importsOf(stage);
  expect(imports.length).toBeGreaterThan(0);
  expect(imports.filter(({ target }) => later.includes(target))).toEqual([]);
});

const TEXT = `## Attesters On Record
Ann   partner   cycle opened 02/03/2025
## Returns Filed
Ann   signed it in the spring
Ann   filed 12/25/2025
## Holdings And Relationships On File
## Roster Changes`;

test("a reader leaves a date open until the file has shown its order", () => {
  const file = readText(TEXT, {});
  const [listing] = (file.registers[0] as StatedRegister).statements;
  expect(listing).toMatchObject({ type: "roster", cycleOpenedOn: { dmy: "2025-03-02", mdy: "2025-02-03" } });
  expect(assemble(file, {}).registers[0]?.attesters[0]?.cycleOpenedOn).toBe("2025-02-03");
});

test("statements can be assembled again, with a fact in place of a line that was not understood", () => {
  const file = readText(TEXT, {});
  const before = structuredClone(file);
  expect(assemble(file, {}).registers[0]?.attesters[0]?.unreadable).toEqual([
    { field: "returns", detail: "line 4 was not understood" },
  ]);
  expect(file).toEqual(before);

  const stated = file.registers[0] as StatedRegister;
  stated.statements = stated.statements.map((each) =>
    each.type === "unread"
      ? {
          type: "return",
          ref: "ann",
          origin: each.origin,
          filedOn: "2025-04-01",
          coversTo: null,
          declared: null,
        }
      : each,
  );
  const [register] = assemble(file, {}).registers;
  expect(register?.diagnostics).toEqual([]);
  expect(register?.attesters[0]?.returns.map(({ filedOn }) => filedOn)).toEqual(["2025-04-01", "2025-12-25"]);
});
