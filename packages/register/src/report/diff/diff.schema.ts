import * as v from "valibot";
import { STATUSES } from "../statuses.js";

function standing() {
  return v.object({
    status: v.picklist(STATUSES),
    reason: v.string(),
    dueOn: v.nullable(v.string()),
    graceEndsOn: v.nullable(v.string()),
    returnsMissing: v.number(),
    reviewFindings: v.array(v.string()),
    openMatters: v.optional(v.number()),
    explanation: v.string(),
  });
}

function changes() {
  const matter = { code: v.string(), endsOn: v.nullable(v.string()), about: v.nullable(v.string()) };
  const closing = { on: v.string(), by: v.string(), note: v.nullable(v.string()) };
  return v.array(
    v.object({
      ref: v.string(),
      name: v.optional(v.nullable(v.string())),
      engagementRef: v.string(),
      rulebookId: v.optional(v.string()),
      source: v.string(),
      before: v.nullable(standing()),
      after: v.nullable(standing()),
      goneBecause: v.optional(v.picklist(["off_roster", "register_failed", "register_absent"])),
      excusedBecause: v.optional(v.picklist(["left", "changed_role", "waived", "joiner"])),
      closed: v.optional(v.array(v.object({ ...matter, ...closing }))),
      open: v.optional(v.array(v.object(matter))),
    }),
  );
}

export function diffSchema() {
  const rulebook = v.object({ id: v.string(), sha256: v.string() });
  return v.object({
    formatVersion: v.literal(1),
    new: changes(),
    changed: changes(),
    resolved: changes(),
    gone: changes(),
    added: v.number(),
    unchanged: v.number(),
    rulebookChanges: v.array(v.object({ before: rulebook, after: rulebook })),
    warnings: v.array(v.string()),
    notices: v.array(v.string()),
  });
}
