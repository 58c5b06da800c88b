// A small firm, whose exports each test changes in one way.
import { type Layout, parseLayout, type Source } from "@attest/register";
import { type CheckedRegister, type CheckOptions, checkFiles, type Outcome } from "@attest/register/files";
import { defineRulebook } from "@attest/rulebook";

export const POLICY = {
  formatVersion: 1,
  id: "QTR",
  grace: { days: 0 },
  roles: { analyst: { due: { days: 30 } }, partner: { due: { days: 10 } }, clerk: { exempt: true } },
  recurring: { periodsEnd: ["03-31", "06-30", "09-30", "12-31"], trackedFrom: "2026-01-01" },
} as const;
export const RULEBOOK = defineRulebook(POLICY);

export const STAFF: Source = {
  file: "staff*.csv",
  columns: {
    person: "ID",
    name: "Name",
    "also known as": "Email",
    role: "Title",
    joined: "Hired",
    left: "Left",
  },
};
export const FORM: Source = {
  file: "form.*",
  columns: { person: "Email", filed: "Signed" },
  fixed: { declared: "none", "covers to": "2026-03-31" },
};

export const csv = (...lines: string[]) => `${lines.join("\n")}\n`;
export const staff = (...more: string[]) =>
  csv(
    "ID,Name,Email,Title,Hired,Left",
    "001,Ann Lund,ann@x.example,analyst,2020-01-06,",
    "002,Bo Pell,bo@x.example,analyst,2020-01-06,",
    "003,Cy Shah,cy@x.example,analyst,2020-01-06,",
    ...more,
  );
export const form = (...more: string[]) => csv("Email,Signed", "ann@x.example,2026-04-15", ...more);

export type Files = Record<string, string | Uint8Array | undefined>;

/** Checks the firm as at 2026-05-15. A file that is `undefined` is left out. */
export function check(
  files: Files = {},
  sources: Source[] = [STAFF, FORM],
  options: CheckOptions = {},
  more: Partial<Layout> = {},
): Promise<Outcome[]> {
  const parsed = parseLayout({ formatVersion: 1, engagement: "Firm", sources, ...more });
  if (!parsed.ok) throw new Error(JSON.stringify(parsed.problems));
  const named = Object.entries({ "staff.csv": staff(), "form.csv": form(), ...files }).flatMap(
    ([name, bytes]) =>
      bytes === undefined ? [] : { name, bytes: typeof bytes === "string" ? Buffer.from(bytes) : bytes },
  );
  return checkFiles(named, { asAt: "2026-05-15", rulebook: RULEBOOK, layout: parsed.layout, ...options });
}

export function checked(outcome: Outcome | undefined): CheckedRegister {
  if (!outcome?.ok) throw new Error(`not checked: ${JSON.stringify(outcome?.diagnostics)}`);
  return outcome;
}

/** The one register of a check. */
export async function one(...args: Parameters<typeof check>): Promise<CheckedRegister> {
  const outcomes = await check(...args);
  if (outcomes.length !== 1) throw new Error(`${outcomes.length} outcomes`);
  return checked(outcomes[0]);
}

/** Each reason for which a check gave no register at all, as `code: message`. */
export async function refusal(...args: Parameters<typeof check>): Promise<string[]> {
  const outcomes = await check(...args);
  if (outcomes.some(({ ok }) => ok)) throw new Error("a register was checked");
  return outcomes.flatMap(({ diagnostics }) => diagnostics.map(({ code, message }) => `${code}: ${message}`));
}

export const statuses = ({ decisions }: CheckedRegister) =>
  Object.fromEntries(decisions.map(({ ref, status }) => [ref, status]));
export const codes = ({ diagnostics }: Outcome) => diagnostics.map(({ code }) => code);
export const factsOf = ({ register }: CheckedRegister, ref: string) =>
  register.attesters.find((attester) => attester.ref === ref)!;
export const unreadable = ({ register }: CheckedRegister) =>
  register.attesters.flatMap(({ ref, unreadable }) =>
    (unreadable ?? []).map(({ field }) => `${ref} ${field}`),
  );

export const USUAL = { "001": "satisfied", "002": "missing", "003": "missing" };
