// Turns one row into the statements that it makes: a roster entry, a return, a holding, a roster change and so on.
import {
  type Field,
  findRole,
  type IsoDate,
  MATTER_CODES,
  type RosterEvent,
  type Rulebook,
} from "@attest/rulebook";
import { comparableRole } from "@attest/rulebook/internal";
import { nameKey, shortened } from "../model/characters.js";
import { FIELD_RECORDS, type SourceField, spoiltBy } from "../model/fields.js";
import type { Place } from "../model/place.js";
import { referenceKey } from "../model/references.js";
import type { RowStatement } from "../model/stated-sources.js";
import type { Fault, NoticeStatement, RegisterStatement, StatedDate } from "../model/statement.js";
import type { FileDates } from "../read/dates.js";
import { looksLikeSerial } from "./cell-kinds.js";
import {
  declaredIn,
  declaresNothing,
  type Entry,
  type Flaw,
  fieldsAtStake,
  isListing,
  isOutOfLine,
  notice,
  placeOf,
} from "./entry.js";
import { inPost, postIn, takesBack } from "./states.js";

/** What the rows of one table are read with. */
export interface RowRules {
  dates: FileDates;
  /** Every rulebook that the register will be checked under. A return must be of a kind that one of them has. */
  rulebooks?: readonly Rulebook[];
  /** The day that the table speaks of, if it is known. */
  day?: IsoDate;
  /** Each row puts its person on the roster, even where it gives no role. */
  lists?: boolean;
}

const CHANGES = new Map<string, RosterEvent["kind"]>([
  ["vacated", "role_vacated"],
  ["rolevacated", "role_vacated"],
  ["joined", "joined"],
  ["joinedtheengagement", "joined"],
  ["joinedmidcycle", "joined_mid_cycle"],
  ["extended", "extended"],
  ["extension", "extended"],
  ["extensiongranted", "extended"],
  ["waived", "waived"],
  ["waiver", "waived"],
  ["onleave", "waived"],
]);

/** What systems write for "never". The third is midnight in 1970 as a clock west of Greenwich shows it. */
const NEVER: ReadonlySet<StatedDate> = new Set(["1900-01-01", "1970-01-01", "1969-12-31"]);
/** One survey tool writes this for "not recorded". Somebody may well have been hired on it. */
const NOT_RECORDED = "1980-01-01";
const LONG_AGO: readonly SourceField[] = ["joined", "role from", "acquired", "change date"];
const START_OF_TIME = /^(?:1899\W12\W30|(?:30\W(?:12|dec\w*)|(?:12|dec\w*)\W30,?)\W1899)(?!\d)/i;
const END_OF_TIME = /^(?:9999\W?12\W?31|(?:31\W(?:12|dec\w*)|(?:12|dec\w*)\W31,?)\W9999)(?!\d)/i;
export const NO_REFS: readonly string[] = [];

function whyInvalid(text: string, { place }: Entry, dates: FileDates): string {
  if (place.sheet !== undefined || !looksLikeSerial(text)) return dates.whyInvalid(text);
  return `"${shortened(text)}" looks like a spreadsheet's number for a date, and CSV does not say from which day it counts. Format the column as dates and save it again.`;
}

/** A flaw in a fact's own cell spoils that fact alone. */
function spoiltByFlaw({ column }: Flaw, row: Entry): Field[] {
  if (column === "kind") return [row.values.closes ? "rosterEvents" : "returns"];
  return column && FIELD_RECORDS[column].spoils ? spoiltBy([column]) : fieldsAtStake(row);
}

/** The kinds of return that are known, or `null` if some rulebook takes returns of every kind. */
function kindsIn(rulebooks: readonly Rulebook[] = []): string[] | null {
  const isLimited = rulebooks.length > 0 && rulebooks.every(({ kinds }) => kinds);
  return isLimited ? rulebooks.flatMap(({ kinds = [] }) => kinds) : null;
}

/** Whether a role excuses somebody under any of these rulebooks, or under IAR-1 if there are none. */
export function isExempt(role: string, rulebooks: readonly (Rulebook | undefined)[] = [undefined]): boolean {
  return rulebooks.some((rulebook) => findRole(role, rulebook)?.exempt);
}

class RowReader {
  private readonly values: Entry["values"];
  private readonly origin: Place;
  /** The fields of which this row's part could not be read. */
  private readonly spoilt: Field[] = [];

  constructor(
    private readonly row: Entry,
    private readonly ref: string,
    private readonly rules: RowRules,
    private readonly out: RowStatement[],
  ) {
    this.values = row.values;
    this.origin = row.place;
  }

  read(): void {
    const { row } = this;
    for (const flaw of row.flaws) this.spoil(spoiltByFlaw(flaw, row), faultOf(flaw, row));
    if (row.merged) this.checkMerged(row.merged);
    this.readRoster();
    // Cells that are out of line are not under their own names, so nothing more is said about them.
    if (isOutOfLine(row)) return;
    this.readIdentity();
    this.readReturn();
    this.readHolding();
    this.readMovements();
    this.readRosterChange();
    this.readResolution();
    this.readOccasions();
  }

  private spoil(given: readonly Field[], fault: Fault | null, refs = [this.ref]): void {
    const fields = given.filter((field) => !this.spoilt.includes(field));
    this.spoilt.push(...fields);
    this.out.push({ type: "unread", origin: this.origin, fault, refs, fields });
  }

  /** A cell that is merged over two people's rows may be the fact of only one of them. */
  private checkMerged(merged: NonNullable<Entry["merged"]>): void {
    const { ref, row, values } = this;
    for (const { column, merge } of merged) {
      merge.owner ??= ref;
      const isSpoilt = this.spoilt.includes(FIELD_RECORDS[column].spoils as Field);
      // A team may well share a cycle, or a role that excuses nobody.
      const mayBeShared =
        column === "cycle opened" ||
        (column === "role" && !isExempt(values.role ?? "", this.rules.rulebooks));
      if (isSpoilt || mayBeShared || referenceKey(merge.owner) === referenceKey(ref)) continue;
      const message = `The "${column}" cell is merged across the rows of ${shortened(merge.owner)} and ${shortened(ref)}. Unmerge it, and give each of them their own.`;
      const fault: Fault = { code: "unreadable_line", message, place: placeOf(row, column) };
      this.spoil(spoiltBy([column]), fault, [merge.owner, ref]);
    }
  }

  private reject(column: SourceField, message: string, field = FIELD_RECORDS[column].spoils as Field): void {
    if (this.spoilt.includes(field)) return;
    this.spoil([field], { code: "unreadable_line", message, place: placeOf(this.row, column) });
  }

  private rejectHalf(given: SourceField, needed: SourceField): void {
    const message = `This row has "${given}" and no "${needed}". Fill in "${needed}", or clear "${given}".`;
    this.reject(given, message);
  }

  private zoneOf(column: SourceField): string | undefined {
    return this.row.columns.zoneAt(this.row.positions.get(column));
  }

  private date(column: SourceField): StatedDate | null {
    const text = this.values[column];
    if (!text) return null;
    const { row, rules } = this;
    const place = placeOf(row, column);
    const date = rules.dates.read(text, place, this.zoneOf(column));
    if (date && !NEVER.has(date) && (date !== NOT_RECORDED || LONG_AGO.includes(column))) return date;
    if (column === "left" && END_OF_TIME.test(text)) return null;
    const message =
      date || START_OF_TIME.test(text) || END_OF_TIME.test(text)
        ? `"${shortened(text)}" is what a system writes where it has no date. Write the real date, or clear the cell.`
        : whyInvalid(text, row, rules.dates);
    this.spoil(spoiltBy([column]), { code: "invalid_date", message, place });
    return null;
  }

  private readRoster(): void {
    const { row, ref, origin, values, spoilt, out } = this;
    const isListed = this.rules.lists || isListing(row);
    const from = this.date("role from");
    const until = this.date("role until");
    if (!isListed) {
      if (from || until) this.rejectHalf(from ? "role from" : "role until", "role");
      return;
    }
    const cycleOpenedOn = spoilt.includes("cycleOpenedOn") ? null : this.date("cycle opened");
    const role = spoilt.includes("role") ? null : (values.role ?? null);
    // Where a table gives the first days of roles, one with none is the role that came before the others.
    const isDated = from !== null || until !== null || (role !== null && row.positions.has("role from"));
    if (isDated) out.push({ type: "datedRole", ref, origin, role, from, until });
    if (isDated && !cycleOpenedOn) return;
    out.push({ type: "roster", ref, origin, role: isDated ? null : role, cycleOpenedOn, mayRepeat: true });
  }

  private readIdentity(): void {
    const { ref, origin, values, row } = this;
    const { name = null, "also known as": others } = values;
    const is = this.isInPost();
    if (!name && !others && !row.details && is === undefined) return;
    const trimmed = others?.split(";").map((other) => other.trim());
    const alsoKnownAs = trimmed?.filter(Boolean) ?? NO_REFS;
    const post = is === undefined ? undefined : { is, on: this.rules.day };
    this.out.push({ type: "identity", ref, origin, name, alsoKnownAs, details: row.details, inPost: post });
  }

  /** A roster's status counts even where nothing reads it, since it may belie a leaving date. */
  private isInPost(): boolean | undefined {
    const { row } = this;
    const text = this.values["in post"];
    if (!text) {
      const unread = row.unread && isListing(row) ? [...row.columns.unreadAt] : [];
      return unread
        .map(([column, header]) => postIn(header, row.unread?.[column]))
        .find((is) => is !== undefined);
    }
    const is = inPost(text);
    if (is !== undefined) return is;
    const message = `"${shortened(text)}" does not say whether they are in post. Write "yes" or "no". In the layout: give it one of those under the source's "values".`;
    this.reject("in post", message);
    return undefined;
  }

  /** The row's kind of return. One that no rulebook has would be passed over by all of them. */
  private kind(field: Field): string | undefined {
    const { kind } = this.values;
    const known = kind && kindsIn(this.rules.rulebooks);
    if (kind && known && !known.some((each) => comparableRole(each) === comparableRole(kind))) {
      const message = `"${shortened(kind)}" is not a kind of return that the rulebook has: ${shortened(known.join(", "), 200)}. Correct it, or give the rulebook that is about it.`;
      this.reject("kind", message, field);
    }
    return kind;
  }

  private readReturn(): void {
    const { row, ref, origin } = this;
    const declared = declaredIn(row) ?? null;
    const filedOn = this.date("filed");
    const { filed, note, closes, "roster change": change } = this.values;
    if (declared && !filed) this.rejectHalf("declared", "filed");
    // A period with no filing date is a tracker's row for a return that has not come. Its subject need not be known.
    const coversTo = filed || !row.columns.source.values?.["covers to"] ? this.date("covers to") : null;
    if (!filed || !filedOn) return;
    const kind = this.kind("returns");
    const remark = closes || change ? undefined : note;
    if (remark && takesBack(remark)) {
      const message = `The note beside this return says "${shortened(remark)}", so it may not count. Clear the filing date if it does not, or reword the note.`;
      this.reject("note", message, "returns");
    }
    if (this.spoilt.includes("returns")) return;
    this.out.push({
      type: "return",
      ref,
      origin,
      filedOn,
      coversTo,
      declared,
      hasLines: declared !== null && /[\r\n]/.test(declared) && !declaresNothing(declared),
      kind,
      answers: row.answers,
      remarks: remark ? [remark] : undefined,
      utcTime: this.rules.dates.utcTimeOf(filed, this.zoneOf("filed")),
    });
  }

  private readHolding(): void {
    const { ref, origin } = this;
    const acquiredOn = this.date("acquired") ?? undefined;
    const disposedOn = this.date("disposed");
    // A bare `disposed` is about the row's declaration, unless that declares nothing.
    const declared = disposedOn && declaredIn(this.row);
    const relationship =
      this.values.holding ?? (declared && !declaresNothing(declared) ? declared : undefined);
    if (!relationship && (acquiredOn || disposedOn))
      this.rejectHalf(disposedOn ? "disposed" : "acquired", "holding");
    if (relationship && !nameKey(relationship))
      this.reject(
        "holding",
        `"${shortened(relationship)}" names no interest. Write it in words, or clear the cell.`,
      );
    if (!relationship || this.spoilt.includes("holdings")) return;
    this.out.push({ type: "holding", ref, origin, relationship, disposedOn, acquiredOn });
  }

  private readMovements(): void {
    const joined = this.date("joined");
    const left = this.date("left");
    const { ref, origin } = this;
    if (joined && !this.spoilt.includes("rosterEvents"))
      this.out.push({ type: "change", ref, origin, kind: "joined", on: joined, isHire: true });
    if (left) this.addChange("role_vacated", left);
  }

  private addChange(
    kind: RosterEvent["kind"],
    on: StatedDate | null,
    until?: StatedDate,
    note?: string,
  ): void {
    const returnKind = until && this.kind("rosterEvents");
    if (this.spoilt.includes("rosterEvents")) return;
    this.out.push({ type: "change", ref: this.ref, origin: this.origin, kind, on, until, note, returnKind });
  }

  private readRosterChange(): void {
    const { "roster change": written, note } = this.values;
    const on = this.date("change date");
    const until = this.date("until");
    if (!written) {
      if (on || (until && !this.values.closes))
        this.rejectHalf(on ? "change date" : "until", "roster change");
      return;
    }
    const kind = CHANGES.get(nameKey(written));
    if (!kind) {
      const known = "vacated, joined, joined mid cycle, extended, waived or on leave";
      this.reject("roster change", `"${shortened(written)}" is not a roster change. Write ${known}.`);
    } else if (kind === "extended" || kind === "waived") {
      if (until) this.addChange(kind, on, until, note);
      else this.rejectHalf("roster change", "until");
    } else if (until) {
      const message = `"until" belongs to an extension, a waiver or leave, and this row says "${written}". Clear it, or correct the change.`;
      this.reject("until", message);
    } else {
      const isInWindow = kind === "joined" && nameKey(note ?? "").startsWith("insidethenewjoinerwindow");
      this.addChange(isInWindow ? "joined_mid_cycle" : kind, on);
    }
  }

  private readResolution(): void {
    const { ref, origin, values } = this;
    const { closes: written, about, "closed by": by, note } = values;
    const endsOn = (written && this.date("period")) || undefined;
    const on = this.date("closed on");
    if (!written) {
      if (on || by) this.rejectHalf(on ? "closed on" : "closed by", "closes");
      return;
    }
    const closes = MATTER_CODES.find((code) => nameKey(code) === nameKey(written));
    if (!closes) {
      const message = `"${shortened(written)}" is not a matter that can be closed. Write one of ${MATTER_CODES.join(", ")}.`;
      this.reject("closes", message);
    } else if (!on || !by || nameKey(by) === "") this.rejectHalf("closes", on ? "closed by" : "closed on");
    else {
      const kind = this.kind("rosterEvents");
      if (this.spoilt.includes("rosterEvents")) return;
      const until = (!values["roster change"] && this.date("until")) || undefined;
      this.out.push({ type: "resolution", ref, origin, closes, endsOn, about, on, by, kind, note, until });
    }
  }

  /** The words and the day of an event or a concern. Words that the source fixes say nothing without a day. */
  private dated(field: "event" | "concern"): { text: string; on: StatedDate } | undefined {
    const text = this.values[field];
    const dateField = field === "event" ? "event date" : "concern date";
    const on = this.date(dateField);
    if (on && !nameKey(text ?? "")) this.rejectHalf(dateField, field);
    else if (text && !on && this.row.positions.has(field)) this.rejectHalf(field, dateField);
    return text && on && !this.spoilt.includes("rosterEvents") ? { text, on } : undefined;
  }

  private readOccasions(): void {
    const { ref, origin, out } = this;
    const event = this.dated("event");
    if (event) out.push({ type: "event", ref, origin, name: event.text, on: event.on });
    const concern = this.dated("concern");
    if (concern) out.push({ type: "concern", ref, origin, about: concern.text, on: concern.on });
  }
}

/** The error for a flaw, unless an earlier flaw of the row has said the same. */
export function faultOf(flaw: Flaw, row: Entry): Fault | null {
  const { message, column } = flaw;
  const isRepeat = (row.flaws.find((each) => each.message === message) ?? flaw) !== flaw;
  return isRepeat || !message ? null : { code: "unreadable_line", message, place: placeOf(row, column) };
}

/** What a row states about its person. If none of it is `unread`, the row was understood. */
export function rowStatements(row: Entry, rules: RowRules): RowStatement[] {
  const out: RowStatement[] = [];
  new RowReader(row, row.values.person as string, rules, out).read();
  return out;
}

/** What a row says of its register: the day, the rulebook, and a note that is about no fact of the row. */
export function aboutRegister(row: Entry, dates: FileDates): (RegisterStatement | NoticeStatement)[] {
  const { "as at": asAt, rulebook, note, closes, "roster change": change } = row.values;
  const stated: (RegisterStatement | NoticeStatement)[] = [];
  if (asAt) {
    const origin = placeOf(row, "as at");
    const day = dates.read(asAt, origin);
    if (day) stated.push({ type: "asAt", day, origin });
    else stated.push(notice("error", "invalid_date", whyInvalid(asAt, row, dates), origin));
  }
  // As in a text register, a remark may follow the rulebook's name.
  const [name] = rulebook?.split(/\s(?:--|–|—)\s/) ?? [];
  if (name) stated.push({ type: "rulebook", text: name.trim(), origin: placeOf(row, "rulebook") });
  if (note && !closes && !change) stated.push({ type: "note", text: note, origin: row.place });
  return stated;
}
