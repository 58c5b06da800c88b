import type { Field } from "@attest/rulebook";
import { shortened } from "../model/characters.js";
import type { DiagnosticLog } from "../model/diagnostics.js";
import { located, placeName } from "../model/place.js";
import { likeness, nearestKey } from "../model/references.js";
import type { FactLine } from "../model/register.js";
import { cite, markUnreadable, type Person } from "./person.js";

// A stranger is somebody who has facts on the register, and is not on its roster.

/** Finding the nearest reference reads the whole roster. */
const MOST_SUGGESTIONS = 20;

/** For each of these looks, the first line of each field that a stranger with that look has. */
function linesByLikeness(strangers: readonly Person[], looks: readonly string[]): Map<string, FactLine[]> {
  const found = new Map<string, FactLine[]>(looks.map((look) => [look, []]));
  for (const stranger of strangers) {
    const lines = found.get(likeness(stranger.key));
    if (!lines) continue;
    for (const line of stranger.lines) if (lines.every(({ field }) => field !== line.field)) lines.push(line);
  }
  return found;
}

/** Makes each such field unreadable for all who look like the stranger, and gives one of them for each look. */
function doubtLookAlikes(strangers: readonly Person[], roster: readonly Person[]): Map<string, Person> {
  const looks = roster.map(({ key }) => likeness(key));
  const doubtful = linesByLikeness(strangers, looks);
  const lookAlikes = new Map<string, Person>();
  for (const [at, person] of roster.entries()) {
    const look = looks[at] as string;
    for (const line of doubtful.get(look) ?? []) {
      const field: Field =
        line.field === "roster" ? "role" : line.field === "resolutions" ? "rosterEvents" : line.field;
      markUnreadable(person, field, `${placeName(line)} has a reference that looks like theirs`);
      cite(person, line, line.field, null);
      lookAlikes.set(look, person);
    }
  }
  return lookAlikes;
}

/** The first line of each fact that was read. A line that was not read has its diagnostic already. */
function factsOf({ lines }: Person): FactLine[] {
  return lines.filter(({ field, index }, at) => {
    const before = lines[at - 1];
    return index !== null && (before?.index !== index || before.field !== field);
  });
}

/** Raises `unknown_person` for each fact of each stranger, with its effect on those who look like them. */
export function reportStrangers(
  strangers: readonly Person[],
  roster: readonly Person[],
  log: DiagnosticLog,
): void {
  const lookAlikes = doubtLookAlikes(strangers, roster);
  const keys = roster.map(({ key }) => key);
  const nearest = ({ key }: Person) =>
    lookAlikes.get(likeness(key)) ?? (roster[keys.indexOf(nearestKey(key, keys))] as Person);

  let suggestions = 0;
  for (const stranger of strangers) {
    for (const line of factsOf(stranger)) {
      suggestions += 1;
      const hint =
        suggestions > MOST_SUGGESTIONS ? "" : ` The nearest is "${nearest(stranger).attester.ref}".`;
      const message = `"${shortened(stranger.attester.ref)}" is not on the roster.${hint} Correct the reference, or add the person to the roster.`;
      log.add(located({ code: "unknown_person", severity: "error", message }, line));
    }
  }
}
