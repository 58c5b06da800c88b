import { WEEKDAYS } from "../../dates/calendar.js";
import { toIso } from "../../dates/day.js";
import { listed, periodInWords } from "../../explain/phrases.js";
import type { Subject } from "./subject.js";

function calendarInWords({ policy: { calendar }, code }: Subject): string[] {
  const weekend = WEEKDAYS.filter((day) => calendar.weekend.includes(day)).map((day) =>
    day.replace(/./, (initial) => initial.toUpperCase()),
  );
  const holidays = [...calendar.holidays].map(toIso).sort();
  return [
    calendar.rollForward
      ? `A due date on a weekend or holiday moves to the next working day (option ${code("calendar.rollForward")}).`
      : `A due date stays where it falls, even on a weekend or holiday (option ${code("calendar.rollForward")} is off).`,
    `${weekend.length > 0 ? `The weekend is ${listed(weekend)}` : "There is no weekend"} (option ${code("calendar.weekend")}).`,
    `${holidays.length > 0 ? `Holidays fall on ${listed(holidays)}` : "No holidays are listed"} (option ${code("calendar.holidays")}).`,
  ];
}

function extensionsInWords({ policy }: Subject): string {
  const rule = "An extension raises the due date to the day that it runs until, and never lowers it.";
  return policy.recurring
    ? `${rule} It belongs to the cycle whose due date is nearest the extension's own date or, if it has none, the day that it runs until. On a tie it belongs to the first.`
    : rule;
}

function graceInWords({ policy: { grace }, code }: Subject): string {
  return grace.months || grace.days
    ? `Grace is ${periodInWords(grace)} from the due date (option ${code("grace")}). Its last day is the last day to file in time, and does not move to a working day.`
    : `There is no grace (option ${code("grace")}). The due date is the last day to file in time.`;
}

export function deadlinesSection(subject: Subject): string[] {
  return [
    subject.heading("Due dates", 2),
    subject.list([
      "Days are calendar days. Months are added before days, and where a month is too short its last day is taken.",
      ...calendarInWords(subject),
      extensionsInWords(subject),
      graceInWords(subject),
    ]),
  ];
}
