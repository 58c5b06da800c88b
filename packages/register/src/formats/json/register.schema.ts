import * as v from "valibot";
import { provenanceShapes } from "../../model/provenance-shapes.js";
import { factShapes } from "./shapes.js";

/** One register, a list of them, or all that came of reading some files. */
export function registerSchema(): v.GenericSchema {
  const { ownKeys, ref, role, cycleOpenedOn, unreadable, ...facts } = factShapes();
  const { provenance, failure } = provenanceShapes();
  const formatVersion = v.literal(1);
  const attester = v.object({
    ref,
    role,
    cycleOpenedOn,
    returns: v.array(facts.filedReturn),
    holdings: v.array(facts.holding),
    rosterEvents: v.array(v.union([facts.movement, facts.concession])),
    earlierRoles: v.nullish(v.array(facts.earlierRole)),
    resolutions: v.nullish(v.array(facts.resolution)),
    unreadable,
    events: v.nullish(v.array(facts.event)),
    concerns: v.nullish(v.array(facts.concern)),
  });
  // Behind `lazy`, the JSON Schema spells a register out once and refers to it.
  const entries = v.object({
    ...ownKeys,
    attesters: v.pipe(v.array(attester), v.minLength(1)),
    ...provenance.entries,
  });
  const register = v.lazy(() => entries);
  const versioned = v.intersect([v.object({ formatVersion }), register]);
  const envelope = v.object({
    formatVersion,
    registers: v.array(register),
    failures: v.optional(v.array(failure)),
  });
  return v.union([versioned, v.array(versioned), envelope]);
}
