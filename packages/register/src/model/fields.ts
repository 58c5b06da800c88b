// Everything that a column of a table can give. The types, a layout's schema, the template and the viewer's
// choices all derive from these records.
import type { Field } from "@attest/rulebook";

/** All that is known of one field that a column can give. */
export interface FieldRecord<Name extends string = string> {
  /** What it is, in a few words for somebody who has never seen a layout. */
  label: string;
  /** The heading that it is listed under. */
  group: string;
  /** What goes in its cells. */
  help: string;
  /** What its cells hold. Under a `needed date`, "not recorded" is an error and no blank. By default, text. */
  type?: "date" | "needed date";
  /** The part of a person's facts that a bad cell makes unreadable, or `null` if it gives no such fact. */
  spoils: Field | null;
  /** The fields that it says nothing without. Of an inner list, any one will do. */
  needs?: readonly (Name | readonly Name[])[];
  /** If a source may give it several headers: whether their cells are parts of one text, or more items. */
  several?: "parts" | "items";
  /** The headers under which a plain sheet always gives it, the most trusted first. */
  headers?: readonly string[];
  /** Headers that a plain sheet may use for something else. Such a column is read only if its cells fit. */
  tentative?: readonly string[];
}

/** Headers that are written as one text, with commas between them. */
function headers(list: string): string[] {
  return list.split(/,\s+/);
}

function records<Name extends string>(
  all: Record<Name, FieldRecord<NoInfer<Name>>>,
): Readonly<Record<Name, FieldRecord<Name>>> {
  return all;
}

const WHO = "Who it is";
const POST = "Their post";
const RETURN = "Their return";
const HOLDING = "Their holdings";
const CHANGE = "Leave and other changes";
const EVENT = "Events and concerns";
const CLOSING = "Closed matters";
const OTHER = "Other";

/** The record of each field that a column can give, in the order of the template. */
export const FIELD_RECORDS = records({
  engagement: {
    label: "Engagement or client",
    group: WHO,
    help: "The engagement's reference. With only one in the file, write it once.",
    spoils: null,
    headers: headers(`engagement, engagement ref, engagement reference, engagement id, engagement code,
      engagement number, engagement no, engagement name, engagements`),
  },
  "as at": {
    label: "Date of the register",
    group: OTHER,
    help: "The day that the register speaks of. Write it once.",
    type: "date",
    spoils: null,
    headers: headers("as at, as of, as at date, as of date, register as at, register date"),
  },
  rulebook: {
    label: "Name of the rulebook",
    group: OTHER,
    help: "The name of your firm's rulebook, written once. Blank means the one that the check is given.",
    spoils: null,
    headers: headers("rulebook, rulebook id, cycle rulebook"),
  },
  person: {
    label: "Person: their ID or address",
    group: WHO,
    help: "An ID, an e-mail address or a name, written the same way on each of their rows.",
    spoils: null,
    several: "parts",
    headers: headers(`person, person ref, person reference, person id, attester, staff id, employee id, name,
      full name, staff name, employee name, employee, staff member, team member, email, email address`),
  },
  role: {
    label: "Job title or role",
    group: POST,
    help: "Their role, as the rulebook names it. A role puts them on the roster, and is needed once.",
    spoils: "role",
    headers: headers("role, engagement role, grade, position, job title"),
  },
  "cycle opened": {
    label: "Date their cycle opened",
    group: POST,
    help: "The day that their cycle opened. Leave it blank if it is not recorded.",
    type: "date",
    spoils: "cycleOpenedOn",
    headers: headers(
      "cycle opened, cycle opened on, cycle open, cycle start, cycle start date, date cycle opened",
    ),
  },
  filed: {
    label: "Date filed or signed",
    group: RETURN,
    help: "The day that they filed a return. Give each return a row. Leave it blank if they have filed none.",
    type: "needed date",
    spoils: "returns",
    headers: headers(
      "filed, filed on, date filed, filed date, filing date, return filed, return filed on, date submitted",
    ),
    tentative: headers("date signed, signed on, signed date, submitted on, submission date, completion time"),
  },
  "covers to": {
    label: "Period that it covers",
    group: RETURN,
    help: "The last day that the return covers.",
    type: "date",
    spoils: "returns",
    needs: ["filed"],
    headers: headers(
      "covers to, period end, period end date, period to, covered to, covering the period to, return covers to",
    ),
    tentative: headers("period covered, period ending, period ended"),
  },
  declared: {
    label: "What they declared",
    group: RETURN,
    help: 'What the return declares, with ";" between items, or "none". Blank means that it does not say.',
    spoils: "returns",
    needs: ["filed"],
    several: "items",
    headers: headers(
      "declared, declaration, declarations, declared interests, interests declared, declared relationship",
    ),
    tentative: ["interests"],
  },
  holding: {
    label: "Holding or relationship",
    group: HOLDING,
    help: "An interest or relationship that is on file for them, in the words of their declaration.",
    spoils: "holdings",
    headers: headers("holding, holdings, relationship, holding or relationship"),
  },
  acquired: {
    label: "Date acquired",
    group: HOLDING,
    help: "The day that the holding was acquired, if that is recorded.",
    type: "needed date",
    spoils: "holdings",
    needs: ["holding"],
    headers: headers("acquired, acquired on, date acquired, acquired date, acquisition date"),
  },
  disposed: {
    label: "Date disposed of",
    group: HOLDING,
    help: "The day that the holding was disposed of. Leave it blank while it is held.",
    type: "needed date",
    spoils: "holdings",
    headers: headers(
      "disposed, disposed on, date disposed, disposed date, disposal date, disposal, relationship disposed on",
    ),
    tentative: headers("date sold, sold on, sale date"),
  },
  "roster change": {
    label: "Change, such as leave or an extension",
    group: CHANGE,
    help: "One of: vacated, joined, joined mid cycle, extended, waived, on leave.",
    spoils: "rosterEvents",
    headers: headers("roster change, roster changes, roster event, change"),
  },
  "change date": {
    label: "Date of that change",
    group: CHANGE,
    help: "The day that the change took effect, or was granted.",
    type: "date",
    spoils: "rosterEvents",
    needs: ["roster change"],
    headers: headers("change date, roster change date, date of change, changed on"),
  },
  until: {
    label: "Last day of that leave, extension or closing",
    group: CHANGE,
    help: "The new due date of an extension, the last day of a waiver or of leave, or the last day on which a matter stays closed.",
    type: "needed date",
    spoils: "rosterEvents",
    needs: [["roster change", "closes"]],
    headers: headers("until, extended until, extended to, waived until"),
  },
  note: {
    label: "Note",
    group: OTHER,
    help: "A remark on the row's roster change or closed matter, or else on the register.",
    spoils: null,
    headers: headers("note, notes, register note, register notes, comment, comments, remark, remarks"),
  },
  name: {
    label: "Name, or part of it",
    group: WHO,
    help: "What reports call them, beside their reference. It is no reference itself.",
    spoils: null,
    several: "parts",
  },
  "also known as": {
    label: "Another ID or address of theirs",
    group: WHO,
    help: 'Their other references, such as an e-mail address, with ";" between several.',
    spoils: null,
    several: "items",
    tentative: ["also known as", "aka"],
  },
  joined: {
    label: "Date they joined",
    group: POST,
    help: "The day that they joined.",
    type: "date",
    spoils: "rosterEvents",
    tentative: headers("joined, joined on, date joined, joining date, hire date, date hired, date of hire"),
  },
  left: {
    label: "Date they left",
    group: POST,
    help: "The day that they left. Give somebody who came back a row for each spell.",
    type: "date",
    spoils: "rosterEvents",
    tentative: headers("left, left on, date left, leaving date, date of leaving, termination date"),
  },
  "role from": {
    label: "First day in that role",
    group: POST,
    help: "The first day of the row's role, where their role has changed.",
    type: "date",
    spoils: "role",
    needs: ["role"],
    tentative: ["role from"],
  },
  "role until": {
    label: "Last day in that role",
    group: POST,
    help: "The last day of the row's role. Leave it blank for their present role.",
    type: "date",
    spoils: "role",
    needs: ["role"],
    tentative: ["role until"],
  },
  kind: {
    label: "Kind of return",
    group: RETURN,
    help: "The kind of return that the row's return, extension, waiver or closed matter is about, as the firm's rulebook names it.",
    spoils: null,
    tentative: headers("kind, kind of return, return kind"),
  },
  closes: {
    label: "Matter that is closed",
    group: CLOSING,
    help: "To record that a matter was looked into and closed: its code, such as filed_late or no_return.",
    spoils: "rosterEvents",
    needs: ["closed on", "closed by"],
    tentative: ["closes"],
  },
  period: {
    label: "Period of that matter",
    group: CLOSING,
    help: "The last day of the period that the closed matter is about, if it has one.",
    type: "date",
    spoils: "rosterEvents",
    needs: ["closes"],
    tentative: ["period"],
  },
  about: {
    label: "What that matter is about",
    group: CLOSING,
    help: "The item, question or entity that the closed matter is about, if it has one.",
    spoils: "rosterEvents",
    needs: ["closes"],
    tentative: ["about"],
  },
  "closed on": {
    label: "Date closed",
    group: CLOSING,
    help: "The day that the matter was closed.",
    type: "date",
    spoils: "rosterEvents",
    needs: ["closes"],
    tentative: ["closed on"],
  },
  "closed by": {
    label: "Closed by",
    group: CLOSING,
    help: "Who closed it. Nobody closes a matter of their own.",
    spoils: "rosterEvents",
    needs: ["closes"],
    tentative: ["closed by"],
  },
  "in post": {
    label: "Whether they still work here",
    group: POST,
    help: '"yes" or "no". It must agree with the days that they joined and left.',
    spoils: "rosterEvents",
    tentative: ["in post"],
  },
  event: {
    label: "Event that calls for a return",
    group: EVENT,
    help: 'Something that happened to them, or is planned, as the rulebook names it, such as "report signed".',
    spoils: "rosterEvents",
    needs: ["event date"],
    tentative: ["event"],
  },
  "event date": {
    label: "Date of that event",
    group: EVENT,
    help: "The day that the event happened, or is planned for.",
    type: "needed date",
    spoils: "rosterEvents",
    needs: ["event"],
    tentative: ["event date"],
  },
  concern: {
    label: "Concern to be looked into",
    group: EVENT,
    help: "Something about them that the firm wants looked into. It is a matter until somebody closes it.",
    spoils: "rosterEvents",
    needs: ["concern date"],
    tentative: ["concern"],
  },
  "concern date": {
    label: "Date that concern was raised",
    group: EVENT,
    help: "The day that the concern was raised.",
    type: "needed date",
    spoils: "rosterEvents",
    needs: ["concern"],
    tentative: ["concern date"],
  },
});

/**
 * What a column of a source can give. It is any column of a plain sheet, or the name that reports call a person.
 */
export type SourceField = keyof typeof FIELD_RECORDS;

/** A column of a spreadsheet register. */
export type Column = Exclude<SourceField, "name">;

/** Every field that a source's `columns`, `fixed` and `values` may name. */
export const SOURCE_FIELDS = Object.keys(FIELD_RECORDS) as readonly SourceField[];

export const COLUMNS = SOURCE_FIELDS.filter((field): field is Column => field !== "name");

/** The columns that a plain sheet always gives under their own names, which a layout cannot give to another. */
export const USUAL_COLUMNS = COLUMNS.filter((column) => FIELD_RECORDS[column].headers);

export function isDateField(field: SourceField): boolean {
  return FIELD_RECORDS[field].type !== undefined;
}

/** The parts of a person's facts that some fields give. */
export function spoiltBy(fields: Iterable<SourceField>): Field[] {
  const spoilt: Field[] = [];
  for (const field of fields) {
    const { spoils } = FIELD_RECORDS[field];
    if (spoils && !spoilt.includes(spoils)) spoilt.push(spoils);
  }
  return spoilt;
}

/** What a field lacks of those that it says nothing without. Each entry lists the fields that would do. */
export function lackingFor(field: SourceField, isGiven: (other: SourceField) => boolean): SourceField[][] {
  const needs = (FIELD_RECORDS[field].needs ?? []).map((need) => [need].flat());
  return needs.filter((alternatives) => !alternatives.some(isGiven));
}
