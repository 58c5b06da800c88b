import { readFileSync } from "node:fs";

interface Position {
  line: number;
  column: number;
}

export interface Mutant {
  file: string;
  /** The whole file, as it was mutated. */
  source: string;
  mutatorName: string;
  replacement: string;
  status: string;
  statusReason?: string;
  location: { start: Position; end: Position };
}

export const REPORT = "reports/mutation/mutation.json";
export const RULEBOOK = "packages/rulebook/";
export const PARSER = "packages/register/";

/** The mutants of Stryker's last run, in the files under a folder. */
export function mutantsIn(folder: string): Mutant[] {
  const text = readFileSync(REPORT, "utf8");
  const report: { files: Record<string, { source: string; mutants: Mutant[] }> } = JSON.parse(text);
  return Object.entries(report.files)
    .filter(([file]) => file.startsWith(folder))
    .flatMap(([file, { source, mutants }]) => mutants.map((mutant) => ({ ...mutant, file, source })));
}

export const ENDLESS = "The mutant ran a hundred times as often as the real code does in all the tests.";

/** Only a failed test or an endless loop kills. Running out of time does not, since the machine may be busy. */
export function isKilled({ status, statusReason }: Mutant): boolean {
  return status === "Killed" || statusReason === ENDLESS;
}
