import type { Gate, Reason } from "../decision.js";

/** Each gate's question, and its rows in the order in which they are tried. */
export const GATES: readonly { gate: Gate; question: string; rows: readonly Reason[] }[] = [
  {
    gate: 1,
    question: "Is a return required?",
    rows: ["role_exempt", "role_vacated", "new_joiner", "not_yet_joined", "waived"],
  },
  {
    gate: 2,
    question: "Does the register say enough to decide?",
    rows: [
      "unreadable_fact",
      "roster_events_unclear",
      "role_unknown",
      "cycle_not_recorded",
      "kind_not_stated",
      "period_not_stated",
      "declaration_not_stated",
    ],
  },
  { gate: 3, question: "Has a return been filed?", rows: ["no_return", "closed", "nothing_owed"] },
  {
    gate: 4,
    question: "Does it agree with the rest of the register?",
    rows: ["returns_disagree", "declared_after_disposal", "undeclared_holding"],
  },
  { gate: 5, question: "Was it in time, and for the right period?", rows: ["filed_late", "wrong_period"] },
];

/** The gate that has a row of this code, if any has. */
export function gateOf(code: string): Gate | undefined {
  return GATES.find(({ rows }) => rows.includes(code as Reason))?.gate;
}
