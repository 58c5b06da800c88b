// What each option says, in a manager's words. The summary gives those words alone, and the full description
// adds the option's name and its fine print.

interface OptionWords {
  /** What it says, given its value in words. */
  on(value: string): string;
  /** What follows if the rulebook does not use it. */
  off?: string;
  finePrint?: string;
}

const OPTIONS = {
  periodsEnd: {
    on: (days) => `Periods end every year on ${days}`,
    off: "No return is owed by the calendar",
    finePrint:
      "A return is owed for each that ends while the person is tracked and in post, up to the first that ends on or after the as-at date. A return counts for it if it covers to its end or later, but not as far as the next period's end. If one dated waiver spans both its end and its due date, no return is owed, and one that is filed is never late.",
  },
  signEarly: {
    on: (time) => `A return may be signed up to ${time} before its period ends`,
    off: "A return for a period may not be filed before that period's last day",
  },
  renewal: {
    on: (time) => `A return is good for ${time} from the day it is filed, and then the next is due`,
    off: "A return does not run out",
    finePrint:
      "Whoever has no good return when they come to be covered, and owes none for joining, has their role's time to file one. A renewal that is missed starts the clock again.",
  },
  maxAge: {
    on: (time) => `A return's information may be at most ${time} old when it is filed`,
    off: "A return's information may be of any age",
    finePrint: "That does not apply to a leaver's return, or to a joiner's that has a limit of its own.",
  },
  events: {
    on: (rule) => rule,
    off: "No event calls for a return",
  },
  "joiners.due": {
    on: (when) => `A joiner must sign ${when} they join`,
    off: "No return is owed for joining",
  },
  "joiners.lookBack": {
    on: (time) => `A joiner's information may be from up to ${time} before they join`,
    off: "A return counts for a joining if it was filed on that day or later, or covers to it or later",
    finePrint: "Only the day that their return covers to counts, whenever it was filed.",
  },
  "joiners.skipWithin": {
    on: (time) => `A joiner skips a period that ends up to ${time} after they join`,
    off: "A joiner skips no period, however little of it is left",
  },
  leavers: {
    on: (when) => `A leaver must sign ${when} they leave`,
    off: "No return is owed for leaving, and a leaver is not chased for one that they missed",
    finePrint:
      "That is so if they leave once tracking has begun, and they then still owe any return that they missed. Any return covering to that day or later counts.",
  },
  trackedFrom: {
    on: (day) => `Tracking begins on ${day}`,
    finePrint: "That day is included. Somebody who has a later opening date is tracked from that.",
  },
  grace: {
    on: (time) => `Grace is ${time} from the due date`,
    off: "There is no grace, so the due date is the last day to file in time",
    finePrint: "Its last day is the last day to file in time, and does not move to a working day.",
  },
  "calendar.rollForward": {
    on: () => "A due date on a weekend or holiday moves to the next working day",
    off: "A due date stays where it falls, even on a weekend or holiday",
  },
  disposeWithin: {
    on: (time) => `A restricted holding must be gone within ${time}`,
    off: "There is no deadline for disposing of a restricted holding",
  },
  kinds: {
    on: (kinds) => `Only a return of the kind ${kinds} counts`,
    off: "Every return, extension, waiver and resolution counts, whatever its kind",
    finePrint:
      "Kinds are compared as roles are. A resolution or an extension counts only if it has one of them, and a waiver if it has one or none. Where returns recur, one with no kind is ignored if it was filed before the person is tracked.",
  },
  questions: {
    on: (rule) => `The answer to the question ${rule}`,
    off: "No answer to a question is looked at",
  },
} satisfies Record<string, OptionWords>;

export interface Clause {
  option: keyof typeof OPTIONS;
  says: string;
  isOff: boolean;
  finePrint: string | undefined;
}

/** @param value - The option's value in words, if the rulebook uses it. */
export function clause(option: Clause["option"], value?: string | false): Clause {
  const { on, off, finePrint }: OptionWords = OPTIONS[option];
  return value
    ? { option, says: on(value), isOff: false, finePrint }
    : { option, says: off as string, isOff: true, finePrint: undefined };
}
