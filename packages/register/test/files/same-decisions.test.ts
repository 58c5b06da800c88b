import { formatRegister, type RegisterFacts } from "@attest/register";
import { checkFile } from "@attest/register/files";
import { generateFacts } from "@attest/register/testing";
import { decide } from "@attest/rulebook";
import { strToU8 } from "fflate";
import Papa from "papaparse";
import { afterEach, expect, it, vi } from "vitest";
import { COLUMNS } from "../../src/table/columns.js";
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
        expect(outcome?.diagnostics).toEqual([]);
        expect(outcome?.ok && outcome.decisions).toEqual(decisions);
      }
    }
  },
);
