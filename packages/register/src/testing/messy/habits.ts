import type { DateOrder } from "../../model/options.js";
import type { PlainFacts } from "../plan.js";
import type { Random } from "../random.js";
import { FORMS, ORDERED_DATES } from "./forms.js";

type Forms = typeof FORMS;
type Respect = keyof Forms;

/** The name of one form in each respect. */
export type Choice = { [R in Respect]: keyof Forms[R] };

/** How one register is saved. */
export type Habits = { [R in Respect]: Forms[R][keyof Forms[R]] };

const RESPECTS = Object.keys(FORMS) as Respect[];

/** Whether some date has a day that cannot be a month. */
function showsDateOrder({ asAt, attesters }: PlainFacts): boolean {
  return /\d{4}-\d\d-(?:1[3-9]|[23]\d)/.test(JSON.stringify([asAt, attesters]));
}

function isReadable(form: Choice["date"], facts: PlainFacts, dateOrder?: DateOrder): boolean {
  if (!(form in ORDERED_DATES.dmy || form in ORDERED_DATES.mdy)) return true;
  if (dateOrder) return form in ORDERED_DATES[dateOrder];
  return form.endsWith("2026") && showsDateOrder(facts);
}

/** Gives way where two forms cannot go together, or where the file could then be read in two ways. */
function reconcile(choice: Choice, facts: PlainFacts): Choice {
  const result = { ...choice };
  if (choice.encoding === "Windows-1252") {
    result.accents = "composed";
    if (choice.letters === "full-width") result.letters = "as typed";
  }
  if (choice.time === "with a zone" && choice.date !== "2026-01-05") result.time = "none";
  // Only marked headings can be told from a line of the note that reads like one.
  if (choice.headingMark === "none" && facts.note?.includes("\n")) result.headingMark = "-";
  return result;
}

/** Chooses forms for one register after another, dealing each respect from a pack of its own. */
export function chooser(random: Random, dateOrder?: DateOrder): (facts: PlainFacts) => Choice {
  const dealers = RESPECTS.map((respect) => [respect, random.dealer(Object.keys(FORMS[respect]))] as const);
  const deal = () => Object.fromEntries(dealers.map(([respect, next]) => [respect, next()])) as Choice;
  return (facts) => {
    let choice = deal();
    while (!isReadable(choice.date, facts, dateOrder)) choice = deal();
    return reconcile(choice, facts);
  };
}

export function habitsOf(choice: Choice): Habits {
  const formOf = <R extends Respect>(respect: R) => [respect, FORMS[respect][choice[respect]]];
  return Object.fromEntries(RESPECTS.map(formOf));
}
