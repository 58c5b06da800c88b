import type { RulebookData } from "../rulebook/rulebook.js";

/**
 * The words that must go with any output made with an illustrative rulebook, or `null` for a firm's own.
 *
 * @example
 * ```ts
 * illustrativeNotice(IAR1); // => "Rulebook IAR-1 is illustrative. It is not a standard, advice or anybody's policy."
 * ```
 *
 * @public
 */
export function illustrativeNotice(rulebook: Pick<RulebookData, "id" | "illustrative">): string | null {
  if (!rulebook.illustrative) return null;
  return `Rulebook ${rulebook.id} is illustrative. It is not a standard, advice or anybody's policy.`;
}
