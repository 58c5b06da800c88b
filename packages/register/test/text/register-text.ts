import { type ParseResult, parseRegisters, type ReadOptions, type Register } from "@attest/register";
import { expect } from "vitest";

const PEOPLE =
  "P-1   senior_manager   cycle opened 2025-01-10\nP-2   engagement_lead   cycle opened 2025-06-02";

/** A register with the given sections. With two people, the first return is on line 6. */
export function text({
  roster = PEOPLE,
  returns = "none",
  holdings = "none",
  changes = "none",
  above = "",
  below = "",
} = {}) {
  return [
    `${above}## Attesters On Record`,
    roster,
    "",
    "## Returns Filed",
    returns,
    "## Holdings And Relationships On File",
    holdings,
    "## Roster Changes",
    `${changes}\n${below}`,
  ].join("\n");
}

export type Sections = Parameters<typeof text>[0];

export function only({ registers, failures }: ParseResult): Register {
  expect(failures).toEqual([]);
  expect(registers).toHaveLength(1);
  return registers[0]!;
}

export function read(sections: Sections, options?: ReadOptions): Register {
  return only(parseRegisters(text(sections), options));
}

export function readClean(sections: Sections, options?: ReadOptions): Register {
  const register = read(sections, options);
  expect(register.diagnostics).toEqual([]);
  expect(register.attesters.filter((attester) => "unreadable" in attester)).toEqual([]);
  return register;
}

/** Who has which fields unreadable, as "P-1 returns". */
export function unreadable({ attesters }: Register): string {
  const fields = attesters.flatMap(({ ref, unreadable }) =>
    (unreadable ?? []).map(({ field }) => `${ref} ${field}`),
  );
  return [...new Set(fields)].join(", ");
}

export function places({ diagnostics }: Pick<Register, "diagnostics">): string {
  const place = ({ line, column }: Register["diagnostics"][0]) => (line ? ` ${line}:${column}` : "");
  return diagnostics
    .map((each) => `${each.severity === "warning" ? "warning " : ""}${each.code}${place(each)}`)
    .join(", ");
}

/** All the words that a user is given about a register. */
export function wording({
  diagnostics,
  attesters = [],
}: Pick<Register, "diagnostics"> & Partial<Register>): string[] {
  const details = attesters.flatMap(({ unreadable }) => (unreadable ?? []).map(({ detail }) => detail));
  return [...diagnostics.map(({ message }) => message), ...new Set(details)];
}
