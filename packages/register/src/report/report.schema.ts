import * as v from "valibot";
import { STATUSES } from "./statuses.js";

// Later releases may add keys and codes, so objects are open and a code is any text.

const date = () => v.pipe(v.string(), v.regex(/^\d{4}-\d\d-\d\d$/));
const count = () => v.pipe(v.number(), v.integer(), v.minValue(0));
const sha256 = () => v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));

const status = () => v.picklist(STATUSES);

const counts = () => v.object(Object.fromEntries(STATUSES.map((name) => [name, count()])));
const sourceLines = () =>
  v.array(v.object({ line: count(), sheet: v.optional(v.string()), text: v.string() }));

function diagnostics() {
  return v.array(
    v.object({
      code: v.string(),
      severity: v.picklist(["error", "warning"]),
      message: v.string(),
      line: v.optional(count()),
      column: v.optional(count()),
      sheet: v.optional(v.string()),
      text: v.optional(v.string()),
    }),
  );
}

function cycle() {
  return v.object({
    kind: v.picklist(["recorded", "joining", "period", "leaving"]),
    endsOn: date(),
    dueOn: date(),
    graceEndsOn: date(),
    status: status(),
    reason: v.string(),
  });
}

function person() {
  return v.object({
    ref: v.string(),
    role: v.nullable(v.string()),
    status: status(),
    gate: v.nullable(v.picklist([1, 2, 3, 4, 5])),
    reason: v.string(),
    dueOn: v.nullable(date()),
    graceEndsOn: v.nullable(date()),
    cycles: v.array(cycle()),
    findings: v.array(v.object({ code: v.string(), review: v.boolean(), sentence: v.string() })),
    explanation: v.string(),
    nextStep: v.string(),
    lines: v.array(count()),
    sourceLines: v.optional(sourceLines()),
  });
}

function register() {
  return v.object({
    source: v.string(),
    sha256: sha256(),
    engagementRef: v.string(),
    asAt: date(),
    rulebook: v.object({ id: v.string(), sha256: sha256(), illustrative: v.boolean() }),
    note: v.nullable(v.string()),
    needsOwnerReview: v.boolean(),
    notices: v.array(v.string()),
    extraction: v.optional(v.object({ model: v.string(), source: v.string(), dismissed: sourceLines() })),
    counts: counts(),
    diagnostics: diagnostics(),
    diagnosticsOmitted: count(),
    people: v.array(person()),
  });
}

function failure() {
  return v.object({
    source: v.string(),
    sha256: v.nullable(sha256()),
    engagementRef: v.nullable(v.string()),
    diagnostics: diagnostics(),
  });
}

export function reportSchema() {
  return v.object({
    formatVersion: v.literal(1),
    toolVersion: v.string(),
    registers: v.array(register()),
    failures: v.array(failure()),
    counts: counts(),
  });
}
