import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const SAMPLES = fileURLToPath(new URL("../../../../examples/registers", import.meta.url));

/** Makes a folder of files for one test. The function that it returns gives a path inside it. */
export function folderOf(files: Record<string, string | Uint8Array> = {}): (name?: string) => string {
  const folder = mkdtempSync(join(tmpdir(), "attest-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name = "") => join(folder, name);
}

interface Parts {
  engagement?: string;
  roster?: string[];
  returns?: string[];
  holdings?: string[];
  changes?: string[];
}

/** Due on 2026-05-02, with grace to 2026-05-16. */
export const lead = (ref: string) => `${ref}   engagement_lead   cycle opened 2025-11-03`;

export const filed = (ref: string, on = "2026-05-01", declared = "no interests to report") =>
  `${ref}   filed ${on}   covering the period to 2026-05-02   declared: ${declared}`;

/** A register as at 2026-06-30. Its roster begins on line 11. By default, its one person is missing. */
export function register({
  engagement = "ENG-1",
  roster = [lead("P-1")],
  returns = [],
  holdings = [],
  changes = [],
}: Parts = {}): string {
  const sections = {
    Engagement: [engagement],
    "Register As At": ["2026-06-30"],
    "Attesters On Record": roster,
    "Returns Filed": returns,
    "Holdings And Relationships On File": holdings,
    "Roster Changes": changes,
  };
  return Object.entries(sections)
    .map(([heading, lines]) => [heading, "---", ...lines, ""].join("\n"))
    .join("\n");
}

export const IN_ORDER = register({ returns: [filed("P-1")] });

export const POLICY = {
  formatVersion: 1,
  id: "ACME-1",
  roles: { engagement_lead: { due: { months: 12 } } },
  grace: { days: 5 },
};

/** Wrapped text as one line, so that a sentence can be looked for in it. */
export const unwrapped = (text: string) => text.replace(/\s+/g, " ");
