import { likeness, referenceKey } from "../../model/references.js";
import { isWithinSlips } from "../../model/spelling.js";
import { CommandError } from "../../node/command.js";
import { someOf } from "../../report/wording.js";

/** Part of a name, a slip or two away, or alike to the eye. */
function isNear(wanted: string, key: string): boolean {
  return key.includes(wanted) || isWithinSlips(wanted, key, 2) || likeness(wanted) === likeness(key);
}

/** Nobody is explained on a guess. Those who may be meant are named, for the user to choose from. */
export function notOnRoster(ref: string, path: string, roster: readonly string[]): CommandError {
  const wanted = referenceKey(ref);
  const near = roster.filter((other) => isNear(wanted, referenceKey(other)));
  const nearest = near.filter((other) => isWithinSlips(wanted, referenceKey(other), 1));
  const likely = nearest.length > 0 ? nearest : near;
  return new CommandError(`"${ref}" is not on any roster that was read from ${path}.`, [
    likely.length > 0 ? `Did you mean: ${someOf(likely)}?` : `Those who are: ${someOf(roster)}.`,
  ]);
}
