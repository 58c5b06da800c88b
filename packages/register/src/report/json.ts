import type { CheckedRegister, Outcome } from "../check/outcome.js";
import { failureReport, personReport, registerHeader } from "./build.js";
import { attesterRecord, failureRecord, recordHeader } from "./record.js";
import type { FailureReport } from "./report.js";
import { printableJson } from "./safe-text.js";
import { countStatuses, noCounts } from "./statuses.js";
import { TOOL_VERSION } from "./version.js";
import { type ReportWriter, writeAll } from "./writer.js";

/** The entries of a list with one for each person, without its brackets. */
function* everyone(
  checked: CheckedRegister,
  entryOf: (checked: CheckedRegister, index: number) => object,
  indent = "",
): Iterable<string> {
  for (let index = 0; index < checked.decisions.length; index++) {
    yield `${index === 0 ? "" : ","}${indent}${printableJson(entryOf(checked, index))}`;
  }
}

/** An object as JSON without its closing brace, so that one more key can follow. */
function leftOpen(value: object): string {
  return printableJson(value).slice(0, -1);
}

function* indentedRegister(checked: CheckedRegister): Iterable<string> {
  yield "\n    {";
  for (const [key, value] of Object.entries(registerHeader(checked))) {
    yield `\n      "${key}": ${printableJson(value)},`;
  }
  yield '\n      "people": [';
  yield* everyone(checked, personReport, "\n        ");
  yield "\n      ]\n    }";
}

/** A line for each person, so that a report can be searched and compared as text too. */
export function jsonWriter(): ReportWriter {
  const failures: FailureReport[] = [];
  const counts = noCounts();
  let registers = 0;
  return {
    start: `{\n  "formatVersion": 1,\n  "toolVersion": "${TOOL_VERSION}",\n  "registers": [`,
    *add(outcome) {
      if (!outcome.ok) {
        failures.push(failureReport(outcome));
        return;
      }
      if (registers++ > 0) yield ",";
      countStatuses(outcome.decisions, counts);
      yield* indentedRegister(outcome);
    },
    *end() {
      yield `${registers > 0 ? "\n  " : ""}],\n  "failures": [`;
      yield failures.map((failure) => `\n    ${printableJson(failure)}`).join(",");
      yield `${failures.length > 0 ? "\n  " : ""}],\n  "counts": ${printableJson(counts)}\n}\n`;
    },
  };
}

export function jsonLinesWriter(): ReportWriter {
  return {
    *add(outcome) {
      const common = { formatVersion: 1, toolVersion: TOOL_VERSION, ok: outcome.ok };
      if (!outcome.ok) {
        yield `${printableJson({ ...common, ...failureReport(outcome) })}\n`;
        return;
      }
      yield `${leftOpen({ ...common, ...registerHeader(outcome) })},"people":[`;
      yield* everyone(outcome, personReport);
      yield "]}\n";
    },
  };
}

export function recordWriter(): ReportWriter {
  return {
    *add(outcome) {
      if (!outcome.ok) {
        yield `${printableJson(failureRecord(outcome))}\n`;
        return;
      }
      yield `${leftOpen(recordHeader(outcome))},"attesters":[`;
      yield* everyone(outcome, attesterRecord);
      yield "]}\n";
    },
  };
}

/**
 * Writes a {@link Report} with the same bytes as `attest check --format json`.
 *
 * @example
 * ```ts
 * JSON.parse(jsonReport([])).formatVersion; // => 1
 * ```
 *
 * @public
 */
export function jsonReport(outcomes: readonly Outcome[]): string {
  return writeAll(jsonWriter(), outcomes);
}
