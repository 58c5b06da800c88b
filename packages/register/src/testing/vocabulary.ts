import type { IsoDate } from "@attest/rulebook";
import type { Random } from "./random.js";

/** IAR-1, stated again: a label must not learn its due date from the code that it is there to check. */
export const ROLES = [
  { role: "engagement_lead", days: 180 },
  { role: "quality_reviewer", days: 180 },
  { role: "senior_manager", days: 365 },
  { role: "specialist_advisor", days: 365 },
];
export const EXEMPT_ROLE = "engagement_administrator";
export const GRACE_DAYS = 14;

export const UNKNOWN_ROLES = ["secondee", "contractor", "observer"];

export const NIL_DECLARATIONS = ["no interests to report", "no reportable interests", "nothing to declare"];

export const INTERESTS = [
  "units in a property fund",
  "a loan from a client bank",
  "shares in Société Lumière",
  "a brother-in-law in the client’s treasury team",
  "a seat on the board of a housing charity",
  "bonds of Harbour & Vale Shipping",
  "a pension with a former employer that is now a client",
  "a deposit of £12,500 with Müller Privatbank",
];

const GIVEN_NAMES = [
  "Zoë",
  "José",
  "Amara",
  "Li",
  "Søren",
  "Priya",
  "Tomás",
  "Hana",
  "Idris",
  "Noor",
  "Wren",
];
const FAMILY_NAMES = ["O’Neill", "García", "Okafor", "Wei", "Brandt", "Nair", "Lévy", "Sato", "Hale-Reyes"];
const NAMES = GIVEN_NAMES.flatMap((given) => FAMILY_NAMES.map((family) => `${given} ${family}`));

function addressOf(name: string): string {
  const plain = name.toLowerCase().replace("ø", "o").normalize("NFD");
  return `${plain.replace(/[^a-z -]/g, "").replace(" ", ".")}@example.com`;
}

export function staffNumbers(people: number, random: Random): string[] {
  const first = random.between(1000, 8999);
  return Array.from({ length: people }, (_, index) => `P-${first + index}`);
}

/** References for one roster, no two alike: staff numbers, names or e-mail addresses. */
export function references(people: number, random: Random): string[] {
  if (people > NAMES.length || random.oneIn(2)) return staffNumbers(people, random);
  const names = random.shuffled(NAMES).slice(0, people);
  return random.oneIn(3) ? names.map(addressOf) : names;
}

const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);

/** The pieces from which a date is spelt. */
export interface DateParts {
  yyyy: string;
  yy: string;
  mm: string;
  dd: string;
  m: number;
  d: number;
  /** `1st`, `22nd`. */
  nth: string;
  month: string;
  mon: string;
}

export function partsOf(date: IsoDate): DateParts {
  const [yyyy, mm, dd] = date.split("-") as [string, string, string];
  const [m, d] = [Number(mm), Number(dd)];
  const month = MONTHS[m - 1] as string;
  const suffix = d >= 11 && d <= 13 ? "th" : (["th", "st", "nd", "rd"][d % 10] ?? "th");
  return { yyyy, yy: yyyy.slice(2), mm, dd, m, d, nth: `${d}${suffix}`, month, mon: month.slice(0, 3) };
}

export function inWords(role: string): string {
  return role.replaceAll("_", " ");
}

export function titleCase(text: string): string {
  return text.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}
