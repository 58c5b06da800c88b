import { readFileSync } from "node:fs";
import { assess } from "@attest/register";
import { checkFile, readRegisters } from "@attest/register/files";
import { isOnWorklist } from "@attest/rulebook";
import { type PresetName, preset } from "@attest/rulebook/authoring";
import { expect, test } from "vitest";

// Each status and due date was worked out from the register and a calendar, and not by running attest.
const EXPECTED = {
  "annual-confirmation/register.csv": {
    "Imogen Adair": "satisfied in_order 2027-01-31",
    "Tobias Brandt": "satisfied in_order 2027-01-31",
    "Celeste Okoro": "missing no_return 2026-01-31",
    "Dev Raman": "satisfied in_order 2027-01-31",
    "Elin Marsh": "stale filed_late 2027-01-31",
    "Farid Noor": "not_required role_vacated null",
    "Greta Lindqvist": "not_yet_due no_return 2027-02-24",
    "Hugo Pell": "not_required role_exempt null",
    "Isla Quinn": "not_required waived null",
    "Jonas Weir": "missing no_return 2027-01-31",
    "Kira Sandoval": "not_determinable role_unknown null",
  },
  "quarterly-report/register.txt": {
    "A-101": "satisfied in_order 2027-01-30",
    "A-102": "missing no_return 2025-10-30",
    "A-103": "stale filed_late 2027-01-30",
    "A-104": "satisfied in_order 2027-01-30",
    "A-105": "not_required role_vacated null",
    "A-106": "not_yet_due no_return 2027-02-15",
    "A-107": "not_yet_due no_return 2027-04-30",
    "A-108": "not_required role_exempt null",
  },
  "holdings-report/register.csv": {
    "Nadia Ferris": "satisfied in_order 2026-07-18",
    "Owen Tarrant": "missing no_return 2027-01-23",
    "Priya Solberg": "stale filed_late 2027-01-09",
    "Quentin Abara": "satisfied in_order 2027-01-28",
    "Rosa Whitlock": "missing no_return 2027-01-28",
    "Sami Okafor": "not_required role_exempt null",
  },
  "code-acknowledgement/register.csv": {
    "Nadia Ferris": "satisfied in_order 2025-01-31",
    "Owen Tarrant": "missing no_return 2025-01-31",
    "Priya Solberg": "stale filed_late 2025-01-31",
    "Quentin Abara": "satisfied in_order 2025-09-18",
    "Rosa Whitlock": "not_yet_due no_return 2026-02-26",
    "Sami Okafor": "missing no_return 2025-01-31",
  },
  "engagement-confirmation/register.csv": {
    "Imogen Adair": "satisfied in_order 2026-02-27",
    "Tobias Brandt": "missing no_return 2026-02-27",
    "Celeste Okoro": "stale filed_late 2026-02-27",
    "Dev Raman": "missing no_return 2026-02-27",
    "Elin Marsh": "not_required nothing_owed null",
    "Hugo Pell": "not_required role_exempt null",
  },
  "annual-disclosure/register.txt": {
    "E-201": "satisfied in_order 2027-02-16",
    "E-202": "missing no_return 2026-02-17",
    "E-203": "contradicted declared_after_disposal 2027-02-16",
    "E-204": "satisfied in_order 2026-12-09",
    "E-205": "missing no_return 2027-02-16",
    "E-206": "satisfied in_order 2027-03-31",
    "E-207": "not_required role_vacated null",
    "E-208": "not_required role_exempt null",
  },
  "annual-statement/register.txt": {
    "C-301": "satisfied in_order 2027-04-01",
    "C-302": "missing no_return 2026-04-01",
    "C-303": "stale filed_late 2027-04-01",
    "C-304": "satisfied in_order 2027-01-07",
    "C-305": "missing no_return 2026-10-12",
    "C-306": "satisfied in_order 2026-07-30",
    "C-307": "not_determinable declaration_not_stated null",
    "C-308": "not_required role_exempt null",
  },
};

test.each(Object.entries(EXPECTED))("%s reads cleanly, and gives its statuses", async (name, expected) => {
  const { rulebook } = preset(name.split("/")[0] as PresetName);
  const bytes = readFileSync(new URL(`../${name}`, import.meta.url));
  const { registers, failures } = await readRegisters(bytes, { name, rulebook });
  expect(failures).toEqual([]);
  expect(registers).toHaveLength(1);

  const { diagnostics, decisions } = assess(registers[0], { rulebook });
  const unknownRoles = Object.values(expected).filter((answer) => answer.includes("role_unknown"));
  expect(diagnostics.map(({ code }) => code)).toEqual(unknownRoles.map(() => "unknown_role"));
  const got = decisions.map(({ ref, status, reason, dueOn }) => [ref, `${status} ${reason} ${dueOn}`]);
  expect(Object.fromEntries(got)).toEqual(expected);
});

test("an adviser's three presets run side by side, and each takes only its own returns", async () => {
  const names = ["quarterly-report", "holdings-report", "code-acknowledgement"] as const;
  const bytes = readFileSync(new URL("../side-by-side/register.csv", import.meta.url));
  const outcomes = await checkFile(bytes, { rulebooks: names.map((name) => preset(name).rulebook) });
  expect(outcomes).toMatchObject(names.map(() => ({ ok: true, diagnostics: [], needsOwnerReview: false })));
  const toChase = outcomes.map(({ decisions }) =>
    decisions.filter(({ status }) => isOnWorklist(status)).map(({ ref, dueOn }) => `${ref} ${dueOn}`),
  );
  expect(toChase).toEqual([
    ["Priya Solberg 2026-01-30"],
    ["Owen Tarrant 2026-01-29"],
    ["Sami Okafor 2025-01-31"],
  ]);
});
