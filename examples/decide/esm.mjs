// decide() from an ES module. Run it with: node examples/decide/esm.mjs
import { decide, explain } from "@attest/rulebook";

const attester = {
  ref: "P-1001",
  role: "engagement_lead",
  cycleOpenedOn: "2025-11-03",
  returns: [{ filedOn: "2026-05-06", coversTo: "2026-05-31", declared: "units in a property fund" }],
  holdings: [{ relationship: "units in a property fund", disposedOn: "2026-03-01" }],
  rosterEvents: [],
};

const decision = decide(attester, { asAt: "2026-06-30" });
const { summary, nextStep, notice } = explain(decision);
console.log(`${decision.ref} is ${decision.status}.\n${summary}\n${nextStep}\n${notice}`);
