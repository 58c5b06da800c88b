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

/** Anything but a failed or hanging test counts against us, even a mutant that Stryker would leave out. */
export function isKilled({ status }: Mutant): boolean {
  return status === "Killed" || status === "Timeout";
}
