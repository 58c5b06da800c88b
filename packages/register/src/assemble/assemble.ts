// From statements to registers. Whatever the format, this settles the order of day and month, who is who,
// which of two entries stands, and what each error does to the people whom it may concern.
import type { Diagnostic } from "../model/diagnostics.js";
import { DiagnosticLog } from "../model/floods.js";
import type { ReadOptions } from "../model/options.js";
import { located, placeName } from "../model/place.js";
import { readUnder } from "../model/read-under.js";
import type { ParseResult, Register } from "../model/register.js";
import { failed } from "../model/results.js";
import type { DateEvidence, Provenance, StatedFile, StatedRegister } from "../model/statement.js";
import { type Assembled, Assembly } from "./assembly.js";

/** The error for a file that has a date which could be either of two days, and does not show which. */
export function ambiguity({ either, dmy, mdy }: DateEvidence): Diagnostic[] {
  if (!either || Boolean(dmy) !== Boolean(mdy)) return [];
  const evidence =
    dmy && mdy
      ? `the file has both "${dmy.text}" on ${placeName(dmy.place)} and "${mdy.text}" on ${placeName(mdy.place)}`
      : "no other date in the file shows which";
  const message = `"${either.text}" could be day first or month first, and ${evidence}. Give the date order, or write the dates as yyyy-mm-dd.`;
  return [located({ code: "ambiguous_date", severity: "error", message }, either.place)];
}

/** Puts back what an earlier reading found, ahead of anything that is wrong with the file itself. */
function withProvenance(register: Register, provenance: Provenance): Register {
  const { source = register.source, listed, factLines, people, extraction } = provenance;
  const log = new DiagnosticLog();
  for (const diagnostic of [...(provenance.diagnostics ?? []), ...register.diagnostics]) log.add(diagnostic);
  // These go by position, so they hold only while everybody is still in their place.
  const holds = ({ length }: readonly unknown[]) => length === listed && register.attesters.length === listed;
  return {
    ...register,
    source,
    ...(factLines && holds(factLines) && { factLines }),
    ...(people && holds(people) && { people }),
    diagnostics: log.diagnostics,
    diagnosticsOmitted: (provenance.diagnosticsOmitted ?? 0) + register.diagnosticsOmitted + log.omitted,
    ...(extraction && { extraction }),
  };
}

/** One register, from statements whose dates are known to show their order. The statements are not changed. */
export function assembleRegister(stated: StatedRegister, options: ReadOptions): Assembled {
  const { statements, omitted = 0, provenance, headers, sources, resolutionSheet, downloads } = stated;
  const result = new Assembly(statements, options).finish();
  if (!result.ok) return result;
  const { register } = result;
  readUnder.set(register.attesters, options);
  register.diagnosticsOmitted += omitted;
  if (headers) register.headers = headers;
  if (sources) register.sources = sources;
  if (resolutionSheet) register.resolutionSheet = resolutionSheet;
  if (downloads) register.downloads = downloads;
  return provenance ? { ok: true, register: withProvenance(register, provenance) } : result;
}

/** The registers that a file states, and its failures. The statements are not changed. */
export function assemble(file: StatedFile, options: ReadOptions): ParseResult {
  const ambiguities = file.dates.flatMap(ambiguity);
  const result: ParseResult = { registers: [], failures: [] };
  for (const stated of ambiguities.length > 0 ? [failed(options, ...ambiguities)] : file.registers) {
    const assembled = stated.ok ? assembleRegister(stated, options) : stated;
    if (assembled.ok) result.registers.push(assembled.register);
    else {
      const { source, engagementRef, diagnostics } = assembled;
      result.failures.push({ source, engagementRef, diagnostics });
    }
  }
  return result;
}
