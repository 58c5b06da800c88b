import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";

test("a caller's code compiles under the strictest options, and its slips do not", () => {
  const file = fileURLToPath(new URL("fixtures/callers-code.ts", import.meta.url));
  const strictest = { strict: true, exactOptionalPropertyTypes: true, noUncheckedIndexedAccess: true };
  const settings = { ...strictest, target: "es2023", lib: ["es2023"], types: [], module: "preserve" };
  const program = ts.createProgram([file], ts.convertCompilerOptionsFromJson(settings, ".").options);
  const errors = program.getSemanticDiagnostics(program.getSourceFile(file));
  expect(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"))).toEqual([]);
});
