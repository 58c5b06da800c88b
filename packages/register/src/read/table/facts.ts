// Turns one row into the facts that it holds: a roster entry, a return, a holding and a roster change.
import type { Field, IsoDate, RosterEvent } from "@attest/rulebook";
import type { RegisterDraft } from "../../assemble/draft.js";
import { shortened } from "../../model/characters.js";
import type { Column } from "../../model/layout.js";
import { nameKey } from "../../model/name-key.js";
import type { DateReader } from "../dates.js";
import { FIELD_OF, fieldsOf } from "./columns.js";
import { type Entry, type Flaw, fieldsAtStake, isListing, isOutOfLine, placeOf } from "./entry.js";
import { couldBeSerial } from "./xlsx/cells.js";

const KINDS = new Map<string, RosterEvent["kind"]>([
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

const NO_INTEREST = /^(?:|na|none|nil|no(?:reportable)?interests(?:toreport)?|nothingto(?:declare|report))$/;

export function whyInvalid(text: string, { place }: Entry, dates: DateReader): string {
  if (place.sheet !== undefined || !couldBeSerial(Number(text.replace(",", "."))))
    return dates.whyInvalid(text);
  return `"${shortened(text)}" looks like a spreadsheet's number for a date, and CSV does not say from which day it counts. Format the column as dates and save it again.`;
}

/** A flaw in a fact's own cell spoils that fact alone. */
function doubtedBy({ column }: Flaw, entry: Entry): Field[] {
  return column && FIELD_OF[column] ? fieldsOf([column]) : fieldsAtStake(entry);
}

/** What the rows of one register are read with. */
export interface Reading {
  draft: RegisterDraft;
  dates: DateReader;
  /** Whether a reference is, or looks like, that of somebody on the roster. */
  couldBeListed(ref: string): boolean;
}

export class RowReader {
  private readonly values: Entry["values"];
  /** The fields of which this row's part could not be read. */
  private readonly spoilt: Field[] = [];

  constructor(
    private readonly entry: Entry,
    private readonly person: string,
    private readonly reading: Reading,
  ) {
    this.values = entry.values;
  }

  read(): void {
    const { flaws } = this.entry;
    for (const flaw of flaws) for (const field of doubtedBy(flaw, this.entry)) this.spoil(field);
    this.readRoster();
    // Cells that are out of line are not under their own names, so nothing more is said about them.
    if (isOutOfLine(this.entry)) return;
    this.readReturn();
    this.readHolding();
    this.readRosterChange();
  }

  private spoil(field: Field): void {
    if (this.spoilt.includes(field)) return;
    this.spoilt.push(field);
    // Nothing is kept for anybody else, or a million bad lines would make a million people.
    if (this.reading.couldBeListed(this.person))
      this.reading.draft.markUnreadable(this.person, field, this.entry.place);
  }

  private reject(
    column: Column,
    message: string,
    code: "unreadable_line" | "invalid_date" = "unreadable_line",
  ): void {
    const field = FIELD_OF[column] as Field;
    if (code === "unreadable_line" && this.spoilt.includes(field)) return;
    this.reading.draft.report({ code, severity: "error", message }, placeOf(this.entry, column));
    this.spoil(field);
  }

  private rejectHalf(given: Column, needed: Column): void {
    this.reject(
      given,
      `This row has "${given}" and no "${needed}". Fill in "${needed}", or clear "${given}".`,
    );
  }

  private date(column: Column): IsoDate | null {
    const text = this.values[column];
    if (!text) return null;
    const day = this.reading.dates.read(text, placeOf(this.entry, column));
    if (!day) this.reject(column, whyInvalid(text, this.entry, this.reading.dates), "invalid_date");
    return day;
  }

  private readRoster(): void {
    if (!isListing(this.entry)) return;
    const { role = null } = this.values;
    const cycleOpenedOn = this.spoilt.includes("cycleOpenedOn") ? null : this.date("cycle opened");
    const listed = { ref: this.person, role: this.spoilt.includes("role") ? null : role, cycleOpenedOn };
    this.reading.draft.mergePerson(listed, this.entry.place);
  }

  private readReturn(): void {
    const { filed, declared = null } = this.values;
    const filedOn = this.date("filed");
    const coversTo = this.date("covers to");
    if (!filed && (declared || coversTo)) this.rejectHalf(declared ? "declared" : "covers to", "filed");
    if (!filedOn || this.spoilt.includes("returns")) return;
    this.reading.draft.addReturn(this.person, { filedOn, coversTo, declared }, this.entry.place);
  }

  private readHolding(): void {
    const acquiredOn = this.date("acquired");
    const disposedOn = this.date("disposed");
    const relationship =
      this.values.holding ?? (disposedOn ? declaredInterest(this.values.declared) : undefined);
    if (!relationship && (acquiredOn || disposedOn))
      this.rejectHalf(disposedOn ? "disposed" : "acquired", "holding");
    if (!relationship || this.spoilt.includes("holdings")) return;
    const holding = acquiredOn ? { relationship, disposedOn, acquiredOn } : { relationship, disposedOn };
    this.reading.draft.addHolding(this.person, holding, this.entry.place);
  }

  private readRosterChange(): void {
    const written = this.values["roster change"];
    const on = this.date("change date");
    const until = this.date("until");
    if (!written && (on || until)) this.rejectHalf(on ? "change date" : "until", "roster change");
    const event = written && this.rosterEvent(written, on, until);
    if (event && !this.spoilt.includes("rosterEvents"))
      this.reading.draft.addRosterEvent(this.person, event, this.entry.place);
  }

  private rosterEvent(written: string, on: IsoDate | null, until: IsoDate | null): RosterEvent | undefined {
    const kind = KINDS.get(nameKey(written));
    const { note = "" } = this.values;
    if (!kind) {
      const known = "vacated, joined, joined mid cycle, extended, waived or on leave";
      this.reject("roster change", `"${shortened(written)}" is not a roster change. Write ${known}.`);
    } else if (kind === "extended" || kind === "waived") {
      if (until) return note ? { kind, on, until, note } : { kind, on, until };
      this.rejectHalf("roster change", "until");
    } else if (until) {
      this.reject(
        "until",
        `"until" belongs to an extension, a waiver or leave, and this row says "${written}". Clear it, or correct the change.`,
      );
    } else {
      const isInWindow = kind === "joined" && nameKey(note).startsWith("insidethenewjoinerwindow");
      return { kind: isInWindow ? "joined_mid_cycle" : kind, on };
    }
    return undefined;
  }
}

/** What a bare `disposed` is about. A declaration of nothing has nothing to dispose of. */
function declaredInterest(declared: string | undefined): string | undefined {
  return declared && !NO_INTEREST.test(nameKey(declared)) ? declared : undefined;
}
