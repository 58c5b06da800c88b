// When each gate row and each finding holds, in the terms of one rulebook.
import type { FindingCode, MatterCode, Reason } from "../../decision.js";
import { WORDS } from "../../findings/words.js";
import type { Rulebook } from "../../rulebook/rulebook.js";

/** The rows that are not also a matter. */
const ROWS: Record<Exclude<Reason, MatterCode>, (rulebook: Rulebook) => string> = {
  role_exempt: () => "Their role is exempt.",
  role_vacated: ({ recurring, amendments }) =>
    `Their latest movement is a leaving${recurring?.leavers || amendments?.some(({ leavers }) => leavers) ? " for which no last return is owed" : ""}, and their movements are not unclear.`,
  new_joiner: () =>
    "Their latest movement is a joining that the register itself puts inside the new-joiner window, and their movements are not unclear.",
  not_yet_joined: () =>
    "They have had no movement yet, and a joining was set aside that is earlier than any leaving.",
  waived: () => "They have a waiver, such as leave, that runs until the as-at date or later.",
  unreadable_fact: () => "One of their facts cannot be read, such as a date that does not exist.",
  roster_events_unclear: ({ recurring }) =>
    recurring
      ? "Their movements are unclear: one is undated, or the latest day has both a joining and a leaving."
      : "Their movements are unclear: they have both joined and left, and either a movement is undated or the latest day has both.",
  role_unknown: ({ recurring }) =>
    `The register gives no role, or one that is not listed above. The same goes for an earlier role that lasts until the as-at date${recurring ? ", or until they are tracked" : ""}.`,
  cycle_not_recorded: () => "The register does not say when their cycle opened.",
  period_not_stated: ({ recurring }) =>
    `${recurring ? "A return filed while they were tracked" : "The governing return"} does not say what day it covers to.`,
  declaration_not_stated: () => "A return that counts for a cycle has a declaration that is not stated.",
  in_order: () => "the paperwork is in order. That never means that the person is independent.",
  kind_not_stated: ({ recurring }) =>
    `A return ${recurring ? "filed while they were tracked " : ""}does not say what kind it is.`,
  nothing_owed: () => "Nothing has called for a return from them.",
  closed: () => "No return counts for the cycle, it is past due, and a resolution has closed that matter.",
};

export function conditionOf(code: Reason | FindingCode, rulebook: Rulebook): string {
  return code in ROWS
    ? ROWS[code as keyof typeof ROWS](rulebook)
    : WORDS[code as FindingCode].condition(rulebook);
}
