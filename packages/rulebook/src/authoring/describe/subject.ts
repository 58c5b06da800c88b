import type { Policy } from "../../rulebook/policy.js";
import type { Rulebook } from "../../rulebook/rulebook.js";
import type { Markup } from "./markup.js";

/** What each section is written from: the rulebook as written, the same with its defaults, and the markup. */
export interface Subject extends Markup {
  rulebook: Rulebook;
  policy: Policy;
}
