// Where somebody's declarations and holdings name a restricted entity, and on which days.
import { type Day, LAST_DAY } from "../dates/day.js";
import type { Ground } from "../evidence.js";
import { partsOf } from "../facts/items.js";
import type { Person } from "../facts/person.js";
import type { Matcher, Mention } from "./restricted.js";

export function mentionsOf({ policy, facts, returns }: Person, matcher: Matcher): Mention[] {
  const mentions: Mention[] = [];
  const lookIn = (whole: string, from: Day, until: Day, source: Ground) => {
    for (const part of partsOf(whole)) {
      // "N/A" declares nothing, and so does not name the entity whose symbol is "A".
      if (policy.nilDeclarations.has(part.key)) continue;
      for (const match of matcher(part.text))
        mentions.push({ ...match, from, until, ground: { ...source, text: part.text } });
    }
  };

  for (const { relationship, acquiredOn, disposedOn } of facts.holdings) {
    lookIn(relationship, acquiredOn ?? 0, disposedOn ?? LAST_DAY, {});
  }
  // What was declared last is taken to be held still.
  const lastFiledOn = returns.reduce((last, { filedOn }) => Math.max(last, filedOn), 0);
  for (const { filedOn, coversTo, asWritten } of returns) {
    const from = Math.min(coversTo ?? filedOn, filedOn);
    const declared = [asWritten.declared ?? []].flat().join(";");
    lookIn(declared, from, filedOn === lastFiledOn ? LAST_DAY : filedOn, { filedOn: asWritten.filedOn });
  }
  return mentions;
}
