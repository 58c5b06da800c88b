import type { RulebookData } from "../../rulebook/rulebook.js";
import type { CasesData } from "../cases/cases.js";

/** A preset as it is written, before its rulebook is parsed. */
export interface Draft {
  rulebook: RulebookData;
  cases: CasesData;
}
