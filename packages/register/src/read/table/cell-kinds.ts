// What a column that is not read seems to hold, by its name and its cells. These lists give no fact. They only say
// when such a column must not be passed over in silence.
import { spelledDate } from "../date-spellings.js";
import { couldBeSerial } from "./xlsx/cells.js";

/** A name or a cell in lower case, with single spaces between its words: `staffID_no.` is `staff id no`. */
function words(text: string): string {
  const spaced = text.slice(0, 200).replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  return spaced
    .toLowerCase()
    .replaceAll("#", " no ")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

function anyOf(list: string): RegExp {
  return new RegExp(
    `\\b(?:${list
      .trim()
      .split(/\s*,\s*/)
      .join("|")})s?\\b`,
  );
}

const SOMEBODY_ELSE =
  anyOf(`by, reviewer, approver, checker, preparer, signer, signatory, witness, manager, supervisor,
  partner, lead, head, owner, coach, mentor, counsell?or, reports? to, reporting to, sent to, assigned to, assignee,
  cc, contact, sender, spouse, family, relative, dependant, dependent, holder, broker, officer`);
const OWN_REFERENCE =
  anyOf(`e ?mail, upn, username, login, surname, forename, initials, birth, dob, ssn, crd, npn,
  address, postcode, phone, mobile, (?:first|last|given|middle|legal|preferred|display|full|user|known) name,
  (?:staff|employee|emp|personnel|payroll|person|worker|user|badge|member|hr|ni|tax) (?:id|no|num|number|code|ref|reference)`);
const OF_THE_ROW =
  anyOf(`response, submission, envelope, row, line, record, ticket, form, entry, transaction, receipt,
  confirmation, seq, sequence, serial, index, version, attempt, ip, document, file, link, url, time ?stamp`);
const ROW_NUMBER = /^(?:no|num|number|s no|sr no|item|n)$/;
const BARE_ID = /^(?:id|uid|ref|reference|code|key|identifier)$/;
const PERIOD = anyOf("period, quarter, qtr, year, fy, month, half, cycle, round, campaign, due, deadline");
const GROUP =
  /^(?:audit |home |business )?(?:client|customer|engagement|project|job|assignment|matter|mandate|audit|office|team|department|dept|division|branch|site|location|practice|unit|region|country|cost cent(?:re|er))s?(?: (?:name|id|no|number|code|ref|reference))?$/;
const OF_THE_FACT =
  anyOf(`status, state, stage, outcome, result, type, kind, category, method, via, channel, source,
  system, comment, note, remark, reason, detail, description, action, step, reminder, chased, answer, question, section`);

const EMAIL = /^[^\s@]+@[^\s@]+$/;
const TIME = /^\d\d?:\d\d/;
const PERIOD_CELL =
  /^(?:(?:[qh][1-4]|fy ?\d{2,4}|20\d\d|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)(?: (?:[qh][1-4]|(?:fy ?)?\d{2,4}))*|20\d\dq[1-4])$/;
const YES_OR_NO = /^(?:y|n|yes|no|true|false|x|ok|done|[✓✔✗✘])$/i;
const AMOUNT = /^[-+£$€]?\d[\d.,]*%?$/;
const DATE_SHAPE = /^\d{1,4}[-/. ](?:\d\d?|[a-z]{3,9})[-/. ]\d{2,5}(?:[T ][\d:.]+Z?)?$/i;
const UNFINISHED =
  /^[^\p{L}\p{N}]{0,3}(?:draft|rejected|void(?:ed)?|declined|sent|pending|in[-_ ]?progress|cancell?ed|withdrawn|incomplete|unsigned|not[-_ ]?(?:yet )?(?:started|submitted|signed|completed?))(?![\p{L}\p{N}])/iu;

/** Whether text is meant for a date, be it a real day or not. */
export function looksLikeDate(text: string): boolean {
  return DATE_SHAPE.test(text) || (/\d/.test(text) && spelledDate(text) !== null);
}

/** Whether text could be a spreadsheet's number for a date. Only its column's name can say that it is. */
export function looksLikeSerial(text: string): boolean {
  return couldBeSerial(Number(text.replace(",", ".")));
}

export function isNamedAsDate(name: string): boolean {
  return /\bdate\b|\bon$/.test(words(name));
}

export function isYesOrNo(text: string): boolean {
  return YES_OR_NO.test(text);
}

export function isEmail(text: string): boolean {
  return EMAIL.test(text);
}

/** Whether a cell begins with the state of a form that has not been completed. */
export function isUnfinishedState(text: string): boolean {
  return UNFINISHED.test(text);
}

export function isAboutSomebodyElse(name: string): boolean {
  return SOMEBODY_ELSE.test(words(name));
}

export function isDueDate(name: string): boolean {
  return /\b(?:due|deadline)\b/.test(words(name));
}

/** Whether a name is that of dates which a sheet may have on every row, whatever the row declares. */
export function isRoutineDate(name: string): boolean {
  return /\b(?:start|birth|dob|time ?stamp|updated|modified|created|entered|recorded|review|approv|check|sent|remind|receiv)/.test(
    words(name),
  );
}

/**
 * What it means if two rows of one person differ in a column.
 *
 * - `reference`: they are two people's.
 * - `group`: they are about two engagements, or two people.
 * - `period`: they are about two periods, as a tracker's rows are.
 * - `unknown`: either of the first two, or nothing. The rows themselves must show which.
 * - `harmless`: nothing.
 */
export type ColumnKind = "reference" | "group" | "period" | "unknown" | "harmless";

/** The kind of a column, from its name and the first of its cells. */
export function kindOfColumn(header: string, cells: readonly string[]): ColumnKind {
  const name = words(header);
  const mostly = (test: (text: string) => boolean) => cells.filter(test).length * 2 > cells.length;
  if (SOMEBODY_ELSE.test(name) || /^ip\b/.test(name)) return "harmless";
  if (OWN_REFERENCE.test(name) || mostly(isEmail)) return "reference";
  if (GROUP.test(name)) return "group";
  if (PERIOD.test(name)) return "period";
  if (OF_THE_ROW.test(name) || ROW_NUMBER.test(name) || OF_THE_FACT.test(name)) return "harmless";
  if (BARE_ID.test(name)) {
    if (new Set(cells).size < cells.length) return "reference";
    return cells.every((text, at) => Number(text) === at + 1) ? "harmless" : "unknown";
  }
  if (mostly((text) => PERIOD_CELL.test(words(text)))) return "period";
  const isValue = (text: string) =>
    looksLikeDate(text) || TIME.test(text) || AMOUNT.test(text) || isYesOrNo(text);
  return mostly((text) => isValue(text) || isUnfinishedState(text)) ? "harmless" : "unknown";
}
