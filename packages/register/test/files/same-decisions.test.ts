import { formatRegister, type RegisterFacts } from "@attest/register";
import { checkFile } from "@attest/register/files";
import { generateFacts } from "@attest/register/testing";
import { decide } from "@attest/rulebook";
import { strToU8 } from "fflate";
import Papa from "papaparse";
import { afterEach, expect, it, vi } from "vitest";
import { COLUMNS } from "../../src/model/fields.js";
import { workbook } from "../table/workbooks.js";

function rowsOf({ engagementRef, asAt, attesters }: RegisterFacts): string[][] {
  const rows = attesters.flatMap(({ ref, role, cycleOpenedOn, returns, holdings, rosterEvents }) =>
    [
      { engagement: engagementRef, "as at": asAt, role, "cycle opened": cycleOpenedOn },
      ...returns.map(({ filedOn, coversTo, declared }) => ({
        filed: filedOn,
        "covers to": coversTo,
        declared: Array.isArray(declared) ? declared.join("; ") || "none" : declared,
      })),
      ...holdings.map((each) => ({
        holding: each.relationship,
        acquired: each.acquiredOn,
        disposed: each.disposedOn,
      })),
      ...rosterEvents.map((each) => ({
        "roster change": each.kind,
        "change date": each.on,
        until: "until" in each ? each.until : null,
      })),
    ].map((cells): Record<string, string | null | undefined> => ({ person: ref, ...cells })),
  );
  return [COLUMNS, ...rows.map((cells) => COLUMNS.map((column) => cells[column] ?? ""))];
}

const asSerial = (cell: string) =>
  /^\d{4}-\d\d-\d\d$/.test(cell) ? Date.parse(cell) / 86_400_000 + 25_569 : cell;

afterEach(() => vi.unstubAllEnvs());

it.each(["UTC", "Pacific/Kiritimati", "America/Los_Angeles"])(
  "one set of facts gives the same decisions in every format, in %s",
  async (zone) => {
    vi.stubEnv("TZ", zone);
    expect(new Date(0).getTimezoneOffset() === 0).toBe(zone === "UTC");
    for (const seed of [1, 2, 3]) {
      const generated = generateFacts({ seed, people: 60 });
      // A table lists only those who have a role or a cycle date.
      const facts = {
        ...generated,
        attesters: generated.attesters.filter((each) => each.role ?? each.cycleOpenedOn),
      };
      const rows = rowsOf(facts);
      const decisions = facts.attesters.map((attester) => decide(attester, { asAt: facts.asAt! }));
      const texts = [
        formatRegister(facts),
        Papa.unparse(rows),
        JSON.stringify({ formatVersion: 1, ...facts }),
      ];
      for (const bytes of [
        ...texts.map((text) => strToU8(text)),
        workbook({ S: rows.map((row) => row.map(asSerial)) }),
      ]) {
        const [outcome] = await checkFile(bytes);
        expect(outcome?.diagnostics.filter(({ code }) => code !== "unknown_role")).toEqual([]);
        expect(outcome?.ok && outcome.decisions).toEqual(decisions);
      }
    }
  },
);

it.each(["\0", "\u200B", "\u200D", "\u00AD", "\uFEFF", "\x1B[1;31m"])(
  "%j, which nobody sees, changes no fact in any format",
  async (mark) => {
    const factsWith = (unseen: string): RegisterFacts => ({
      engagementRef: `E${unseen}1`,
      asAt: "2026-03-31",
      rulebookId: null,
      note: null,
      attesters: [
        {
          ref: `P${unseen}-1`,
          role: `senior_manager${unseen}`,
          cycleOpenedOn: "2025-01-10",
          returns: [{ filedOn: "2026-01-05", coversTo: "2026-01-10", declared: `a${unseen} loan` }],
          holdings: [{ relationship: `a lo${unseen}an`, disposedOn: "2025-12-01" }],
          rosterEvents: [],
        },
      ],
    });
    const rows = rowsOf(factsWith(mark)).map((row) => row.map((cell) => cell || mark));
    const escaped = (cell: string) =>
      cell.replace(/\p{Cc}/gu, (control) => `_x${control.charCodeAt(0).toString(16).padStart(4, "0")}_`);
    for (const bytes of [
      strToU8(formatRegister(factsWith("")).replaceAll("a loan", `a lo${mark}an`)),
      strToU8(`\uFEFF${Papa.unparse(rows)}`),
      strToU8(JSON.stringify({ formatVersion: 1, ...factsWith(mark) })),
      workbook({ S: rows.map((row) => row.map(escaped)) }),
    ]) {
      expect(await checkFile(bytes)).toMatchObject([{ register: factsWith(""), diagnostics: [] }]);
    }
  },
);
