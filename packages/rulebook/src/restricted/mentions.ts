// Where somebody's declarations and holdings name a restricted entity, and from which day that counts.
import { type Day, inOrder } from "../dates/day.js";
import { plus } from "../dates/due.js";
import type { Ground } from "../evidence.js";
import { coveredSpans, firstCoveredFrom, isCovered } from "../facts/covered.js";
import type { Filing } from "../facts/entries.js";
import { type Item, partsOf } from "../facts/items.js";
import type { Person } from "../facts/person.js";
import type { Owed } from "../schedule/schedule.js";
import { firstIndex, groupBy } from "../values.js";
import type { Entity, Matcher } from "./restricted.js";

/** A part of a declaration or a holding that names an entity. */
export interface Naming {
  /** The entity, once for each run of days on which the name counts. */
  entities: readonly [Entity, ...Entity[]];
  ground: Ground;
}

/** A naming on a day when the person is covered and the entity restricted. Its days may be still to come. */
export interface Mention {
  entity: Item;
  /** The day from which it counts, or day 0 if nothing limits how early that is. */
  since: Day;
  /** The day on which a holding has been kept past `disposeWithin`, or infinity. */
  keptOn: Day;
  ground: Ground;
}

function namingsIn(whole: string, source: Ground, { policy }: Person, matcher: Matcher): Naming[] {
  // "N/A" declares nothing, and so does not name the entity whose symbol is "A".
  const parts = partsOf(whole).filter(({ key }) => !policy.nilDeclarations.has(key));
  return parts.flatMap(({ text }) =>
    [...groupBy(matcher(text), ({ entity }) => entity.name.key).values()].map((matches) => {
      const { words, loose } = matches.find((match) => !match.loose) ?? matches[0];
      return {
        entities: matches.map(({ entity }) => entity) as [Entity, ...Entity[]],
        ground: { text, matched: words, ...source, ...(loose && { loose }) },
      };
    }),
  );
}

/** The first day of the period that each return counts for. */
function periodStarts({ cycles }: Owed): Map<Filing, Day> {
  const starts = new Map<Filing, Day>();
  for (const { obligation, returns } of cycles)
    if (obligation.beganOn) for (const filing of returns) starts.set(filing, obligation.beganOn);
  return starts;
}

export function mentionsOf(person: Person, owed: Owed, matcher: Matcher): Mention[] {
  const { facts, returns, policy } = person;
  const covered = coveredSpans(person);
  const mentions: Mention[] = [];
  const lookIn = (namings: readonly Naming[], from: Day, until: Day, filedOn: Day) => {
    for (const { entities, ground } of namings) {
      for (const entity of entities) {
        const first = firstCoveredFrom(Math.max(from, entity.from), covered);
        const last = Math.min(until, entity.until);
        if (first > last) continue;
        const next =
          !filedOn && first && policy.disposeWithin ? plus(first, policy.disposeWithin) + 1 : Infinity;
        const keptOn = next <= last && isCovered(next, covered) ? next : Infinity;
        mentions.push({ entity: entity.name, since: Math.max(first, filedOn), keptOn, ground });
      }
    }
  };

  for (const holding of facts.holdings) {
    holding.namings ??= namingsIn(holding.relationship, {}, person, matcher);
    lookIn(holding.namings, holding.acquiredOn ?? 0, holding.disposedOn ?? Infinity, 0);
  }
  // What a return declares is taken to be held for all of its period, and until the next return is filed.
  const filingDays = inOrder(returns.map(({ filedOn }) => filedOn));
  const beganOn = periodStarts(owed);
  for (const filing of returns) {
    const { filedOn, coversTo, asWritten } = filing;
    filing.namings ??= namingsIn(
      [asWritten.declared ?? []].flat().join(";"),
      { filedOn: asWritten.filedOn },
      person,
      matcher,
    );
    const nextFiledOn = filingDays[firstIndex(filingDays, (day) => day > filedOn)] ?? Infinity;
    const from = Math.min(filedOn, coversTo ?? filedOn, beganOn.get(filing) ?? filedOn);
    lookIn(filing.namings, from, nextFiledOn - 1, filedOn);
  }
  return mentions;
}
