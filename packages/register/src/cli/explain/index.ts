import { referenceKey } from "../../model/references.js";
import { CommandError } from "../../node/command.js";
import { EXIT, type Io } from "../../node/io.js";
import { writeOutput } from "../../node/output.js";
import { complaintOf, prepareRun, type ReadingFlags } from "../check-input.js";
import { screenOf } from "../terminal/screen.js";
import { accountOf } from "./account.js";
import { notOnRoster } from "./miss.js";

export async function explainPerson(path: string, ref: string, flags: ReadingFlags, io: Io): Promise<void> {
  const run = await prepareRun([path], flags, "-", io);
  const screen = screenOf(io);
  const wanted = referenceKey(ref);
  const accounts: string[] = [];
  const roster = new Set<string>();
  for (const check of await run.checks()) {
    for (const outcome of await check()) {
      if (!outcome.ok) {
        // The person may be on it, so the answer is not whole.
        io.stderr.write(complaintOf(outcome));
        io.exitCode = EXIT.failed;
        continue;
      }
      for (const [index, decision] of outcome.decisions.entries()) {
        if (referenceKey(decision.ref) === wanted) accounts.push(accountOf(outcome, index, screen));
        roster.add(decision.ref);
      }
    }
  }
  if (roster.size === 0) throw new CommandError("No register was checked, so nobody can be explained.");
  if (accounts.length === 0) throw notOnRoster(ref, path, [...roster]);
  const several = screen.paragraph(`${ref} is on ${accounts.length} registers, and each is decided apart.`);
  await writeOutput((accounts.length > 1 ? [several, ...accounts] : accounts).join("\n"), {}, io);
}
