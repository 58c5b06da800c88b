// What is written down for each finding: its rule, and beside that its words. They are two objects only so that a
// bundler can leave the words out of a program that only decides.
import type { Examination } from "../decide.js";
import type { Ground } from "../evidence.js";
import type { Known, KnownMatter } from "../explain/known.js";
import type { Rulebook, Treatment } from "../rulebook/rulebook.js";
import type { Inquiry } from "./inquiry.js";
import type { Occasion } from "./matters.js";

/** The rule of something that can be closed. */
export interface MatterRule {
  /** What follows from it, unless the rulebook's `treat` says otherwise. */
  treat: Treatment;
  find(inquiry: Inquiry, raise: (occasion: Occasion) => void): void;
  /** Whether a resolution can close it. By default, one can. */
  canClose?(inquiry: Inquiry): boolean;
}

/** The rule of a finding that has no matter of its own. */
export interface FindingRule {
  /** What follows from it by default. A `lapse` is a review or a note, as the schedule has it. */
  treat: Treatment | "lapse";
  holds(examination: Examination): boolean;
}

/** What the roles of a rulebook are, in any of its editions. */
export interface Roles {
  somebodyOwes: boolean;
  somebodyIsExempt: boolean;
}

export interface Words {
  /** What a report calls it. */
  label: string;
  /** What was found in one decision. A matter's is given one or more matters of its code. */
  sentence(decision: Known, matters: readonly KnownMatter[]): string;
  /** What the owner should do about it. It quotes no fact, since it goes on lists that are passed around. */
  step: string;
  /** When it is found, in the terms of one rulebook. */
  condition(rulebook: Rulebook): string;
  /** Whether any facts can give it under a rulebook. By default they can, if some role owes a return. */
  isPossible?(rulebook: Rulebook, roles: Roles): boolean;
}

/** The same sentence, as from two copies of a return, is said once. */
export function sentences(each: readonly string[]): string {
  return [...new Set(each)].join(" ");
}

/** A sentence for each ground of some matters. */
export function eachGround(
  matters: readonly KnownMatter[],
  say: (ground: Required<Ground>, matter: KnownMatter) => string,
): string {
  return sentences(matters.flatMap((matter) => matter.grounds.map((ground) => say(ground, matter))));
}
