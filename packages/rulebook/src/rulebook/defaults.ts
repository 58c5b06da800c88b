// What applies where a rulebook is silent, and where there is none.
import type { Weekday } from "../dates/due.js";
import { markChecked, type Rulebook } from "./rulebook.js";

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

/**
 * The default rulebook. It is an illustration: not a standard, and not anybody's policy.
 *
 * @remarks
 * Engagement leads and quality reviewers owe a return 180 days after their cycle opens, and senior managers
 * and specialist advisors 365 days after. Engagement administrators are exempt. Grace is 14 days.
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
