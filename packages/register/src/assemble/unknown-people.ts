// Those who have facts on a register, and are not on its roster. Each may be a slip for somebody who is.
import { shortened } from "../model/characters.js";
import type { DiagnosticLog } from "../model/floods.js";
import { hasAliases, isListing } from "../model/owners.js";
import { located, placeName } from "../model/place.js";
import { looksOf, nearestKey, referenceKey } from "../model/references.js";
import type { FactLine } from "../model/register.js";
import type { Statement } from "../model/statement.js";
import { cite, fieldOfLine, type GatheredPerson, markUnreadable } from "./person.js";

/** Finding the nearest reference reads the whole roster. */
export const MAX_SUGGESTIONS = 20;

/** Tells whether a key is, or looks like, a reference of somebody whom these statements put on the roster. */
export function looksListed(statements: readonly Statement[]): (key: string) => boolean {
  const refs = statements.flatMap((each) =>
    isListing(each) ? each.ref : hasAliases(each) ? each.alsoKnownAs : [],
  );
  const looks = new Set(refs.flatMap((ref) => looksOf(referenceKey(ref))));
  return (key) => looksOf(key).some((look) => looks.has(look));
}

/** For each look that an unknown person has, the first line of each field. */
function linesByLook(unknown: readonly GatheredPerson[]): Map<string, FactLine[]> {
  const found = new Map<string, FactLine[]>();
  for (const person of unknown) {
    for (const look of looksOf(person.key)) {
      const lines = found.get(look) ?? [];
      for (const line of person.lines) if (lines.every(({ field }) => field !== line.field)) lines.push(line);
      found.set(look, lines);
    }
  }
  return found;
}

/** Makes each such field unreadable for all who have that look, and gives one of them for each look. */
function markLookAlikes(
  unknown: readonly GatheredPerson[],
  roster: readonly GatheredPerson[],
): Map<string, GatheredPerson> {
  const lines = linesByLook(unknown);
  const lookAlikes = new Map<string, GatheredPerson>();
  for (const person of roster) {
    const keys = [person.key, ...(person.identity?.alsoKnownAs ?? []).map(referenceKey)];
    const looks = keys.flatMap(looksOf).filter((look) => lines.has(look));
    for (const look of looks) lookAlikes.set(look, person);
    for (const line of new Set(looks.flatMap((look) => lines.get(look) ?? []))) {
      markUnreadable(person, fieldOfLine(line), `${placeName(line)} has a reference that looks like theirs`);
      cite(person, line, line.field, null);
    }
  }
  return lookAlikes;
}

/** The first line of each fact that was read. A line that was not read has its diagnostic already. */
function factsOf({ lines }: GatheredPerson): FactLine[] {
  return lines.filter(({ field, index }, at) => {
    const before = lines[at - 1];
    return index !== null && (before?.index !== index || before.field !== field);
  });
}

/** Raises `unknown_person` for each of their facts, with its effect on those who look like them. */
export function reportUnknownPeople(
  unknown: readonly GatheredPerson[],
  roster: readonly GatheredPerson[],
  log: DiagnosticLog,
): void {
  const lookAlikes = markLookAlikes(unknown, roster);
  const keys = roster.map(({ key }) => key);
  const nearest = ({ key }: GatheredPerson) =>
    looksOf(key).flatMap((look) => lookAlikes.get(look) ?? [])[0] ??
    (roster[keys.indexOf(nearestKey(key, keys))] as GatheredPerson);

  let suggestions = 0;
  for (const person of unknown) {
    for (const line of factsOf(person)) {
      suggestions += 1;
      const hint = suggestions > MAX_SUGGESTIONS ? "" : ` The nearest is "${nearest(person).attester.ref}".`;
      const message = `"${shortened(person.attester.ref)}" is not on the roster.${hint} Correct the reference, or add the person to the roster.`;
      log.add(
        located({ code: "unknown_person", severity: "error", message, ref: person.attester.ref }, line),
      );
    }
  }
}
