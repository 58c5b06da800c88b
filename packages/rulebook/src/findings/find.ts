// Applies the rule of every finding. A finding changes no status: it shows what the first row to hold would hide.
import type { Examination } from "../decide.js";
import type { Finding, FindingCode, MatterCode } from "../decision.js";
import type { Policy } from "../rulebook/policy.js";
import type { Treatment } from "../rulebook/rulebook.js";
import { compareText } from "../values.js";
import * as declarations from "./declarations.js";
import * as excuses from "./excuses.js";
import type { FindingRule, MatterRule } from "./finding.js";
import * as holdings from "./holdings.js";
import type { Inquiry } from "./inquiry.js";
import * as interests from "./interests.js";
import { close, isOpen, joinAlike, type Matters, type Occasion, type Raised } from "./matters.js";
import * as timing from "./timing.js";

const MATTER_RULES: Record<MatterCode, MatterRule> = {
  no_return: timing.noReturn,
  filed_late: timing.filedLate,
  wrong_period: timing.wrongPeriod,
  filed_before_period: timing.filedBeforePeriod,
  returns_disagree: declarations.returnsDisagree,
  declares_interest: declarations.declaresInterest,
  declaration_withdrawn: declarations.declarationWithdrawn,
  unexpected_answer: declarations.unexpectedAnswer,
  declared_after_disposal: holdings.declaredAfterDisposal,
  undeclared_holding: holdings.undeclaredHolding,
  unmatched_disposal: holdings.unmatchedDisposal,
  restricted_interest: interests.restrictedInterest,
  not_disposed: interests.notDisposed,
  concern_raised: interests.concernRaised,
  excused_unchecked: excuses.excusedUnchecked,
  filed_after_leaving: excuses.filedAfterLeaving,
};

const FINDING_RULES: Record<Exclude<FindingCode, MatterCode>, FindingRule> = {
  filed_in_grace: timing.filedInGrace,
  extended: timing.extended,
  holidays_not_listed: timing.holidaysNotListed,
  still_in_grace: timing.stillInGrace,
  cycle_old: timing.cycleOld,
  left_while_overdue: excuses.leftWhileOverdue,
  overdue_before_waiver: excuses.overdueBeforeWaiver,
  joiner_exemption_old: excuses.joinerExemptionOld,
  implausible_date: excuses.implausibleDate,
  later_facts_set_aside: excuses.laterFactsSetAside,
};

const MATTER_ENTRIES = /* @__PURE__ */ Object.entries(MATTER_RULES) as [MatterCode, MatterRule][];
const FINDING_ENTRIES = /* @__PURE__ */ Object.entries(FINDING_RULES) as [FindingCode, FindingRule][];

export function defaultTreatment(code: FindingCode | MatterCode): FindingRule["treat"] {
  return (MATTER_RULES[code as MatterCode] ?? FINDING_RULES[code as keyof typeof FINDING_RULES]).treat;
}

export function treatmentOf(code: FindingCode | MatterCode, { treat, schedule }: Policy): Treatment {
  const treatment = treat[code as FindingCode] ?? defaultTreatment(code);
  if (treatment !== "lapse") return treatment;
  return schedule.reviewsLapses ? "review" : "note";
}

/** Every matter, open or closed. */
export function findMatters(inquiry: Inquiry): Matters {
  const { policy, resolutions, asAt } = inquiry.person;
  const raised: Raised[] = [];
  for (const [code, rule] of MATTER_ENTRIES) {
    rule.find(inquiry, ({ endsOn = null, about, since, grounds = [], isGoverning = false }: Occasion) => {
      const treatment = treatmentOf(code, policy);
      raised.push({
        code,
        endsOn,
        about: about ?? null,
        since,
        grounds,
        isGoverning,
        treatment,
        closedBy: null,
      });
    });
  }
  const matters = joinAlike(raised);
  const closable = matters.filter((matter) => canBeClosed(matter, inquiry));
  if (resolutions.length > 0) close(closable, resolutions, asAt);
  return matters;
}

export function canBeClosed({ code }: Raised, inquiry: Inquiry): boolean {
  return MATTER_RULES[code].canClose?.(inquiry) ?? true;
}

/** No reminder resolves a contradiction, so one that another row hid still goes to the owner. A lapse may not. */
function needsReview({ code, treatment }: Raised, { schedule }: Policy): boolean {
  if (treatment !== "status") return treatment === "review";
  return schedule.reviewsLapses || (code !== "filed_late" && code !== "wrong_period");
}

export function findingsOf(examination: Examination): Finding[] {
  const { person, matters, verdict } = examination;
  const findings: Finding[] = [];
  for (const [code, rule] of FINDING_ENTRIES)
    if (rule.holds(examination))
      findings.push({ code, review: treatmentOf(code, person.policy) === "review" });

  // A matter is also the finding of its code. That stays when all its matters are closed, but needs no review.
  for (const matter of matters) {
    const { code } = matter;
    if (code === "no_return" || code === verdict.reason) continue;
    const review = isOpen(matter) && needsReview(matter, person.policy);
    const last = findings.at(-1);
    if (last?.code === code) last.review ||= review;
    else findings.push({ code, review });
  }
  return findings.sort((a, b) => compareText(a.code, b.code));
}
