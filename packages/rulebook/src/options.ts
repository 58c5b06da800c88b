// Checking what a caller passes. A bad argument is the caller's bug and throws, unlike a bad fact.
import { type Day, type IsoDate, toDay } from "./dates/day.js";
import { dateFault } from "./facts/checker.js";
import { type Restricted, type Search, searchIn } from "./restricted/restricted.js";
import { type Policy, policyOf } from "./rulebook/policy.js";
import type { Rulebook } from "./rulebook/rulebook.js";
import { describeValue, isRecord, nearestWord } from "./values.js";

/** The day to decide on, and the policy to decide by. */
export interface DecideOptions {
  /** The day of the check. Returns, roster events and resolutions dated after it have not happened yet. */
  asAt: IsoDate;
  /** A rulebook from {@link defineRulebook} or {@link parseRulebook}. By default, the illustrative {@link IAR1}. */
  rulebook?: Rulebook | undefined;
  /** The entities that nobody may have an interest in, from {@link parseRestricted}. By default, none. */
  restricted?: Restricted | undefined;
}

/** {@link DecideOptions}, checked and made ready. */
export interface Settings {
  asAt: Day;
  policy: Policy;
  restricted: Search | null;
}

const DECIDE_OPTIONS = ["asAt", "rulebook", "restricted"];

export function dayArgument(name: string, value: unknown): Day {
  const day = toDay(value);
  if (day === null) throw new TypeError(`${name}: ${dateFault(value).message}`);
  return day;
}

/**
 * A misspelt option would give the default's answer in silence. Other keys are let be, since callers pass on
 * larger objects: so is a key whose option is also given, and a label such as `rulebookId`.
 */
function refuseSlips(options: object, names: readonly string[]): void {
  const given = options as Record<string, unknown>;
  for (const key in given) {
    if (names.includes(key)) continue;
    // A parsed rulebook or list says what it is, whatever key it is under.
    const meant = nearestWord(Object(given[key])[Symbol.toStringTag] ?? key, names);
    if (!meant || given[meant] !== undefined) continue;
    const isLabel = /[^a-z]/.test(key.charAt(meant.length)) && Object(given[key]) !== given[key];
    if (key.startsWith(meant) && (isLabel || given[key] === undefined)) continue;
    throw new TypeError(`${key}: is not an option: write "${meant}"`);
  }
}

/** The same, for a function whose options may all be left out. A rulebook or a day in their place is then a slip too. */
export function refuseNearMisses(options: object | undefined, names: readonly string[]): void {
  if (options === undefined) return;
  const isParsed = ["Rulebook", "Restricted"].includes(Object(options)[Symbol.toStringTag]);
  if (isParsed || !isRecord(options)) {
    const given = isParsed ? "a rulebook or a list by itself" : describeValue(options);
    throw new TypeError(`options: pass an object with any of ${names.join(", ")}, not ${given}`);
  }
  refuseSlips(options, names);
}

export function settingsOf(options: DecideOptions): Settings {
  refuseSlips(options, DECIDE_OPTIONS);
  return {
    asAt: dayArgument("asAt", options?.asAt),
    policy: policyOf(options.rulebook),
    restricted: options.restricted === undefined ? null : searchIn(options.restricted),
  };
}
