import { type CheckedRegister, registerRecord } from "@attest/register/report";
import type { Attester } from "@attest/rulebook";
import { disagreements } from "./check.js";
import type { Label, PersonLabel } from "./label.js";

/**
 * A register's record as a label that passes the check. Somebody has `facts` only if their flat values cannot
 * hold what decides, and is `unlabelled` if their facts cannot either, as with a return dated after its register.
 */
export function draftLabel(checked: CheckedRegister): Label {
  const { attesters: records, ...record } = registerRecord(checked);
  const holds = (person: PersonLabel) => disagreements(person, checked, "").length === 0;
  const people = records.map((flat, at) =>
    [flat, { ...flat, facts: checked.register.attesters[at] as Attester }].find(holds),
  );
  const unlabelled = records.filter((_, at) => !people[at]).map(({ person_ref }) => person_ref);
  return {
    ...record,
    attesters: people.filter((person) => person !== undefined),
    ...(unlabelled.length > 0 && { unlabelled }),
  };
}
