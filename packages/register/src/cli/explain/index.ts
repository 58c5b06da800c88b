import { isWithinSlips } from "../../model/characters.js";
import { likeness, referenceKey } from "../../model/references.js";
import { CommandError, EXIT, type Io } from "../../node/command.js";
import { writeOutput } from "../../node/output.js";
import { byPerson } from "../../report/people.js";
import { entriesOf, isIdle, type PersonEntry, rowOf } from "../../report/row.js";
import { personInWords, someOf } from "../../report/wording.js";
import { complaintOf, prepareRun, type ReadingFlags } from "../check-input.js";
import { screenOf } from "../terminal/screen.js";
import { accountOf } from "./account.js";

/** Part of a name, a slip or two away, or alike to the eye. */
function isNear(wanted: string, key: string): boolean {
  return key.includes(wanted) || isWithinSlips(wanted, key, 2) || likeness(wanted) === likeness(key);
}

/** Nobody is explained on a guess. Those who may be meant are named, for the user to choose from. */
function notOnRoster(ref: string, path: string, roster: readonly string[]): CommandError {
  const wanted = referenceKey(ref);
  const near = roster.filter((other) => isNear(wanted, referenceKey(other)));
  const nearest = near.filter((other) => isWithinSlips(wanted, referenceKey(other), 1));
  const likely = nearest.length > 0 ? nearest : near;
  return new CommandError(`"${ref}" is not on any roster that was read from ${path}.`, [
    likely.length > 0 ? `Did you mean: ${someOf(likely)}?` : `Those who are: ${someOf(roster)}.`,
  ]);
}

/** What the reader must know if there is more than one account. */
function introduction(asked: string, found: readonly PersonEntry[]): string {
  const refs = byPerson(found, ({ decision, name }) => ({ ref: decision.ref, name })).map(
    ([one]) => one.decision.ref,
  );
  if (refs.length > 1)
    return `"${asked}" fits ${refs.length} people: ${refs.join(", ")}. Each is explained below.`;
  const isOneRulebook = new Set(found.map(({ checked }) => checked.rulebookSha256)).size === 1;
  return isOneRulebook
    ? `${asked} is on ${found.length} registers, and each is decided apart.`
    : `${asked} has ${found.length} decisions. Each register is decided apart under each rulebook.`;
}

export async function explainPerson(path: string, asked: string, flags: ReadingFlags, io: Io): Promise<void> {
  const run = await prepareRun([path], flags, "-", io);
  const wanted = referenceKey(asked);
  const found: PersonEntry[] = [];
  const known = new Set<string>();
  for (const check of await run.checks()) {
    const outcomes = await check();
    for (const failure of outcomes.filter((outcome) => !outcome.ok)) {
      // The person may be on it, so the answer is not whole.
      io.stderr.write(complaintOf(failure));
      io.exitCode = EXIT.failed;
    }
    for (const entry of entriesOf(outcomes)) {
      const names = [entry.decision.ref, entry.name ?? [], entry.alsoKnownAs].flat();
      if (names.some((name) => referenceKey(name) === wanted)) found.push(entry);
      for (const name of names) known.add(name);
    }
  }
  if (known.size === 0) throw new CommandError("No register was checked, so nobody can be explained.");
  if (found.length === 0) throw notOnRoster(asked, path, [...known]);
  const screen = screenOf(io);
  const inBrief = ({ decision, name, checked: { register, rulebook } }: PersonEntry) =>
    screen.paragraph(
      `${personInWords(decision.ref, name)} on ${register.engagementRef} owes nothing under ${rulebook.id}.`,
    );
  const accounts = found.map((entry) =>
    found.length > 1 && isIdle(entry) ? inBrief(entry) : accountOf(rowOf(entry), run.options.layout, screen),
  );
  if (found.length > 1) accounts.unshift(screen.paragraph(introduction(asked, found)));
  await writeOutput(accounts.join("\n"), {}, io);
}
