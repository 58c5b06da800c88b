// Applies the statements of one register, in order.
import type { Field } from "@attest/rulebook";
import { shortened } from "../model/characters.js";
import type { Diagnostic } from "../model/diagnostics.js";
import { DiagnosticLog, isFlood, merged } from "../model/floods.js";
import { MAX_UNREADABLE_ROLES, tooLarge } from "../model/limits.js";
import type { ReadOptions } from "../model/options.js";
import { firstPlace, inFileOrder, located, type Origin, type Place, placeName } from "../model/place.js";
import { referenceKey } from "../model/references.js";
import type { Register } from "../model/register.js";
import { engagementFromName, sourceOf } from "../model/results.js";
import {
  type DatedRoleStatement,
  dayStated,
  type Failed,
  type Fault,
  type RosterStatement,
  type Statement,
  type UnreadStatement,
} from "../model/statement.js";
import {
  addChange,
  addConcern,
  addEvent,
  addHolding,
  addIdentity,
  addResolution,
  addReturn,
  cite,
  type GatheredPerson,
  lineField,
  markUnreadable,
  newPerson,
  splitDeclarations,
} from "./person.js";
import { addDatedRole, list, listAgain, type RoleOptions, settleRoles } from "./roster.js";
import { looksListed, reportUnknownPeople } from "./unknown-people.js";

export type Assembled = { ok: true; register: Register } | Failed;

/** What a register has only one of, as a message names it. */
const SINGLE = { engagement: "engagement", asAt: "date", rulebook: "rulebook" } as const;
type Single = keyof typeof SINGLE;

export class Assembly {
  /** By their keys, in the order in which they were first met. */
  private readonly people = new Map<string, GatheredPerson>();
  private readonly roster: GatheredPerson[] = [];
  private readonly singles: Partial<Record<Single, { text: string; origin: Origin | undefined }>> = {};
  private readonly notes = new Set<string>();
  private readonly gaps = new Map<Field, string>();
  private readonly log = new DiagnosticLog();
  /** Rows and people may share a fault, which is told once. Those of exports wait until it is known how many they are. */
  private readonly told = new Set<Fault>();
  private readonly ofExports = new Map<Fault, Place>();
  private failure: Diagnostic | null = null;
  private unreadableRoles = 0;
  /** In a flood of people who are not on the roster, the facts that were only counted. */
  private unlistedFacts = 0;
  /** A row makes several statements about one person, who is then looked up once. */
  private latest: GatheredPerson | undefined;
  private latestRef: string | undefined;
  private looksListed: ((key: string) => boolean) | undefined;

  constructor(
    private readonly statements: readonly Statement[],
    private readonly options: ReadOptions & RoleOptions,
  ) {}

  finish(): Assembled {
    const { roster, people, log, singles, options } = this;
    for (const each of this.statements) if (each.type !== "resolution") this.apply(each);
    // These come last, since whoever closed a matter is compared with all that its person is called.
    for (const each of this.statements) if (each.type === "resolution") this.apply(each);
    for (const person of roster) {
      this.apply(settleRoles(person, options));
      splitDeclarations(person);
    }
    for (const [fault, place] of merged(this.ofExports, roster.length)) this.reportFault(fault, place);

    const source = sourceOf(options);
    const engagementRef = singles.engagement?.text ?? null;
    if (roster.length === 0) {
      const message = "Nobody is on the roster. List each person with their role.";
      this.fail({ code: "no_roster", severity: "error", message });
    }
    if (this.failure) {
      return {
        ok: false,
        source,
        engagementRef,
        diagnostics: [this.failure, ...inFileOrder(log.diagnostics)],
      };
    }
    if (people.size > roster.length) {
      const unknown = [...people.values()].filter(({ listedAt }) => !listedAt);
      reportUnknownPeople(unknown, roster, log);
    }
    const message = "More facts are about people who are not on the roster. Add them to it.";
    for (let fact = 0; fact < this.unlistedFacts; fact++)
      log.add({ code: "unknown_person", severity: "error", message });
    for (const [field, detail] of this.gaps)
      for (const person of roster) markUnreadable(person, field, detail);

    const register: Register = {
      source,
      engagementRef: engagementRef ?? engagementFromName(source),
      asAt: singles.asAt?.text ?? null,
      rulebookId: singles.rulebook?.text ?? null,
      note: this.notes.size > 0 ? [...this.notes].join("\n") : null,
      attesters: roster.map(({ attester }) => attester),
      factLines: roster.map(({ lines }) => lines),
      diagnostics: inFileOrder(log.diagnostics),
      diagnosticsOmitted: log.omitted,
    };
    if (roster.some(({ identity }) => identity)) {
      register.people = roster.map(
        ({ identity }) => identity ?? { name: null, alsoKnownAs: [], details: {} },
      );
    }
    return { ok: true, register };
  }

  private apply(statement: Statement | null): void {
    switch (statement?.type) {
      case "roster":
      case "datedRole":
        this.addToRoster(statement);
        break;
      case "return":
        addReturn(this.personFor(statement.ref), statement);
        break;
      case "holding":
        this.apply(addHolding(this.personFor(statement.ref), statement));
        break;
      case "change":
        addChange(this.personFor(statement.ref), statement);
        break;
      case "event":
        addEvent(this.personFor(statement.ref), statement);
        break;
      case "concern":
        addConcern(this.personFor(statement.ref), statement);
        break;
      case "resolution":
        this.apply(addResolution(this.personFor(statement.ref), statement));
        break;
      case "identity":
        addIdentity(this.personFor(statement.ref), statement);
        break;
      case "unread":
        this.addUnread(statement);
        break;
      case "gap":
        if (!this.gaps.has(statement.field)) this.gaps.set(statement.field, statement.detail);
        break;
      case "notice":
        this.log.add(statement.diagnostic, statement.place);
        break;
      case "fatal":
        this.fail(statement.diagnostic, statement.place);
        break;
      case "note":
        this.notes.add(statement.text);
        break;
      case "asAt":
        this.setOnce("asAt", dayStated(statement.day), statement.origin);
        break;
      case "engagement":
      case "rulebook":
        this.setOnce(statement.type, statement.text, statement.origin);
    }
  }

  private personFor(ref: string): GatheredPerson {
    if (ref === this.latestRef) return this.latest as GatheredPerson;
    const key = referenceKey(ref);
    let person = this.people.get(key);
    if (!person) {
      person = newPerson(ref, key);
      if (isFlood(this.people.size - this.roster.length) && !this.mayBeListed(key)) {
        this.unlistedFacts += 1;
        return person;
      }
      this.people.set(key, person);
    }
    this.latestRef = ref;
    this.latest = person;
    return person;
  }

  private addToRoster(statement: RosterStatement | DatedRoleStatement): void {
    const person = this.personFor(statement.ref);
    const isFirst = !person.listedAt;
    if (isFirst) {
      list(person, statement);
      this.roster.push(person);
    }
    if (statement.type === "datedRole") addDatedRole(person, statement);
    else {
      cite(person, statement.origin, "roster", null);
      if (!isFirst) this.apply(listAgain(person, statement, this.options.rulebook));
    }
  }

  private addUnread({ origin, fault, refs, fields, detail }: UnreadStatement): void {
    const place = firstPlace(origin);
    if (fault && place.file) this.ofExports.set(fault, this.ofExports.get(fault) ?? fault.place ?? place);
    else if (fault && !this.told.has(fault)) {
      this.told.add(fault);
      this.reportFault(fault, place);
    }
    for (const ref of refs) {
      const key = referenceKey(ref);
      // Nothing is kept for anybody else, or a million bad lines would make a million people.
      if (!this.people.has(key) && !this.mayBeListed(key)) continue;
      const person = this.personFor(ref);
      for (const field of fields) {
        if (field === "role") this.countUnreadableRole(person, place);
        markUnreadable(person, field, detail ?? `${placeName(place)} was not understood`);
        cite(person, origin, lineField(field), null);
      }
    }
  }

  private mayBeListed(key: string): boolean {
    this.looksListed ??= looksListed(this.statements);
    return this.looksListed(key);
  }

  private countUnreadableRole({ attester }: GatheredPerson, place: Place): void {
    if (attester.unreadable?.some(({ field }) => field === "role")) return;
    this.unreadableRoles += 1;
    if (this.unreadableRoles > MAX_UNREADABLE_ROLES) this.fail(tooLarge("roster"), place);
  }

  private setOnce(what: Single, text: string, origin: Origin | undefined): void {
    this.singles[what] ??= { text, origin };
    const first = this.singles[what];
    if (first.text === text || referenceKey(first.text) === referenceKey(text)) return;
    const where = first.origin ? ` on ${placeName(firstPlace(first.origin))}` : " elsewhere";
    const message = `The register's ${SINGLE[what]} is ${shortened(text)} here, and ${shortened(first.text)}${where}. Keep one, or give each register its own engagement or its own file.`;
    this.fail({ code: "mixed_registers", severity: "error", message }, origin && firstPlace(origin));
  }

  private reportFault({ place, ...fault }: Fault, origin: Place): void {
    this.log.add({ ...fault, severity: "error" }, place ?? origin);
  }

  /** The first failure is the one that is given. */
  private fail(diagnostic: Diagnostic, place?: Place): void {
    this.failure ??= place ? located(diagnostic, place) : diagnostic;
  }
}
