import { markChecked, type Rulebook } from "./rulebook.js";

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
