import { writeFileSync } from "node:fs";

export interface Case {
  name: string;
  extension: string;
  write(path: string): void;
  /** What the JSON report must hold, so that a quick wrong answer does not pass. */
  expected: string;
}

export function file(
  name: string,
  extension: string,
  expected: string,
  content: () => string | Uint8Array,
): Case {
  return { name, extension, expected, write: (path) => writeFileSync(path, content()) };
}

export function lines(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => line(index)).join("\n");
}

export function asText({
  above = "",
  roster = "",
  returns = "",
  holdings = "",
  changes = "",
  below = "",
}): string {
  return [
    `${above}\nRegister As At\n---\n2026-03-31`,
    `Attesters On Record\n---\nP-1   senior_manager   cycle opened 2025-01-10\n${roster}`,
    `Returns Filed\n---\n${returns}`,
    `Holdings And Relationships On File\n---\n${holdings}`,
    `Roster Changes\n---\n${changes}`,
    below,
  ].join("\n\n");
}

export function asCsv(...rows: string[]): string {
  const header = "person,filed,covers to,declared,holding,disposed,role,cycle opened,as at";
  return `${[header, "P-1,,,,,,senior_manager,2025-01-10,2026-03-31", ...rows].join("\n")}\n`;
}
