import { explain, illustrativeNotice, type Rulebook } from "@attest/rulebook";
import {
  type CaseResult,
  type CasesData,
  parseCases,
  type RulebookTestResult,
  testRulebook,
} from "@attest/rulebook/authoring";
import { counted, inFigures } from "@attest/rulebook/internal";
import { CommandError, EXIT, type Io } from "../../node/command.js";
import { readJsonFile } from "../../node/json-file.js";
import { loadRulebook } from "../../node/options.js";
import { writeOutput } from "../../node/output.js";
import { printable } from "../../report/safe-text.js";

async function loadCases(path: string): Promise<CasesData> {
  const result = parseCases(await readJsonFile(path, "cases file"));
  if (result.ok) return result.cases;
  throw new CommandError(
    `The cases file ${path} has ${counted(result.problems.length, "problem")}, so no case was run.`,
    result.problems.map(({ path: within, message }) => `${within || "the whole file"}: ${message}`),
  );
}

function failureLines({ name, differences, decision }: CaseResult, index: number): string[] {
  const { summary, arithmetic, findings } = explain(decision);
  const why = [summary, ...arithmetic, ...findings.map(({ sentence }) => sentence)];
  return [
    `FAILED cases[${index}]: ${name}`,
    ...differences.map(({ key, expected, got }) => `  ${key}: expected ${expected}, got ${got}`),
    `  Why it is ${decision.status} (${decision.reason}) as at ${decision.asAt}:`,
    ...why.map((sentence) => `    ${sentence}`),
    "",
  ];
}

function reachLines({
  unreachedRoles,
  unreachedReasons,
  unreachedAmendments = [],
  unreachedEvents = [],
}: RulebookTestResult): string[] {
  const lines = Object.entries({
    Roles: unreachedRoles,
    "Gate rows": unreachedReasons,
    Amendments: unreachedAmendments.map((from) => `from ${from}`),
    Events: unreachedEvents,
  }).flatMap(([what, names]) =>
    names.length > 0 ? [`${what} that no case reached: ${names.join(", ")}`] : [],
  );
  return lines.length > 0
    ? lines
    : ["The cases reach every role, and every gate row that this rulebook has."];
}

function reportLines(rulebook: Rulebook, outcome: RulebookTestResult): string[] {
  const { results } = outcome;
  const passes = results.filter(({ passed }) => passed).length;
  const notice = illustrativeNotice(rulebook);
  return [
    ...results.flatMap((result, index) => (result.passed ? [] : failureLines(result, index))),
    `Rulebook ${rulebook.id}: ${inFigures(passes)} of ${counted(results.length, "case")} passed.`,
    ...reachLines(outcome),
    ...(notice ? [notice] : []),
  ];
}

export async function test(rulebookPath: string, casesPath: string, io: Io): Promise<void> {
  const rulebook = await loadRulebook(rulebookPath);
  const outcome = testRulebook(rulebook, await loadCases(casesPath));
  await writeOutput(`${reportLines(rulebook, outcome).map(printable).join("\n")}\n`, {}, io);
  if (!outcome.passed) io.exitCode = EXIT.matched;
}
