// What applies where a rulebook is silent, and where there is none.
import type { Weekday } from "../dates/due.js";
import type { FindingCode } from "../decision.js";
import { markChecked, type Rulebook, type Treatment } from "./rulebook.js";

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

/**
 * The default rulebook. It is an illustration: not a standard, and not anybody's policy.
 *
 * @remarks
 * Engagement leads and quality reviewers owe a return 180 days after their cycle opens, and senior managers
 * and specialist advisors 365 days after. Engagement administrators are exempt. Grace is 14 days.
 *
 * @public
 */
export const IAR1: Rulebook = /* @__PURE__ */ markChecked({
  formatVersion: 1,
  id: "IAR-1",
  name: "Illustrative rulebook",
  illustrative: true,
  roles: {
    engagement_lead: { due: { days: 180 } },
    quality_reviewer: { due: { days: 180 } },
    senior_manager: { due: { days: 365 } },
    specialist_advisor: { due: { days: 365 } },
    engagement_administrator: { exempt: true },
  },
  grace: { days: 14 },
});
