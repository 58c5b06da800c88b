import type { Weekday } from "../dates/calendar.js";
import type { FindingCode } from "../decision.js";
import type { Treatment } from "./rulebook.js";

export const DEFAULT_WEEKEND: readonly Weekday[] = ["saturday", "sunday"];

export const DEFAULT_NIL_DECLARATIONS: readonly string[] = [
  "no interests to report",
  "no reportable interests",
  "no interests",
  "nothing to declare",
  "nothing to report",
  "none",
  "nil",
  "n/a",
];

export const DEFAULT_TREATMENTS: Readonly<Record<FindingCode, Treatment>> = {
  returns_disagree: "status",
  declared_after_disposal: "status",
  undeclared_holding: "review",
  filed_late: "status",
  wrong_period: "status",
  unmatched_disposal: "review",
  declares_interest: "note",
  filed_in_grace: "note",
  extended: "note",
  holidays_not_listed: "note",
  still_in_grace: "note",
  cycle_old: "review",
  left_while_overdue: "note",
  joiner_exemption_old: "review",
  implausible_date: "review",
  later_facts_set_aside: "note",
  filed_before_period: "review",
  declaration_withdrawn: "review",
  unexpected_answer: "review",
  restricted_interest: "review",
  overdue_before_waiver: "note",
};
