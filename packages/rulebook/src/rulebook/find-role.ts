import { policyOf, roleNamed } from "./policy.js";
import type { Rulebook } from "./rulebook.js";

/**
 * The role that some text names, by its name or an alias, compared as {@link decide} compares it.
 *
 * @param text - A role as a register writes it.
 * @param rulebook - By default, {@link IAR1}.
 * @returns The rulebook's name for the role and whether it is exempt, or `null` if it has no such role.
 *
 * @example
 * ```ts
 * findRole("Senior Manager"); // => { name: "senior_manager", exempt: false }
 * findRole("senoir manager"); // => null
 * ```
 *
 * @public
 */
export function findRole(text: string, rulebook?: Rulebook): { name: string; exempt: boolean } | null {
  const role = roleNamed(text, policyOf(rulebook));
  return role && { name: role.name, exempt: role.due === null };
}
