import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";

/** The same for every path to one file: through a link, a hard link, or in another case where that is alike. */
export function identityOf(path: string): string {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    // Some network drives number no files.
    return ino === 0n ? realpathSync.native(path) : `${dev}:${ino}`;
  } catch {
    return resolve(path);
  }
}
