import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
export const NO_BROWSER = "Chromium was not found. Put it on PATH, or set ATTEST_BROWSER to its full path.";

export const executablePath =
  process.env.ATTEST_BROWSER ||
  NAMES.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name))).find(
    (path) => existsSync(path),
  );
