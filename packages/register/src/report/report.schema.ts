import * as v from "valibot";
import { provenanceShapes } from "../model/provenance-shapes.js";
import { STATUSES } from "./statuses.js";

// Later releases may add keys and codes, so objects are open and a code is any text.
// Reports of earlier releases must still fit, so a key that they lack is optional.

const date = v.pipe(v.string(), v.regex(/^\d{4}-\d\d-\d\d$/));
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const sha256 = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));

const status = v.picklist(STATUSES);

const counts = v.object(Object.fromEntries(STATUSES.map((name) => [name, count])));
const textOrNull = v.nullable(v.string());
const cycleDates = {
  kind: v.string(),
  event: v.optional(v.string()),
  endsOn: date,
  dueOn: date,
  graceEndsOn: date,
};
const owedReturns = v.array(v.object({ ...cycleDates, daysOverdue: count }));

const { entries: read } = provenanceShapes().provenance;
const sourceLines = v.unwrap(read.headers);
const diagnostics = v.unwrap(read.diagnostics);

const resolution = v.object({
  on: date,
  by: v.string(),
  note: v.optional(v.string()),
  until: v.nullish(date),
});

const matter = v.object({
  code: v.string(),
  endsOn: v.nullable(date),
  about: textOrNull,
  since: v.nullable(date),
  closedBy: v.nullable(resolution),
  sentence: v.string(),
  closure: textOrNull,
});

const headline = v.object({
  toChase: count,
  notDecided: count,
  forReview: count,
  comingDue: v.optional(count),
  sentence: v.string(),
});

const readWith = v.object({
  dateOrder: textOrNull,
  timeZone: textOrNull,
  encoding: textOrNull,
  layoutSha256: v.nullable(sha256),
  restrictedSha256: v.nullable(sha256),
});

const source = v.object({
  file: v.string(),
  sheet: textOrNull,
  sha256,
  rows: count,
  read: count,
  dropped: count,
  notUnderstood: count,
});

const person = v.object({
  ref: v.string(),
  name: v.optional(textOrNull),
  details: v.optional(v.record(v.string(), v.string())),
  role: textOrNull,
  roleAsWritten: v.optional(textOrNull),
  status,
  gate: v.nullable(v.picklist([1, 2, 3, 4, 5])),
  reason: v.string(),
  dueOn: v.nullable(date),
  graceEndsOn: v.nullable(date),
  cycles: v.array(v.object({ ...cycleDates, status, reason: v.string() })),
  owed: v.optional(owedReturns),
  comingDue: v.optional(owedReturns),
  matters: v.optional(v.array(matter)),
  findings: v.array(v.object({ code: v.string(), review: v.boolean(), sentence: v.string() })),
  explanation: v.string(),
  nextStep: v.string(),
  remedy: v.optional(textOrNull),
  cautions: v.optional(v.array(v.string())),
  lines: v.array(count),
  sourceLines: v.optional(sourceLines),
});

const register = v.object({
  source: v.string(),
  sha256,
  engagementRef: v.string(),
  asAt: date,
  rulebook: v.object({ id: v.string(), sha256, illustrative: v.boolean() }),
  readWith: v.optional(readWith),
  sources: v.optional(v.array(source)),
  note: textOrNull,
  needsOwnerReview: v.boolean(),
  notices: v.array(v.string()),
  extraction: v.optional(v.object({ model: v.string(), source: v.string(), dismissed: sourceLines })),
  headline: v.optional(headline),
  counts,
  diagnostics,
  diagnosticsOmitted: count,
  people: v.array(person),
});

const failure = v.object({
  source: v.string(),
  sha256: v.nullable(sha256),
  engagementRef: v.nullable(v.string()),
  diagnostics,
});

export function reportSchema() {
  return v.object({
    formatVersion: v.literal(1),
    toolVersion: v.string(),
    registers: v.array(register),
    failures: v.array(failure),
    counts,
    headline: v.optional(headline),
    passedOver: v.optional(v.array(v.string())),
    downloads: read.downloads,
  });
}

/** As much of a report as the diff compares. The rest is let go as the report is read, and may be of any release. */
export const comparedReport = v.object({
  formatVersion: v.literal(1),
  registers: v.array(
    v.object({
      ...v.pick(register, ["source", "sha256", "engagementRef", "asAt", "rulebook", "readWith", "extraction"])
        .entries,
      diagnostics: v.array(v.object({ severity: v.string() })),
      people: v.array(
        v.pick(person, [
          "ref",
          "name",
          "role",
          "status",
          "reason",
          "dueOn",
          "graceEndsOn",
          "cycles",
          "findings",
          "matters",
          "explanation",
        ]),
      ),
    }),
  ),
  failures: v.array(v.pick(failure, ["source", "engagementRef"])),
  passedOver: v.optional(v.array(v.string())),
});

export type ComparedReport = v.InferOutput<typeof comparedReport>;
export type ComparedFailure = ComparedReport["failures"][number];
export type ComparedRegister = ComparedReport["registers"][number];
export type ComparedPerson = ComparedRegister["people"][number];
export type ComparedMatter = v.InferOutput<typeof matter>;
