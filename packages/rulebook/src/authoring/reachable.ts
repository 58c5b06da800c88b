// What a rulebook can ever say, in any of its editions. The rest is neither described nor asked of its cases.
import type { FindingCode, Reason } from "../decision.js";
import { entryFor } from "../explain/known.js";
import { PLACEHOLDERS } from "../facts/items.js";
import { treatmentOf } from "../findings/find.js";
import { WORDS } from "../findings/words.js";
import { policyOf } from "../rulebook/policy.js";
import type { Rulebook } from "../rulebook/rulebook.js";

/** Under `leavers` a vacancy before tracking began excuses somebody, and no day is before this one. */
const FIRST_DAY = "1900-01-01";

/** Whether some facts can make this row or finding hold, whatever the rulebook then treats it as. */
export function canHold(code: Reason | FindingCode, rulebook: Rulebook): boolean {
  const { nilDeclarations, periodFromFilingDay } = policyOf(rulebook);
  const { recurring, kinds, amendments = [] } = rulebook;
  const editions = [rulebook, ...amendments];
  const roles = editions.flatMap((edition) => Object.values(edition.roles ?? {}));
  const somebodyOwes = roles.some(({ due }) => due);
  const somebodyIsExempt = roles.some(({ due }) => !due);
  switch (code) {
    case "role_exempt":
      return somebodyIsExempt;
    case "role_vacated":
      return !recurring?.leavers || recurring.trackedFrom > FIRST_DAY || (somebodyIsExempt && somebodyOwes);
    case "not_yet_joined":
    case "waived":
    case "unreadable_fact":
    case "roster_events_unclear":
    case "role_unknown":
      return true;
    case "new_joiner":
      return !recurring;
    case "cycle_not_recorded":
      return somebodyOwes && !recurring;
    case "nothing_owed":
      return somebodyOwes && !!recurring && !recurring.periodsEnd;
    case "kind_not_stated":
      return somebodyOwes && !!kinds;
    case "period_not_stated":
      return somebodyOwes && !periodFromFilingDay;
    case "declaration_not_stated":
      return somebodyOwes && !["", ...PLACEHOLDERS].every((wording) => nilDeclarations.has(wording));
    default:
      return (
        entryFor(code, WORDS)?.isPossible?.(rulebook, { somebodyOwes, somebodyIsExempt }) ?? somebodyOwes
      );
  }
}

/** Whether this row can be a decision's reason. A test that is treated as a review or a note never is. */
export function canDecide(row: Reason, rulebook: Rulebook): boolean {
  return (
    canHold(row, rulebook) &&
    (!(row in WORDS) || treatmentOf(row as FindingCode, policyOf(rulebook)) === "status")
  );
}
