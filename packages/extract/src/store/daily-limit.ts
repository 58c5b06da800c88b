import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Model, ModelError } from "../model.js";
import { createPrivateFile, makePrivateFolder, unlessTaken } from "./private-files.js";

const DAY_MS = 86_400_000;

function dayInUtc(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** Yesterday is kept, because another process may still be in it. */
function forgetOldDays(folder: string): void {
  const yesterday = dayInUtc(Date.now() - DAY_MS);
  for (const day of readdirSync(folder)) {
    if (/^\d{4}-\d\d-\d\d$/.test(day) && day < yesterday)
      rmSync(join(folder, day), { recursive: true, force: true });
  }
}

/** The nth call of a day creates the file `n`. Only one process can, so there is no lock for a crash to leave. */
function claimCall(folder: string, most: number): boolean {
  const today = join(folder, dayInUtc(Date.now()));
  makePrivateFolder(today);
  const made = readdirSync(today).length;
  if (made === 0) forgetOldDays(folder);
  for (let call = made + 1; call <= most; call += 1) {
    if (unlessTaken(() => createPrivateFile(join(today, String(call)), ""))) return true;
  }
  return false;
}

/** Lets `most` calls through in a day, counted in `folder` for all the processes that use it. */
export function withDailyLimit(model: Model, most: number, folder: string): Model {
  return async (request) => {
    let isAllowed: boolean;
    try {
      isAllowed = claimCall(folder, most);
    } catch (error) {
      const fix = "Set XDG_STATE_HOME to a folder that can be written.";
      throw new ModelError(
        "fatal",
        `Today's calls cannot be counted, so none is made: ${(error as Error).message}. ${fix}`,
      );
    }
    if (isAllowed) return model(request);
    const fix = "Raise MAX_CALLS_PER_DAY, or wait until midnight UTC.";
    throw new ModelError("failed", `The limit on calls in a day, ${most}, was reached. ${fix}`);
  };
}
