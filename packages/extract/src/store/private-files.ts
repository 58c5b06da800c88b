import { mkdirSync, writeFileSync } from "node:fs";

export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Runs a step that makes a file, and says whether it did. Of processes that race for a name, one wins. */
export function unlessTaken(make: () => void): boolean {
  try {
    make();
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

/** Throws if there is a file of that name already. */
export function createPrivateFile(path: string, text: string): void {
  writeFileSync(path, text, { flag: "wx", mode: 0o600 });
}
