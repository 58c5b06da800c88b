// What a rulebook can ever say. The rest is neither described nor asked of its cases.
import { type Day, toDay } from "../dates/day.js";
import type { FindingCode, Reason } from "../decision.js";
import { PLACEHOLDERS } from "../facts/items.js";
import { GATES } from "../gates/rows.js";
import type { Policy } from "../rulebook/policy.js";

/** Under `leavers` only a vacancy before tracking began excuses anybody, and no day is before this one. */
const FIRST_DAY = "1900-01-01";

function canLeaveUnstated({ nilDeclarations }: Policy): boolean {
  return !["", ...PLACEHOLDERS].every((wording) => nilDeclarations.has(wording));
}

/** Whether some facts can make this row or finding hold, whatever the rulebook then treats it as. */
export function canHold(code: Reason | FindingCode, policy: Policy): boolean {
  const { recurring, calendar } = policy;
  const roles = [...policy.roles.values()];
  const somebodyOwes = roles.some(({ due }) => due !== null);
  switch (code) {
    case "role_exempt":
      return roles.some(({ due }) => due === null);
    case "role_vacated":
      return !recurring?.leavers || recurring.trackedFrom > (toDay(FIRST_DAY) as Day);
    case "not_yet_joined":
    case "waived":
    case "unreadable_fact":
    case "roster_events_unclear":
    case "role_unknown":
    case "implausible_date":
    case "later_facts_set_aside":
      return true;
    case "new_joiner":
    case "joiner_exemption_old":
      return !recurring;
    case "cycle_not_recorded":
    case "wrong_period":
    case "cycle_old":
      return somebodyOwes && !recurring;
    case "period_not_stated":
      return somebodyOwes && !policy.periodFromFilingDay;
    case "declaration_not_stated":
      return somebodyOwes && canLeaveUnstated(policy);
    case "holidays_not_listed":
      return somebodyOwes && calendar.rollForward && calendar.holidays.size > 0;
    case "left_while_overdue":
      return somebodyOwes && !recurring?.leavers;
    case "kind_not_stated":
    case "closed":
    case "filed_before_period":
    case "declaration_withdrawn":
    case "unexpected_answer":
    case "restricted_interest":
    case "overdue_before_waiver":
      return false;
    default:
      return somebodyOwes;
  }
}

/** Whether this row can be a decision's reason. A test that is treated as a review or a note never is. */
export function canDecide(row: Reason, policy: Policy): boolean {
  return canHold(row, policy) && (policy.treat[row as FindingCode] ?? "status") === "status";
}

/** Every reason, in the order in which they are tried. */
export function allReasons(): Reason[] {
  return [...GATES.flatMap(({ rows }) => rows), "in_order"];
}
