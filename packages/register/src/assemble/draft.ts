import type { Field, FiledReturn, Holding, IsoDate, RosterEvent } from "@attest/rulebook";
import { type Diagnostic, DiagnosticLog } from "../model/diagnostics.js";
import { MOST_UNREADABLE_ROLES, tooLarge } from "../model/limits.js";
import type { ReadOptions } from "../model/options.js";
import { firstPlace, inFileOrder, located, type Origin, type Place, placeName } from "../model/place.js";
import { referenceKey } from "../model/references.js";
import type { FactLine, Failure, Register } from "../model/register.js";
import { disagreement, duplicatePerson, type RosterEntry } from "./duplicates.js";
import { People } from "./people.js";
import { appended, cite, lineField, markUnreadable, newPerson, type Person } from "./person.js";
import { engagementFromName, sourceOf } from "./results.js";
import { reportStrangers } from "./strangers.js";

const NO_ROSTER: Diagnostic = {
  code: "no_roster",
  severity: "error",
  message: "Nobody is on the roster. List each person with their role.",
};

function isRosterLine({ field }: FactLine): boolean {
  return field === "roster";
}

/**
 * A register that is being read. A reader gives it facts in any order, each with its source, and it applies
 * what holds for every format: one person to a reference, the effects of what was not read, and the cap on
 * diagnostics.
 *
 * @example
 * ```ts
 * const draft = new RegisterDraft({ name: "mail.txt" });
 * draft.addPerson({ ref: "P-1", role: "senior_manager", cycleOpenedOn: null }, { line: 1, text: "P-1 is our senior manager." });
 * draft.addHolding("P-2", { relationship: "a loan", disposedOn: null }, { line: 2, text: "P-2 has a loan." });
 * draft.finish().diagnostics[0]?.code; // => "unknown_person"
 * ```
 *
 * @public
 */
export class RegisterDraft {
  /** The engagement. While it is `null`, the file's name serves. */
  engagementRef: string | null = null;
  /** The day that the register speaks of. */
  asAt: IsoDate | null = null;
  /** The rulebook that the register names. */
  rulebookId: string | null = null;
  /** The register's own notes. */
  note: string | null = null;

  private readonly people = new People();
  private readonly roster: Person[] = [];
  private readonly unreadableForAll = new Map<Field, string>();
  private readonly log = new DiagnosticLog();
  private failure: Diagnostic | null = null;
  private unreadableRoles = 0;
  /** A reader asks about one reference several times running, so the last is kept to hand. */
  private recent: Person | undefined;
  private recentRef: string | undefined;
  private recentKey = "";

  /** Starts an empty register, for the file and the rulebook of these options. */
  constructor(private readonly options: ReadOptions = {}) {}

  /** Whether the register has failed as `too_large`, for its unreadable roles. A reader may then stop. */
  get isOverrun(): boolean {
    return this.unreadableRoles > MOST_UNREADABLE_ROLES;
  }

  /** Whether somebody has been put on the roster under this reference. */
  isOnRoster(ref: string): boolean {
    return Boolean(this.find(ref)?.listedAt);
  }

  /** Puts somebody on the roster. A second entry for them is a `duplicate_person`. */
  addPerson(entry: RosterEntry, origin: Origin): void {
    const person = this.personFor(entry.ref);
    if (person.listedAt) this.listAgain(person, entry, origin, true);
    else this.list(person, entry, origin);
  }

  /** As `addPerson`, where it is usual to repeat a person: blanks are filled, and only a conflict is reported. */
  mergePerson(entry: RosterEntry, origin: Origin): void {
    const person = this.personFor(entry.ref);
    if (!person.listedAt) {
      this.list(person, entry, origin);
      return;
    }
    const { attester } = person;
    attester.role ??= entry.role;
    attester.cycleOpenedOn ??= entry.cycleOpenedOn;
    const role = entry.role ?? attester.role;
    const cycleOpenedOn = entry.cycleOpenedOn ?? attester.cycleOpenedOn;
    this.listAgain(person, { ref: entry.ref, role, cycleOpenedOn }, origin, false);
  }

  /** Adds a return. If its person is never put on the roster, it is an `unknown_person`. */
  addReturn(ref: string, filed: FiledReturn, origin: Origin): void {
    const person = this.personFor(ref);
    cite(person, origin, "returns", person.attester.returns.length);
    person.attester.returns = appended(person.attester.returns, filed);
  }

  /** Adds a holding, in the same way. */
  addHolding(ref: string, holding: Holding, origin: Origin): void {
    const person = this.personFor(ref);
    cite(person, origin, "holdings", person.attester.holdings.length);
    person.attester.holdings = appended(person.attester.holdings, holding);
  }

  /** Adds a roster change, in the same way. */
  addRosterEvent(ref: string, event: RosterEvent, origin: Origin): void {
    const person = this.personFor(ref);
    cite(person, origin, "rosterEvents", person.attester.rosterEvents.length);
    person.attester.rosterEvents = appended(person.attester.rosterEvents, event);
  }

  /**
   * Makes a field of somebody's unreadable, or of those who look like them if they are not on the roster.
   * Report the error too. The `detail` ends a sentence, and is by default "line 24 was not understood".
   */
  markUnreadable(ref: string, field: Field, origin: Origin, detail?: string): void {
    const person = this.personFor(ref);
    if (field === "role" && !person.attester.unreadable?.some((entry) => entry.field === field)) {
      this.unreadableRoles += 1;
      if (this.isOverrun) this.fail(tooLarge("roster"), firstPlace(origin));
    }
    markUnreadable(person, field, detail ?? `${placeName(firstPlace(origin))} was not understood`);
    cite(person, origin, lineField(field), null);
  }

  /** Makes a field unreadable for everybody, as a missing section does. Report the error too. */
  markUnreadableForAll(field: Field, detail: string): void {
    if (!this.unreadableForAll.has(field)) this.unreadableForAll.set(field, detail);
  }

  /** Records a diagnostic, with the line, column and text of its place if it has one. */
  report(diagnostic: Diagnostic, place?: Place): void {
    this.log.add(place && this.log.wouldKeep(diagnostic.severity) ? located(diagnostic, place) : diagnostic);
  }

  /** Records an error that makes the register a failure. The first of these is the one that is given. */
  fail(diagnostic: Diagnostic, place?: Place): void {
    this.failure ??= place ? located(diagnostic, place) : diagnostic;
  }

  /** The register; or a failure, if one was recorded or nobody is on the roster. Call it once, at the end. */
  finish(): Register | Failure {
    const { roster, people, log, engagementRef } = this;
    const source = sourceOf(this.options);
    if (this.failure || roster.length === 0) {
      const diagnostics = [this.failure ?? { ...NO_ROSTER }, ...inFileOrder(log.diagnostics)];
      return { source, engagementRef, diagnostics };
    }
    if (people.all.length > roster.length) {
      const strangers = people.all.filter(({ listedAt }) => !listedAt);
      reportStrangers(strangers, roster, log);
    }
    for (const [field, detail] of this.unreadableForAll) {
      for (const person of roster) markUnreadable(person, field, detail);
    }
    return {
      source,
      engagementRef: engagementRef ?? engagementFromName(source),
      asAt: this.asAt,
      rulebookId: this.rulebookId,
      note: this.note,
      attesters: roster.map(({ attester }) => attester),
      factLines: roster.map(({ lines }) => lines),
      diagnostics: inFileOrder(log.diagnostics),
      diagnosticsOmitted: log.omitted,
    };
  }

  private find(ref: string): Person | undefined {
    if (ref !== this.recentRef) {
      this.recentRef = ref;
      this.recentKey = referenceKey(ref);
      this.recent = this.people.get(this.recentKey);
    }
    return this.recent;
  }

  private personFor(ref: string): Person {
    const known = this.find(ref);
    if (known) return known;
    this.recent = newPerson(ref, this.recentKey);
    this.people.add(this.recent);
    return this.recent;
  }

  private list(person: Person, { ref, role, cycleOpenedOn }: RosterEntry, origin: Origin): void {
    const { attester } = person;
    attester.ref = ref;
    attester.role = role;
    attester.cycleOpenedOn = cycleOpenedOn;
    cite(person, origin, "roster", null);
    person.listedAt = person.lines.find(isRosterLine) as FactLine;
    this.roster.push(person);
  }

  private listAgain(person: Person, entry: RosterEntry, origin: Origin, warns: boolean): void {
    const first = placeName(person.listedAt as FactLine);
    const place = firstPlace(origin);
    const differing = disagreement(person.attester, entry, this.options.rulebook);
    cite(person, origin, "roster", null);
    if (differing || warns) this.report(duplicatePerson(person.attester.ref, first, differing), place);
    if (differing)
      markUnreadable(person, "role", `${first} and ${placeName(place)} differ on their ${differing}`);
  }
}
