// The part of a report that is compared, so that a report from any release can be read. Codes are any text, since it
// may be from a later release, and what an earlier release did not write is optional.
import * as v from "valibot";
import { STATUSES } from "../statuses.js";

const status = v.picklist(STATUSES);

const text = v.nullable(v.string());

const matter = v.object({
  code: v.string(),
  endsOn: text,
  about: text,
  closedBy: v.nullable(v.object({ on: v.string(), by: v.string(), note: v.optional(v.string()) })),
});

const person = v.object({
  ref: v.string(),
  name: v.optional(text),
  role: v.optional(text),
  status,
  reason: v.string(),
  dueOn: v.nullable(v.string()),
  graceEndsOn: v.nullable(v.string()),
  cycles: v.array(v.object({ status })),
  findings: v.array(v.object({ code: v.string(), review: v.boolean() })),
  matters: v.optional(v.array(matter)),
  explanation: v.string(),
});

const register = v.object({
  source: v.string(),
  sha256: v.string(),
  engagementRef: v.string(),
  asAt: v.string(),
  rulebook: v.object({ id: v.string(), sha256: v.string(), illustrative: v.boolean() }),
  readWith: v.optional(
    v.object({ dateOrder: text, timeZone: text, encoding: text, layoutSha256: text, restrictedSha256: text }),
  ),
  extraction: v.optional(v.object({ model: v.string(), source: v.string() })),
  diagnostics: v.array(v.object({ severity: v.string() })),
  people: v.array(person),
});

export const comparedReport = v.object({
  formatVersion: v.literal(1),
  registers: v.array(register),
  failures: v.array(v.object({ source: v.string(), engagementRef: v.nullish(v.string()) })),
  passedOver: v.optional(v.array(v.string())),
});

export type ComparedReport = v.InferOutput<typeof comparedReport>;
export type ComparedFailure = ComparedReport["failures"][number];
export type ComparedRegister = v.InferOutput<typeof register>;
export type ComparedPerson = v.InferOutput<typeof person>;
export type ComparedMatter = v.InferOutput<typeof matter>;
