// The dates alone, and then a decision, from CommonJS. Run it with: node examples/decide/commonjs.cjs
const { decide, dueDates, explain } = require("@attest/rulebook");

const role = "senior_manager";
const cycleOpenedOn = "2025-06-20";
const { dueOn, graceEndsOn } = dueDates({ role, from: cycleOpenedOn });
console.log(`Due on ${dueOn}, with grace to ${graceEndsOn}.`);

const attester = { ref: "P-1002", role, cycleOpenedOn, returns: [], holdings: [], rosterEvents: [] };
const decision = decide(attester, { asAt: "2026-06-30" });
const { nextStep, notice } = explain(decision);
console.log(`${decision.ref} is ${decision.status}.\n${nextStep}\n${notice}`);
