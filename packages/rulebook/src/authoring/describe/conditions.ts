// When each gate row and each finding holds, in the terms of one rulebook.
import type { FindingCode, Reason } from "../../decision.js";
import type { Rulebook } from "../../rulebook/rulebook.js";

export const CONDITIONS: Record<Reason | FindingCode, (rulebook: Rulebook) => string> = {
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
  declaration_not_stated: () => "A return that answers a cycle has a declaration that is not stated.",
  no_return: () => "No return answers the cycle, and that has not been closed.",
  returns_disagree: ({ recurring }) =>
    `The governing return and another of their returns${recurring ? " that covers to the same day" : ""} do not have the same items. Filing again does not resolve it.`,
  declared_after_disposal: () =>
    "The governing return declares an item that is on file as a holding, and every holding of that name is gone.",
  undeclared_holding: ({ recurring }) =>
    `The governing return leaves out a holding that was neither acquired after the day it ${recurring ? "covers to" : "was filed"} nor disposed of before that day.`,
  filed_late: ({ recurring }) =>
    `${recurring ? "The earliest answer to a cycle" : "The governing return"} was filed after the last day to file in time.`,
  wrong_period: ({ periodFromFilingDay }) =>
    `The governing return covers to a day before the cycle ends${periodFromFilingDay ? ", or gives no such day and was filed before the cycle opened" : ""}.`,
  in_order: () => "the paperwork is in order. That never means that the person is independent.",
  unmatched_disposal: () =>
    "The governing return declares an item that is not on file, and leaves out a holding that is gone. They may be one thing in two wordings.",
  declares_interest: () => "The governing return declares something.",
  filed_in_grace: () => "A return was filed after its due date, but in time.",
  extended: () => "An extension raised a due date.",
  holidays_not_listed: () => "No holiday is listed in the year of the due date.",
  still_in_grace: () => "They are missing or stale, and the last day to file in time has not passed.",
  cycle_old: () =>
    "They are satisfied or their missed return is closed, but the role's rule, counted again from the due date, gives a day before the as-at date. The register was not rolled over.",
  left_while_overdue: ({ recurring }) =>
    `They have left${recurring ? " or become exempt" : ""}, and a cycle that was due before that day is neither answered nor closed.`,
  joiner_exemption_old: () =>
    "They are excused as a new joiner, but the role's rule, counted from their joining, gives a day before the as-at date or cannot be worked out.",
  implausible_date: () => "One of their dates is more than 731 days after the as-at date.",
  later_facts_set_aside: () => "A return, a roster change or a resolution was set aside.",
  kind_not_stated: ({ recurring }) =>
    `A return ${recurring ? "filed while they were tracked " : ""}does not say what kind it is.`,
  closed: () => "No return answers the cycle, it is past due, and a resolution has closed that matter.",
  filed_before_period: ({ recurring }) =>
    recurring
      ? "The earliest answer to a period was filed before that period began."
      : "The governing return covers the cycle, but was filed before the cycle opened.",
  declaration_withdrawn: () =>
    "The governing return leaves out an item that another answer to its period declared, with a different day covered to, and no disposal since the period began explains it.",
  unexpected_answer: ({ recurring }) =>
    `A return ${recurring ? "filed while they were tracked " : ""}leaves a question unanswered, or gives an answer that is not expected.`,
  restricted_interest: () =>
    "The check is given a list of restricted entities, and a declaration or a holding names one while it is restricted.",
  overdue_before_waiver: () =>
    "They have a waiver, and a cycle that was due before it began is neither answered nor closed.",
};
