// What a column that is not read seems to hold, by its name and its cells. These lists give no fact. They only say
// when such a column must not be passed over in silence.

import { couldBeSerial } from "../formats/xlsx/cells.js";
import { spelledDate } from "../read/date-spellings.js";
import { rankAs, WORDS, wordsOf } from "./vocabulary.js";

function alternatives(list: string): string {
  return `(?:${list.split(/,\s*/).join("|")})s?`;
}

/** Matches a name that has one of these among its words. */
function anyOf(list: string): RegExp {
  return new RegExp(`\\b${alternatives(list)}\\b`);
}

const SOMEBODY_ELSE =
  anyOf(`by, reviewer, approver, checker, preparer, signer, signatory, witness, manager, supervisor,
  partner, lead, head, owner, coach, mentor, counsell?or, reports? to, reporting to, sent to, assigned to, assignee,
  cc, contact, sender, spouse, family, relative, dependant, dependent, holder, broker, officer,
  administrator, processor, reviewed, checked, approved, approval, sign(?:ed)? off`);
/** Here one of those words says which of the person's own things is meant. */
const OWN_AFTER_ALL =
  /^(?:family name|contact (?:e ?mail|phone|address|no|number)|(?:lead|head) (?:client|office|engagement|role))\b/;
const OWN_REFERENCE =
  anyOf(`e ?mail, upn, username, login, surname, forename, initial, ssn, crd, npn, gpn, passport, address, postcode,
  phone, mobile, (?:first|last|given|family|middle|legal|preferred|display|full|user|known) name,
  (?:staff|employee|emp|personnel|payroll|person|worker|user|badge|member|associate|colleague) (?:id|no|num|number|code|ref|reference),
  (?:hr|hris|workday|sap|network|national|ni|insurance|social security|tax|licen[cs]e) (?:id|no|num|number)`);
const BIRTH = anyOf("birth, birthday, dob, born");
const OF_THE_ROW =
  anyOf(`response, submission, envelope, row, line, record, ticket, form, entry, transaction, receipt,
  confirmation, seq, sequence, serial, index, version, attempt, ip, document, file, link, url, time ?stamp,
  browser, device, platform, language`);
const ROW_NUMBER = /^(?:no|num|number|s no|sr no|item|n)$/;
const BARE_ID = /^(?:id|uid|ref|reference|code|key|identifier)$/;
const PERIOD = anyOf(
  "period, quarter, qtr, year, fy, month, half, cycle, round, wave, campaign, due, deadline",
);
const GROUPS =
  alternatives(`client, customer, engagement, project, job, assignment, matter, mandate, audit, office, team,
  department, dept, division, branch, site, location, practice, unit, region, country, cost cent(?:re|er), employer,
  (?:service|business) line, line of (?:service|business)`);
const GROUP = new RegExp(
  `^(?:(?:audit|home|business|lead|head|main|primary|work) )?${GROUPS}(?: (?:name|id|no|number|code|ref|reference|file|entity))?$`,
);
const OF_THE_FACT =
  anyOf(`status, state, stage, outcome, result, type, kind, category, method, via, channel, source,
  comment, note, remark, reason, detail, description, subject, action, step, reminder, chased, answer, question`);
/** These say so only at the end of a name: "Return" is about the fact, and "Return entity" may not be. */
const ENDS_AS_FACT = new RegExp(
  `\\b${alternatives("system, event, activity, task, fact, return, filing, attestation, format, mode, through")}$`,
);
const BODY = anyOf("entity, company, fund, account, firm, organi[sz]ation, subsidiary");
const MEASURE = anyOf(
  "amount, value, quantity, qty, share, price, fee, hour, day, duration, second, score, count, total",
);

const EMAIL = /^[^\s@]+@[^\s@]+$/;
const TIME = /^\d\d?:\d\d/;
const PERIOD_WORD =
  /\b(?:(?:20\d\d)?[qh][1-4]|[1-4]q\d*|quarter [1-4]|fy ?\d{2,4}|20\d\d|annual|quarterly|spring|summer|autumn|fall|winter|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?: \d\d)?\b/g;
/** A number that could be an ID or a job's code. */
const CODE = /^\d{3,}(?:\.\d+)?$/;
const YES_OR_NO = /^(?:y|n|yes|no|true|false|x|ok|done|[✓✔✗✘])$/i;
const AMOUNT = /^[-+£$€]?\d[\d.,]*%?$/;
const DATE_SHAPE = /^\d{1,4}[-/. ](?:\d\d?|[a-z]{3,9})[-/. ]\d{2,5}(?:[T ][\d:.]+Z?)?$/i;

/** Whether text is meant for a date, be it a real day or not. */
export function looksLikeDate(text: string): boolean {
  return DATE_SHAPE.test(text) || (/\d/.test(text) && spelledDate(text) !== null);
}

/** Whether text could be a spreadsheet's number for a date. Only its column's name can say that it is. */
export function looksLikeSerial(text: string): boolean {
  return couldBeSerial(Number(text.replace(",", ".")));
}

export function isNamedAsDate(name: string): boolean {
  return /\bdate\b|\bon$/.test(wordsOf(name));
}

export function isYesOrNo(text: string): boolean {
  return YES_OR_NO.test(text);
}

export function hasTimeOfDay(text: string): boolean {
  return /(?<![\d:])(?!0?0:00(?::00)?(?![\d:]))\d\d?:\d\d/.test(text);
}

export function isEmail(text: string): boolean {
  return EMAIL.test(text);
}

/** Equal for references of one style: addresses, numbers, IDs, single words, or names of several words. */
export function styleOf(ref: string): "address" | "number" | "id" | "name" | "word" {
  if (isEmail(ref)) return "address";
  if (/\d/.test(ref)) return /^\d+$/.test(ref) ? "number" : "id";
  return /^\p{Lu}.*\s\p{Lu}/u.test(ref) ? "name" : "word";
}

export function isAboutSomebodyElse(name: string): boolean {
  const said = wordsOf(name);
  return SOMEBODY_ELSE.test(said.replace(OWN_AFTER_ALL, "")) || /^ip\b/.test(said);
}

/** Whether a name is that of a body, which may be a client or the issuer of what is held. */
export function isNamedAsBody(name: string): boolean {
  return BODY.test(wordsOf(name));
}

export function isDueDate(name: string): boolean {
  return /\b(?:due|deadline)\b/.test(wordsOf(name));
}

/** Whether a name is that of dates which a sheet may have on every row, whatever the row declares. */
export function isRoutineDate(name: string): boolean {
  return /\b(?:start|birth|dob|time ?stamp|updated|modified|created|entered|recorded|review|approv|check|sent|remind|receiv)/.test(
    wordsOf(name),
  );
}

/**
 * What it means if two rows of one person differ in a column.
 *
 * - `reference`: they are two people's.
 * - `group`: they are about two engagements, or two people.
 * - `start`: they are two people's, if both give a role.
 * - `period`: they are about two periods, as a tracker's rows are.
 * - `unknown`: either of the first two, or nothing. The rows themselves must show which.
 * - `harmless`: nothing.
 */
export type ColumnKind = "reference" | "group" | "start" | "period" | "unknown" | "harmless";

/** Whether cells differ only in the period that they name, as `Q4 2025 return` and `Q1 2026 return` do. */
function namePeriods(cells: readonly string[]): boolean {
  const rests = cells.map(wordsOf).flatMap((text) => {
    const rest = text.replace(PERIOD_WORD, "");
    return rest === text ? [] : rest.trim();
  });
  return rests.length * 2 > cells.length && new Set(rests.filter(Boolean)).size <= 1;
}

/** What a column's name shows of its kind. A remark in brackets is no part of the name. */
export function kindByName(header: string): ColumnKind {
  const whole = wordsOf(header);
  const name = wordsOf(header.replace(/\([^()]*\)\s*$/, ""));
  if (isAboutSomebodyElse(header)) return "harmless";
  // "Email status" is a status, and "Source email" an address.
  const isOfTheFact = OF_THE_FACT.test(name.split(" ").at(-1) as string) || ENDS_AS_FACT.test(name);
  if (isOfTheFact && !PERIOD.test(whole)) return "harmless";
  if (OWN_REFERENCE.test(whole) || BIRTH.test(whole)) return "reference";
  if (GROUP.test(name)) return "group";
  if (PERIOD.test(whole)) return "period";
  return [OF_THE_ROW, ROW_NUMBER, OF_THE_FACT].some((each) => each.test(name)) ? "harmless" : "unknown";
}

/** The kind of a column, from its name and the first of its cells. */
export function kindOfColumn(header: string, cells: readonly string[]): ColumnKind {
  const name = wordsOf(header);
  const mostly = (test: (text: string) => boolean) => cells.filter(test).length * 2 > cells.length;
  if (BIRTH.test(name) || mostly(isEmail)) return isAboutSomebodyElse(header) ? "harmless" : "reference";
  // A form's start has a time of day, and is no start of employment.
  const isStart = rankAs("start", name) >= 0 || rankAs("joined", name) >= 0;
  if (isStart && mostly((text) => looksLikeDate(text) && !hasTimeOfDay(text))) return "start";
  const named = kindByName(header);
  if (named === "period") return named;
  if (named === "harmless") return namePeriods(cells) ? "period" : named;
  const isState = (text: string) => WORDS.unfinished.test(wordsOf(text));
  // Whatever a name seems to say, dates and ticks tell nobody apart: "Email sent", "Address confirmed".
  if (mostly((text) => looksLikeDate(text) || TIME.test(text) || isYesOrNo(text) || isState(text)))
    return "harmless";
  if (named !== "unknown") return named;
  if (cells.every((text, at) => Number(text) === at + 1)) return "harmless";
  if (BARE_ID.test(name)) return new Set(cells).size < cells.length ? "reference" : "unknown";
  if (namePeriods(cells)) return "period";
  const mayBeCodes = !MEASURE.test(name) && !isNamedAsDate(header);
  return mostly((text) => AMOUNT.test(text) && !(mayBeCodes && CODE.test(text))) ? "harmless" : "unknown";
}
