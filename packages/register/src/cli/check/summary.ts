import type { Totals } from "../../report/totals.js";
import { counted, inFigures } from "../../report/wording.js";

/** A check in one sentence. */
export function summaryOf({ registers, worklist, registersToReview, failures }: Totals): string {
  if (registers === 0) return "Nothing was checked.";
  const parts = [
    `${inFigures(worklist)} to chase`,
    `${counted(registersToReview, "register")} for owner review`,
  ];
  if (failures > 0) parts.push(`${inFigures(failures)} not checked`);
  return `${parts.join(", ")}.`;
}
