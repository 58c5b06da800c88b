import { type Attester, findRole, type Rulebook } from "@attest/rulebook";
import type { Diagnostic } from "../model/diagnostics.js";
import { referenceKey } from "../model/references.js";

/**
 * What the roster says of somebody.
 *
 * @public
 */
export type RosterEntry = Pick<Attester, "ref" | "role" | "cycleOpenedOn">;

function roleKey(role: string | null, rulebook?: Rulebook): string | null {
  return role && (findRole(role, rulebook)?.name ?? referenceKey(role.replace(/[-_]/g, " ")));
}

/** What two entries for one person disagree about, if anything. */
export function disagreement(a: RosterEntry, b: RosterEntry, rulebook?: Rulebook): string | null {
  if (a.role !== b.role && roleKey(a.role, rulebook) !== roleKey(b.role, rulebook)) return "role";
  return a.cycleOpenedOn === b.cycleOpenedOn ? null : "cycle date";
}

export function duplicatePerson(ref: string, firstPlace: string, differing: string | null): Diagnostic {
  const cause = `${ref} is already on the roster, on ${firstPlace}`;
  return differing
    ? {
        code: "duplicate_person",
        severity: "error",
        message: `${cause}, with another ${differing}. Keep the right entry, or give two people different references.`,
      }
    : { code: "duplicate_person", severity: "warning", message: `${cause}. Remove one of the entries.` };
}
