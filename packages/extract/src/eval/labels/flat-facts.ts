import { type Attester, addPeriod, type FiledReturn } from "@attest/rulebook";
import type { FlatValues } from "./label.js";

/** The `record` format writes an empty list of items as empty text. */
function declaration(text: string | null): FiledReturn["declared"] {
  return text === "" ? [] : text;
}

/** The flat values do not date the earlier return. Any earlier day gives the same status. */
function returnsOf(values: FlatValues): FiledReturn[] {
  const {
    return_filed_on: filedOn,
    return_covers_to: coversTo,
    earlier_declared_relationship: earlier,
  } = values;
  if (filedOn === null) return [];
  const latest = { filedOn, coversTo, declared: declaration(values.declared_relationship) };
  if (earlier === null) return [latest];
  return [{ filedOn: addPeriod(filedOn, { days: -1 }), coversTo, declared: declaration(earlier) }, latest];
}

/** The simplest facts that have these flat values. */
export function factsFromFlat(values: FlatValues): Attester {
  const {
    declared_relationship: relationship,
    relationship_disposed_on: disposedOn,
    roster_event: kind,
  } = values;
  return {
    ref: values.person_ref,
    role: values.role,
    cycleOpenedOn: values.cycle_opened_on,
    returns: returnsOf(values),
    holdings: relationship && disposedOn ? [{ relationship, disposedOn }] : [],
    rosterEvents: kind === "none" ? [] : [{ kind, on: null }],
  };
}
