import type { CheckedRegister, Outcome } from "../check/outcome.js";
import type { Downloads } from "../model/downloads.js";
import { failureReport, passedOverIn, personReport, registerHeader, reportEnding } from "./build.js";
import { attesterRecord, failureRecord, recordHeader } from "./record.js";
import { entriesOf, type PersonEntry, type ReportOptions } from "./row.js";
import { printableJson } from "./safe-text.js";
import { TOOL_VERSION } from "./version.js";
import { type ReportWriter, writeAll } from "./writer.js";

/** The entries of a list with one for each person, without its brackets. */
function* everyone(
  checked: CheckedRegister,
  options: ReportOptions,
  project: (entry: PersonEntry, options: ReportOptions) => object,
  indent = "",
): Iterable<string> {
  for (const entry of entriesOf([checked], options)) {
    yield `${entry.index === 0 ? "" : ","}${indent}${printableJson(project(entry, options))}`;
  }
}

/** An object as JSON without its closing brace, so that one more key can follow. */
function leftOpen(value: object): string {
  return printableJson(value).slice(0, -1);
}

function* indentedRegister(checked: CheckedRegister, options: ReportOptions): Iterable<string> {
  yield "\n    {";
  for (const [key, value] of Object.entries(registerHeader(checked, options))) {
    yield `\n      "${key}": ${printableJson(value)},`;
  }
  yield '\n      "people": [';
  yield* everyone(checked, options, personReport, "\n        ");
  yield "\n      ]\n    }";
}

/** A line for each person, so that a report can be searched and compared as text too. */
export function jsonWriter(options: ReportOptions): ReportWriter {
  let registers = 0;
  return {
    start: `{\n  "formatVersion": 1,\n  "toolVersion": "${TOOL_VERSION}",\n  "registers": [`,
    *add(outcome) {
      if (!outcome.ok) return;
      if (registers++ > 0) yield ",";
      yield* indentedRegister(outcome, options);
    },
    *end(tally) {
      yield registers > 0 ? "\n  ]" : "]";
      for (const [key, value] of Object.entries(reportEnding(tally)))
        yield `,\n  "${key}": ${printableJson(value)}`;
      yield "\n}\n";
    },
  };
}

export function jsonLinesWriter(options: ReportOptions): ReportWriter {
  let given: Downloads | undefined;
  return {
    *add(outcome) {
      const common = {
        formatVersion: 1,
        toolVersion: TOOL_VERSION,
        ok: outcome.ok,
        ...passedOverIn(options),
      };
      if (!outcome.ok) {
        yield `${printableJson({ ...common, ...failureReport(outcome) })}\n`;
        return;
      }
      const downloads = given ? undefined : outcome.register.downloads;
      given ??= downloads;
      yield `${leftOpen({ ...common, downloads, ...registerHeader(outcome, options) })},"people":[`;
      yield* everyone(outcome, options, personReport);
      yield "]}\n";
    },
  };
}

export function recordWriter(options: ReportOptions): ReportWriter {
  return {
    *add(outcome) {
      if (!outcome.ok) {
        yield `${printableJson(failureRecord(outcome, options))}\n`;
        return;
      }
      yield `${leftOpen(recordHeader(outcome, options))},"attesters":[`;
      yield* everyone(outcome, options, attesterRecord);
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
 */
export function jsonReport(outcomes: readonly Outcome[], options: ReportOptions = {}): string {
  return writeAll(jsonWriter(options), outcomes, options);
}
