// A firm's own policy, from strict TypeScript. Run it with: npx tsx examples/decide/typescript.ts
import {
  type Attester,
  type Decision,
  decide,
  defineRulebook,
  explain,
  history,
  isOnWorklist,
} from "@attest/rulebook";

const rulebook = defineRulebook({
  formatVersion: 1,
  id: "QUARTERLY-1",
  roles: { analyst: { due: { days: 30 } } },
  grace: { days: 0 },
  recurring: { periodsEnd: ["03-31", "06-30", "09-30", "12-31"], trackedFrom: "2026-01-01" },
});

// The second quarter's return does not hide that the first was never filed.
const analyst: Attester = {
  ref: "P-1003",
  role: "Analyst",
  cycleOpenedOn: null,
  returns: [{ filedOn: "2026-07-10", coversTo: "2026-06-30", declared: [] }],
  holdings: [],
  rosterEvents: [],
};

const options = { asAt: "2026-08-01", rulebook };
const decision: Decision = decide(analyst, options);
if (isOnWorklist(decision))
  console.log(`${decision.ref} is ${decision.status}.\n${explain(decision).summary}`);
for (const { endsOn, outcome } of history(analyst, options))
  console.log(`The period to ${endsOn}: ${outcome}`);
