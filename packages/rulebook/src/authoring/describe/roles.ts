import type { YearlyDay } from "../../dates/yearly.js";
import { dueInWords, listed, yearlyDayInWords } from "../../explain/phrases.js";
import type { RoleRule } from "../../rulebook/rulebook.js";
import type { Subject } from "./subject.js";

export function periodEndsInWords(days: readonly YearlyDay[]): string {
  return listed([...new Set(days)].sort().map(yearlyDayInWords));
}

function duty({ due, periodsEnd }: RoleRule, { policy }: Subject): string {
  if (!due) return "exempt, and owes no return.";
  const when = `a return is due ${due.on ? "on " : ""}${dueInWords(due)}`;
  if (!policy.recurring) return `${when} their cycle opens.`;
  const ownEnds = periodsEnd ? ` This role's own periods end on ${periodEndsInWords(periodsEnd)}.` : "";
  return `${when} each period ends.${ownEnds}`;
}

function roleInWords(name: string, role: RoleRule, subject: Subject): string {
  const { quote } = subject;
  const aliases = role.aliases?.length ? ` (also called ${listed(role.aliases.map(quote), "or")})` : "";
  return `${quote(name)}${aliases}: ${duty(role, subject)}`;
}

export function rolesSection(subject: Subject): string[] {
  const { rulebook, heading, list, paragraph } = subject;
  return [
    heading("Who owes a return", 2),
    list(Object.entries(rulebook.roles).map(([name, role]) => roleInWords(name, role, subject))),
    paragraph(
      "Any other role is unknown, and is never taken to be exempt. In a role's name, letter case makes no difference, and a space, a hyphen and an underscore are alike.",
    ),
  ];
}
