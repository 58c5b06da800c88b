import * as v from "valibot";
import { WEEKDAYS } from "../dates/due.js";
import { FINDING_CODES } from "../decision.js";
import { defaultTreatment } from "../findings/find.js";
import { gateOf } from "../gates/rows.js";
import { date, described, flag, name, oneOf, option, wording } from "../schema.js";
import type { RulebookData } from "./rulebook.js";

// Each message says what is wanted, and follows the word "write".

const YEARLY_DAY = /^(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d)|(?:0[13-9]|1[0-2])-30|(?:0[13578]|1[02])-31)$/;

function count(most: number) {
  const wanted = `a whole number from 0 to ${most}`;
  return v.pipe(v.number(wanted), v.integer(wanted), v.minValue(0, wanted), v.maxValue(most, wanted));
}

function yearlyDays(most: number) {
  const day = 'a day of the year as "mm-dd", such as "12-31"';
  const list = `a list of 1 to ${most} days, such as ["12-31"]`;
  const days = v.array(v.pipe(v.string(day), v.regex(YEARLY_DAY, day)), list);
  return v.pipe(days, v.minLength(1, list), v.maxLength(most, list));
}

function period() {
  const entries = {
    months: option(count(120), "Whole months, added first. 31 January + 1 month is the end of February."),
    days: option(count(3653), "Whole calendar days, added after the months."),
  };
  return v.strictObject(entries, 'a period, such as { "days": 14 }');
}

const ROLE = '{ "due": { "days": 30 } } or { "exempt": true }';
const ROLES = "an object that has each role under its name";

function role() {
  const on = option(yearlyDays(365), "Yearly deadlines: the first of these after the day counted from.");
  const due = v.strictObject({ ...period().entries, on }, '{ "days": 30 } or { "on": ["04-01"] }');
  const entries = {
    due: option(due, "When the return is due: from the cycle's opening, or from each period's end."),
    exempt: option(flag(), "True if the role owes no return."),
    aliases: option(v.array(name("a name"), "a list of names"), "Other names that registers give the role."),
    periodsEnd: option(yearlyDays(12), "With recurring: this role's own period ends."),
  };
  return v.strictObject(entries, ROLE);
}

function calendar() {
  const weekend = v.array(oneOf(WEEKDAYS), "a list of weekdays");
  const list = "a list of up to 5,000 dates";
  const entries = {
    rollForward: option(flag(), "Moves a due date on a weekend or holiday to the next working day."),
    weekend: option(weekend, "The days not worked. By default, saturday and sunday."),
    holidays: option(v.pipe(v.array(date(), list), v.maxLength(5000, list)), "The holidays, as yyyy-mm-dd."),
  };
  return v.strictObject(entries, 'an object, such as { "rollForward": true }');
}

function treat() {
  const ofTest = v.picklist(["status", "review", "note"], '"status", "review" or "note"');
  const ofFinding = v.picklist(["review", "note"], '"review" or "note" (this finding cannot be a status)');
  const entries = FINDING_CODES.map((code) => {
    const usual = defaultTreatment(code).replace("lapse", "review under recurring, and otherwise a note");
    return [code, option(gateOf(code) ? ofTest : ofFinding, `By default, a ${usual}.`)] as const;
  });
  return v.strictObject(Object.fromEntries(entries), 'an object, such as { "filed_late": "note" }');
}

function joinersAndLeavers() {
  const wanted = 'an object, such as { "due": { "days": 30 } }';
  const joiners = {
    due: option(period(), "A joiner owes a return this long after joining."),
    skipWithin: option(period(), "A joiner owes nothing for a period that ends within this long of joining."),
    lookBack: option(
      period(),
      "A joining is answered by a return that covers to at most this long before it.",
    ),
  };
  const leavers = { due: described(period(), "A leaver owes a last return this long after leaving.") };
  return {
    joiners: option(v.strictObject(joiners, wanted), "What joiners owe."),
    leavers: option(v.strictObject(leavers, wanted), "What leavers owe."),
  };
}

function events() {
  const list = "a list of up to 1,000 dates";
  const entries = {
    due: option(
      period(),
      "The return is due this long after the event. By default, the role's rule applies.",
    ),
    lookBack: option(period(), "A return that was filed at most this long before the event answers it."),
    on: option(
      v.pipe(v.array(date(), list), v.maxLength(1000, list)),
      "The days on which the event happens to everybody.",
    ),
  };
  const event = v.strictObject(entries, 'an object, such as { "due": { "days": 30 } }');
  return v.record(v.string(), event, "an object that has each event under its name");
}

function recurring() {
  const entries = {
    periodsEnd: option(yearlyDays(12), "The days on which periods end, as mm-dd."),
    trackedFrom: described(date(), "The first day that counts. Moving it later forgives all before it."),
    ...joinersAndLeavers(),
    signEarly: option(
      period(),
      "How long before a period ends its return may be filed. By default, not at all.",
    ),
    events: option(events(), "Each event that calls for a return, by its name."),
    renewal: option(period(), "A return is good for this long from its filing day."),
    maxAge: option(period(), "A return must be filed within this long of the day that it covers to."),
  };
  return v.strictObject(entries, 'an object with "trackedFrom", and "periodsEnd", "events" or "renewal"');
}

function kinds() {
  const list = 'a list of one or more kinds, such as ["holdings"]';
  return v.pipe(v.array(wording(), list), v.minLength(1, list));
}

function questions() {
  const list = 'a list of the answers that need no review, such as ["yes"]';
  const answers = v.pipe(v.array(v.string("text"), list), v.minLength(1, list));
  return v.record(v.string(), answers, 'an object, such as { "complies": ["yes"] }');
}

function amendments() {
  const { aliases: _, ...amendable } = role().entries;
  const roles = v.record(v.string(), v.strictObject(amendable, ROLE), ROLES);
  const entries = {
    from: described(date(), "The first day on which the amendment applies."),
    grace: option(period(), "The grace from that day."),
    questions: option(questions(), "The questions that a return filed from that day must answer."),
    roles: option(roles, "The roles that change. Each is replaced whole, but keeps its aliases."),
    ...joinersAndLeavers(),
    events: option(
      events(),
      "The events that call for a return from that day. They replace the earlier ones.",
    ),
  };
  const list = "a list of up to 100 amendments";
  const amendment = v.strictObject(entries, 'an object with "from", and what changes from that day');
  return v.pipe(v.array(amendment, list), v.maxLength(100, list));
}

/** The shape of a rulebook file. The published JSON Schema is generated from it. */
export function rulebookSchema(): v.GenericSchema<unknown, RulebookData> {
  const roles = v.record(v.string(), role(), ROLES);
  const wordings = v.array(v.string("text"), "a list of wordings");
  const entries = {
    $schema: option(v.string("text"), "Where an editor finds this schema."),
    formatVersion: described(v.literal(1, "1"), "The version of this file format."),
    id: described(name('a short name, such as "ACME-1"'), "The name that registers and decisions refer to."),
    name: option(v.string("text"), "A title for people."),
    version: option(
      v.string('text, such as "2026.1"'),
      "The firm's own label for this edition. It decides nothing.",
    ),
    illustrative: option(flag(), "True for an example that is nobody's policy. Every output then says so."),
    roles: described(roles, "Each role, by name. A role that is not listed is unknown, never exempt."),
    grace: described(period(), "How long after the due date a filing is still in time."),
    calendar: option(calendar(), "Weekends and holidays."),
    treat: option(treat(), "Makes a test or a finding a status, a review or a note."),
    periodFromFilingDay: option(flag(), "True if registers record only the filing date of a return."),
    nilDeclarations: option(wordings, "Wordings that declare nothing. This replaces the usual list."),
    recurring: option(recurring(), "Makes returns owed period after period, by the calendar."),
    kinds: option(kinds(), "The kinds of return that this rulebook is about. Other kinds are not seen."),
    questions: option(questions(), "Each question of the form, with the answers that need no review."),
    amendments: option(amendments(), "Changes of policy, each from a day. The past keeps its dates."),
    disposeWithin: option(period(), "A restricted holding must be gone within this long."),
  };
  return v.strictObject(entries, 'a JSON object with "formatVersion", "id", "roles" and "grace"');
}
