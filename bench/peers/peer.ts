// What the peers share. A peer applies IAR-1 to well-formed facts: unlike `decide()`, it checks no fact,
// looks for no finding and keeps no evidence.
import type { Attester, Reason, Status } from "@attest/rulebook";

export interface Answer {
  status: Status;
  reason: Reason;
  dueOn: string | null;
}

export type Peer = (attester: Attester, asAt: string) => Answer;

export const DUE_DAYS: Record<string, number> = {
  engagement_lead: 180,
  quality_reviewer: 180,
  senior_manager: 365,
  specialist_advisor: 365,
};
export const EXEMPT_ROLE = "engagement_administrator";
export const GRACE_DAYS = 14;

const NIL = new Set([
  "no interests to report",
  "no reportable interests",
  "no interests",
  "nothing to declare",
  "nothing to report",
  "none",
  "nil",
  "n/a",
]);

export function itemsOf(text: string | string[] | null): string[] {
  const parts = Array.isArray(text) ? text : (text ?? "").split(";");
  return parts
    .map((part) => part.trim().toLowerCase())
    .filter((part) => part !== "" && !NIL.has(part))
    .sort();
}
