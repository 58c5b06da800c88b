// What it means if somebody's rows differ in a column that is not read, by its header and its cells.
import { hasTimeOfDay, isEmail, isYesOrNo, looksLikeDate } from "../cell-kinds.js";
import { periodIn } from "../named-periods.js";
import { isPersonHeader } from "../quiet.js";
import { isUnfinishedState } from "../states.js";
import { anywhere, means, whole, wordsOf } from "../vocabulary.js";

/** Matches a name that has one of these among its words, in the singular or the plural. */
function anyOf(list: string): RegExp {
  return anywhere(`(?:${list})s?`);
}

const SOMEBODY_ELSE =
  anyOf(`by, reviewer, approver, checker, preparer, signer, signatory, witness, manager, supervisor,
  partner, lead, head, owner, coach, mentor, counsell?or, reports? to, reporting to, sent to, assigned to, assignee,
  cc, contact, sender, spouse, family, relative, dependant, dependent, holder, broker, officer,
  administrator, processor, reviewed, checked, approved, approval, sign(?:ed)? off`);
/** Here one of those words says which of the person's own things is meant. */
const OWN_AFTER_ALL =
  /^(?:family name|contact (?:e ?mail|phone|address|no|number)|(?:lead|head) (?:client|office|engagement|role))\b/;
/** What else may tell two people apart, beside the names and references that an export may go by. */
const OWN_REFERENCE = anyOf(`email, initial, ssn, npn, gpn, passport, address, postcode, phone, mobile,
  (?:first|last|given|family|middle|legal|preferred|display|full|user|known) name,
  (?:staff|employee|payroll|hris|sap|national|ni|insurance|social security|tax|licen[cs]e) (?:id|no|num|number)`);
const OF_THE_ROW =
  anyOf(`response, submission, envelope, row, line, record, ticket, form, entry, transaction, receipt,
  confirmation, seq, sequence, serial, index, version, attempt, ip, document, file, link, url, time ?stamp,
  browser, device, platform, language`);
const ROW_NUMBER = /^(?:no|num|number|s no|sr no|item|n)$/;
const BARE_ID = /^(?:id|uid|ref|reference|code|key|identifier)$/;
const PERIOD = anyOf(
  "period, quarter, qtr, year, fy, month, half, cycle, round, wave, campaign, due, deadline",
);
const GROUP = whole(
  `(?:(?:audit|home|business|lead|head|main|primary|work) )?(?:client, customer, engagement, project, job, assignment,
  matter, mandate, audit, office, team, department, dept, division, branch, site, location, practice, unit, region,
  country, cost cent(?:re|er), employer, (?:service|business) line,
  line of (?:service|business))s?(?: (?:name|id|no|number|code|ref|reference|file|entity))?`,
);
const OF_THE_FACT =
  anyOf(`status, state, stage, outcome, result, type, kind, category, method, via, channel, source,
  comment, note, remark, reason, detail, description, subject, action, step, reminder, chased, answer, question`);
/** These say so only at the end of a name: "Return" is about the fact, and "Return entity" may not be. */
const ENDS_AS_FACT = /\b(?:system|event|activity|task|fact|return|filing|attestation|format|mode|through)s?$/;
const MEASURE = anyOf(
  "amount, value, quantity, qty, share, price, fee, hour, day, duration, second, score, count, total",
);

const TIME = /^\d\d?:\d\d/;
/** A number that could be an ID or a job's code. */
const CODE = /^\d{3,}(?:\.\d+)?$/;
const AMOUNT = /^[-+£$€]?\d[\d.,]*%?$/;

export function isNamedAsDate(name: string): boolean {
  return /\bdate\b|\bon$/.test(wordsOf(name));
}

export function isAboutSomebodyElse(name: string): boolean {
  const said = wordsOf(name);
  return SOMEBODY_ELSE.test(said.replace(OWN_AFTER_ALL, "")) || /^ip\b/.test(said);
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
  const rests = cells.flatMap((cell) => periodIn(cell)?.rest ?? []);
  return rests.length * 2 > cells.length && new Set(rests.filter(Boolean)).size <= 1;
}

/** What a column's name shows of its kind. A remark in brackets is no part of the name. */
export function kindByName(header: string): ColumnKind {
  const all = wordsOf(header);
  const name = wordsOf(header.replace(/\([^()]*\)\s*$/, ""));
  if (isAboutSomebodyElse(header)) return "harmless";
  if (isPersonHeader(header)) return "reference";
  // "Email status" is a status, and "Source email" an address.
  const isOfTheFact = OF_THE_FACT.test(name.split(" ").at(-1) as string) || ENDS_AS_FACT.test(name);
  if (isOfTheFact && !PERIOD.test(all)) return "harmless";
  if (OWN_REFERENCE.test(all) || means("born", all)) return "reference";
  if (GROUP.test(name)) return "group";
  if (PERIOD.test(all)) return "period";
  return [OF_THE_ROW, ROW_NUMBER, OF_THE_FACT].some((each) => each.test(name)) ? "harmless" : "unknown";
}

/** The kind of a column, from its name and the first of its cells. */
export function kindOfColumn(header: string, cells: readonly string[]): ColumnKind {
  const name = wordsOf(header);
  const mostly = (test: (text: string) => boolean) => cells.filter(test).length * 2 > cells.length;
  if (means("born", name) || mostly(isEmail)) return isAboutSomebodyElse(header) ? "harmless" : "reference";
  // A form's start has a time of day, and is no start of employment.
  const isStart = means("start", name) || means("joined", name);
  if (isStart && mostly((text) => looksLikeDate(text) && !hasTimeOfDay(text))) return "start";
  const named = kindByName(header);
  if (named === "period") return named;
  if (named === "harmless") return namePeriods(cells) ? "period" : named;
  if (isPersonHeader(header)) return named;
  // Whatever a name seems to say, dates and ticks tell nobody apart: "Email sent", "Address confirmed".
  if (mostly((text) => looksLikeDate(text) || TIME.test(text) || isYesOrNo(text) || isUnfinishedState(text)))
    return "harmless";
  if (named !== "unknown") return named;
  if (cells.every((text, at) => Number(text) === at + 1)) return "harmless";
  if (BARE_ID.test(name)) return new Set(cells).size < cells.length ? "reference" : "unknown";
  if (namePeriods(cells)) return "period";
  const mayBeCodes = !MEASURE.test(name) && !isNamedAsDate(header);
  return mostly((text) => AMOUNT.test(text) && !(mayBeCodes && CODE.test(text))) ? "harmless" : "unknown";
}
